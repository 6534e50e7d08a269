//! Reading a program in any notation. Every character is understood or refused.

mod bbchallenge;
mod fractran;
mod lexer;
mod rules;
mod start;
mod start_comment;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use super::model::Program;
use crate::maze::ParseError;
use lexer::Lexer;

impl FromStr for Program {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Program, ParseError> {
        let mut lexer = Lexer::new(text)?;
        lexer.skip_empty_lines();
        let first_token = lexer.scanner;
        let mut program = if fractran::comes_next(lexer) {
            fractran::program(&mut lexer)?
        } else if first_token.peek().is_some_and(|c| c.is_ascii_digit()) {
            bbchallenge::program(&mut lexer)?
        } else {
            rules::program(&mut lexer)?
        };
        start_comment::apply(&mut program, text, first_token.offset())?;
        Ok(program)
    }
}

impl Program {
    /// Replaces the start, whatever comments say: by a tuple such as `3, 0`, or in FRACTRAN a number such as `2^5*3`.
    pub fn start_from(&mut self, text: &str) -> Result<(), ParseError> {
        let mut lexer = Lexer::new(text)?;
        self.start = start::read(self, &mut lexer, start::Ending::EndOfText)?;
        self.unused_starts.clear();
        Ok(())
    }
}
