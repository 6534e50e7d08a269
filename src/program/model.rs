//! A program as every notation is read into it.

use crate::maze::ParseError;

pub type Register = u32;
/// The number of an instruction.
pub type Label = u64;
pub const FIRST: Label = 0;
pub const HALT: Label = 1;

/// One case of an instruction. The first clause of the instruction whose `zeros` are all zero is taken.
#[derive(Debug, PartialEq, Eq)]
pub struct Clause {
    pub at: Label,
    pub zeros: Vec<Register>,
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
    pub warning: Option<ParseError>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct StartState {
    /// Registers beyond these hold zero.
    pub values: Vec<i64>,
    pub at: Label,
}

/// How a program was written, and the number of its registers.
#[derive(Clone, Copy, Debug)]
pub enum Notation {
    Bbchallenge(usize),
    Rules(usize),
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
            warning: None,
        }
    }

    pub fn clauses_at(&self, label: Label) -> &[Clause] {
        let rest = &self.clauses[self.clauses.partition_point(|clause| clause.at < label)..];
        &rest[..rest.partition_point(|clause| clause.at == label)]
    }
}
