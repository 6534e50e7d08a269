//! From more than two registers to two counters.
//!
//! The registers are the exponents of primes in one number, as Minsky showed: raising a register multiplies the number
//! by its prime, and lowering divides it if nothing remains. A *transfer* does both at once. It is a loop that empties
//! one counter into the other, adds `give` for each `take` that it removes, and tells the remainder by the plane on
//! which it meets the wall. The number then stays where it is, and the next transfer runs the other way.
//!
//! After a remainder the division has to be undone. That is an ordinary raise of the register, which the remainder
//! joins in the middle of a lap. So it shares its loop with raises that go on alike, and with the test that follows.

use std::collections::BTreeMap;

use super::builder::Builder;
use super::flowchart::{Address, Effect, Flowchart, PerStatement, Statement, TooLarge};
use super::model::Register;
use super::primes::PRIMES;

/// 0 for a, 1 for b.
type PackedCounter = Register;

/// The work of up to three statements: two raises or jumps, then a test. It takes at least as many steps.
#[derive(Clone, Copy)]
struct Transfer {
    give: u32,
    take: u32,
    next: Address,
    if_remainder: Address,
}

/// A transfer's statements follow one another, one for each carry from 0 to `give + take - 1`.
struct Unbuilt {
    transfer: Transfer,
    from: PackedCounter,
    first: Address,
}

struct Packer<'a> {
    source: Flowchart,
    primes: BTreeMap<Register, u32>,
    /// Whether only the statement before it leads to it, so that one transfer can do both.
    is_private: PerStatement<bool>,
    /// The transfer that begins with a statement of the source, by the counter that it empties.
    transfers: PerStatement<[Option<Address>; 2]>,
    /// The transfer that only moves the number to the other counter before that one.
    turns: PerStatement<Option<Address>>,
    flips: std::slice::Iter<'a, bool>,
    unbuilt: Vec<Unbuilt>,
    chart: Flowchart,
}

/// Also returns each register's prime. For each transfer in turn, `flips` may ask to have it run the other way.
pub fn onto_two_counters(
    mut chart: Flowchart,
    flips: &[bool],
) -> Result<(Flowchart, BTreeMap<Register, u32>), TooLarge> {
    skip_sure_tests(&mut chart);
    let source = with_undoing(chart)?;
    // Each use costs about as many planes as its prime, so the busiest registers get the smallest.
    let registers = source.registers();
    if registers.len() > PRIMES.len() {
        return Err(TooLarge);
    }
    let mut packer = Packer {
        primes: registers.into_iter().zip(PRIMES.iter().copied()).collect(),
        is_private: private_statements(&source),
        transfers: source.per_statement([None; 2]),
        turns: source.per_statement(None),
        flips: flips.iter(),
        unbuilt: Vec::new(),
        chart: Flowchart::new(),
        source,
    };
    // With all exponents zero the number is 1.
    let next = packer.enter(packer.source.entry, 0)?;
    packer.chart.entry = packer.chart.push(Effect::Raise { register: 0, next })?;
    while let Some(unbuilt) = packer.unbuilt.pop() {
        packer.build(unbuilt)?;
    }
    Ok((packer.chart, packer.primes))
}

/// A raise and the test that lowers it again cancel, if both instructions keep a statement to take their steps.
fn skip_sure_tests(chart: &mut Flowchart) {
    for at in chart.addresses() {
        if let Effect::Raise { register, next: test } = chart.code[at].effect
            && !chart.code[at].counted
            && let Effect::Lower {
                register: tested, next, ..
            } = chart.code[test].effect
            && tested == register
            && let Statement {
                effect: Effect::Lower { .. },
                counted: false,
            } = chart.code[next]
        {
            chart.code[at].effect = Effect::Jump { next };
        }
    }
    chart.drop_dead_ends();
}

/// Puts a raise after each test that finds zero, unless the run ends there.
fn with_undoing(chart: Flowchart) -> Result<Flowchart, TooLarge> {
    let mut builder = Builder::on(chart);
    for at in builder.chart.addresses() {
        if let Effect::Lower {
            register,
            next,
            if_zero,
        } = builder.chart.code[at].effect
            && !if_zero.is_end()
        {
            let if_zero = builder.add(Effect::Raise {
                register,
                next: if_zero,
            })?;
            builder.chart.code[at].effect = Effect::Lower {
                register,
                next,
                if_zero,
            };
        }
    }
    Ok(builder.chart)
}

fn private_statements(chart: &Flowchart) -> PerStatement<bool> {
    let (mut is_entered, mut is_private) = (chart.per_statement(false), chart.per_statement(false));
    is_entered[chart.entry] = true;
    for (_, to) in chart.edges() {
        is_private[to] = !std::mem::replace(&mut is_entered[to], true);
    }
    is_private
}

impl Packer<'_> {
    /// What a statement multiplies the number by, if it is no test, and where it goes on.
    fn factor(&self, at: Address) -> Option<(u32, Address)> {
        match self.source.code[at].effect {
            Effect::Raise { register, next } => Some((self.primes[&register], next)),
            Effect::Jump { next } => Some((1, next)),
            _ => None,
        }
    }

    fn transfer_at(&self, head: Address) -> Transfer {
        let (mut give, mut at) = self.factor(head).unwrap_or((1, head));
        // A loop of its own would cost the second factor one plane more than itself.
        if let Some((factor, next)) = self.factor(at)
            && self.is_private[at]
            && give * factor <= give + factor + 1
        {
            (give, at) = (give * factor, next);
        }
        let (take, next, if_remainder) = match self.source.code[at].effect {
            Effect::Lower {
                register,
                next,
                if_zero,
            } if at == head || self.is_private[at] => (self.primes[&register], next, if_zero),
            _ => (1, at, Address::STUCK),
        };
        Transfer {
            give,
            take,
            next,
            if_remainder,
        }
    }

    /// Where to go for a statement of the source, with the number in the counter `from`.
    fn enter(&mut self, head: Address, from: PackedCounter) -> Result<Address, TooLarge> {
        if head.is_end() {
            return Ok(head);
        }
        let [this_way, other_way] = [from, 1 - from].map(|counter| self.transfers[head][counter as usize]);
        if let Some(first) = this_way.or(self.turns[head]) {
            return Ok(first);
        }
        if other_way.is_none() && self.flips.next() != Some(&true) {
            return self.transfer(head, from);
        }
        self.transfer(head, 1 - from)?;
        let turn = self.plan(
            Transfer {
                give: 1,
                take: 1,
                next: head,
                if_remainder: Address::STUCK,
            },
            from,
        )?;
        Ok(*self.turns[head].insert(turn))
    }

    /// The same with a remainder, which a turn would lose.
    fn undo(&mut self, head: Address, from: PackedCounter, remainder: u32) -> Result<Address, TooLarge> {
        let Some((prime, _)) = self.factor(head) else {
            return Ok(head);
        };
        let carry = remainder * (self.transfer_at(head).give / prime);
        Ok(self.transfer(head, from)?.plus(carry))
    }

    fn transfer(&mut self, head: Address, from: PackedCounter) -> Result<Address, TooLarge> {
        if let Some(first) = self.transfers[head][from as usize] {
            return Ok(first);
        }
        let first = self.plan(self.transfer_at(head), from)?;
        Ok(*self.transfers[head][from as usize].insert(first))
    }

    fn plan(&mut self, transfer: Transfer, from: PackedCounter) -> Result<Address, TooLarge> {
        let first = self.chart.reserve()?;
        for _ in 1..transfer.give + transfer.take {
            self.chart.reserve()?;
        }
        self.unbuilt.push(Unbuilt { transfer, from, first });
        Ok(first)
    }

    /// As in Bresenham's line: give · (the counter `from`) + carry + take · (the other counter) stays the same.
    fn build(&mut self, Unbuilt { transfer, from, first }: Unbuilt) -> Result<(), TooLarge> {
        let Transfer {
            give,
            take,
            next,
            if_remainder,
        } = transfer;
        let to = 1 - from;
        for carry in 0..give + take {
            self.chart.code[first.plus(carry)].effect = if carry >= take {
                Effect::Raise {
                    register: to,
                    next: first.plus(carry - take),
                }
            } else {
                let if_zero = match carry {
                    0 => self.enter(next, to)?,
                    remainder => self.undo(if_remainder, to, remainder)?,
                };
                Effect::Lower {
                    register: from,
                    next: first.plus(carry + give),
                    if_zero,
                }
            };
        }
        Ok(())
    }
}
