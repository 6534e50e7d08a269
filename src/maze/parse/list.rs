//! A list, with one maze a line.

use super::error::ParseError;
use super::scanner::Scanner;
use super::stated::Reading;
use super::{extent, fences, json, report, result};

/// Gives each maze with the number of its line. Empty lines and comments are skipped, as is prose around fences.
pub fn list(text: &str) -> Result<Vec<(usize, Reading)>, ParseError> {
    let text = Scanner::new(text);
    read(text.lines().map(|line| Some(line.line()))).or_else(|refusal| {
        let mut fences = fences::with_mazes(text).peekable();
        if fences.peek().is_none() {
            return Err(refusal);
        }
        read(text.lines().map(Scanner::line).map(|mut line| {
            while fences.next_if(|fence| fence.end() <= line.offset()).is_some() {}
            match fences.peek().filter(|fence| fence.offset() <= line.end()) {
                Some(&fence) if fence.offset() > line.offset() => Some(fence.line()),
                Some(fence) if fence.end() < line.end() => Some(line.first_bytes(fence.end() - line.offset())),
                Some(_) => Some(line),
                None => {
                    line.skip_blanks();
                    let mut first = report::after_heading(line).unwrap_or(line);
                    first.skip_blanks();
                    (extent::may_begin_a_maze(first) || json::is_ours(line)).then_some(line)
                }
            }
        }))
    })
}

fn read<'a>(lines: impl Iterator<Item = Option<Scanner<'a>>>) -> Result<Vec<(usize, Reading)>, ParseError> {
    (1..)
        .zip(lines)
        .filter_map(|(number, line)| Some((number, line.filter(|line| !line.is_empty_line())?)))
        .map(|(number, line)| Ok((number, result::unfenced(line)?)))
        .collect()
}
