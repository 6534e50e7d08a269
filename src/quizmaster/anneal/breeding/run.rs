//! Running an automaton from test to test, to find its latest exit.

use dashu_int::ops::{BitTest, Gcd};

use super::automaton::{Automaton, EXIT_PORTS, EXIT_STEPS, Used};
use super::counts::Counts;
use super::exits::{Class, ExitFinder};
use super::leg::{Legs, Onward};
use super::population::AutomatonMaze;
use super::pours::Pours;
use crate::machine::Natural;
use crate::machine::number::has_more_digits;
use crate::quizmaster::anneal::job::Job;
use crate::quizmaster::anneal::planes::{Axis, Plane, PlaneSet, START};
use crate::solver::pour::SPARE_BITS;

/// After this many tests without a new one among them, and then ever more rarely, a run asks whether an exit is left.
const TESTS_BEFORE_EXIT_CHECK: u64 = 6;
/// A run with a small counter is given up after this many tests without a new one.
const SMALL_PATIENCE: u64 = 24;
/// Every modulus by which an exit is ruled out divides this.
const FINEST_MODULUS: u64 = 64 * 27 * 25 * 7 * 11;
/// What a test costs, and what setting up a run does, in states.
const TEST_WORK: u64 = 3;
const SETUP_WORK: u64 = 40;
/// From so many tests without a new one, it is worth listing the pours for halving.
const TESTS_BEFORE_HALVING: u64 = 4 * TESTS_BEFORE_EXIT_CHECK;
/// What a test costs more on a long counter, before its size.
const LONG_TEST_WORK: u64 = 12;
/// What a state of halving costs in those of a hunt.
const HALVING_WORK: u64 = 4;

/// A way to end a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exit {
    /// Of the maze; zero if there is no exit.
    pub length: Natural,
    pub plane: Plane,
    pub used: Used,
    /// The successful tests for zero on the way.
    pub tests: u64,
}

impl Exit {
    pub fn maze(&self, automaton: &Automaton) -> AutomatonMaze {
        AutomatonMaze {
            moves: automaton.moves(self.used, self.plane),
            length: self.length.clone(),
            tests: self.tests,
        }
    }

    pub fn visited(&self) -> PlaneSet {
        self.used.stepped | self.used.tested | PlaneSet::only(self.plane)
    }
}

pub struct Runner {
    legs: Legs,
    pours: Pours,
    exits: ExitFinder,
}

impl Runner {
    pub fn new() -> Runner {
        Runner {
            legs: Legs::new(),
            pours: Pours::new(),
            exits: ExitFinder::default(),
        }
    }

    /// The last exit within `max_tests`. No earlier one is longer, since a falls by at most one in a step.
    ///
    /// A run that is given up beyond the record, and may still have an exit, is left with the job as a holdout.
    pub fn last_exit(&mut self, automaton: &Automaton, max_tests: u64, job: &mut Job) -> Exit {
        self.legs.clear();
        let (mut exit, mut used, mut counts) = (Exit::default(), Used::default(), Counts::default());
        let (mut plane, mut tests, mut last_new, mut next_check) = (START, 0, 0, TESTS_BEFORE_EXIT_CHECK);
        // A digit has fewer than 10/3 bits.
        let max_bits = job.limits.max_digits.saturating_mul(10).div_ceil(3);
        let (mut work, mut listed) = (SETUP_WORK, None);
        while !job.cancel.is_set() {
            if tests > max_tests || counts.long_bits() > max_bits {
                if job.is_passed_by(counts.bits_of_steps())
                    && let Some(exit) = self.possible_exit(plane, &counts, 3, automaton, used.tested)
                {
                    job.hold_out(automaton.moves(automaton.reachable(exit), exit), counts.bits_of_steps());
                }
                break;
            }
            let check_at = last_new + next_check;
            if tests >= check_at {
                let hopeful = if counts.is_large() {
                    let loops_known = 1
                        + u32::from(next_check >= TESTS_BEFORE_HALVING)
                        + u32::from(next_check >= 16 * TESTS_BEFORE_HALVING);
                    self.possible_exit(plane, &counts, loops_known, automaton, used.tested)
                        .is_some()
                } else {
                    next_check < SMALL_PATIENCE
                };
                if !hopeful {
                    break;
                }
                next_check *= 2;
                continue;
            }
            if next_check > TESTS_BEFORE_HALVING && counts.long_bits() > SPARE_BITS {
                if listed.replace(used) != Some(used) {
                    self.pours.list(&mut self.legs, automaton, used);
                }
                let most = check_at.min(max_tests.saturating_add(1)) - tests;
                let taken = self.pours.take(&mut plane, &mut counts, most, job.cancel);
                tests += taken;
                if taken == most {
                    continue;
                }
            }
            work += TEST_WORK + counts.long_bits().min(1) as u64 * LONG_TEST_WORK + counts.long_bits() as u64 / 64;
            let Some(tested) = self.pass(plane, automaton, &mut counts, &mut used.stepped) else {
                break;
            };
            if !used.tested.contains(tested) {
                if Axis::of(tested) == Axis::B {
                    let length = counts.steps_to_empty(EXIT_STEPS);
                    if used.stepped.len() + used.tested.len() + EXIT_PORTS > job.max_ports() {
                        break;
                    } else if has_more_digits(&length, job.limits.max_digits) {
                        job.hold_out(automaton.moves(used, tested), length.bit_len());
                        break;
                    }
                    exit = Exit {
                        length,
                        plane: tested,
                        used,
                        tests,
                    };
                }
                used.tested |= PlaneSet::only(tested);
                (last_new, next_check) = (tests, TESTS_BEFORE_EXIT_CHECK);
            }
            plane = automaton[tested].if_zero;
            counts.shift(0, 0, 1);
            tests += 1;
        }
        job.count_maze(work + self.legs.work + HALVING_WORK * std::mem::take(&mut self.pours.work));
        exit
    }

    /// It starts from the remainder that decides about so many loops. More rule out more, and take longer.
    fn possible_exit(
        &mut self,
        plane: Plane,
        counts: &Counts,
        loops: u32,
        automaton: &Automaton,
        tested: PlaneSet,
    ) -> Option<Plane> {
        let finer = |modulus: u64, _| (modulus * self.legs.divisors.gcd(FINEST_MODULUS)).gcd(FINEST_MODULUS);
        let modulus = (0..loops).fold(1, finer) as u32;
        let class = Class {
            plane,
            modulus,
            remainder: counts.remainder(modulus),
        };
        self.exits.find(class, automaton, &mut self.legs, tested)
    }

    /// Goes on to the next test that succeeds, and returns its plane.
    #[inline]
    fn pass(
        &mut self,
        plane: Plane,
        automaton: &Automaton,
        counts: &mut Counts,
        stepped: &mut PlaneSet,
    ) -> Option<Plane> {
        let leg = self.legs.from(plane, automaton);
        let (taken, end) = match (counts.below(leg.large), leg.onward) {
            (Some(x), _) => (x, self.legs.ends[leg.place_of_end(x)]),
            (None, Onward::Endless) => return None,
            (None, Onward::Returns(end)) => (leg.large, end),
            (
                None,
                Onward::Loops {
                    takes,
                    gives,
                    steps,
                    stepped: lap,
                },
            ) => {
                let floor = leg.repeated(takes).start;
                let rest = counts.run_loop(floor, takes, gives, steps);
                *stepped |= lap;
                (0, self.legs.ends[leg.place_of_end(floor + rest)])
            }
        };
        counts.shift(taken, end.value, end.steps);
        *stepped |= end.stepped;
        Some(end.plane)
    }
}
