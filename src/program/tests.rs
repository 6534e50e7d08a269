//! Compiled programs against a plain interpreter, which shares nothing with the compiler, not even the parser.

use std::collections::HashSet;
use std::fmt;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use proptest::{collection, option};

use super::{Program, TooLarge};
use crate::Verdict;
use crate::machine::{Machine, Move, Op};
use crate::maze::Maze;

/// No sampled program halts later than this.
const MAX_RUN: u64 = 1_000;

#[derive(Debug, PartialEq)]
enum Outcome {
    Halts {
        run: u64,
    },
    Stuck,
    /// It came back to a state.
    Loops,
    Grows,
}

/// Where the run goes next, or nothing to halt.
type Target = Option<usize>;

trait Source: fmt::Debug {
    fn start(&self) -> Vec<i64>;

    /// Runs one instruction; nothing if it is stuck.
    fn step(&self, at: usize, registers: &mut [i64]) -> Option<Target>;

    fn run(&self) -> Outcome {
        let (mut at, mut registers, mut seen) = (0, self.start(), HashSet::new());
        for run in 0..MAX_RUN {
            if !seen.insert((at, registers.clone())) {
                return Outcome::Loops;
            }
            match self.step(at, &mut registers) {
                None => return Outcome::Stuck,
                Some(None) => return Outcome::Halts { run: run + 1 },
                Some(Some(next)) => at = next,
            }
        }
        Outcome::Grows
    }
}

/// Each instruction has a register, a target and, if it lowers, a target for zero.
struct Instructions(Vec<(usize, Target, Option<Target>)>);

impl Source for Instructions {
    fn start(&self) -> Vec<i64> {
        vec![0; self.0.iter().map(|&(register, ..)| register + 1).max().unwrap()]
    }

    fn step(&self, at: usize, registers: &mut [i64]) -> Option<Target> {
        let (register, next, if_zero) = self.0[at];
        match if_zero {
            Some(target) if registers[register] == 0 => return Some(target),
            Some(_) => registers[register] -= 1,
            None => registers[register] += 1,
        }
        Some(next)
    }
}

impl fmt::Debug for Instructions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |target: Target| target.map_or('*', |number| char::from(b'A' + number as u8));
        let written = self.0.iter().map(|&(register, next, if_zero)| match if_zero {
            Some(if_zero) => format!("{register}-{}{}", letter(next), letter(if_zero)),
            None => format!("{register}+{}", letter(next)),
        });
        f.write_str(&written.collect::<Vec<_>>().join("_"))
    }
}

/// For each register whether it must be zero, and what is added to it.
type Case = (Vec<(bool, i64)>, Target);

struct Rules {
    start: Vec<i64>,
    instructions: Vec<Vec<Case>>,
}

impl Source for Rules {
    fn start(&self) -> Vec<i64> {
        self.start.clone()
    }

    fn step(&self, at: usize, registers: &mut [i64]) -> Option<Target> {
        let matches = |(slots, _): &&Case| {
            slots
                .iter()
                .zip(&*registers)
                .all(|(&(zero, _), &value)| !zero || value == 0)
        };
        let (slots, next) = self.instructions.get(at)?.iter().find(matches)?;
        registers
            .iter_mut()
            .zip(slots)
            .for_each(|(value, (_, change))| *value += change);
        registers.iter().all(|&value| value >= 0).then_some(*next)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start: String = self.start.iter().map(|value| format!("{value}, ")).collect();
        writeln!(f, "-- Start: ({start}0)")?;
        for (at, cases) in self.instructions.iter().enumerate() {
            for (slots, next) in cases {
                let written = slots.iter().zip(["x", "y", "z", "_"]).map(|(&slot, name)| match slot {
                    (true, value) => ("0, ".to_owned(), format!("{value}, ")),
                    (false, 0) => (format!("{name}, "), format!("{name}, ")),
                    (false, change) => (format!("{name}, "), format!("{name}{change:+}, ")),
                });
                let (left, right): (String, String) = written.unzip();
                match next {
                    Some(next) => writeln!(f, "f ({left}{}) = f ({right}{})", 2 * at, 2 * next)?,
                    None if at % 2 == 0 => writeln!(f, "f ({left}{}) = f ({right}1)", 2 * at)?,
                    None => writeln!(f, "f ({left}{}) = ({right}0)", 2 * at)?,
                }
            }
        }
        Ok(())
    }
}

/// Mostly the following instruction, so that runs get somewhere.
fn target(at: usize, count: usize) -> impl Strategy<Value = Target> {
    let following = (at + 1 < count).then_some(at + 1);
    prop_oneof![Just(following), option::weighted(0.9, 0..count)]
}

fn instructions() -> impl Strategy<Value = Instructions> {
    let of_size = |(registers, count): (usize, usize)| {
        let instruction = |at| (0..registers, target(at, count), option::of(target(at, count)));
        (0..count).map(instruction).collect::<Vec<_>>()
    };
    (1..=4usize, 1..=12usize).prop_flat_map(of_size).prop_map(Instructions)
}

fn rules() -> impl Strategy<Value = Rules> {
    let of_size = |(registers, count): (usize, usize)| {
        let slot = prop_oneof![3 => Just((false, 0)), 2 => (Just(false), -2..=2i64), 2 => (Just(true), 0..=1i64)];
        // The last target has no rules.
        let case = |at| {
            (
                collection::vec(slot.clone(), registers),
                prop_oneof![20 => target(at, count), 1 => Just(Some(count))],
            )
        };
        let instructions: Vec<_> = (0..count).map(|at| collection::vec(case(at), 1..=4)).collect();
        (collection::vec(0..=4i64, registers), instructions)
    };
    let sized = (1..=4usize, 1..=6usize).prop_flat_map(of_size);
    sized.prop_map(|(start, instructions)| Rules { start, instructions })
}

fn compile(text: &str) -> Result<Maze, TooLarge> {
    Ok(text.parse::<Program>().unwrap().compile()?.maze)
}

/// Of the shortest path, or `u64::MAX` if that is less.
fn length(maze: &Maze) -> Option<u64> {
    match crate::Maze(maze.clone()).solve(crate::DEFAULT_MAX_STATES) {
        Verdict::Path { length } => Some(length.to_u64().unwrap_or(u64::MAX)),
        Verdict::NoPath {} => None,
        undecided => panic!("{undecided:?}"),
    }
}

/// The steps to the goal, if they are at most `limit`. Also checks that no state has two ways on.
fn walk(maze: &Maze, limit: u64) -> Option<u64> {
    let machine = Machine::of(maze);
    let (mut plane, mut a, mut b) = (0, 0, 0);
    let after = |counter: u64, op: Op| counter.wrapping_add_signed(op.delta());
    (1..=limit).find_map(|steps| {
        let mut open = machine
            .moves()
            .leaving(plane)
            .iter()
            .filter(|step| step.a.allows(a) && step.b.allows(b));
        let step = *open.next()?;
        assert_eq!(open.next(), None);
        (plane, a, b) = (step.to, after(a, step.a), after(b, step.b));
        ((plane, a, b) == (1, 0, 0)).then_some(steps)
    })
}

/// Returns how many programs halted, were stuck, looped and grew.
fn check(sources: impl Strategy<Value: Source>) -> [u32; 4] {
    let mut runner = TestRunner::new(ProptestConfig {
        cases: 1_500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    });
    let counts = [0; 4].map(std::cell::Cell::new);
    let count = |kind: usize| counts[kind].set(counts[kind].get() + 1);
    let result = runner.run(&sources, |source| {
        let maze = compile(&format!("{source:?}")).unwrap();
        match source.run() {
            Outcome::Halts { run } => {
                let length = length(&maze);
                prop_assert!(length >= Some(run), "{length:?} steps for a run of {run}: {maze}");
                prop_assert_eq!(walk(&maze, 10_000), length.filter(|&steps| steps <= 10_000));
                count(0);
            }
            Outcome::Stuck => {
                prop_assert_eq!(length(&maze), None);
                count(1);
            }
            Outcome::Loops => {
                prop_assert_eq!(length(&maze), None);
                count(2);
            }
            Outcome::Grows => {
                let verdict = crate::Maze(maze).solve(10_000);
                prop_assert!(!matches!(verdict, Verdict::Path { .. }), "{verdict:?}");
                count(3);
            }
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    counts.map(|count| count.get())
}

#[test]
fn instructions_have_a_path_exactly_when_they_halt() {
    let [halted, _, looped, grew] = check(instructions());
    assert!(halted > 300 && looped > 50 && grew > 50, "{halted}, {looped}, {grew}");
}

#[test]
fn rules_have_a_path_exactly_when_they_halt() {
    let counts = check(rules());
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

/// From the bbchallenge wiki's page on Minsky machines.
#[test]
fn champions_take_no_more_terminals_than_instructions() {
    for (text, run) in [
        ("0-DB_0+C_1-ED_1+A_1-B*", 24),
        ("0+B_1-FC_1+D_0-CE_0+A_1-A*", 49),
        ("0+B_0+C_0+D_1-GE_1+F_0-EC_1-A*", 231),
        ("0+B_0+C_0+D_1-IE_1+F_0-GI_0-HC_0-E*_0+A", 9_870),
    ] {
        let maze = compile(text).unwrap();
        assert!(maze.nterm() <= text.split('_').count(), "{text}: {maze}");
        assert!((Some(run)..Some(2 * run)).contains(&length(&maze)), "{text}");
    }
}

#[test]
fn the_champion_of_three_registers_is_packed_and_solved() {
    let maze = compile("0+B_0+C_1-GD_1+E_0-DF_2-HG_2+A_2-D*").unwrap();
    assert!(maze.nterm() <= 40, "{maze}");
    assert_eq!(length(&maze), Some(u64::MAX));
}

#[test]
fn a_test_two_changes_and_a_jump_share_a_port() {
    let doubler = "-- Start: (1, 0)\nf (0, y, 0) = f (0, y, 1)\nf (x, y, 0) = f (x-1, y+2, 0)";
    let maze = compile(doubler).unwrap();
    let lowers_and_raises = |step: &&Move| matches!((step.a, step.b), (Op::Down, Op::Up) | (Op::Up, Op::Down));
    let machine = Machine::of(&maze);
    assert_eq!(
        machine.moves().all().iter().filter(lowers_and_raises).count(),
        1,
        "{maze}"
    );
    assert!(maze.nterm() <= 4, "{maze}");
}

#[test]
fn what_no_halting_run_does_takes_no_terminals() {
    let plain = compile("0+B_0-B*");
    for (text, unneeded) in [
        ("0+B_0-B*_2+D_3-CA", "instructions that nothing leads to"),
        ("7+B_7-B*", "registers that are not used"),
    ] {
        assert_eq!(compile(text), plain, "{unneeded}");
    }
    assert_eq!(compile("0+B_0-*C_1+D_2+C"), compile("0+B_0-*C_0+C"), "an endless loop");
    assert_eq!(
        compile("0+B_0-*C_1+D_1+*"),
        compile("0+B_0-**"),
        "a test that cannot fail"
    );
    assert!(compile("0+B_1+A_0-A*").unwrap().ports().is_empty());
}

#[test]
fn jumps_are_dealt_to_both_sides() {
    let jumps: String = (2..100).map(|at| format!("f ({at}) = f ({})\n", at - 1)).collect();
    let maze = compile(&format!("f (0) = f (99)\n{jumps}")).unwrap();
    assert_eq!((maze.nterm(), length(&maze)), (50, Some(99)));
}

#[test]
fn a_run_of_no_instructions_has_a_path() {
    for (start, steps) in [("(0, 1)", 1), ("(2, 1)", 4)] {
        let maze = compile(&format!("f (x, 0) = f (x, 0) -- Start: {start}")).unwrap();
        assert_eq!(length(&maze), Some(steps));
    }
}

#[test]
fn the_limit_is_the_largest_nterm() {
    let raise = |amount: u64| compile(&format!("f (x, 0) = f (x+{amount}, 1)")).map(|maze| maze.nterm());
    assert_eq!(raise(65_535), Ok(65_536));
    assert_eq!(raise(65_536), Err(TooLarge));
    assert_eq!(raise(i64::MAX as u64), Err(TooLarge));
    let registers: String = (0..500).map(|register| format!("r{register}, ")).collect();
    let packed = format!("f ({registers}0) = f ({}1)", registers.replace(',', "+1,"));
    assert_eq!(compile(&packed), Err(TooLarge));
}
