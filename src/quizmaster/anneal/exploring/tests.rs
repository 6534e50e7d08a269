//! Every fast way of measuring a maze, against the plain solver.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bridge::Bridges;
use super::mutation::random_move;
use super::window::{Layout, Window};
use super::*;
use crate::maze::{Maze, PortSpace, Side, State};
use crate::quizmaster::anneal::packed::{PackedMove, maze_of, moves_of};
use crate::quizmaster::anneal::planes::PlaneSet;
use crate::solver::plain::{self, Answer};

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn window(nterm: usize, reach: u64) -> Window {
    let mut window = Window::default();
    window.resize(Layout::holding(nterm, reach).unwrap());
    window
}

fn plain_length(moves: &[PackedMove]) -> Option<u64> {
    plain::solve(&maze_of(moves), 200_000).length()
}

fn plain_reach(path: &[State]) -> u64 {
    let larger = |state: &State| match state.terminal.side {
        Side::E => state.x.max(state.y - 1),
        _ => (state.x - 1).max(state.y),
    };
    path.iter().map(larger).max().unwrap()
}

#[test]
fn mutants_are_mazes_of_the_search_and_half_are_two_way() {
    let (mut rng, mut mutant, mut two_way) = (rng(1), Mutant::default(), 0);
    for nterm in [2, 5, 64] {
        let planes = PlaneSet::of_nterm(nterm);
        for _ in 0..3000 {
            let parent = Vec::from_iter(mutant.moves.iter().copied().take(20));
            mutant.renew(&parent, planes, &mut rng);
            let moves = &mutant.moves;
            assert!(maze_of(moves).nterm() <= nterm);
            assert!(
                moves.iter().all(|&step| moves_of(&maze_of(&[step])) == [step]),
                "{moves:?}"
            );
            if mutant.two_way {
                assert!(moves.iter().all(|step| moves.contains(&step.reversed())), "{moves:?}");
                two_way += 1;
            }
        }
    }
    assert!((4000..5000).contains(&two_way), "{two_way}");
}

#[test]
fn a_window_is_exact_for_paths_inside_it_and_never_too_short() {
    let (mut inside, mut outside) = (0, 0);
    for (nterm, reach) in [(2, 2), (3, 6), (4, 2), (5, 14)] {
        let mut window = window(nterm, reach);
        for (maze, answer) in plain::straying_mazes(nterm, &mut rng(nterm as u64)).take(4000) {
            let moves = moves_of(&maze);
            let backward = window.backward(&moves, 5000).then(|| window.length());
            let solved = window.forward(&moves, 5000).then(|| window.solved(&moves));
            let length = solved.as_ref().map(|solved| solved.length);
            assert_eq!(backward, length, "{maze}");
            match &answer {
                Answer::Path(path) if plain_reach(path) <= reach => {
                    assert_eq!(length, answer.length(), "{maze}");
                    inside += 1;
                }
                Answer::Path(_) => outside += 1,
                Answer::NoPath => assert_eq!(length, None, "{maze}"),
                Answer::Unknown => continue,
            }
            if let Some(solved) = solved {
                let trimmed = plain_length(&solved.moves).expect("the path's ports suffice");
                assert!(
                    (answer.length().unwrap()..=solved.length).contains(&trimmed) && solved.reach <= reach,
                    "{maze}"
                );
            }
        }
    }
    assert!(inside > 1000 && outside > 100, "{inside} inside, {outside} outside");
}

#[test]
fn bridges_are_the_ports_that_mend_a_maze_when_used_once() {
    let (mut rng, mut bridges, mut checked) = (rng(2), Bridges::default(), 0);
    let (mut forward, mut backward, mut judge) = (window(3, 6), window(3, 6), window(3, 6));
    let space = PortSpace::new(3);
    let mut climb = self::rng(3);
    let solvable = plain::straying_mazes(3, &mut climb)
        .take(4000)
        .filter(|(_, answer)| answer.length() > Some(8));
    for (maze, _) in solvable.take(150) {
        let mut moves = moves_of(&maze);
        moves.swap_remove(rng.random_range(0..moves.len()));
        if forward.forward(&moves, 5000) {
            continue;
        }
        backward.backward(&moves, 5000);
        let found = bridges.between(&forward, &backward, 3, 1);
        for added in moves_of(&space.maze(space.candidates())) {
            let mended = [&moves[..], &[added]].concat();
            let bound = found.iter().find(|(_, step)| *step == added).map(|&(bound, _)| bound);
            let length = judge.forward(&mended, 5000).then(|| judge.length());
            assert!(
                bound.is_none() || length.is_some() && length <= bound,
                "{}",
                maze_of(&mended)
            );
            // Where the plain solver's path stays inside and uses the port once, the bound is its length.
            if length.is_some()
                && let Answer::Path(path) = plain::solve(&maze_of(&mended), 3000)
                && plain_reach(&path) <= 6
            {
                let without = maze_of(&moves);
                let uses = path
                    .windows(2)
                    .filter(|step| !plain::neighbours(&without, step[0]).contains(&step[1]));
                if uses.count() == 1 {
                    assert_eq!(bound, Some(path.len() as u64 - 1), "{}", maze_of(&mended));
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn the_archive_stays_small_and_favours_a_newcomer() {
    let (mut rng, mut archive, mut longest) = (rng(5), Archive::default(), 0);
    for _ in 0..40_000 {
        let moves = (0..rng.random_range(1..30))
            .map(|_| random_move(PlaneSet::of_nterm(4), &mut rng))
            .collect();
        let length = rng.random_range(1..=1000);
        longest = length.max(longest);
        archive.offer(&Solved {
            moves,
            length,
            reach: 0,
            states: 0,
        });
    }
    assert_eq!(archive.longest(), longest);
    assert!(archive.shelves().flatten().count() <= 32 * 96);
    let mut picks = |archive: &mut Archive, count| -> Vec<Maze> {
        (0..count)
            .map(|_| maze_of(&archive.pick(&mut rng).unwrap().moves))
            .collect()
    };
    let earlier = picks(&mut archive, 20_000);
    assert!(earlier.iter().collect::<std::collections::BTreeSet<_>>().len() > 1000);
    let mut newcomer = archive.pick(&mut self::rng(6)).unwrap();
    newcomer.length = 1100;
    archive.offer(&newcomer);
    let turns = picks(&mut archive, 1000)
        .into_iter()
        .filter(|maze| *maze == maze_of(&newcomer.moves))
        .count();
    assert!(turns > 10, "{turns}");
}
