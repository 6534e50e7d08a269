//! From any number of registers to two counters.
//!
//! Up to two registers are the counters. More are the exponents of primes in one counter, as Minsky showed: raising a
//! register multiplies that counter by its prime, and lowering divides it if nothing remains. Both move the number to
//! the other counter and back.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::flowchart::{Address, Effect, Flowchart, MAX_NTERM, PerStatement, TooLarge};
use super::model::Register;

const PACKED: Register = 0;
const SCRATCH: Register = 1;

/// What a counter holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    Nothing,
    Register(Register),
    /// The product of each register's prime to the power of that register.
    Powers(BTreeMap<Register, u32>),
}

pub fn onto_two_counters(chart: Flowchart) -> Result<(Flowchart, [Contents; 2]), TooLarge> {
    let mut uses: BTreeMap<Register, usize> = BTreeMap::new();
    for register in chart.addresses().filter_map(|at| chart.code[at].effect.register()) {
        *uses.entry(register).or_default() += 1;
    }
    let mut registers: Vec<Register> = uses.keys().copied().collect();
    if registers.len() <= 2 {
        let contents = [0, 1].map(|counter| {
            registers
                .get(counter)
                .copied()
                .map_or(Contents::Nothing, Contents::Register)
        });
        return Ok((
            chart.renamed(|register| Register::from(register != registers[0])),
            contents,
        ));
    }
    // Each use costs about as many planes as its prime, so the busiest registers get the smallest.
    registers.sort_by_key(|register| Reverse(uses[register]));
    let primes: BTreeMap<Register, u32> = registers.into_iter().zip(primes_below(MAX_NTERM as u32)).collect();
    if primes.len() < uses.len() {
        return Err(TooLarge);
    }
    let packed = Packer::new(&chart, &primes).pack()?;
    Ok((packed, [Contents::Powers(primes), Contents::Nothing]))
}

fn primes_below(limit: u32) -> impl Iterator<Item = u32> {
    (2..limit).filter(|&number| (2..=number.isqrt()).all(|divisor| number % divisor != 0))
}

struct Packer<'a> {
    source: &'a Flowchart,
    primes: &'a BTreeMap<Register, u32>,
    ways_in: PerStatement<u32>,
    /// Each statement of the source keeps its number, as the head of the loops that replace it.
    chart: Flowchart,
}

impl<'a> Packer<'a> {
    fn new(source: &'a Flowchart, primes: &'a BTreeMap<Register, u32>) -> Self {
        let mut ways_in = source.per_statement(0);
        ways_in[source.entry] = 1;
        source.edges().into_iter().for_each(|(_, to)| ways_in[to] += 1);
        Packer {
            source,
            primes,
            ways_in,
            chart: source.clone(),
        }
    }

    fn pack(mut self) -> Result<Flowchart, TooLarge> {
        for head in self.source.addresses() {
            self.chart.code[head].effect = match self.source.code[head].effect {
                Effect::Raise { register, next } => self.multiply(head, self.primes[&register], next)?,
                Effect::Lower {
                    register,
                    next,
                    if_zero,
                } => self.divide(head, self.primes[&register], next, if_zero)?,
                other => other,
            };
        }
        // All exponents zero.
        self.chart.entry = self.raise(PACKED, 1, self.source.entry)?;
        Ok(self.chart)
    }

    fn multiply(&mut self, head: Address, prime: u32, next: Address) -> Result<Effect, TooLarge> {
        Ok(Effect::Lower {
            register: PACKED,
            next: self.raise(SCRATCH, prime, head)?,
            if_zero: self.move_back(next)?,
        })
    }

    fn divide(&mut self, head: Address, prime: u32, next: Address, if_remainder: Address) -> Result<Effect, TooLarge> {
        // The loop that undoes the division adds `prime` a lap. A remainder of r joins it r raises before a lap's end.
        let undo = self.chart.reserve()?;
        let mut on_remainder = vec![self.move_back(next)?];
        let mut lap = self.raise(PACKED, 1, undo)?;
        for _ in 1..prime {
            on_remainder.push(lap);
            lap = self.raise(PACKED, 1, lap)?;
        }
        self.chart.code[undo].effect = Effect::Lower {
            register: SCRATCH,
            next: lap,
            if_zero: if_remainder,
        };
        let count_lap = Effect::Raise {
            register: SCRATCH,
            next: head,
        };
        on_remainder.into_iter().try_rfold(count_lap, |then, if_zero| {
            Ok(Effect::Lower {
                register: PACKED,
                next: self.chart.add(then)?,
                if_zero,
            })
        })
    }

    /// The loop that returns the number from the scratch counter. It does the work of a raise that only it leads to.
    fn move_back(&mut self, then: Address) -> Result<Address, TooLarge> {
        let (factor, if_zero) = match self.source.code[then].effect {
            Effect::Raise { register, next } if self.ways_in[then] == 1 => (self.primes[&register], next),
            _ => (1, then),
        };
        let head = self.chart.reserve()?;
        self.chart.code[head].effect = Effect::Lower {
            register: SCRATCH,
            next: self.raise(PACKED, factor, head)?,
            if_zero,
        };
        Ok(head)
    }

    fn raise(&mut self, counter: Register, amount: u32, next: Address) -> Result<Address, TooLarge> {
        let effect = self.chart.change(counter, amount.into(), Effect::Jump { next })?;
        self.chart.add(effect)
    }
}
