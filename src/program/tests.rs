//! Compiled programs against a plain interpreter, which shares nothing with the compiler, not even the parser.

use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use proptest::{collection, option, sample};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Arrangement, Program, Storage, TooLarge};
use crate::Verdict;
use crate::machine::{Machine, Move, Natural, Op};
use crate::maze::Maze;

/// A run that is longer than this is taken to grow for ever, unless the solver says otherwise.
const MAX_RUN: u64 = 300;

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
    type Value: Clone + Eq + Hash;

    fn start(&self) -> Vec<Self::Value>;

    /// Runs one instruction; nothing if it is stuck.
    fn step(&self, at: usize, registers: &mut [Self::Value]) -> Option<Target>;

    fn run(&self, limit: u64) -> Outcome {
        let (mut at, mut registers, mut seen) = (0, self.start(), HashSet::new());
        for run in 0..limit {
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
    type Value = i64;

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

/// For each register the value that it must have, if any, and what is added to it.
type Case = (Vec<(Option<i64>, i64)>, Target);

struct Rules {
    start: Vec<i64>,
    instructions: Vec<Vec<Case>>,
}

impl Source for Rules {
    type Value = i64;

    fn start(&self) -> Vec<i64> {
        self.start.clone()
    }

    fn step(&self, at: usize, registers: &mut [i64]) -> Option<Target> {
        let matches = |(slots, _): &&Case| {
            slots
                .iter()
                .zip(&*registers)
                .all(|(&(pattern, _), &value)| pattern.is_none_or(|pattern| pattern == value))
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
                    (Some(value), change) => (format!("{value}, "), format!("{}, ", value + change)),
                    (None, 0) => (format!("{name}, "), format!("{name}, ")),
                    (None, change) => (format!("{name}, "), format!("{name}{change:+}, ")),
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

/// It runs on the number itself.
struct Fractran {
    /// A base and its exponent.
    start: (u64, usize),
    fractions: Vec<(u64, u64)>,
}

impl Source for Fractran {
    type Value = Natural;

    fn start(&self) -> Vec<Natural> {
        vec![Natural::from(self.start.0).pow(self.start.1)]
    }

    fn step(&self, _: usize, number: &mut [Natural]) -> Option<Target> {
        let whole = self
            .fractions
            .iter()
            .find(|&&(top, bottom)| (&number[0] * top) % bottom == 0);
        Some(whole.map(|&(top, bottom)| {
            number[0] = &number[0] * top / bottom;
            0
        }))
    }
}

impl fmt::Debug for Fractran {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "-- Start: {}^{}", self.start.0, self.start.1)?;
        self.fractions
            .iter()
            .try_for_each(|(top, bottom)| write!(f, "{top}/{bottom} "))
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

/// The larger ones are on both sides of the least that is spelled by its digits.
fn number() -> impl Strategy<Value = i64> + Clone {
    prop_oneof![4 => Just(0), 5 => 1..=2i64, 3 => 16..=19i64]
}

fn fractran() -> impl Strategy<Value = Fractran> {
    let product = |factors| collection::vec(sample::select(&[2, 2, 2, 3, 3, 5, 5, 7, 11][..]), factors);
    let term = |factors| product(factors).prop_map(|primes| primes.into_iter().product());
    let start = (term(1..=4), prop_oneof![3 => 1..=3usize, 1 => 17..=18usize]);
    let fractions = collection::vec((term(0..=3), term(1..=2)), 1..=6);
    (start, fractions).prop_map(|(start, fractions)| Fractran { start, fractions })
}

fn rules() -> impl Strategy<Value = Rules> {
    let of_size = |(registers, count): (usize, usize)| {
        let slot = prop_oneof![
            3 => Just((None, 0)),
            2 => (number(), any::<bool>()).prop_map(|(change, is_up)| (None, if is_up { change } else { -change })),
            2 => (number(), number()).prop_map(|(before, after)| (Some(before), after - before)),
        ];
        // The last target has no rules.
        let case = |at| {
            (
                collection::vec(slot.clone(), registers),
                prop_oneof![20 => target(at, count), 1 => Just(Some(count))],
            )
        };
        let instructions: Vec<_> = (0..count).map(|at| collection::vec(case(at), 1..=4)).collect();
        (collection::vec(number(), registers), instructions)
    };
    let sized = (1..=4usize, 1..=6usize).prop_flat_map(of_size);
    sized.prop_map(|(start, instructions)| Rules { start, instructions })
}

fn compile(text: &str) -> Result<Maze, TooLarge> {
    Ok(text.parse::<Program>().unwrap().compile()?.maze)
}

/// With the compiler's free choices left to chance, since any of them must do.
fn compile_anyhow(text: &str, seed: u64) -> Maze {
    let program: Program = text.parse().unwrap();
    let mut arrangement = Arrangement::as_written(&program.clauses);
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    (0..seed % 64).for_each(|_| arrangement.mutate(&mut random));
    arrangement.adds_helpers = seed.is_multiple_of(3);
    program.compile_as(&arrangement).unwrap().maze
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
    let result = runner.run(&(sources, any::<u64>()), |(source, seed)| {
        let maze = compile_anyhow(&format!("{source:?}"), seed);
        match source.run(MAX_RUN) {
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
                if let Verdict::Path { .. } = crate::Maze(maze).solve(10_000) {
                    let outcome = source.run(100 * MAX_RUN);
                    prop_assert!(matches!(outcome, Outcome::Halts { .. }), "{outcome:?}");
                }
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

#[test]
fn fractions_have_a_path_exactly_when_they_halt() {
    let [halted, _, looped, grew] = check(fractran());
    assert!(halted > 300 && looped > 50 && grew > 50, "{halted}, {looped}, {grew}");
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
    assert!(maze.nterm() <= 23, "{maze}");
    assert_eq!(length(&maze), Some(u64::MAX));
}

/// From the BBFractran project's lists. The last is Fenrir.
#[test]
fn fractran_champions_share_their_loops() {
    for (text, nterm) in [
        ("[5/6, 49/2, 3/5, 40/7]", 36),
        ("[7/15, 22/3, 6/77, 5/2, 9/5]", 53),
        ("[4/15, 9/14, 25/2, 7/5, 10/7]", 44),
        ("[7/15, 4/3, 27/14, 5/2, 9/5]", 40),
        ("[1/12, 9/10, 14/3, 11/2, 5/7, 3/11]", 55),
        ("[1/15, 27/77, 49/3, 10/49, 33/2]", 57),
    ] {
        assert_eq!(compile(text).unwrap().nterm(), nterm, "{text}");
    }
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

/// It halts only if x is a power of ten with this exponent.
fn power_of_ten_test(exponent: usize) -> String {
    let divide = |round: usize| {
        let (at, back, next) = (4 * round, 4 * round + 2, 4 * round + 4);
        format!(
            "f (0, y, {at}) = f (0, y, {back}); f (x, y, {at}) = f (x-10, y+1, {at})
             f (x, 0, {back}) = f (x, 0, {next}); f (x, y, {back}) = f (x+1, y-1, {back})\n"
        )
    };
    (0..exponent).map(divide).collect::<String>() + &format!("f (1, 0, {}) = (0, 0, 1)", 4 * exponent)
}

#[test]
fn a_start_of_many_digits_is_loaded_exactly() {
    let billion = 1_000_000_000u64;
    for start in [billion - 1, billion, billion + 1, 2 * billion] {
        let maze = compile(&format!("-- Start: ({start}, 0)\n{}", power_of_ten_test(9))).unwrap();
        assert_eq!(length(&maze).is_some(), start == billion, "{start}");
    }
}

#[test]
fn constants_are_added_compared_and_subtracted_exactly() {
    // The other registers start above zero, so that none of them is a helper.
    for (others, start) in [("y", "1"), ("y, z", "1, 2")] {
        for (pattern, taken) in [(1_234, 0), (1_235, 0), (1_236, 0), (0, 1_235), (0, 1_236), (1, 1_235)] {
            let text = format!(
                "f (x, {others}, 0) = f (x+1232, {others}, 2) -- Start: (3, {start})
                 f (x, {others}, 2) = f (x-{taken}, {others}, 3)
                 f (1500, {others}, 3) = f (0, {others}, 3)
                 f ({pattern}, {others}, 3) = f (0, {others}, 1)"
            );
            let maze = compile(&text).unwrap();
            assert!(maze.nterm() < 500, "{text}: {}", maze.nterm());
            assert_eq!(length(&maze).is_some(), pattern + taken == 1_235, "{text}");
        }
    }
}

#[test]
fn large_numbers_cost_terminals_by_their_digits() {
    for (text, is_packed, per_digit) in [
        ("f (x, y, 0) = f (x, y+1, 1) -- Start: (N, 0)", false, 5),
        ("f (x, y, 0) = f (x, y+1, 1) -- Start: (3, N)", false, 6),
        ("f (x, y, 0) = f (x+N, y+1, 1)", false, 5),
        (
            "f (0, 0, 0) = f (0, N, 1); f (x, y, 0) = f (x-1, y, 0) -- Start: (1, 0)",
            false,
            5,
        ),
        ("f (x, y, 0) = f (x, y+1, 1) -- Start: (N, N)", true, 50),
        ("f (x, y, 0) = f (x+N, y, 1) -- Start: (1, 1)", true, 25),
        ("f (x, y, 0) = f (x-N, y, 1) -- Start: (1, 1)", true, 25),
        ("f (N, y, 0) = f (N, y, 1) -- Start: (1, 1)", true, 30),
        ("[5/6, 49/2, 3/5, 40/7] -- Start: 2^N", true, 30),
    ] {
        for digits in [9, 18] {
            let program: Program = text.replace('N', &"7".repeat(digits)).parse().unwrap();
            let compiled = program.compile().unwrap();
            assert_eq!(matches!(compiled.storage, Storage::Powers(_)), is_packed, "{text}");
            let nterm = compiled.maze.nterm();
            assert!((digits..=per_digit * digits).contains(&nterm), "{text}: {nterm}");
        }
    }
}

#[test]
fn two_registers_are_not_packed_for_a_moderate_constant() {
    let maze = compile("f (x, y, 0) = f (x+1000, y, 1) -- Start: (1, 1)").unwrap();
    assert!((Some(2_000)..Some(2_010)).contains(&length(&maze)));
}

#[test]
fn the_limit_is_the_largest_nterm() {
    let raises = |count: usize| {
        let rule = |at: usize| format!("f (x, {}) = f (x+1, {})\n", at + 1, at);
        let text = format!(
            "-- Start: (0, {})\n{}",
            count + 1,
            (1..=count).map(rule).collect::<String>()
        );
        compile(&text).map(|maze| maze.nterm())
    };
    assert_eq!(raises(65_535), Ok(65_536));
    assert_eq!(raises(65_536), Err(TooLarge));
    let registers: String = (0..500).map(|register| format!("r{register}, ")).collect();
    let packed = format!("f ({registers}0) = f ({}1)", registers.replace(',', "+1,"));
    assert_eq!(compile(&packed), Err(TooLarge));
}
