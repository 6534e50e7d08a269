//! Reading a maze as people type, save and paste it.
//!
//! `result` finds the maze in a text, `extent` says where it ends, and `sections` reads it. Inside the maze every
//! character is understood or refused.

mod error;
mod extent;
mod fences;
mod json;
mod list;
mod plain;
mod report;
mod result;
mod scanner;
mod sections;
mod stated;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use error::ParseError;
pub use list::list;
pub use result::read;
pub use scanner::Scanner;
pub use stated::{PrintedLogarithm, Reading, Stated};

use super::Maze;

impl FromStr for Maze {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Maze, ParseError> {
        Ok(read(text)?.maze)
    }
}
