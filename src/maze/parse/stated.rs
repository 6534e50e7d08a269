//! The verdict that a text states for its maze. It is never trusted, only compared.

use std::fmt;

use super::plain::plain;
use super::report;
use super::scanner::Scanner;
use crate::maze::Maze;

/// What a text says.
#[derive(Debug)]
pub struct Reading {
    pub maze: Maze,
    pub stated: Option<Stated>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stated {
    /// Its decimal digits, without leading zeros.
    Length(String),
    Vast(PrintedLogarithm),
    NoPath,
    Undecided,
}

/// A logarithm to base 10 as it is printed: `1.40041e19728` has the digits 140041 and the exponent 19728.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PrintedLogarithm {
    pub digits: u32,
    pub exponent: u64,
}

impl Stated {
    /// Reads the first verdict from this line on; a path may come before it.
    pub(super) fn from_verdict_on(text: Scanner) -> Option<Stated> {
        let verdict = text.lines().map(report::after_traces).find_map(|mut line| {
            if line.eat("path length : ") {
                return Some(Stated::length(line));
            }
            let undecided = line.eat("undecided :").then_some(Stated::Undecided);
            line.eat("no path found")
                .then_some(Stated::NoPath)
                .or(undecided)
                .map(Some)
        });
        verdict.flatten()
    }

    /// Reads a verdict that opens the line's comment or a clause of it, as in `# nterm 2, length 25`.
    pub(super) fn in_comment(line: Scanner) -> Option<Stated> {
        let mut comment = line.line();
        comment.take_while(|c| c != '#');
        while comment.next().is_some() {
            if comment.eat(" length ") || comment.eat(" path length ") {
                comment.take_while(|c| matches!(c, ':' | '=' | ' '));
                return Stated::length(comment);
            } else if comment.eat(" no path") {
                return Some(Stated::NoPath);
            } else if comment.eat(" undecided") {
                return Some(Stated::Undecided);
            }
            comment.take_while(|c| !matches!(c, ',' | ';' | ':' | '#'));
        }
        None
    }

    /// Reads `18079`, `18,079`, digits that are wrapped over lines, or `about 10^(1.61699e5)`.
    pub(super) fn length(mut text: Scanner) -> Option<Stated> {
        if text.eat("about 10^( ") {
            return Stated::vast(text);
        }
        let mut length = digits(&mut text);
        while let Some(more) = more_digits(&mut text) {
            length += &more;
        }
        // `1e100` and `1.6e23` are rounded.
        let is_rounded = text.eat(".") && !digits(&mut text).is_empty() || text.eat("e") || text.eat("^");
        let zeros = length
            .bytes()
            .take(length.len().checked_sub(1)?)
            .take_while(|&digit| digit == b'0');
        (!is_rounded).then(|| Stated::Length(length[zeros.count()..].to_owned()))
    }

    pub(super) fn vast(text: Scanner) -> Option<Stated> {
        PrintedLogarithm::read(text).map(Stated::Vast)
    }
}

fn digits(text: &mut Scanner) -> String {
    text.take_while(|c| c.is_ascii_digit()).chars().map(plain).collect()
}

/// A group of three after a separator, or a next line that holds nothing else.
fn more_digits(text: &mut Scanner) -> Option<String> {
    let mut ahead = *text;
    let is_group = ahead.eat(",") || ahead.eat("_");
    let is_wrapped = !is_group && ahead.skip_line_end();
    let more = digits(&mut ahead);
    let belongs = is_group && more.len() == 3 || is_wrapped && !more.is_empty() && ahead.is_empty_line();
    belongs.then(|| {
        *text = ahead;
        more
    })
}

impl PrintedLogarithm {
    const DIGITS: usize = 6;

    /// Reads `1.40041e19728`.
    pub fn read(mut text: Scanner) -> Option<PrintedLogarithm> {
        let units = digits(&mut text);
        text.eat(".");
        let all = units.clone() + &digits(&mut text);
        (units.len() == 1 && all.len() == PrintedLogarithm::DIGITS && text.eat("e")).then_some(())?;
        Some(PrintedLogarithm {
            digits: all.parse().ok()?,
            exponent: digits(&mut text).parse().ok()?,
        })
    }

    /// Whether both can stand for one length. The last digit may be off by one.
    pub fn is_near(self, other: PrintedLogarithm) -> bool {
        // Each exponent has 900,000 values, so this numbers all of them in a row.
        let [one, other] = [self, other].map(|each| u128::from(each.exponent) * 900_000 + u128::from(each.digits));
        one.abs_diff(other) <= 1
    }
}

impl fmt::Display for PrintedLogarithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}.{:05}e{}",
            self.digits / 100_000,
            self.digits % 100_000,
            self.exponent
        )
    }
}
