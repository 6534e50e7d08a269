//! A program as a graph of single raises and tests.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::model::Register;

/// Every index of a terminal is below this.
pub const MAX_NTERM: usize = 1 << u16::BITS;

/// A plane serves at most two statements, and packing builds up to twice the statements that it keeps.
const MAX_STATEMENTS: usize = 2 * 2 * (2 * MAX_NTERM);

/// The maze would pass `MAX_NTERM`.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLarge;

/// Which statement of a flowchart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(u32);

impl Address {
    pub const STUCK: Address = Address(0);
    pub const HALT: Address = Address(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Raise {
        register: Register,
        next: Address,
    },
    Lower {
        register: Register,
        next: Address,
        if_zero: Address,
    },
    Jump {
        next: Address,
    },
    Halt,
    Stuck,
}

impl Effect {
    pub fn register(self) -> Option<Register> {
        match self {
            Effect::Raise { register, .. } | Effect::Lower { register, .. } => Some(register),
            _ => None,
        }
    }

    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut Address> {
        let targets = match self {
            Effect::Lower { next, if_zero, .. } => [Some(next), Some(if_zero)],
            Effect::Raise { next, .. } | Effect::Jump { next } => [Some(next), None],
            Effect::Halt | Effect::Stuck => [None, None],
        };
        targets.into_iter().flatten()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Statement {
    pub effect: Effect,
    /// An instruction begins here, so the path must take a step for it.
    pub counted: bool,
}

/// A value for each statement.
#[derive(Clone, Debug)]
pub struct PerStatement<T>(Vec<T>);

#[derive(Clone, Debug)]
pub struct Flowchart {
    pub code: PerStatement<Statement>,
    pub entry: Address,
}

impl Flowchart {
    pub fn new() -> Flowchart {
        let ends = [Effect::Stuck, Effect::Halt].map(|effect| Statement { effect, counted: false });
        Flowchart {
            code: PerStatement(ends.into()),
            entry: Address::STUCK,
        }
    }

    pub fn addresses(&self) -> impl Iterator<Item = Address> + use<> {
        (0..self.code.0.len() as u32).map(Address)
    }

    pub fn per_statement<T: Clone>(&self, value: T) -> PerStatement<T> {
        PerStatement(vec![value; self.code.0.len()])
    }

    /// Every pair of a statement and one that may follow it.
    pub fn edges(&self) -> Vec<(Address, Address)> {
        let mut edges = Vec::new();
        for at in self.addresses() {
            let mut effect = self.code[at].effect;
            edges.extend(effect.targets_mut().map(|target| (at, *target)));
        }
        edges
    }

    /// A statement that does `effect`; a mere jump needs none.
    pub fn add(&mut self, effect: Effect) -> Result<Address, TooLarge> {
        match effect {
            Effect::Jump { next } => Ok(next),
            _ if self.code.0.len() == MAX_STATEMENTS => Err(TooLarge),
            _ => {
                self.code.0.push(Statement { effect, counted: false });
                Ok(Address(self.code.0.len() as u32 - 1))
            }
        }
    }

    /// A statement whose effect is set later, so that a loop can lead back to it.
    pub fn reserve(&mut self) -> Result<Address, TooLarge> {
        self.add(Effect::Stuck)
    }

    /// The effect that adds `amount` to a register and goes on with `then`. Below zero it is stuck.
    pub fn change(&mut self, register: Register, amount: i64, then: Effect) -> Result<Effect, TooLarge> {
        (0..amount.unsigned_abs()).try_fold(then, |then, _| {
            let (next, if_zero) = (self.add(then)?, Address::STUCK);
            Ok(if amount > 0 {
                Effect::Raise { register, next }
            } else {
                Effect::Lower {
                    register,
                    next,
                    if_zero,
                }
            })
        })
    }

    pub fn renamed(&self, name: impl Fn(Register) -> Register) -> Flowchart {
        let mut chart = self.clone();
        for statement in &mut chart.code.0 {
            if let Effect::Raise { register, .. } | Effect::Lower { register, .. } = &mut statement.effect {
                *register = name(*register);
            }
        }
        chart
    }
}

impl<T> Index<Address> for PerStatement<T> {
    type Output = T;

    fn index(&self, at: Address) -> &T {
        &self.0[at.0 as usize]
    }
}

impl<T> IndexMut<Address> for PerStatement<T> {
    fn index_mut(&mut self, at: Address) -> &mut T {
        &mut self.0[at.0 as usize]
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the program is too large: its maze would pass the limit of 65,536 terminals on a side (nterm)")
    }
}

impl std::error::Error for TooLarge {}
