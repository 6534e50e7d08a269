//! Running an automaton from test to test, to find its latest exit.

use super::automaton::{Automaton, EXIT_PORTS, EXIT_STEPS, Used};
use super::counts::{Counts, gcd};
use super::passage::{Onward, Passages};
use super::population::AutomatonMaze;
use crate::machine::Natural;
use crate::machine::number::is_too_long;
use crate::quizmaster::anneal::job::Job;
use crate::quizmaster::anneal::planes::{Counter, Plane, PlaneSet, START};

/// After this many tests without a new one among them, and then ever more rarely, a run asks whether an exit is left.
const TESTS_BEFORE_EXIT_CHECK: u64 = 6;
/// A run with a small counter is given up after this many tests without a new one.
const SMALL_PATIENCE: u64 = 24;
/// What a test costs, and what setting up a run does, in states.
const TEST_WORK: u64 = 3;
const SETUP_WORK: u64 = 40;
/// What leaping spends on a loop, apart from its long numbers: the leap, and the laps that it walks first.
const LEAP_WORK: u64 = 72;
const LAPS_TO_NOTICE: u64 = 4;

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
    passages: Passages,
    /// An estimate from above of the states that leaping needs for the run so far.
    solver_work: u64,
    max_solver_work: u64,
    /// Planes to go on from, each with a modulus and the remainder of the counter.
    pending: Vec<(Plane, u32, u32)>,
    /// For each end of the passages.
    reached: Vec<bool>,
}

impl Runner {
    /// A run ends where `solve` would, with this limit on states.
    pub fn new(max_states: u64) -> Runner {
        // Each direction of leaping gets half.
        Runner {
            solver_work: 0,
            max_solver_work: max_states / 2,
            passages: Passages::new(),
            pending: Vec::new(),
            reached: Vec::new(),
        }
    }

    /// The last exit within `max_tests`. No earlier one is longer, since a falls by at most one in a step.
    pub fn last_exit(&mut self, automaton: &Automaton, max_tests: u64, job: &mut Job) -> Exit {
        self.passages.clear();
        self.solver_work = 0;
        let (mut exit, mut used, mut counts) = (Exit::default(), Used::default(), Counts::default());
        let (mut plane, mut tests, mut last_new, mut next_check) = (START, 0, 0, TESTS_BEFORE_EXIT_CHECK);
        while tests <= max_tests
            && let Some(tested) = self.pass(plane, automaton, &mut counts, &mut used.stepped)
            && self.solver_work <= self.max_solver_work
        {
            if !used.tested.contains(tested) {
                if Counter::of(tested) == Counter::B {
                    let length = counts.steps_to_empty(EXIT_STEPS);
                    if used.stepped.len() + used.tested.len() + EXIT_PORTS > job.max_ports() || is_too_long(&length) {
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
            if tests - last_new == next_check {
                let hopeful = if counts.is_large() {
                    self.may_exit(plane, automaton, used.tested)
                } else {
                    next_check < SMALL_PATIENCE
                };
                if !hopeful {
                    break;
                }
                next_check *= 2;
            }
            if job.cancel.is_set() {
                break;
            }
        }
        job.count_maze(SETUP_WORK + TEST_WORK * tests + self.passages.work + counts.work);
        exit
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
        let passage = self.passages.from(plane, automaton);
        let (taken, end) = match (counts.below(passage.large), passage.onward) {
            (Some(x), _) => (x, self.passages.ends[passage.place_of_end(x)]),
            (None, Onward::Endless) => return None,
            (None, Onward::Returns(end)) => (passage.large, end),
            (
                None,
                Onward::Loops {
                    takes,
                    gives,
                    steps,
                    stepped: lap,
                },
            ) => {
                let floor = passage.repeated(takes).start;
                let rest = counts.run_loop(floor, takes, gives, steps);
                *stepped |= lap;
                self.solver_work += LEAP_WORK + LAPS_TO_NOTICE * u64::from(steps) + counts.words() * 5 / 4;
                (0, self.passages.ends[passage.place_of_end(floor + rest)])
            }
        };
        counts.shift(taken, end.value, end.steps);
        *stepped |= end.stepped;
        self.solver_work += u64::from(end.steps) + 1;
        Some(end.plane)
    }

    /// Whether a new test of b can succeed while the counter stays large. A loop that gives m in a lap leaves the counter
    /// known modulo m, which rules out some of the ends of the next loop.
    pub fn may_exit(&mut self, plane: Plane, automaton: &Automaton, tested: PlaneSet) -> bool {
        let mut returns = 0;
        self.reached.clear();
        self.pending.clear();
        self.pending.push((plane, 1, 0));
        while let Some((plane, modulus, remainder)) = self.pending.pop() {
            let passage = self.passages.from(plane, automaton);
            self.passages.work += TEST_WORK;
            let is_exit = |plane| Counter::of(plane) == Counter::B && !tested.contains(plane);
            match passage.onward {
                Onward::Endless => returns = 0,
                Onward::Returns(end) if is_exit(end.plane) => return true,
                // So many returns in a row are a cycle.
                Onward::Returns(_) if returns > automaton.planes.len() => returns = 0,
                Onward::Returns(end) => {
                    returns += 1;
                    let remainder = (remainder + end.value + passage.large * (modulus - 1)) % modulus;
                    self.pending.push((automaton[end.plane].if_zero, modulus, remainder));
                }
                Onward::Loops { takes, gives, .. } => {
                    returns = 0;
                    self.reached.resize(self.passages.ends.len(), false);
                    let known = gcd(modulus.into(), takes.into()) as u32;
                    for x in passage.repeated(takes).filter(|x| x % known == remainder % known) {
                        let place = passage.place_of_end(x);
                        let end = self.passages.ends[place];
                        if is_exit(end.plane) {
                            return true;
                        }
                        if gives > 0 && !std::mem::replace(&mut self.reached[place], true) {
                            self.pending
                                .push((automaton[end.plane].if_zero, gives, end.value % gives));
                        }
                    }
                }
            }
        }
        false
    }
}
