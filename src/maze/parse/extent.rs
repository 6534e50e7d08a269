//! Where a maze ends when other text follows it.
//!
//! Finding the end is a guess, since a slip can make a line of the maze look like anything. So the guess is checked:
//! if what is left out could be a part of the maze, the text is refused.

use super::error::ParseError;
use super::plain::plain;
use super::report;
use super::scanner::Scanner;
use super::sections::{self, ARROW_CHARACTERS};
use crate::maze::Block;

/// A terminal that wraps a line may leave the first letters of one of these alone on the next.
const WRAPPED_WORDS: [&str; 8] = ["nx", "ny", "zero", "(none)", "e", "w", "s", "c"];
/// An arrow, a terminal and a separator have fewer characters.
const LONGEST_ENDING: usize = 16;

/// The lines of the maze that begins here: up to one that does not begin as a maze's lines do.
pub fn amid_any_text(start: Scanner) -> Scanner {
    let (mut has_ny, mut has_normal) = (false, starts_with_terminal(start));
    let (mut is_finished, mut after_gap) = (false, false);
    let end = start.lines().find(|&line| {
        if line.is_empty_line() {
            after_gap |= { line }.eat(" \n");
            return false;
        }
        let is_set_apart = after_gap && is_finished && (is_prose(line) || has_normal && { line }.eat(" normal :"));
        if line.offset() > start.offset() && (is_set_apart || !begins_like_a_maze(line)) {
            return true;
        }
        let marks = marks(line);
        has_normal |= marks.contains("normal:");
        has_ny |= marks.contains("ny:");
        is_finished = has_ny && ends_with_item(&marks);
        after_gap = false;
        false
    });
    end.map_or(start, |end| start.up_to(end))
}

/// The lines of the maze that begins here: up to one that a command prints beside a maze.
pub fn amid_own_lines(start: Scanner) -> Scanner {
    let end = start.lines().skip(1).find(|&line| report::is_own_line(line));
    end.map_or(start, |end| start.up_to(end))
}

/// Refuses a maze whose first ports may be in the lines that were skipped, as when `New best:` is wrapped.
pub fn check_before(skipped: Scanner, maze: Scanner) -> Result<(), ParseError> {
    let is_cut = |line: &Scanner| {
        let marks = marks(*line);
        let holds_ports = ends_like_a_maze(&marks) || marks.contains("normal:");
        holds_ports && (matches!(maze.peek(), Some(',' | ';')) || !(marks.contains("ny:") && ends_with_item(&marks)))
    };
    match skipped.lines().find(is_cut) {
        Some(line) if !{ maze }.eat("normal :") => {
            Err(line.error("the maze seems to begin in this line; expected it on a line of its own"))
        }
        _ => Ok(()),
    }
}

/// Refuses a maze that may go on in the text `after` it. Gives the line of its verdict, if one follows.
pub fn check_after<'a>(maze: Scanner, mut after: Scanner<'a>) -> Result<Option<Scanner<'a>>, ParseError> {
    after.skip_empty_lines();
    if after.peek().is_none() {
        return Ok(None);
    }
    let own_marks: String = maze.lines().map(marks).collect();
    let has_normal = starts_with_terminal(maze) || own_marks.contains("normal:");
    let has_all_sections = has_normal && own_marks.contains("ny:") && !own_marks.ends_with(',');
    // Lines are joined, since a port may be wrapped.
    let (mut joined, mut has_digits_alone) = (String::new(), false);
    for line in after.lines().map(report::after_traces) {
        if report::is_verdict_line(line) {
            // Within a result, digits alone can only be the end of an index.
            return if has_digits_alone {
                Err(goes_on(after))
            } else {
                Ok(Some(line))
            };
        }
        let marks = marks(line);
        if has_all_sections && marks.starts_with("normal:") {
            break;
        }
        if is_about_another_maze(&marks) || has_normal && marks.contains("normal:") {
            continue;
        }
        has_digits_alone |= is_nearly_digits(&marks);
        joined.drain(..joined.char_indices().nth_back(LONGEST_ENDING).map_or(0, |(at, _)| at));
        joined += &marks;
        if !marks.is_empty() && ends_like_a_maze(&joined) {
            // The grammar names the slip, if that is in the odd line itself.
            let slip = sections::read(after.line())
                .err()
                .filter(|_| line.offset() == after.offset());
            return Err(slip.unwrap_or_else(|| goes_on(after)));
        }
    }
    Ok(None)
}

fn goes_on(odd_line: Scanner) -> ParseError {
    odd_line.error("the maze seems to end before this line, and yet to go on; mend or remove the line")
}

/// Whether a maze, perhaps with a slip, begins in this line.
pub fn may_begin_a_maze(line: Scanner) -> bool {
    let marks = marks(line);
    starts_with_item(line) || ends_like_a_maze(&marks) && !is_about_another_maze(&marks)
}

/// A command line, or a line that a command prints with a maze of its own.
fn is_about_another_maze(marks: &str) -> bool {
    let starts = ["maze:", "normalized:", "original:", "newbest:"];
    marks.contains("repeated-maze") || starts.iter().any(|start| marks.starts_with(start))
}

/// The line in its plain form, without blanks and comment.
fn marks(mut line: Scanner) -> String {
    let written = line.take_while(|c| c != '\n' && c != '#');
    written.chars().map(plain).filter(|&c| c != ' ').collect()
}

/// With an arrow and a terminal, or with `none`, and perhaps a separator.
fn ends_like_a_maze(marks: &str) -> bool {
    let marks = marks.trim_end_matches([',', ';']);
    let before_index = marks.trim_end_matches(|c: char| c.is_ascii_digit());
    let before_terminal = before_index.strip_suffix(['e', 'w', 'n', 's', 'c']);
    before_index.len() < marks.len() && before_terminal.is_some_and(|rest| rest.ends_with(is_arrow_character))
        || marks.ends_with("(none)")
        || marks.ends_with(":none")
}

/// With a port or `(none)`, as a printed maze does.
fn ends_with_item(marks: &str) -> bool {
    marks.ends_with(|c: char| c.is_ascii_digit() || c == ')')
}

/// Whether the line is digits but for a prefix or one other character.
fn is_nearly_digits(marks: &str) -> bool {
    let bare = marks.trim_start_matches(|c: char| !c.is_alphanumeric());
    bare.contains(|c: char| c.is_ascii_digit()) && bare.matches(|c: char| !c.is_ascii_digit()).count() <= 1
}

/// With an item or an arrow, or as the rest of a line does that a terminal wrapped.
fn begins_like_a_maze(mut line: Scanner) -> bool {
    line.skip_blanks();
    if starts_with_arrow(line) {
        return true;
    }
    line.take_while(|c| c.is_ascii_digit());
    line.take_while(|c| matches!(c, ',' | ';' | ' '));
    starts_with_item(line) || {
        let marks = marks(line);
        WRAPPED_WORDS.iter().any(|word| word.starts_with(&marks))
    }
}

fn starts_with_item(line: Scanner) -> bool {
    let is_label = |block: &Block| {
        let mut ahead = line;
        ahead.eat(block.name()) && ahead.eat(" :")
    };
    let mut after_none = line;
    starts_with_terminal(line)
        || Block::ALL.iter().any(is_label)
        || (after_none.eat("( none ) ") || after_none.eat("none "))
            && matches!(after_none.peek(), None | Some(',' | ';' | '#' | '\n'))
}

fn starts_with_terminal(mut line: Scanner) -> bool {
    sections::side_and_digits(&mut line).is_some()
}

/// A dash without a terminal after it begins an item of a list.
fn starts_with_arrow(mut line: Scanner) -> bool {
    let mut after_dash = line;
    if after_dash.eat("- ") && !after_dash.peek().is_some_and(is_arrow_character) {
        return starts_with_terminal(after_dash);
    }
    matches!(sections::arrow(&mut line), Ok(Some(_)))
}

fn is_arrow_character(c: char) -> bool {
    ARROW_CHARACTERS.contains(c)
}

/// Whether the line has a word that no maze has.
fn is_prose(mut line: Scanner) -> bool {
    loop {
        line.take_while(|c| !c.is_alphanumeric() && c != '\n' && c != '#');
        if !line.peek().is_some_and(char::is_alphanumeric) {
            return false;
        }
        if !starts_with_item(line) && !{ line }.eat("none )") {
            return true;
        }
        line.take_while(char::is_alphanumeric);
    }
}
