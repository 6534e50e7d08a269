//! Mazes in which every state has one way on. They need no search: they are run, a loop at a time,
//! so that a path of millions of steps is measured as fast as a short one.
//!
//! A machine leaves the goal plane out and has no exit. Any zero test can be made the exit, the first
//! time that it succeeds, by leading it to a loop that empties the other counter. One run tries all.

use rand::Rng;

use super::confirm::{MAX_LENGTH, MAX_STATES};
use super::rule::{Action, GOAL, Plane, Rule, START, counter, first_planes, random_plane};

/// A run is given up after this many zero tests without a new one among them.
const PATIENCE: u32 = 32;
const N_PLANES: u128 = u128::MAX / 3 * 2;

/// What a plane does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub takes: bool,
    pub gives: bool,
    pub to: Plane,
    /// Where to go when there is nothing to take: a plane that owns the same counter.
    pub if_zero: Plane,
}

impl Instruction {
    pub fn random(plane: Plane, planes: Plane, rng: &mut impl Rng) -> Instruction {
        let mut draw = |stride: Plane, first: Plane| loop {
            let drawn = first + stride * rng.random_range(0..planes / stride);
            if drawn != GOAL {
                break drawn;
            }
        };
        let (to, if_zero) = (draw(1, 0), draw(2, plane & 1));
        Instruction {
            takes: rng.random(),
            gives: rng.random(),
            to,
            if_zero,
        }
    }
}

/// A way to end a run, and the part of the machine that ran before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exit {
    pub length: u64,
    /// At least as many as a breadth-first search of the maze visits.
    pub states: u64,
    /// The largest counter at any test.
    pub reach: u64,
    plane: Plane,
    /// The planes whose instruction ran, and those whose zero test succeeded.
    pub stepped: u128,
    pub tested: u128,
}

impl Exit {
    pub fn visited(&self) -> u128 {
        self.stepped | self.tested | 1 << self.plane
    }

    fn spare_n_plane(&self, planes: Plane) -> Option<Plane> {
        let spare = first_planes(planes) & N_PLANES & !self.visited();
        (spare != 0).then(|| spare.trailing_zeros() as Plane)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine(pub Vec<Instruction>);

impl Machine {
    /// Follows the rules as far as a machine can, and is random elsewhere.
    pub fn resembling(rules: &[Rule], planes: Plane, rng: &mut impl Rng) -> Machine {
        let mut program: Vec<Instruction> = (0..planes)
            .map(|plane| Instruction::random(plane, planes, rng))
            .collect();
        for rule in rules
            .iter()
            .filter(|rule| rule.to != GOAL && rule.action == Action::IfZero)
        {
            let instruction = &mut program[usize::from(rule.from)];
            (instruction.takes, instruction.if_zero) = (true, rule.to);
        }
        for rule in rules.iter().filter(|rule| rule.action != Action::IfZero) {
            let instruction = &mut program[usize::from(rule.from)];
            if rule.to != GOAL {
                *instruction = Instruction {
                    takes: rule.action.takes(),
                    gives: rule.action.gives(),
                    to: rule.to,
                    ..*instruction
                };
            }
        }
        for rule in rules.iter().filter(|rule| rule.to == GOAL) {
            program[usize::from(rule.from)].takes = true;
        }
        Machine(program)
    }

    fn planes(&self) -> Plane {
        self.0.len() as Plane
    }

    /// The exit that makes the longest maze which can be confirmed, and the instructions it took to find.
    pub fn best_exit(&self, max_ports: usize) -> (Exit, u64) {
        let (mut best, mut work) = (Exit::default(), 0);
        let (mut plane, mut counters, mut steps, mut peaks) = (START, [0u64; 2], 0, [0u64; 2]);
        let (mut stepped, mut tested, mut since_test) = (0u128, 0u128, 0u128);
        let mut patience = PATIENCE;
        loop {
            work += 1;
            let Instruction {
                takes,
                gives,
                to,
                if_zero,
            } = self.0[usize::from(plane)];
            if takes && counters[counter(plane)] == 0 {
                stepped |= std::mem::take(&mut since_test);
                peaks = [peaks[0].max(counters[0]), peaks[1].max(counters[1])];
                if tested >> plane & 1 == 0 {
                    let exit = Exit {
                        length: steps,
                        states: 0,
                        reach: peaks[0].max(peaks[1]),
                        plane,
                        stepped,
                        tested,
                    };
                    if let Some(exit) = self.finish(exit, counters[0] + counters[1], peaks, max_ports)
                        && exit.length > best.length
                    {
                        best = exit;
                    }
                    tested |= 1 << plane;
                    patience = PATIENCE;
                }
                patience -= 1;
                if patience == 0 || steps > MAX_LENGTH {
                    return (best, work);
                }
                (plane, steps) = (if_zero, steps + 1);
            } else if since_test >> plane & 1 == 0 {
                since_test |= 1 << plane;
                counters[counter(plane)] -= u64::from(takes);
                counters[counter(to)] += u64::from(gives);
                (plane, steps) = (to, steps + 1);
            } else {
                let Some((laps, period)) = self.repeat_loop(plane, &mut counters) else {
                    return (best, work);
                };
                steps += laps * period;
                work += period;
                // Less than a lap remains before a test succeeds.
                stepped |= std::mem::take(&mut since_test);
            }
        }
    }

    /// Runs all whole laps of the loop through `first`. Returns their number and length, unless it never ends.
    fn repeat_loop(&self, first: Plane, counters: &mut [u64; 2]) -> Option<(u64, u64)> {
        let (mut plane, mut period, mut change, mut lowest) = (first, 0, [0i64; 2], [0i64; 2]);
        while period == 0 || plane != first {
            let Instruction { takes, gives, to, .. } = self.0[usize::from(plane)];
            change[counter(plane)] -= i64::from(takes);
            lowest[counter(plane)] = lowest[counter(plane)].min(change[counter(plane)]);
            change[counter(to)] += i64::from(gives);
            (plane, period) = (to, period + 1);
        }
        let laps_allowed = |which: usize| match counters[which].checked_add_signed(lowest[which]) {
            None => Some(0),
            Some(margin) => (change[which] < 0).then(|| margin / change[which].unsigned_abs() + 1),
        };
        let laps = [0, 1].into_iter().filter_map(laps_allowed).min()?;
        for (counter, change) in counters.iter_mut().zip(change) {
            *counter = counter.wrapping_add_signed(change * laps as i64);
        }
        Some((laps, period))
    }

    /// Adds the cost of emptying the other counter, which holds `left`; see `rules`.
    fn finish(&self, exit: Exit, left: u64, peaks: [u64; 2], max_ports: usize) -> Option<Exit> {
        let (length, side_states, exit_ports) = match (exit.spare_n_plane(self.planes()), counter(exit.plane)) {
            (Some(_), own) => (exit.length + 2 * left + 1 + own as u64, 0, 3),
            (None, 1) => {
                // Between two tests the counters move along a line, give or take a lap.
                let lap = 2 * u64::from(self.planes());
                (exit.length + left + 1, (peaks[0] + lap) * (peaks[1] + lap), 2)
            }
            (None, _) => return None,
        };
        let states = length + side_states + 2;
        let ports = (exit.stepped.count_ones() + exit.tested.count_ones()) as usize + exit_ports;
        (length <= MAX_LENGTH && states <= MAX_STATES && ports <= max_ports).then_some(Exit { length, states, ..exit })
    }

    /// The maze that runs this machine up to the exit.
    pub fn rules(&self, exit: &Exit) -> Vec<Rule> {
        let rule = |from, action, to| Rule { from, to, action };
        let mut rules = match (exit.spare_n_plane(self.planes()), counter(exit.plane)) {
            (Some(spare), 0) => {
                vec![
                    rule(exit.plane, Action::IfZero, GOAL),
                    rule(GOAL, Action::Keep, spare),
                    rule(spare, Action::Take, GOAL),
                ]
            }
            (Some(spare), _) => {
                vec![
                    rule(exit.plane, Action::IfZero, spare),
                    rule(spare, Action::Keep, GOAL),
                    rule(GOAL, Action::Take, spare),
                ]
            }
            // This way out is always open, but leads to the goal only when b is zero.
            (None, _) => vec![rule(exit.plane, Action::Keep, GOAL), rule(GOAL, Action::Take, GOAL)],
        };
        for (instruction, plane) in self.0.iter().zip(0..=Plane::MAX) {
            if exit.stepped >> plane & 1 != 0 {
                rules.push(rule(
                    plane,
                    Action::new(instruction.takes, instruction.gives),
                    instruction.to,
                ));
            }
            if exit.tested >> plane & 1 != 0 {
                rules.push(rule(plane, Action::IfZero, instruction.if_zero));
            }
        }
        rules
    }

    /// Changes one of the `visited` planes.
    pub fn mutate(&mut self, visited: u128, rng: &mut impl Rng) {
        let planes = self.planes();
        let plane = random_plane(visited, rng);
        let fresh = Instruction::random(plane, planes, rng);
        let old = self.0[usize::from(plane)];
        let changed = &mut self.0[usize::from(plane)];
        match rng.random_range(0..10u8) {
            0 => *changed = fresh,
            1 => changed.to = fresh.to,
            2 | 3 if old.takes => changed.if_zero = fresh.if_zero,
            2 | 4 => (changed.takes, changed.if_zero) = (!old.takes, fresh.if_zero),
            3 | 5 => changed.gives = !old.gives,
            6 => {
                let other = usize::from(random_plane(visited, rng));
                self.0[usize::from(plane)].to = std::mem::replace(&mut self.0[other].to, old.to);
            }
            choice => {
                let mut spare = first_planes(planes) & !visited & !(1 << GOAL);
                if choice == 7 || spare == 0 {
                    self.bypass(plane);
                    spare |= 1 << plane;
                }
                if choice != 7 {
                    self.insert(random_plane(spare, rng), random_plane(visited, rng), rng);
                }
            }
        }
    }

    fn bypass(&mut self, plane: Plane) {
        let next = self.0[usize::from(plane)].to;
        for instruction in &mut self.0 {
            if instruction.to == plane {
                instruction.to = next;
            }
            if instruction.if_zero == plane && counter(next) == counter(plane) {
                instruction.if_zero = next;
            }
        }
    }

    fn insert(&mut self, plane: Plane, after: Plane, rng: &mut impl Rng) {
        let fresh = Instruction::random(plane, self.planes(), rng);
        let before = &mut self.0[usize::from(after)];
        let on_zero = before.takes && counter(after) == counter(plane) && rng.random_ratio(1, 3);
        let to = std::mem::replace(if on_zero { &mut before.if_zero } else { &mut before.to }, plane);
        self.0[usize::from(plane)] = Instruction { to, ..fresh };
    }
}
