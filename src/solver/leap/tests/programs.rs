//! Machines that are made to meet one hard case of pouring each.

use std::cell::Cell;

use crate::machine::{GOAL, Length, Move, Moves, Op, Plane, START};
use crate::solver::solve::{PathWish, Solver, follow, solve};
use crate::solver::verdict::{Budget, Limit, Verdict, stop_if};

/// Each method adds moves from a plane on, and gives the plane or planes where they end. Between them b is zero.
struct Program {
    moves: Vec<Move>,
    planes: Plane,
}

impl Program {
    /// With the plane in which a is `base`^`exponent`.
    fn starting_at(base: usize, exponent: usize) -> (Program, Plane) {
        let mut program = Program {
            moves: Vec::new(),
            planes: 2,
        };
        let power = program.power(START, base, exponent);
        (program, power)
    }

    fn step(&mut self, from: Plane, axis: usize, op: Op) -> Plane {
        self.planes += 1;
        let [a, b] = [0, 1].map(|each| if each == axis { op } else { Op::Keep });
        self.moves.push(Move {
            from,
            to: self.planes - 1,
            a,
            b,
        });
        self.planes - 1
    }

    fn jump(&mut self, from: Plane, to: Plane) {
        self.moves.push(Move {
            from,
            to,
            a: Op::Keep,
            b: Op::Keep,
        });
    }

    fn add(&mut self, from: Plane, axis: usize, amount: usize) -> Plane {
        (0..amount).fold(from, |here, _| self.step(here, axis, Op::Up))
    }

    /// Empties one counter into the other. It ends in a plane for each remainder.
    fn pour(&mut self, from: Plane, axis: usize, take: usize, give: usize) -> Vec<Plane> {
        let first = self.step(from, axis, Op::Keep);
        let (mut here, mut ends) = (first, Vec::new());
        for _ in 0..take {
            ends.push(self.step(here, axis, Op::IfZero));
            here = self.step(here, axis, Op::Down);
        }
        let last = self.add(here, 1 - axis, give);
        self.jump(last, first);
        ends
    }

    /// Moves b to a, times `factor` and plus `summand`.
    fn back(&mut self, from: Plane, factor: usize, summand: usize) -> Plane {
        let moved = self.pour(from, 1, 1, factor)[0];
        self.add(moved, 0, summand)
    }

    fn multiply(&mut self, from: Plane, factor: usize) -> Plane {
        let moved = self.pour(from, 0, 1, 1)[0];
        self.back(moved, factor, 0)
    }

    /// a must be zero.
    fn power(&mut self, from: Plane, base: usize, exponent: usize) -> Plane {
        let one = self.add(from, 0, 1);
        (0..exponent).fold(one, |here, _| self.multiply(here, base))
    }

    /// Trades each factor `prime` of a for `factor`. It ends in a plane for each remainder that is left, from 1 up.
    fn trade(&mut self, from: Plane, prime: usize, factor: usize) -> Vec<Plane> {
        let ends = self.pour(from, 0, prime, 1);
        let traded = self.back(ends[0], factor, 0);
        self.jump(traded, from);
        (1..prime)
            .map(|remainder| self.back(ends[remainder], prime, remainder))
            .collect()
    }

    /// Goes from a power of 2 to one of 3 and back, for ever. The way out needs a remainder that never comes.
    fn circle(&mut self, from: Plane) {
        let threes = self.trade(from, 2, 3)[0];
        let twos = self.trade(threes, 3, 2);
        let is_odd = self.pour(twos[1], 0, 2, 1);
        for (end, remainder) in [(twos[0], None), (is_odd[0], Some(0))] {
            let end = remainder.map_or(end, |remainder| self.back(end, 2, remainder));
            self.jump(end, from);
        }
        let moved = self.back(is_odd[1], 1, 0);
        self.halt(moved);
    }

    fn halt(&mut self, from: Plane) {
        let emptied = self.pour(from, 0, 1, 0)[0];
        self.jump(emptied, GOAL);
    }

    /// Lowers a by one and divides it, until nothing is left.
    fn count_down(&mut self, from: Plane, divisor: usize) {
        let (spent, lowered) = (self.step(from, 0, Op::IfZero), self.step(from, 0, Op::Down));
        self.jump(spent, GOAL);
        for end in self.pour(lowered, 0, divisor, 1) {
            let moved = self.back(end, 1, 0);
            self.jump(moved, from);
        }
    }

    fn finish(self) -> Moves {
        Moves::new(self.planes as usize, self.moves.into_iter())
    }
}

fn length(moves: &Moves, max_states: u64) -> Verdict<Length> {
    let report = solve(moves, Budget::states(max_states), 100_000, None);
    report.verdict.and_then(|found| Verdict::Path(found.length))
}

#[test]
fn a_circle_through_repeats_has_no_path() {
    let (mut program, power) = Program::starting_at(16, 100);
    program.circle(power);
    let verdict = length(&program.finish(), 2_000_000);
    assert!(matches!(verdict, Verdict::NoPath(_)), "{verdict:?}");
}

/// Multiplies a by about 3/2 until it has been odd so many times in a row.
fn until_odd(program: &mut Program, from: Plane, times: usize) -> Plane {
    (0..times).fold(from, |here, _| {
        let ends = program.pour(here, 0, 2, 1);
        let even = program.back(ends[0], 3, 0);
        program.jump(even, from);
        program.back(ends[1], 3, 2)
    })
}

#[test]
fn halving_goes_on_when_the_pours_change_their_primes() {
    let (mut program, two) = Program::starting_at(2, 1);
    let large = until_odd(&mut program, two, 12);
    program.count_down(large, 5);
    let verdict = length(&program.finish(), 2_000_000);
    assert!(
        matches!(&verdict, Verdict::Path(length) if length.bits() > 10_000),
        "{verdict:?}"
    );
}

#[test]
fn at_a_vast_distance_every_walker_gets_its_turn() {
    let with_a_side_way = |has_one: bool| {
        let (mut program, power) = Program::starting_at(16, 100);
        let vast = program.trade(power, 2, 257)[0];
        let fork = program.pour(vast, 0, 1, 0)[0];
        if has_one {
            let side = program.power(fork, 16, 4);
            let end = until_odd(&mut program, side, 60);
            program.halt(end);
        }
        let end = (0..8).fold(fork, |here, _| {
            let power = program.power(here, 16, 4);
            program.pour(power, 0, 1, 0)[0]
        });
        program.jump(end, GOAL);
        length(&program.finish(), 1_000_000)
    };
    let alone = with_a_side_way(false);
    assert!(matches!(&alone, Verdict::Path(Length::Exact(_))), "{alone:?}");
    assert_eq!(with_a_side_way(true), alone);
}

#[test]
fn the_watcher_can_stop_a_tie_that_shares_a_long_repeat() {
    let (mut program, power) = Program::starting_at(16, 15);
    let [one, other] = [(); 2].map(|()| program.multiply(power, 1));
    let joined = program.step(one, 0, Op::Keep);
    program.jump(other, joined);
    program.count_down(joined, 1);
    let (moves, looks) = (program.finish().backward(), Cell::new(0));
    assert!(matches!(length(&moves, 1_000_000), Verdict::Path(_)));
    let budget = Budget {
        max_states: 1_000_000,
        watch: &|_| stop_if(looks.replace(looks.get() + 1) > 300),
    };
    let wish = PathWish {
        solver: Solver::Bfs,
        suits: &|_| true,
        kept_episodes: 1,
    };
    let verdict = solve(&moves, budget, 100, Some(wish)).verdict;
    assert!(
        matches!(
            verdict,
            Verdict::Undecided {
                limit: Limit::Stopped,
                ..
            }
        ),
        "{verdict:?}"
    );
}

#[test]
fn the_walk_of_an_undecided_maze_never_reaches_the_goal() {
    let (mut program, power) = Program::starting_at(3, 8);
    program.halt(power);
    let (moves, mut followed) = (program.finish(), 0);
    for max_states in (100..4000).step_by(50) {
        let verdict = length(&moves, max_states);
        let route = follow(&moves, &verdict, Budget::states(max_states), 1);
        if let (Verdict::Undecided { .. }, Some(route)) = (verdict, route) {
            assert!(
                route.episodes.last().is_none_or(|last| last.to.plane != GOAL),
                "{max_states}"
            );
            followed += 1;
        }
    }
    assert!(followed > 5, "{followed}");
}
