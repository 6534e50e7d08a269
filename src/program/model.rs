//! A program as every notation is read into it.

use crate::maze::ParseError;

pub type Register = u32;
/// The number of an instruction.
pub type Label = u64;
pub const FIRST: Label = 0;
pub const HALT: Label = 1;

/// What a clause asks of a register: to hold `least`, or more unless it is `exact`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub register: Register,
    pub least: u64,
    pub exact: bool,
}

/// One case of an instruction. The first clause of the instruction whose conditions all hold is taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub at: Label,
    pub conditions: Vec<Condition>,
    pub changes: Vec<(Register, i64)>,
    pub next: Label,
}

#[derive(Debug)]
pub struct Program {
    /// By label, and within a label as they were written.
    pub clauses: Vec<Clause>,
    pub notation: Notation,
    pub start: StartState,
    /// The first jump to an instruction that has no rules. A run is stuck there, which is legal but often a slip.
    pub stray_jump: Option<ParseError>,
    /// Comments that seem to give a start, but were not used.
    pub unused_starts: Vec<ParseError>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct StartState {
    /// Other registers hold zero.
    pub values: Vec<(Register, i64)>,
    pub at: Label,
}

/// How a program was written.
#[derive(Clone, Copy, Debug)]
pub enum Notation {
    Bbchallenge {
        registers: usize,
    },
    Rules {
        registers: usize,
    },
    /// A register is the exponent of a prime, and has that prime as its number.
    Fractran,
}

impl Condition {
    pub fn exactly(register: Register, value: u64) -> Condition {
        Condition {
            register,
            least: value,
            exact: true,
        }
    }
}

impl Program {
    pub fn new(mut clauses: Vec<Clause>, notation: Notation) -> Program {
        clauses.sort_by_key(|clause| clause.at);
        Program {
            clauses,
            notation,
            start: StartState {
                values: Vec::new(),
                at: FIRST,
            },
            stray_jump: None,
            unused_starts: Vec::new(),
        }
    }
}

/// The clauses of one instruction, from clauses that are sorted by label.
pub fn clauses_at(clauses: &[Clause], label: Label) -> &[Clause] {
    let rest = &clauses[clauses.partition_point(|clause| clause.at < label)..];
    &rest[..rest.partition_point(|clause| clause.at == label)]
}
