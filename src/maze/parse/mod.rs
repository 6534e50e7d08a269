//! Reading a maze as people type and save it. Every character is understood or refused, in one pass.

mod error;
mod saved;
mod scanner;
mod sections;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use error::ParseError;
pub use scanner::Scanner;

use super::Maze;

impl FromStr for Maze {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Maze, ParseError> {
        let mut scanner = Scanner::new(text).inside_quotes()?;
        scanner.skip_empty_lines();
        if scanner.peek().is_none() {
            return Err(scanner.error("the text is empty; expected a maze such as `normal: W0->W1`"));
        }
        saved::only_maze(&mut scanner)
    }
}
