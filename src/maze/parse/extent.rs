//! How far a maze goes when other text follows it.
//!
//! A line that may belong to the maze is counted in, so that a slip in it is refused and never dropped.

use super::scanner::Scanner;
use super::sections::{self, ARROW_CHARACTERS};
use crate::maze::Block;

/// The end of the last line of the maze that comes next, if one does.
pub fn end_of_maze(mut scanner: Scanner) -> Option<usize> {
    let (mut end, mut has_ny, mut is_whole) = (None, false, false);
    loop {
        // A printed maze ends with `ny` or `zero`. Until then, empty lines are only spacing.
        let after_gap = scanner.eat(" \n");
        scanner.skip_empty_lines();
        let has_ended = after_gap && is_whole && !{ scanner }.eat("zero :");
        if has_ended || !belongs_to_a_maze(scanner, end.is_some()) {
            return end;
        }
        let mut last = ' ';
        while let Some(c) = scanner.peek().filter(|&c| c != '\n' && c != '#') {
            has_ny |= { scanner }.eat("ny :");
            last = if c == ' ' { last } else { c };
            scanner.next();
        }
        is_whole = has_ny && (last.is_ascii_digit() || last == ')');
        scanner.skip_blanks();
        end = Some(scanner.offset());
        scanner.skip_line_end();
    }
}

fn belongs_to_a_maze(line: Scanner, has_begun: bool) -> bool {
    starts_with_terminal(line)
        || starts_with_label(line)
        || starts_with_a_slip(line)
        || has_begun && (starts_with_arrow(line) || is_rest_of_wrapped_line(line))
}

fn starts_with_terminal(mut line: Scanner) -> bool {
    sections::side_and_digits(&mut line).is_some()
}

fn starts_with_label(line: Scanner) -> bool {
    Block::ALL.iter().any(|block| {
        let mut ahead = line;
        ahead.eat(block.name()) && ahead.eat(" :")
    })
}

/// A dash without a terminal after it begins an item of a list.
fn starts_with_arrow(mut line: Scanner) -> bool {
    let mut after_dash = line;
    if after_dash.eat("- ") && !after_dash.peek().is_some_and(|c| ARROW_CHARACTERS.contains(c)) {
        return starts_with_terminal(after_dash);
    }
    matches!(sections::arrow(&mut line), Ok(Some(_)))
}

/// A port whose first terminal is mistyped, as in `WO->W1`, or ports under a mistyped label, as in `nz: N0->N1`.
fn starts_with_a_slip(mut line: Scanner) -> bool {
    let may_be_label = matches!(line.peek(), Some('n' | 'z'));
    if line.take_while(char::is_alphanumeric).is_empty() {
        return false;
    }
    line.skip_blanks();
    if !line.take_while(|c| ARROW_CHARACTERS.contains(c)).is_empty() {
        line.skip_blanks();
        return starts_with_terminal(line);
    }
    line.eat(":");
    may_be_label && sections::read(&mut Scanner::new(line.take_while(|c| c != '\n')), |_| false).is_ok()
}

/// What a terminal leaves for the next line when it wraps within an index, or before a separator or `(none)`.
fn is_rest_of_wrapped_line(mut line: Scanner) -> bool {
    let has_tail = line.eat("( none )") || !line.take_while(|c| c.is_ascii_digit()).is_empty();
    line.skip_blanks();
    let has_separator = !line.take_while(|c| c == ',' || c == ';').is_empty();
    line.skip_blanks();
    match line.peek() {
        None | Some('\n') => has_tail || has_separator,
        Some(_) => has_separator && (starts_with_terminal(line) || starts_with_label(line)),
    }
}
