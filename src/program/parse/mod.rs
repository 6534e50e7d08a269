//! Reading a program in either notation. Every character is understood or refused.

mod bbchallenge;
mod lexer;
mod rules;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use super::model::{FIRST, Notation, Program, StartState};
use crate::maze::ParseError;
use lexer::{Lexer, Tuple};

impl FromStr for Program {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Program, ParseError> {
        let mut lexer = Lexer::new(text)?;
        lexer.skip_empty_lines()?;
        let mut program = match lexer.scanner.peek() {
            Some('0'..='9') => bbchallenge::program(&mut lexer)?,
            _ => rules::program(&mut lexer)?,
        };
        if let Some(tuple) = lexer.start {
            program.start = program.notation.start(tuple)?;
        }
        Ok(program)
    }
}

impl Program {
    /// Replaces the start by a tuple such as `(3, 0)`, whose brackets are optional.
    pub fn start_from(&mut self, text: &str) -> Result<(), ParseError> {
        self.start = self.notation.start(Lexer::new(text)?.lone_tuple()?)?;
        Ok(())
    }
}

impl Notation {
    fn start(self, Tuple { place, mut values }: Tuple) -> Result<StartState, ParseError> {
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
        Ok(StartState { values, at })
    }
}
