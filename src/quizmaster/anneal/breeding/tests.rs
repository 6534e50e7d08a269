//! The runs of automata, against plain ways to run them.

use dashu_int::ops::BitTest;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::automaton::{Transition, Used};
use super::exits::{Class, ExitFinder};
use super::leg::Legs;
use super::*;
use crate::machine::Machine;
use crate::quizmaster::anneal::packed::{maze_of, moves_of};
use crate::quizmaster::anneal::planes::{Axis, PlaneSet, START};
use crate::quizmaster::anneal::tests::{job, scope};
use crate::quizmaster::strategy::Cancel;
use crate::solver::plain;
use crate::solver::solve::shortest_length;
use crate::solver::verdict::{Budget, Verdict};

/// Shows `check` every mutant of some short climbs, with its exit.
fn climb(nterm: usize, max_tests: u64, mut check: impl FnMut(&Automaton, &Exit)) {
    let (scope, cancel) = (scope(nterm, None), Cancel::default());
    let (mut job, mut runner) = (job(&scope, &cancel), Runner::new());
    let mut rng = ChaCha8Rng::seed_from_u64(nterm as u64);
    for _ in 0..10 {
        let (mut current, mut length) = (Automaton::of_random_loops(job.planes(), &mut rng), Natural::ZERO);
        for _ in 0..300 {
            let mut mutant = current.clone();
            mutant.mutate(current.planes, &mut rng);
            let exit = runner.last_exit(&mutant, max_tests, &mut job);
            check(&mutant, &exit);
            if accepts(&exit.length, &length, 6, &mut rng) {
                (current, length) = (mutant, exit.length);
            }
        }
    }
}

fn solve(automaton: &Automaton, exit: &Exit) -> Verdict<Natural> {
    let maze = maze_of(&automaton.moves(exit.used, exit.plane));
    shortest_length(Machine::of(&maze).moves(), Budget::states(u64::MAX))
}

#[test]
fn a_short_automaton_is_as_long_as_its_maze() {
    let mut long = 0;
    for nterm in [2, 4, 5, 7, 64] {
        climb(nterm, 8, |automaton, exit| {
            let Ok(length @ 1..300) = u64::try_from(&exit.length) else {
                return;
            };
            let maze = maze_of(&automaton.moves(exit.used, exit.plane));
            assert_eq!(plain::solve(&maze, 100_000).length(), Some(length), "{maze}");
            assert!(maze.nterm() <= nterm, "{maze}");
            long += usize::from(length > 50);
        });
    }
    assert!(long > 200, "{long}");
}

#[test]
fn the_solver_confirms_every_length_in_words_and_beyond() {
    let (mut giants, mut longest) = (0, Natural::ZERO);
    for nterm in [8, 12, 20, 64] {
        climb(nterm, 3000, |automaton, exit| {
            if exit.length.bit_len() > 40 && (giants % 8 == 0 || exit.length > longest) {
                assert_eq!(solve(automaton, exit), Verdict::Path(exit.length.clone()));
                longest = exit.length.clone().max(longest.clone());
            }
            giants += usize::from(exit.length.bit_len() > 40);
        });
    }
    assert!(
        giants > 500 && longest.bit_len() > 600,
        "{giants} giants, up to {longest}"
    );
}

#[test]
fn an_automaton_is_found_again_in_its_maze() {
    let (scope, cancel) = (scope(9, None), Cancel::default());
    let (mut job, mut runner) = (job(&scope, &cancel), Runner::new());
    climb(9, 50, |automaton, exit| {
        if !exit.length.is_zero() {
            let moves = moves_of(&maze_of(&automaton.moves(exit.used, exit.plane)));
            let again = Automaton::resembling(&moves, job.planes(), &mut job.rng);
            assert_eq!(&runner.last_exit(&again, exit.tests, &mut job), exit);
        }
    });
}

/// The planes that test b successfully in a run from b = `first`, step by step, while the counters stay large.
fn tests_of_b(automaton: &Automaton, first: u32) -> PlaneSet {
    let (mut plane, mut counters, mut used) = (START, [0, first], Used::default());
    for _ in 0..20_000 {
        let Transition {
            takes,
            gives,
            to,
            if_zero,
        } = automaton[plane];
        let own = Axis::of(plane) as usize;
        if counters[0] + counters[1] < 100 {
            break;
        } else if takes && counters[own] == 0 {
            used.tested |= PlaneSet::only(plane);
            plane = if_zero;
        } else {
            counters[own] -= u32::from(takes);
            counters[Axis::of(to) as usize] += u32::from(gives);
            plane = to;
        }
    }
    used.tested.owning(Axis::B)
}

#[test]
fn a_test_that_succeeds_is_never_ruled_out() {
    let (mut ruled_out, mut first) = (0, 0);
    climb(7, 30, |automaton, _| {
        first = (first + 1) % 60;
        let seen = tests_of_b(automaton, 200 + first);
        let modulus = [1, 6, 36, 720, 7][first as usize % 5];
        let class = Class {
            plane: START,
            modulus,
            remainder: (200 + first) % modulus,
        };
        for plane in automaton
            .planes
            .owning(Axis::B)
            .iter()
            .filter(|&plane| automaton[plane].takes)
        {
            let others = automaton.planes - PlaneSet::only(plane);
            let may_exit = ExitFinder::default()
                .find(class, automaton, &mut Legs::new(), others)
                .is_some();
            assert!(may_exit || !seen.contains(plane), "{automaton:?}");
            ruled_out += usize::from(!may_exit);
        }
    });
    assert!(ruled_out > 1000, "{ruled_out}");
}

#[test]
fn digits_follow_the_logarithm() {
    for (bits, extra, expected) in [(0, 0u8, 1.0), (0, 1, 1.5), (62, 1, 63.5), (999, 1, 1000.5)] {
        assert_eq!(digits(&(Natural::from(2 + extra) << bits)), expected);
    }
}

#[test]
fn a_family_keeps_its_longest_automaton() {
    let maze = |text: &str, length: u8| AutomatonMaze {
        moves: moves_of(&text.parse().unwrap()),
        length: length.into(),
        tests: 0,
    };
    let mut population = Population::default();
    population.offer(maze("E0->N0, S0->W0", 5));
    population.offer(maze("E0->N0, S0->N1, S1->W0", 6));
    population.offer(maze("W0->E2, E2->N3, S3->W2, S3->E1", 7));
    population.offer(maze("E0->N1, S1->W0", 4));
    let lengths = population.0.iter().map(|member| member.maze.length.to_string());
    assert_eq!(lengths.collect::<Vec<_>>(), ["7", "6"]);
}
