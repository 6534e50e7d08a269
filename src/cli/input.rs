//! The maze argument: the text itself, a file's path, or `-` for standard input.

use std::ffi::OsStr;
use std::path::Path;
use std::{fs, io};

use crate::maze::Maze;

pub fn read_maze(argument: &OsStr) -> anyhow::Result<Maze> {
    let text = match argument {
        _ if argument == "-" => io::read_to_string(io::stdin())?,
        _ if Path::new(argument).exists() => fs::read_to_string(argument)?,
        _ => argument.to_string_lossy().into_owned(),
    };
    text.parse()
}
