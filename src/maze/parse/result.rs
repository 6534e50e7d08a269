//! Finding the one maze of a text: under a heading, else alone, else in a Markdown fence.

use super::error::ParseError;
use super::scanner::Scanner;
use super::stated::{Reading, Stated};
use super::{extent, fences, json, report, sections};

pub fn read(text: &str) -> Result<Reading, ParseError> {
    let text = Scanner::new(text);
    let inside = text.inside_quotes();
    // A post may open with a quote that does not close.
    if let Some(result) = only_one(printed_results(*inside.as_ref().unwrap_or(&text)))? {
        return printed(result);
    }
    inside.and_then(alone).or_else(|refusal| {
        if let Some(fence) = only_one(fences::with_mazes(text))? {
            return unfenced(fence);
        }
        // What follows a heading in place of a maze says more than what stands before it.
        let mut lines = text.lines().map(report::after_traces);
        let heading = lines.find(|&line| report::after_heading(line).is_some());
        Err(heading.and_then(|heading| printed(heading).err()).unwrap_or(refusal))
    })
}

/// Reads a line of a list, or what a fence holds.
pub fn unfenced(text: Scanner) -> Result<Reading, ParseError> {
    let text = text.inside_quotes()?;
    only_one(printed_results(text))?.map_or_else(|| alone(text), printed)
}

fn only_one<'a>(mut mazes: impl Iterator<Item = Scanner<'a>>) -> Result<Option<Scanner<'a>>, ParseError> {
    let first = mazes.next();
    mazes.next().map_or(Ok(first), |second| Err(second.second("maze")))
}

/// The start of each heading that has a maze under it, and of each line of this program's JSON.
fn printed_results(text: Scanner) -> impl Iterator<Item = Scanner> {
    text.lines().map(report::after_traces).filter(|&line| {
        let under_heading = report::after_heading(line).map(report::after_report);
        under_heading.is_some_and(extent::may_begin_a_maze) || json::is_ours(line)
    })
}

/// Whatever stands around a printed result is ignored, unless it could be the rest of its maze.
fn printed(mut result: Scanner) -> Result<Reading, ParseError> {
    match report::after_heading(result) {
        Some(mut under_heading) => maze(&mut under_heading, extent::amid_any_text),
        None => json::read(&mut result),
    }
}

/// Without a heading only this program's own lines may stand around the maze.
fn alone(mut text: Scanner) -> Result<Reading, ParseError> {
    text.skip_empty_lines();
    let mut first = report::after_report(text);
    let reading = match first.peek() {
        None if text.peek().is_none() => Err(text.error("the text is empty; expected a maze such as `normal: W0->W1`")),
        None => Err(text.error("this output holds no maze; expected a line that starts with `normal:`")),
        Some('{') => {
            text = first;
            json::read(&mut text)
        }
        Some(_) => {
            if first.eat("original :") {
                text = first;
            }
            text = report::after_heading(first).unwrap_or(text);
            maze(&mut text, extent::amid_own_lines)
        }
    }?;
    let mut rest = report::after_report(text);
    match rest.peek() {
        None => Ok(reading),
        Some('{') => Err(rest.second("maze")),
        Some(_) if rest.eat("original :") => Err(rest.second("maze")),
        Some(_) => Err(rest.expected("the end of the saved output")),
    }
}

/// Reads the maze that comes next, and moves past it. `lines_of` cuts it from what follows.
fn maze<'a>(text: &mut Scanner<'a>, lines_of: fn(Scanner<'a>) -> Scanner<'a>) -> Result<Reading, ParseError> {
    let start = report::after_report(*text);
    extent::check_before(text.up_to(start), start)?;
    let lines = lines_of(start);
    let maze = sections::read(lines)?;
    *text = start;
    text.skip_bytes(lines.rest().len());
    let verdict = extent::check_after(lines, *text)?;
    let in_comment = || {
        lines
            .lines()
            .filter(|line| !line.is_empty_line())
            .last()
            .and_then(Stated::in_comment)
    };
    let stated = verdict.and_then(Stated::from_verdict_on).or_else(in_comment);
    Ok(Reading { maze, stated })
}
