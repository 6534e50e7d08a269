//! Markdown's fences around code.

use super::scanner::Scanner;
use super::{extent, report};

const FENCES: [char; 2] = ['`', '~'];

/// The contents of the fences that begin as a maze or a result does.
pub fn with_mazes(text: Scanner) -> impl Iterator<Item = Scanner> {
    contents(text).filter(|content| {
        let content = Scanner::new(content.rest());
        let mut first = report::after_report(content.inside_quotes().unwrap_or(content));
        first.take_while(|c| matches!(c, ',' | ';' | ' ' | '\n'));
        extent::may_begin_a_maze(first)
            || report::after_heading(first).is_some()
            || first.eat("original :")
            || first.peek() == Some('{') && first.rest().contains(r#""maze""#)
    })
}

fn contents(mut rest: Scanner) -> impl Iterator<Item = Scanner> {
    std::iter::from_fn(move || {
        let mark = loop {
            rest.take_while(|c| !FENCES.contains(&c));
            let mark = rest.peek()?;
            if rest.take_while(|c| c == mark).chars().count() >= 3 {
                break mark;
            }
        };
        skip_language(&mut rest);
        let start = rest;
        let length = rest.rest().find(&mark.to_string().repeat(3));
        rest.skip_bytes(length.unwrap_or(rest.rest().len()));
        let content = start.up_to(rest);
        rest.take_while(|c| c == mark);
        Some(content)
    })
}

/// Skips a lone word after an opening fence. In chats the maze itself may start there.
fn skip_language(fence: &mut Scanner) {
    let mut ahead = *fence;
    ahead.take_while(|c| c == ' ');
    ahead.take_while(|c| c.is_ascii_alphabetic() || c == '-');
    if ahead.eat(" \n") {
        *fence = ahead;
    }
}
