use std::collections::VecDeque;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::*;
use crate::maze::{Format, Maze, Side, State, Terminal};
use crate::quizmaster::judge::{Judge, Ruling};
use crate::solver::plain::{self, Answer};

fn end(index: u16) -> State {
    State {
        x: 0,
        y: 1,
        terminal: Terminal::new(Side::E, index),
    }
}

fn length_in_window(maze: &Maze) -> Option<u32> {
    let inside = |state: &State| match state.terminal.side {
        Side::E => state.x < 16 && state.y <= 16,
        _ => state.x <= 16 && state.y < 16,
    };
    let (mut distances, mut queue) = (FxHashMap::from_iter([(end(0), 0)]), VecDeque::from([end(0)]));
    while let Some(state) = queue.pop_front() {
        let distance = distances[&state] + 1;
        for next in plain::neighbours(maze, state).into_iter().filter(inside) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances.get(&end(1)).copied()
}

fn assert_leads_to_the_goal(space: PortSpace, maze: &PortSet, steps: &[PortIndex]) {
    assert!(steps.iter().all(|&port| maze.contains(port)));
    let through = |state, &port| plain::neighbours(&space.maze([port]), state)[0];
    assert_eq!(steps.iter().fold(end(0), through), end(1));
}

/// A way `out` blocks east or north and back, beside a slow way of `slow` steps near the origin.
fn two_ways(out: u16, slow: u16, north: bool) -> Maze {
    let [(near, far), (other, _)] = if north {
        [('S', 'N'), ('W', 'E')]
    } else {
        [('W', 'E'), ('S', 'N')]
    };
    let chain = |first: u16, last: u16, from, to| (first..last).map(move |i| format!("{from}{i}->{to}{}, ", i + 1));
    let (turn, wall) = (out + 2, if north { "ny" } else { "nx" });
    let ports: String = chain(2, turn, near, far).chain(chain(2, slow, other, other)).collect();
    let ends = format!(
        "W0->{near}2, {far}{turn}->{near}{turn}, {near}{}->W1, W0->{other}2, {other}{slow}->W1",
        turn + 1
    );
    format!("normal: {ports}{ends}; {wall}: {far}{turn}->{far}{}", turn + 1)
        .parse()
        .unwrap()
}

fn mazes() -> Vec<(PortSpace, Maze, Answer)> {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut all = Vec::new();
    for nterm in [2, 3, 4, 5, 17] {
        all.extend(
            plain::straying_mazes(nterm, &mut rng)
                .take(1500 / nterm)
                .map(|(maze, _)| (nterm, maze)),
        );
        all.extend((0..100).map(|_| {
            (
                nterm,
                plain::random_maze(nterm, rng.random_range(1..12 * nterm), &mut rng),
            )
        }));
    }
    for (out, slow) in (12..=17).flat_map(|out| [31, 32, 33, 36, 40].map(|slow| (out, slow))) {
        all.extend([false, true].map(|north| (41, two_ways(out, slow, north))));
    }
    all.push((2, Maze::new(Format::ThreeBlock, [])));
    all.into_iter()
        .map(|(nterm, maze)| (PortSpace::new(nterm), maze.clone(), plain::solve(&maze, 4000)))
        .collect()
}

fn packed(space: PortSpace, maze: &Maze) -> PortSet {
    PortSet::of(space, maze.ports().iter().map(|&port| space.index(port)))
}

#[test]
fn both_kernels_agree_with_a_plain_search_of_the_window() {
    let (mut finite, mut lies) = (0, 0);
    for (space, maze, answer) in mazes() {
        let (ports, expected) = (packed(space, &maze), length_in_window(&maze));
        for instructions in [Instructions::Portable, Instructions::fastest()] {
            let mut kernel = Kernel::new(space, instructions);
            match kernel.reach(&ports, u32::MAX) {
                Reach::Start(length) => {
                    assert_eq!(Some(length), expected, "{maze}");
                    let mut steps = Vec::new();
                    kernel.trace(length, &ports, &PortSet::of(space, ports.iter().step_by(2)), &mut steps);
                    assert_leads_to_the_goal(space, &ports, &steps);
                    assert_eq!(kernel.reach(&ports, length - 1), Reach::Unknown, "{maze}");
                    let lied = answer.length().is_some_and(|shortest| shortest != u64::from(length));
                    assert!(!lied || length > EXACT_UP_TO, "{maze}");
                    lies += usize::from(lied);
                }
                Reach::Finite => {
                    assert_eq!(answer.length(), None, "{maze}");
                    finite += 1;
                }
                Reach::Unknown => assert_eq!(expected, None, "{maze}"),
            }
        }
    }
    assert!(finite > 100 && lies >= 8, "{finite} finite, {lies} shorter outside");
}

#[test]
fn the_judge_agrees_with_the_plain_solver_on_the_endless_grid() {
    let mut judges: FxHashMap<usize, Judge> = FxHashMap::default();
    let mut refuted_though_endless = 0;
    for (space, maze, answer) in mazes() {
        let (judge, ports) = (
            judges
                .entry(space.nterm())
                .or_insert_with(|| Judge::new(space, Default::default())),
            packed(space, &maze),
        );
        let ruling = judge.rule(&ports, 0);
        if let Ruling::Path(length) = ruling {
            assert_eq!(Some(length), plain::solve(&maze, usize::MAX).length(), "{maze}");
            let mut steps = Vec::new();
            judge.trace(length, &ports, &ports, &mut steps);
            assert_leads_to_the_goal(space, &ports, &steps);
        } else {
            assert_eq!(answer.length(), None, "{maze}");
            refuted_though_endless += usize::from(ruling != Ruling::Undecided && answer == Answer::Unknown);
        }
    }
    assert!(refuted_though_endless > 100, "{refuted_though_endless}");
}
