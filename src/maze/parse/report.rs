//! Finding the maze among the other lines that the commands print.
//!
//! The lists of messages are closed. They keep old output readable where it has no heading; a maze under a heading is
//! found by `cli::paste`, whatever stands around it.

use serde::Deserialize;

use super::error::ParseError;
use super::plain::plain;
use super::scanner::Scanner;
use super::sections::{self, ONE_MAZE};
use crate::maze::Maze;

/// What comes before a maze.
const HEADINGS: [&str; 4] = ["maze :", "normalized :", "original :", "{"];

/// How the other lines of standard output start. None of them holds an arrow.
const RESULT_LINES: [&str; 10] = [
    "search :",
    "random search :",
    "top-down search :",
    "annealing search :",
    "=== best result ===",
    "no maze with a valid path found",
    "path length :",
    "path details",
    "no path found",
    "undecided :",
];

/// How the lines of standard error start. They may name ports and earlier mazes.
const STATUS_LINES: [&str; 9] = [
    "new best :",
    "progress :",
    "resuming ",
    "searched ",
    "proved maximum :",
    "proved :",
    "lower bound :",
    "stopped :",
    "warning :",
];

/// Reads the whole text, which must hold one maze.
pub fn only_maze(scanner: &mut Scanner) -> Result<Maze, ParseError> {
    let start = *scanner;
    skip_report(scanner);
    let maze = match scanner.peek() {
        None => return Err(start.error("this output holds no maze; expected a line that starts with `normal:`")),
        Some('{') => json(scanner)?,
        Some(_) => text(scanner)?,
    };
    skip_report(scanner);
    match scanner.peek() {
        None => Ok(maze),
        Some(_) if has_heading(*scanner) => Err(scanner.error(format!("a second maze; {ONE_MAZE}"))),
        Some(_) => Err(scanner.expected("the end of the saved output")),
    }
}

fn text(scanner: &mut Scanner) -> Result<Maze, ParseError> {
    let read = |scanner: &mut Scanner| {
        skip_report(scanner);
        sections::read(scanner, |line| has_heading(line) || after_report_line(line).is_some())
    };
    if scanner.eat("original :") {
        let original = read(scanner)?;
        return if scanner.eat("normalized :") {
            read(scanner)
        } else {
            Ok(original)
        };
    }
    if !scanner.eat("maze :") {
        scanner.eat("normalized :");
    }
    read(scanner)
}

fn json(scanner: &mut Scanner) -> Result<Maze, ParseError> {
    #[derive(Deserialize)]
    struct Saved {
        maze: Option<String>,
    }

    let mut objects = serde_json::Deserializer::from_str(scanner.rest()).into_iter::<Saved>();
    let saved = objects.next().transpose().map_err(|error| {
        scanner.error(format!(
            "expected the output of `--json`; in the object that starts here: {error}"
        ))
    })?;
    let Some(Saved { maze: Some(text) }) = saved else {
        return Err(scanner.error("this object holds no maze; expected the output of `--json`, with a `maze` field"));
    };
    let maze = sections::read(&mut Scanner::new(&text), |_| false)
        .map_err(|error| scanner.error(format!("within the `maze` field, {error}")))?;
    scanner.skip_bytes(objects.byte_offset());
    Ok(maze)
}

fn has_heading(mut line: Scanner) -> bool {
    HEADINGS.iter().any(|heading| line.eat(heading))
}

/// Skips the lines around a maze. The path details need no rule: they start with `#`, like comments.
fn skip_report(scanner: &mut Scanner) {
    scanner.skip_empty_lines();
    while let Some(after) = after_report_line(*scanner) {
        *scanner = after;
        scanner.skip_empty_lines();
    }
}

/// The end of this line, if a command prints it beside a maze.
fn after_report_line(mut line: Scanner) -> Option<Scanner> {
    // A terminal echoes Ctrl-C in front of whatever is printed next.
    if line.eat("^c") {
        return Some(line);
    }
    if STATUS_LINES.iter().any(|start| line.eat(start)) {
        line.take_while(|c| c != '\n');
    } else if RESULT_LINES.iter().any(|start| line.eat(start)) {
        line.take_while(|c| !matches!(c, '\n' | '#' | '-' | '>' | '→' | '←' | '↔'));
    } else {
        let titled = line.eat("path :");
        let states = line.take_while(|c| c.is_ascii_digit() || "(),ewnsc-> .…".contains(c));
        let names_a_state = has_pair(states, |first, second| first == '(' && second.is_ascii_digit());
        let names_a_port = has_pair(states, |first, second| first.is_ascii_digit() && second == '-');
        if names_a_port || !(titled || names_a_state) {
            return None;
        }
    }
    line.skip_blanks();
    matches!(line.peek(), None | Some('\n')).then_some(line)
}

/// Whether two characters with only blanks between them are as `wanted`.
fn has_pair(text: &str, wanted: impl Fn(char, char) -> bool) -> bool {
    let marks = || text.chars().map(plain).filter(|&c| c != ' ');
    marks()
        .zip(marks().skip(1))
        .any(|(first, second)| wanted(first, second))
}
