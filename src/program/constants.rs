//! Spelling out large constants in raises and tests.
//!
//! One by one, a constant costs statements by its size. With two registers that are zero it costs them by its digits:
//! the number goes back and forth between the two, is multiplied by the base each time, and gains a digit. So this
//! follows which registers are sure to be zero at each statement, and takes its helpers from those.

use super::builder::Builder;
use super::flowchart::{Address, Effect, Flowchart, MAX_NTERM, PerStatement, TooLarge};
use super::model::Register;

/// Up to here, digits save next to nothing.
pub const MAX_SMALL: u64 = 16;
/// A digit costs one plane more than the base, which is least per bit at 4.
const BASE: u64 = 4;

/// A bit for each of the registers that are followed.
type Zeros = u128;

/// Each large constant of the chart, with its place.
fn constants(chart: &Flowchart) -> impl Iterator<Item = (Address, Register, u64)> {
    chart.addresses().filter_map(|at| match chart.code[at].effect {
        Effect::Add { register, amount, .. } | Effect::Subtract { register, amount, .. } => {
            Some((at, register, amount))
        }
        _ => None,
    })
}

/// The largest constant that is not yet spelled out.
pub fn largest(chart: &Flowchart) -> Option<u64> {
    constants(chart).map(|(_, _, amount)| amount).max()
}

/// Spells out by their digits those constants for which `registers` has helpers. It prefers the earlier ones.
pub fn by_digits(chart: Flowchart, registers: &[Register]) -> Result<Flowchart, TooLarge> {
    let registers = &registers[..registers.len().min(Zeros::BITS as usize)];
    let zeros = sure_zeros(&chart, registers);
    spell_out(chart, |builder, at, register, amount| {
        let is_zero = |other: Register| zeros[at].unwrap_or(Zeros::MAX) & bit(registers, other) != 0;
        let mut helpers = registers
            .iter()
            .copied()
            .filter(|&other| other != register && is_zero(other));
        match (builder.chart.code[at].effect, helpers.next(), helpers.next()) {
            (Effect::Add { next, .. }, Some(helper), _) if is_zero(register) => {
                builder.load([register, helper], amount, next)
            }
            (Effect::Add { next, .. }, Some(first), Some(second)) => {
                let hand_over = builder.empty_into(first, register, 1, next)?;
                builder.load([first, second], amount, hand_over)
            }
            (Effect::Subtract { next, if_less, .. }, Some(first), Some(second)) => {
                let count_down = builder.subtract(register, [first, second], next, if_less)?;
                builder.load([first, second], amount, count_down)
            }
            (unchanged, ..) => Ok(unchanged),
        }
    })
}

pub fn one_by_one(chart: Flowchart) -> Result<Flowchart, TooLarge> {
    if largest(&chart) > Some(MAX_NTERM as u64) {
        return Err(TooLarge);
    }
    spell_out(chart, |builder, at, register, amount| {
        match builder.chart.code[at].effect {
            Effect::Add { next, .. } => builder.raise(register, amount, Effect::Jump { next }),
            Effect::Subtract { next, if_less, .. } => builder.lower(register, amount, Effect::Jump { next }, if_less),
            other => Ok(other),
        }
    })
}

fn spell_out(
    chart: Flowchart,
    spell: impl Fn(&mut Builder, Address, Register, u64) -> Result<Effect, TooLarge>,
) -> Result<Flowchart, TooLarge> {
    let constants: Vec<_> = constants(&chart).collect();
    if constants.is_empty() {
        return Ok(chart);
    }
    let mut builder = Builder::on(chart);
    for (at, register, amount) in constants {
        let effect = spell(&mut builder, at, register, amount)?;
        builder.chart.code[at].effect = effect;
    }
    let mut chart = builder.chart;
    chart.drop_dead_ends();
    Ok(chart)
}

fn bit(registers: &[Register], register: Register) -> Zeros {
    registers
        .iter()
        .position(|&other| other == register)
        .map_or(0, |index| 1 << index)
}

/// For each statement that a run may reach, the registers that are zero whenever it does.
fn sure_zeros(chart: &Flowchart, registers: &[Register]) -> PerStatement<Option<Zeros>> {
    let mut sure = chart.per_statement(None);
    let mut unvisited = vec![(chart.entry, Zeros::MAX)];
    while let Some((at, arriving)) = unvisited.pop() {
        let zeros = sure[at].unwrap_or(arriving) & arriving;
        if sure[at].replace(zeros) == Some(zeros) {
            continue;
        }
        let effect = chart.code[at].effect;
        let own = effect.register().map_or(0, |register| bit(registers, register));
        let if_positive = |next| (zeros & own == 0).then_some((next, zeros));
        let followers = match effect {
            Effect::Raise { next, .. } | Effect::Add { next, .. } | Effect::Jump { next } => {
                [Some((next, zeros & !own)), None]
            }
            Effect::Lower { next, if_zero, .. } => [if_positive(next), Some((if_zero, zeros | own))],
            Effect::Subtract { next, if_less, .. } => [if_positive(next), Some((if_less, zeros))],
            Effect::Halt | Effect::Stuck => [None, None],
        };
        unvisited.extend(followers.into_iter().flatten());
    }
    sure
}

impl Builder {
    /// Puts `amount` into `target`. It and the helper must be zero, and the helper is zero again afterwards.
    fn load(&mut self, [target, helper]: [Register; 2], amount: u64, next: Address) -> Result<Effect, TooLarge> {
        if amount < 2 * BASE {
            return self.raise(target, amount, Effect::Jump { next });
        }
        let multiply = self.empty_into(helper, target, BASE, next)?;
        // These raises are the end of a lap of that loop, and so cost nothing.
        let last_digit = self.raise(target, amount % BASE, Effect::Jump { next: multiply })?;
        let last_digit = self.add(last_digit)?;
        self.load([helper, target], amount / BASE, last_digit)
    }

    /// The loop that empties `source`, and adds `factor` times as much to `target`.
    fn empty_into(
        &mut self,
        source: Register,
        target: Register,
        factor: u64,
        next: Address,
    ) -> Result<Address, TooLarge> {
        let head = self.chart.reserve()?;
        let lap = self.raise(target, factor, Effect::Jump { next: head })?;
        self.chart.code[head].effect = Effect::Lower {
            register: source,
            next: self.add(lap)?,
            if_zero: next,
        };
        Ok(head)
    }

    /// The loop that takes from a register what `owed` holds. `taken` is zero, and counts what may have to go back.
    fn subtract(
        &mut self,
        register: Register,
        [owed, taken]: [Register; 2],
        next: Address,
        if_less: Address,
    ) -> Result<Address, TooLarge> {
        let head = self.chart.reserve()?;
        let (mut lap, mut done, mut short) = (head, next, if_less);
        if if_less != Address::STUCK {
            lap = self.add(Effect::Raise {
                register: taken,
                next: head,
            })?;
            done = self.empty_into(taken, register, 0, next)?;
            let give_back = self.empty_into(taken, register, 1, if_less)?;
            short = self.empty_into(owed, register, 0, give_back)?;
        }
        let lower = self.add(Effect::Lower {
            register,
            next: lap,
            if_zero: short,
        })?;
        self.chart.code[head].effect = Effect::Lower {
            register: owed,
            next: lower,
            if_zero: done,
        };
        Ok(head)
    }
}
