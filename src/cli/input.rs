//! A maze or a program as an argument: the text itself, a file's path, or `-` for standard input.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, anyhow, bail, ensure};

use crate::machine::program::Program;
use crate::maze::{Maze, ParseError};

const MAX_BYTES: u64 = 64 << 20;
const TOO_LARGE: &str = "the input is larger than the limit of 64 MiB";
const ENCODINGS: &str = "expected text in UTF-8, or in UTF-16 with a byte-order mark";

pub fn read_maze(argument: &OsStr) -> anyhow::Result<Maze> {
    read(argument, from_argument)
}

pub fn read_program(argument: &OsStr) -> anyhow::Result<Program> {
    read(argument, |text, no_file| {
        text.parse().map_err(|error: ParseError| {
            let begins_as_instruction = text.trim_start_matches(char::is_numeric).starts_with(['+', '-']);
            if could_be_a_path(text) && !text.contains('=') && !begins_as_instruction {
                anyhow!("cannot read the file {text}: {no_file}\nNor is that a program: {error}")
            } else {
                error.into()
            }
        })
    })
}

fn read<T: FromStr<Err = ParseError>>(
    argument: &OsStr,
    from_argument: impl FnOnce(&str, &io::Error) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    if argument == "-" {
        return from_stream(io::stdin().lock()).context("standard input");
    }
    let path = Path::new(argument);
    match fs::metadata(path) {
        Ok(metadata) => from_file(path, &metadata).with_context(|| path.display().to_string()),
        Err(no_file) => from_argument(&argument.to_string_lossy(), &no_file),
    }
}

fn from_argument(text: &str, no_file: &io::Error) -> anyhow::Result<Maze> {
    text.parse().map_err(|error: ParseError| {
        if text.ends_with(['-', '=']) && !text.contains('>') {
            anyhow!("{error}\nPut the maze in quotes: the shell takes a bare `>` for a redirection.")
        } else if could_be_a_path(text) {
            anyhow!("cannot read the file {text}: {no_file}\nNor is that a maze: {error}")
        } else {
            error.into()
        }
    })
}

fn could_be_a_path(text: &str) -> bool {
    let only_in_mazes = |c: char| c.is_control() || "<>→←↔;#＞：".contains(c);
    let labelled = text.contains(':') && !text.contains(['/', '\\']);
    !text.trim().is_empty() && text.len() < 1024 && !labelled && !text.contains(only_in_mazes)
}

fn from_file<T: FromStr<Err = ParseError>>(path: &Path, metadata: &fs::Metadata) -> anyhow::Result<T> {
    ensure!(
        !metadata.is_dir(),
        "this is a directory; expected a file that holds a maze or a program"
    );
    ensure!(metadata.len() <= MAX_BYTES, TOO_LARGE);
    from_stream(File::open(path)?)
}

fn from_stream<T: FromStr<Err = ParseError>>(stream: impl Read) -> anyhow::Result<T> {
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, TOO_LARGE);
    let text = decode(bytes)?;
    if let Some(offset) = text.find('\0') {
        bail!(ParseError::at(
            &text[..offset],
            offset,
            format!("{ENCODINGS}, found a zero byte")
        ));
    }
    Ok(text.parse()?)
}

fn decode(bytes: Vec<u8>) -> Result<String, ParseError> {
    match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            let (good, bad) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
            undecodable(&String::from_utf8_lossy(good), &format!("the byte {:#04x}", bad[0]))
        }),
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ParseError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(c.map_err(|_| undecodable(&text, "half a character"))?);
    }
    if odd_byte.is_empty() {
        Ok(text)
    } else {
        Err(undecodable(&text, "half a character"))
    }
}

fn undecodable(so_far: &str, found: &str) -> ParseError {
    ParseError::at(so_far, so_far.len(), format!("{ENCODINGS}, found {found}"))
}
