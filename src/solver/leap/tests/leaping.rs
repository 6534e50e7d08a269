//! Leaping in both directions against breadth-first search.

use std::cell::Cell;
use std::collections::VecDeque;

use super::super::*;
use crate::machine::{Machine, Move, Path, Plane, START, Stretch, compare};
use crate::maze::Maze;
use crate::solver::bfs;
use crate::solver::samples;
use crate::solver::solve::{Solver, shortest_path};
use crate::solver::verdict::{Budget, Verdict};

const BFS_STATES: u64 = 20_000;
const DIRECTIONS: [Direction; 2] = [Direction::Forward, Direction::Backward];

/// How often each direction agreed with a search that had an answer too.
#[derive(Debug, Default)]
struct Agreed {
    paths: [Cell<u32>; 2],
    with_leaps: [Cell<u32>; 2],
    with_ties: [Cell<u32>; 2],
    no_path: [Cell<u32>; 2],
}

/// The path, or none. It pauses often, as the whole solver makes it.
fn leap(moves: &Moves, direction: Direction, max_work: u64) -> Result<Option<(Path, bool)>, Limit> {
    let mut leaper = Leaper::new(moves, direction, usize::MAX)?;
    for work in [1, 7, 300, max_work] {
        match leaper.advance(work, &|_| ControlFlow::Continue(())) {
            Ok(Answer::Length(length)) => {
                let tied = leaper.shortest_runs.len() > leaper.newest as usize;
                let path = leaper.into_route(1, &|| ControlFlow::Continue(()))?.into_path();
                assert_eq!(Length::Exact(path.length()), length);
                return Ok(Some((path, tied)));
            }
            Ok(Answer::NoPath(_)) => return Ok(None),
            Err(Limit::States) => {}
            Err(limit) => return Err(limit),
        }
    }
    Err(Limit::States)
}

/// For a maze that only branches forward: the distances from the goal, and then the first move that gets nearer.
fn path_by_distances(moves: &Moves) -> Option<Path> {
    let after = |(_, a, b): (Plane, u64, u64), step: Move| Some((step.to, step.a.apply(a)?, step.b.apply(b)?));
    let entering = Moves::new(moves.planes(), moves.all().iter().map(|step| step.reversed()));
    let (mut distances, mut queue) = (
        FxHashMap::from_iter([((GOAL, 0, 0), 0u64)]),
        VecDeque::from([(GOAL, 0, 0)]),
    );
    let mut here = (START, 0, 0);
    while !distances.contains_key(&here) {
        let state = queue.pop_front().filter(|_| distances.len() < BFS_STATES as usize)?;
        let distance = distances[&state] + 1;
        for before in entering.leaving(state.0).iter().filter_map(|&step| after(state, step)) {
            distances.entry(before).or_insert_with(|| {
                queue.push_back(before);
                distance
            });
        }
    }
    let mut path = Path::default();
    for distance in (0..distances[&here]).rev() {
        let mut onward = moves
            .places(here.0)
            .filter_map(|place| Some((place, after(here, moves.all()[place])?)));
        let (place, next) = onward.find(|(_, next)| distances.get(next) == Some(&distance))?;
        path.push(place as u32);
        here = next;
    }
    Some(path)
}

fn check(maze: &Maze, agreed: &Agreed) {
    let machine = Machine::of(maze);
    let found = DIRECTIONS.map(|direction| leap(machine.moves(), direction, BFS_STATES));
    if let [Ok(forward), Ok(backward)] = &found {
        let lengths = [forward, backward].map(|found| found.as_ref().map(|(path, _)| path.length()));
        assert_eq!(lengths[0], lengths[1], "{maze}");
    }
    if found.iter().all(|found| found.as_ref().err() == Some(&Limit::States)) {
        return;
    }
    let expected = match bfs::path(machine.moves(), Budget::states(BFS_STATES)) {
        undecided @ Verdict::Undecided { .. } => path_by_distances(machine.moves()).map_or(undecided, Verdict::Path),
        settled => settled,
    };
    for (number, (direction, found)) in DIRECTIONS.into_iter().zip(found).enumerate() {
        let count = |counts: &[Cell<u32>; 2], yes: bool| counts[number].update(|count| count + u32::from(yes));
        match (found, &expected) {
            (Ok(Some((path, tied))), Verdict::Path(expected)) => {
                assert!(
                    path.length() == expected.length() && path.unfolded().eq(expected.unfolded()),
                    "{direction:?}: {maze}"
                );
                count(&agreed.paths, true);
                count(&agreed.with_leaps, path.stretches().any(|stretch| stretch.is_loop()));
                count(&agreed.with_ties, tied);
            }
            (Ok(Some((path, _))), &Verdict::Undecided { depth, .. }) => assert!(path.length() > depth.into(), "{maze}"),
            (Ok(None), Verdict::NoPath(_)) => count(&agreed.no_path, true),
            (Ok(None), Verdict::Undecided { .. }) | (Err(Limit::States), _) => {}
            (found, _) => panic!("{direction:?} gives {found:?} for {maze}"),
        }
    }
}

fn at_least(counts: &[Cell<u32>; 2], least: u32) -> bool {
    counts.iter().all(|count| count.get() >= least)
}

#[test]
fn mutants_of_long_machines_get_the_very_path_of_bfs() {
    let agreed = Agreed::default();
    samples::check_mutants(1500, 1, |maze| check(maze, &agreed));
    assert!(
        at_least(&agreed.with_leaps, 100) && at_least(&agreed.with_ties, 5) && at_least(&agreed.no_path, 20),
        "{agreed:?}"
    );
}

#[test]
#[ignore = "takes minutes"]
fn a_million_mutants_get_the_very_path_of_bfs() {
    let agreed = Agreed::default();
    samples::check_mutants(1_000_000, 2, |maze| check(maze, &agreed));
    println!("{agreed:?}");
    assert!(at_least(&agreed.with_leaps, 60_000));
}

#[test]
fn mazes_that_branch_get_the_very_path_of_bfs() {
    let agreed = Agreed::default();
    samples::mazes(7, 400).iter().for_each(|maze| check(maze, &agreed));
    assert!(
        at_least(&agreed.paths, 300) && at_least(&agreed.no_path, 300),
        "{agreed:?}"
    );
}

#[test]
fn the_whole_solver_gives_the_path_of_bfs_whichever_method_is_first() {
    let leapt = Cell::new(0);
    samples::check_mutants(500, 3, |maze| {
        let (machine, budget) = (Machine::of(maze), Budget::states(5 * BFS_STATES));
        if let Verdict::Path(expected) = bfs::path(machine.moves(), budget) {
            let Verdict::Path(path) = shortest_path(machine.moves(), Solver::Iddfs, budget) else {
                panic!("{maze}")
            };
            assert!(path.unfolded().eq(expected.unfolded()), "{maze}");
            leapt.update(|count| count + u32::from(path != expected));
        }
    });
    assert!(leapt.get() > 5, "{leapt:?}");
}

#[test]
fn folded_moves_compare_as_unfolded_ones_do() {
    use rand::{Rng, SeedableRng};
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut draw = || {
        let mut path = Path::default();
        while path.length() < 30u8.into() {
            let (phase, laps) = (path.unfolded().count() as u32, rng.random_range(1..=3));
            let lap: Vec<u32> = (0..rng.random_range(1..=4))
                .map(|at| (phase + at + u32::from(rng.random_ratio(1, 20))) % 2)
                .collect();
            path.extend([Stretch {
                lap: &lap,
                times: Natural::from(laps as u8),
            }]);
        }
        path
    };
    for _ in 0..2000 {
        let (one, other) = (draw(), draw());
        let expected = one
            .unfolded()
            .zip(other.unfolded())
            .map(|(a, b)| a.cmp(&b))
            .find(|order| order.is_ne());
        assert_eq!(
            compare(one.stretches(), other.stretches()),
            expected.unwrap_or(std::cmp::Ordering::Equal)
        );
    }
}
