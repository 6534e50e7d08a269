//! A refusal that carries its place.

use std::fmt;

use super::plain::plain;

/// How many characters of the user's text a message quotes on each side of a place.
const QUOTED: usize = 30;

pub(super) const ONE_MAZE: &str = "expected one maze";

#[derive(Debug)]
pub struct ParseError {
    line: usize,
    column: usize,
    /// The text between the separators on either side of the place: usually one port.
    excerpt: String,
    problem: String,
}

impl ParseError {
    /// Lines and columns count from 1, and columns count characters.
    pub fn at(text: &str, offset: usize, problem: impl Into<String>) -> Self {
        let (before, after) = text.split_at(offset);
        let before = before.trim_start_matches('\u{feff}');
        let line = 1 + before.chars().filter(|&c| plain(c) == '\n').count() - before.matches("\r\n").count();
        let column = 1 + before.chars().rev().take_while(|&c| plain(c) != '\n').count();
        let in_item = |c: &char| !matches!(plain(*c), ',' | ';' | '\n');
        let left: usize = before
            .chars()
            .rev()
            .take_while(in_item)
            .take(QUOTED)
            .map(char::len_utf8)
            .sum();
        let right: usize = after.chars().take_while(in_item).take(QUOTED).map(char::len_utf8).sum();
        let excerpt = visible(text[offset - left..offset + right].trim());
        ParseError {
            line,
            column,
            excerpt,
            problem: problem.into(),
        }
    }

    /// Says what to do, if the text was refused for holding several mazes. That depends on the command.
    pub fn with_advice_on_several(mut self, advice: &str) -> Self {
        if self.problem.ends_with(ONE_MAZE) {
            self.problem += &format!(" ({advice})");
        }
        self
    }
}

/// The user's text, cut short, with anything that a terminal would hide or obey spelled out.
pub(super) fn visible(text: &str) -> String {
    let mut shown = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == 2 * QUOTED => return shown + "…",
            '\'' | '"' | '\\' => shown.push(c),
            _ if c.is_whitespace() => shown.push(' '),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)?;
        if !self.excerpt.is_empty() {
            write!(f, ", in `{}`", self.excerpt)?;
        }
        write!(f, ": {}", self.problem)
    }
}

impl std::error::Error for ParseError {}
