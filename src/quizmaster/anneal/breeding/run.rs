//! Running an automaton from test to test in machine words, to find its latest exit or to forecast a later one.

use dashu_int::ops::{BitTest, Gcd};

use super::automaton::{Automaton, EXIT_STEPS, Used};
use super::class::Class;
use super::exits::ExitFinder;
use super::forecast::Forecaster;
use super::leg::Legs;
use super::outlook::{Exit, ExitAhead, Outlook};
use crate::machine::Natural;
use crate::machine::number::has_more_digits;
use crate::quizmaster::anneal::job::Job;
use crate::quizmaster::anneal::planes::{Axis, Plane, PlaneSet, START};

/// A run ends once its counter has more bits. A lap has at most 2⁷ steps, so `MAX_TESTS` legs cannot overflow.
pub const RUN_BITS: u32 = 100;
/// A counter that takes longer to fill those bits grows too slowly for a record.
const MAX_TESTS: u64 = 400;
/// From here up a counter is far from the values that have ends of their own.
const LARGE: u128 = 1 << 12;
/// After this many tests without a new one among them, and then ever more rarely, a run asks whether an exit is left.
const TESTS_BEFORE_EXIT_CHECK: u64 = 6;
/// A run with a small counter is given up after this many tests without a new one.
const PATIENCE: u64 = 24;
/// Every modulus by which an exit is ruled out divides this.
const FINEST_MODULUS: u64 = 64 * 27 * 25 * 7 * 11;
/// For a forecast, and for its second opinion: the largest modulus with one prime, and the largest power of each of several.
const FORECAST_MODULI: [[u64; 2]; 2] = [[81, 16], [729, 81]];
/// A shorter forecast needs no second opinion, since running it costs no more.
const BITS_WORTH_CHECKING: f64 = 3000.0;
/// What a test costs, and what setting up a run does, in states.
const TEST_WORK: u64 = 3;
const SETUP_WORK: u64 = 40;

/// Where a run stands after a test that succeeded.
struct Run {
    plane: Plane,
    counter: u128,
    steps: u128,
    used: Used,
}

impl Run {
    /// The tests of b that have not succeeded yet.
    fn exits_left(&self, automaton: &Automaton) -> PlaneSet {
        automaton.planes.owning(Axis::B) - self.used.tested
    }
}

pub struct Runner {
    legs: Legs,
    exits: ExitFinder,
    forecaster: Forecaster,
}

impl Runner {
    pub fn new() -> Runner {
        Runner {
            legs: Legs::new(),
            exits: ExitFinder::default(),
            forecaster: Forecaster::default(),
        }
    }

    /// A forecast that promises more than `plausible` gets a second opinion.
    pub fn run(&mut self, automaton: &Automaton, plausible: f64, job: &mut Job) -> Outlook {
        self.legs.clear();
        let mut outlook = Outlook::default();
        let mut run = Run {
            plane: START,
            counter: 0,
            steps: 0,
            used: Used::default(),
        };
        let (mut tests, mut last_new, mut next_check) = (0, 0, TESTS_BEFORE_EXIT_CHECK);
        loop {
            let is_outgrown = run.counter >> RUN_BITS != 0;
            if is_outgrown {
                outlook.ahead = self.exit_ahead(&run, automaton, plausible, job);
            }
            if is_outgrown || tests == MAX_TESTS {
                if outlook.ahead.is_none() {
                    self.give_up(&run, automaton, job);
                }
                break;
            }
            if tests == last_new + next_check {
                let is_hopeful = match run.counter {
                    ..LARGE => next_check < PATIENCE,
                    _ => self
                        .possible_exit(&run, 1 + u32::from(next_check >= PATIENCE), automaton)
                        .is_some(),
                };
                if !is_hopeful {
                    break;
                }
                next_check *= 2;
            }
            let Some(tested) = self.pass(&mut run, automaton) else {
                break;
            };
            if !run.used.tested.contains(tested) {
                if Axis::of(tested) == Axis::B {
                    let (plane, used) = (tested, run.used);
                    let (exit, length) = (Exit { plane, used }, run.steps + run.counter + EXIT_STEPS);
                    if exit.ports() > job.max_ports() {
                        break;
                    } else if has_more_digits(&Natural::from(length), job.limits.max_digits) {
                        job.hold_out(exit.moves(automaton), length.bit_len());
                        break;
                    }
                    outlook.passed = Some((exit, length));
                }
                run.used.tested |= PlaneSet::only(tested);
                (last_new, next_check) = (tests, TESTS_BEFORE_EXIT_CHECK);
            }
            (run.plane, run.steps) = (automaton[tested].if_zero, run.steps + 1);
            tests += 1;
        }
        job.count_maze(SETUP_WORK + TEST_WORK * tests + self.legs.work);
        outlook
    }

    /// Goes on to the next test that succeeds, and returns its plane.
    #[inline]
    fn pass(&mut self, run: &mut Run, automaton: &Automaton) -> Option<Plane> {
        let leg = self.legs.from(run.plane, automaton);
        let mut rest = run.counter as u32;
        if run.counter < leg.large.into() {
            run.counter = 0;
        } else {
            let lap = leg.lap?;
            let laps = (run.counter - u128::from(leg.large - lap.takes)) / u128::from(lap.takes);
            rest = (run.counter - laps * u128::from(lap.takes)) as u32;
            run.counter = laps * u128::from(lap.gives);
            run.steps += laps * u128::from(lap.steps);
            run.used.stepped |= lap.stepped;
        }
        let end = self.legs.end(leg, rest);
        run.counter += u128::from(end.value);
        run.steps += u128::from(end.steps);
        run.used.stepped |= end.stepped;
        Some(end.plane)
    }

    /// It starts from the remainder that decides about so many loops. More rule out more, and take longer.
    fn possible_exit(&mut self, run: &Run, loops: u32, automaton: &Automaton) -> Option<Plane> {
        let finer = |modulus: u64, _| (modulus * self.legs.divisors.gcd(FINEST_MODULUS)).gcd(FINEST_MODULUS);
        let class = Class::of(run.plane, run.counter, (0..loops).fold(1, finer) as u32);
        (self.exits).find(run.exits_left(automaton), class, automaton, &mut self.legs)
    }

    /// A run that has got beyond the record, and may still have an exit, is a holdout.
    fn give_up(&mut self, run: &Run, automaton: &Automaton, job: &mut Job) {
        if job.record.is_beaten_by(&run.steps.into())
            && let Some(exit) = self.possible_exit(run, 3, automaton)
        {
            job.hold_out(automaton.moves(automaton.reachable(exit), exit), run.steps.bit_len());
        }
    }

    fn exit_ahead(&mut self, run: &Run, automaton: &Automaton, plausible: f64, job: &Job) -> Option<ExitAhead> {
        // Only a prime that one loop gives and another takes carries anything from leg to leg.
        let is_carried = |prime: &u64| self.legs.divisors.gcd(self.legs.multipliers).is_multiple_of(*prime);
        let primes = Vec::from_iter([2, 3, 5, 7].into_iter().filter(is_carried));
        let mut forecast = |largest: [u64; 2]| {
            let largest = largest[usize::from(primes.len() > 1)];
            let modulus: u64 = primes.iter().map(|prime| prime.pow(largest.ilog(*prime))).product();
            let class = Class::of(run.plane, run.counter, modulus as u32);
            (self.forecaster).forecast(run.exits_left(automaton), class, automaton, &mut self.legs)
        };
        let first = forecast(FORECAST_MODULI[0])?;
        let promise = job.promise_of(f64::from(RUN_BITS) + first.bits);
        // Digits that the first forecast took for random may in truth keep the run from its exit.
        if promise > plausible.max(BITS_WORTH_CHECKING) {
            forecast(FORECAST_MODULI[1])
                .filter(|second| second.exit == first.exit && second.bits < 4.0 * first.bits)?;
        }
        let exit = Exit {
            plane: first.exit,
            used: (run.used | first.used) & automaton.reachable(first.exit),
        };
        (exit.ports() <= job.max_ports()).then_some(ExitAhead {
            exit,
            promise,
            // The leading bits of the forecast tell apart runs that part only later.
            fingerprint: run.counter as u32 ^ (first.bits.to_bits() >> 44) as u32,
        })
    }
}
