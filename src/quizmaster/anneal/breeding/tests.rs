//! The runs of automata, against plain ways to run them.

use dashu_int::ops::BitTest;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::automaton::{Transition, Used};
use super::class::Class;
use super::exits::ExitFinder;
use super::leg::Legs;
use super::outlook::Exit;
use super::run::RUN_BITS;
use super::*;
use crate::machine::{Machine, Natural};
use crate::quizmaster::anneal::packed::{maze_of, moves_of};
use crate::quizmaster::anneal::planes::{Axis, PlaneSet, START};
use crate::quizmaster::anneal::tests::{job, scope};
use crate::quizmaster::confirm::SolverLimits;
use crate::quizmaster::strategy::Cancel;
use crate::solver::plain;
use crate::solver::solve::shortest_length;
use crate::solver::verdict::{Budget, Verdict};

/// Shows `check` every mutant of some short climbs, with what its run has shown.
fn climb(nterm: usize, mutants: usize, mut check: impl FnMut(&Automaton, &Outlook)) {
    let (scope, cancel) = (scope(nterm, None), Cancel::default());
    let (mut job, mut runner) = (job(&scope, &cancel), Runner::new());
    let mut rng = ChaCha8Rng::seed_from_u64(nterm as u64);
    for _ in 0..10 {
        let (mut current, mut promise) = (Automaton::of_random_loops(job.planes(), &mut rng), 0.0);
        for _ in 0..mutants {
            let mut mutant = current.clone();
            mutant.mutate(current.planes, &mut rng);
            let outlook = runner.run(&mutant, 0.0, &mut job);
            check(&mutant, &outlook);
            if accepts(outlook.promise(), promise, 6, &mut rng) {
                (current, promise) = (mutant, outlook.promise());
            }
        }
    }
}

fn solve(automaton: &Automaton, exit: Exit) -> Verdict<Natural> {
    let maze = maze_of(&exit.moves(automaton));
    shortest_length(Machine::of(&maze).moves(), Budget::states(1_000_000))
}

#[test]
fn a_short_automaton_is_as_long_as_its_maze() {
    let mut long = 0;
    for nterm in [2, 4, 5, 7, 64] {
        climb(nterm, 300, |automaton, outlook| {
            let Some((exit, length @ ..300)) = outlook.passed else {
                return;
            };
            let (maze, length) = (maze_of(&exit.moves(automaton)), length as u64);
            assert_eq!(plain::solve(&maze, 100_000).length(), Some(length), "{maze}");
            assert!(maze.nterm() <= nterm, "{maze}");
            long += usize::from(length > 50);
        });
    }
    assert!(long > 200, "{long}");
}

#[test]
fn the_solver_confirms_every_length_in_words() {
    let (mut giants, mut longest) = (0, 0);
    for nterm in [8, 12, 20, 64] {
        climb(nterm, 300, |automaton, outlook| {
            let Some((exit, length)) = outlook.passed.filter(|(_, length)| length.bit_len() > 40) else {
                return;
            };
            if giants % 8 == 0 || length > longest {
                assert_eq!(solve(automaton, exit), Verdict::Path(length.into()));
            }
            (giants, longest) = (giants + 1, longest.max(length));
        });
    }
    assert!(
        giants > 500 && longest.bit_len() > 95,
        "{giants} giants, up to {longest}"
    );
}

#[test]
fn forecasts_are_right_on_average() {
    let mut runs = BTreeMap::new();
    for nterm in [10, 11, 12, 14] {
        climb(nterm, 4000, |automaton, outlook| {
            if let Some(ahead) = outlook.ahead.filter(|ahead| (200.0..2000.0).contains(&ahead.promise)) {
                runs.entry(ahead.fingerprint).or_insert((automaton.clone(), ahead));
            }
        });
    }
    let ratios = Vec::from_iter(runs.values().map(|(automaton, ahead)| {
        let gain = |bits: f64| bits - f64::from(RUN_BITS);
        match solve(automaton, ahead.exit) {
            Verdict::Path(length) => gain(bits(&length)) / gain(ahead.promise),
            _ => 0.0,
        }
    }));
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    assert!(
        ratios.len() > 60 && (0.75..1.5).contains(&mean),
        "{mean} of {}",
        ratios.len()
    );
}

#[test]
fn an_automaton_is_found_again_in_its_maze() {
    let (scope, cancel) = (scope(9, None), Cancel::default());
    let (mut job, mut runner, mut compared) = (job(&scope, &cancel), Runner::new(), 0);
    climb(9, 300, |automaton, outlook| {
        if let Some((exit, length)) = outlook.passed {
            let moves = moves_of(&maze_of(&exit.moves(automaton)));
            let again = Automaton::resembling(&moves, job.planes(), &mut job.rng);
            // What the maze leaves open is drawn anew, and may lead on to a later exit.
            let (exit_again, length_again) = runner.run(&again, 0.0, &mut job).passed.unwrap();
            assert!(length_again >= length);
            if exit_again.plane == exit.plane {
                assert_eq!((exit_again, length_again), (exit, length));
                compared += 1;
            }
        }
    });
    assert!(compared > 500, "{compared}");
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
    climb(7, 300, |automaton, _| {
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
            let may_exit = ExitFinder::default()
                .find(PlaneSet::only(plane), class, automaton, &mut Legs::new())
                .is_some();
            assert!(may_exit || !seen.contains(plane), "{automaton:?}");
            ruled_out += usize::from(!may_exit);
        }
    });
    assert!(ruled_out > 1000, "{ruled_out}");
}

#[test]
fn bits_follow_the_logarithm() {
    for (shift, extra, expected) in [(0, 0u8, 1.0), (0, 1, 1.5), (62, 1, 63.5), (999, 1, 1000.5)] {
        assert_eq!(bits(&(Natural::from(2 + extra) << shift)), expected);
    }
}

fn maze(text: &str, promise: f64) -> AutomatonMaze {
    AutomatonMaze {
        moves: moves_of(&text.parse().unwrap()),
        promise,
    }
}

#[test]
fn a_family_keeps_its_most_promising_automaton() {
    let mut population = Population::default();
    population.offer(maze("E0->N0, S0->W0", 5.0));
    population.offer(maze("E0->N0, S0->N1, S1->W0", 6.0));
    population.offer(maze("W0->E2, E2->N3, S3->W2, S3->E1", 7.0));
    population.offer(maze("E0->N1, S1->W0", 4.0));
    let promises = population.0.iter().map(|member| member.maze.promise);
    assert_eq!(Vec::from_iter(promises), [7.0, 6.0]);
}

#[test]
fn contenders_are_tried_once_the_best_first_and_take_turns_with_breeding() {
    let mut contenders = Contenders::default();
    for (promise, fingerprint) in [(2e4, 1), (4e4, 2), (8e4, 2), (100.0, 3)] {
        let maze = maze("W0->W1", promise);
        contenders.offer(Contender { maze, fingerprint });
    }
    let turns = (0..8).map(|_| contenders.take(1_000_000, 1000.0));
    let promises = turns.map(|taken| Vec::from_iter(taken.iter().flatten().map(|maze| maze.promise)));
    let expected: [&[f64]; 8] = [&[4e4], &[], &[], &[], &[2e4], &[], &[], &[]];
    assert_eq!(Vec::from_iter(promises), expected);
}

#[test]
fn a_trial_gives_a_champion_without_spare_ports_or_else_a_holdout() {
    let (scope, cancel) = (scope(16, None), Cancel::default());
    let giant = include_str!("../../../../tests/mazes/patternless-16.maze");
    let mut contender = maze(giant, 50_000.0);
    let needed = contender.moves.clone();
    contender.moves.extend(moves_of(&"N20->N21".parse().unwrap()));

    let mut within = job(&scope, &cancel);
    try_out(&[contender.clone()], &mut within);
    let (moves, length) = within.champion.unwrap().unwrap();
    assert_eq!((moves, length.to_string().len()), (needed, 15_651));

    for (max_digits, max_states) in [(15_650, u64::MAX), (1000, u64::MAX), (100_000, 20_000)] {
        let mut beyond = job(&scope, &cancel);
        beyond.limits = SolverLimits { max_digits, max_states };
        try_out(&[contender.clone()], &mut beyond);
        assert_eq!(beyond.champion.unwrap(), None);
        assert!(beyond.holdouts[&contender.moves] > 1000);
    }
}
