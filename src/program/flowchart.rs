//! A program as a graph of raises and tests.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut};

use super::model::Register;

/// Every index of a terminal is below this.
pub const MAX_NTERM: usize = 1 << u16::BITS;

/// A plane serves at most two statements, and up to eight are built for each that is kept.
const MAX_STATEMENTS: usize = 8 * 2 * (2 * MAX_NTERM);

/// The maze would pass `MAX_NTERM`.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLarge;

/// Which statement of a flowchart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(u32);

impl Address {
    pub const STUCK: Address = Address(0);
    pub const HALT: Address = Address(1);

    pub fn is_end(self) -> bool {
        self <= Address::HALT
    }

    /// The statement that was made so many after this one.
    pub fn plus(self, count: u32) -> Address {
        Address(self.0 + count)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// A large constant. Like `Subtract`, it is spelled out in raises and tests before packing.
    Add {
        register: Register,
        amount: u64,
        next: Address,
    },
    /// A register that holds less than `amount` keeps its value.
    Subtract {
        register: Register,
        amount: u64,
        next: Address,
        if_less: Address,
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
            Effect::Raise { register, .. }
            | Effect::Lower { register, .. }
            | Effect::Add { register, .. }
            | Effect::Subtract { register, .. } => Some(register),
            _ => None,
        }
    }

    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut Address> {
        let targets = match self {
            Effect::Lower { next, if_zero, .. } => [Some(next), Some(if_zero)],
            Effect::Subtract { next, if_less, .. } => [Some(next), Some(if_less)],
            Effect::Raise { next, .. } | Effect::Add { next, .. } | Effect::Jump { next } => [Some(next), None],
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

    /// The registers that statements name, the busiest first.
    pub fn registers(&self) -> Vec<Register> {
        let mut uses: BTreeMap<Register, usize> = BTreeMap::new();
        for register in self.code.0.iter().filter_map(|statement| statement.effect.register()) {
            *uses.entry(register).or_default() += 1;
        }
        let mut registers: Vec<Register> = uses.keys().copied().collect();
        registers.sort_by_key(|register| Reverse(uses[register]));
        registers
    }

    pub fn push(&mut self, effect: Effect) -> Result<Address, TooLarge> {
        if self.code.0.len() == MAX_STATEMENTS {
            return Err(TooLarge);
        }
        self.code.0.push(Statement { effect, counted: false });
        Ok(Address(self.code.0.len() as u32 - 1))
    }

    /// A statement whose effect is set later, so that others can lead to it meanwhile.
    pub fn reserve(&mut self) -> Result<Address, TooLarge> {
        self.push(Effect::Stuck)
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
