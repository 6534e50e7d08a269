//! Reading a program in either notation. Every character is understood or refused.

mod bbchallenge;
mod reader;
mod rules;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use super::{Clause, FIRST, Program, Start};
use crate::maze::ParseError;
use reader::{Reader, Tuple};

/// How a program was written, and the number of its registers.
#[derive(Clone, Copy, Debug)]
pub enum Notation {
    Bbchallenge(usize),
    Rules(usize),
}

impl FromStr for Program {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Program, ParseError> {
        let mut reader = Reader::new(text)?;
        reader.skip_empty_lines()?;
        let mut program = match reader.scanner.peek() {
            Some('0'..='9') => bbchallenge::program(&mut reader)?,
            _ => rules::program(&mut reader)?,
        };
        if let Some(tuple) = reader.start {
            program.start = program.notation.start(tuple)?;
        }
        Ok(program)
    }
}

impl Program {
    fn new(mut clauses: Vec<Clause>, notation: Notation) -> Program {
        clauses.sort_by_key(|clause| clause.at);
        Program {
            clauses,
            notation,
            start: Start {
                values: Vec::new(),
                at: FIRST,
            },
            warning: None,
        }
    }

    /// Replaces the start by a tuple such as `(3, 0)`, whose brackets are optional.
    pub fn start_from(&mut self, text: &str) -> Result<(), ParseError> {
        self.start = self.notation.start(Reader::new(text)?.lone_tuple()?)?;
        Ok(())
    }
}

impl Notation {
    fn start(self, Tuple { place, mut values }: Tuple) -> Result<Start, ParseError> {
        let found = values.len();
        let at = match self {
            // A program in this notation does not say how many registers it has, beyond those that it names.
            Notation::Bbchallenge(registers) => match (registers..found).find(|&register| values[register] != 0) {
                Some(register) => {
                    return Err(place.error(format!("the program has no register {register} to start above 0")));
                }
                None => FIRST,
            },
            Notation::Rules(registers) if found == registers => FIRST,
            Notation::Rules(registers) if found == registers + 1 => values.remove(registers).unsigned_abs(),
            Notation::Rules(registers) => {
                return Err(place.error(format!(
                    "expected a start of {} numbers, or {registers} without the instruction's, found {found}",
                    registers + 1
                )));
            }
        };
        Ok(Start { values, at })
    }
}
