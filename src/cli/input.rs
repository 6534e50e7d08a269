//! A maze or a program as an argument: the text itself, a file's path, or `-` for standard input.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::exit::QUOTE_THE_MAZE;
use crate::maze::{Maze, ParseError, Reading, parse};
use crate::program::Program;

const MAX_BYTES: u64 = 64 << 20;
const TOO_LARGE: &str = "the input is larger than the limit of 64 MiB";
const ENCODINGS: &str = "expected text in UTF-8, or in UTF-16 with a byte-order mark";

/// What to do with several mazes, for a command that reads lists and for one that does not.
pub const USE_EACH: &str = "for a list with one on each line, use --each";
pub const PICK_ONE: &str = "copy the one that you mean into a file of its own";

pub fn read_maze(argument: &OsStr) -> anyhow::Result<Maze> {
    Ok(read_result(argument, PICK_ONE)?.maze)
}

/// The maze, with the verdict that the text states for it.
pub fn read_result(argument: &OsStr, advice_on_several: &str) -> anyhow::Result<Reading> {
    let parse = |text: &str| parse::read(text).map_err(|error| error.with_advice_on_several(advice_on_several));
    read(argument, parse, |text, no_file, error| {
        if text.ends_with(['-', '=']) && !text.contains('>') {
            anyhow!("{error}\n{QUOTE_THE_MAZE}")
        } else if could_be_a_path(text) {
            anyhow!("cannot read the file {text}: {no_file}\nNor is that a maze: {error}")
        } else {
            error.into()
        }
    })
}

/// One maze a line, each with the number of its line.
pub fn read_list(argument: &OsStr) -> anyhow::Result<Vec<(usize, Reading)>> {
    read(argument, parse::list, |text, no_file, error| {
        if could_be_a_path(text) {
            anyhow!("cannot read the list {text}: {no_file}")
        } else {
            error.into()
        }
    })
}

pub fn read_program(argument: &OsStr) -> anyhow::Result<Program> {
    read(argument, str::parse, |text, no_file, error| {
        let like_instructions = text.starts_with(char::is_numeric) && !text.contains(['.', '/']);
        let like_fractions = text.starts_with('[') || !text.contains(char::is_alphabetic);
        if could_be_a_path(text) && !text.contains('=') && !like_instructions && !like_fractions {
            anyhow!("cannot read the file {text}: {no_file}\nNor is that a program: {error}")
        } else {
            error.into()
        }
    })
}

/// `refuse` words the error for an argument that neither names a file nor can be parsed.
fn read<T>(
    argument: &OsStr,
    parse: impl Fn(&str) -> Result<T, ParseError>,
    refuse: impl FnOnce(&str, io::Error, ParseError) -> anyhow::Error,
) -> anyhow::Result<T> {
    let from_bytes = |bytes: Vec<u8>| Ok(parse(&decode(&bytes)?)?);
    if argument == "-" {
        return from_stream(io::stdin().lock())
            .and_then(from_bytes)
            .context("standard input");
    }
    let (path, text) = (Path::new(argument), argument.to_string_lossy());
    match fs::metadata(path) {
        Ok(metadata) => from_file(path, &metadata)
            .and_then(from_bytes)
            .context(text.into_owned()),
        Err(no_file) => parse(&text).map_err(|error| refuse(&text, no_file, error)),
    }
}

fn could_be_a_path(text: &str) -> bool {
    let only_in_mazes = |c: char| c.is_control() || "<>→←↔;#＞：".contains(c);
    let labelled = text.contains(':') && !text.contains(['/', '\\']);
    !text.trim().is_empty() && text.len() < 1024 && !labelled && !text.contains(only_in_mazes)
}

fn from_file(path: &Path, metadata: &fs::Metadata) -> anyhow::Result<Vec<u8>> {
    ensure!(
        !metadata.is_dir(),
        "this is a directory; expected a file that holds a maze or a program"
    );
    ensure!(metadata.len() <= MAX_BYTES, TOO_LARGE);
    from_stream(File::open(path)?)
}

fn from_stream(stream: impl Read) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, TOO_LARGE);
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let (sign, found) = match malformed {
        true => (char::REPLACEMENT_CHARACTER, "bytes that are neither"),
        false => ('\0', "a zero byte"),
    };
    match text.find(sign) {
        Some(offset) => Err(ParseError::at(
            &text[..offset],
            offset,
            format!("{ENCODINGS}, found {found}"),
        )),
        None => Ok(text),
    }
}
