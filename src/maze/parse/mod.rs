//! Reading a maze as people type and save it. Every character is understood or refused, in one pass.

mod error;
mod extent;
mod plain;
mod saved;
mod scanner;
mod sections;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::str::FromStr;

pub use error::ParseError;
pub use extent::end_of_maze;
pub use scanner::Scanner;
pub use sections::ONE_MAZE;

use super::Maze;

impl FromStr for Maze {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Maze, ParseError> {
        part(text, 0..text.len())
    }
}

/// Reads one maze a line, each with the number of its line. Empty lines and comments are skipped.
pub fn list(text: &str) -> Result<Vec<(usize, Maze)>, ParseError> {
    let mazes = (1..).zip(Scanner::new(text).lines()).filter_map(|(number, mut line)| {
        line.skip_blanks();
        let start = line.offset();
        let is_empty = line.take_while(|c| c != '\n').is_empty();
        (!is_empty).then(|| Ok((number, part(text, start..line.offset())?)))
    });
    mazes.collect()
}

/// Reads a part of the text as a maze. A refusal gives its place in the whole.
pub fn part(text: &str, range: Range<usize>) -> Result<Maze, ParseError> {
    let mut scanner = Scanner::new(&text[..range.end]);
    scanner.skip_bytes(range.start);
    let mut scanner = scanner.inside_quotes()?;
    scanner.skip_empty_lines();
    if scanner.peek().is_none() {
        return Err(scanner.error("the text is empty; expected a maze such as `normal: W0->W1`"));
    }
    saved::only_maze(&mut scanner)
}
