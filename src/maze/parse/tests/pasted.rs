//! Finding the maze in a pasted terminal, log or post.

use std::ops::Range;

use crate::maze::parse::{self, ONE_MAZE};
use crate::maze::{Maze, ParseError, Scanner};

const HEADINGS: [&str; 2] = ["maze :", "normalized :"];
const FENCES: [char; 2] = ['`', '~'];

/// The whole text as a maze; failing that, its one printed result; failing that, its one fenced maze.
pub fn maze_in(text: &str) -> Result<Maze, ParseError> {
    text.parse().or_else(|as_a_whole| {
        only_one(text, printed_results(text))
            .or_else(|| only_one(text, fenced_mazes(text)))
            .unwrap_or(Err(as_a_whole))
    })
}

fn only_one(text: &str, mut parts: impl Iterator<Item = Range<usize>>) -> Option<Result<Maze, ParseError>> {
    let maze = parse::part(text, parts.next()?);
    Some(maze.and_then(|maze| match parts.next() {
        Some(second) => Err(ParseError::at(text, second.start, format!("a second maze; {ONE_MAZE}"))),
        None => Ok(maze),
    }))
}

fn printed_results(text: &str) -> impl Iterator<Item = Range<usize>> {
    Scanner::new(text).lines().filter_map(|mut line| {
        skip_terminal_traces(&mut line);
        let start = line.offset();
        if HEADINGS.iter().any(|heading| line.eat(heading)) {
            return parse::end_of_maze(line).map(|end| start..end);
        }
        is_our_json(line.take_while(|c| c != '\n')).then(|| start..line.offset())
    })
}

/// Skips blanks, the echo of Ctrl-C, and the escape sequences with which a progress bar is erased.
fn skip_terminal_traces(line: &mut Scanner) {
    loop {
        line.take_while(|c| c == ' ');
        if line.eat("\u{1b}[") {
            line.take_while(|c| c.is_ascii_digit() || c == ';' || c == '?');
            line.next();
        } else if !line.eat("^c") {
            return;
        }
    }
}

/// A line that only starts like ours counts too, so that one cut off is refused.
fn is_our_json(line: &str) -> bool {
    #[derive(serde::Deserialize)]
    struct Fields {
        #[serde(rename = "maze")]
        _maze: String,
        #[serde(rename = "nterm")]
        _nterm: usize,
    }
    line.starts_with(r#"{"maze":""#) || line.starts_with('{') && serde_json::from_str::<Fields>(line).is_ok()
}

/// The contents of the Markdown fences that hold a maze, or begin like one.
fn fenced_mazes(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut rest = Scanner::new(text);
    let contents = std::iter::from_fn(move || {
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
        let part = start.offset()..rest.offset();
        rest.take_while(|c| c == mark);
        Some(part)
    });
    contents.filter(|part| {
        let content = &text[part.clone()];
        parse::end_of_maze(Scanner::new(content)).is_some() || content.parse::<Maze>().is_ok()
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

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "normal: W0->S0, S1->W12; nx: (none); ny: N0->N1, N1->N10";

    fn read(text: &str) -> Result<String, String> {
        let maze = maze_in(&text.replace('@', CLEAN));
        maze.map(|maze| maze.to_string()).map_err(|error| error.to_string())
    }

    #[test]
    fn what_stands_around_one_result_is_ignored() {
        for text in [
            "$ solve 'W0->W1'\nMaze:\n@\nPath length: 3\n$ ",
            "PS C:\\> run\r\n  normal: W0->W1\r\nMaze: @\r\n\r\nNormal block port table:\r\n  E0 . *\r\nnx block ports:",
            "██ 9%\r\u{1b}[2K^CMaze:\n@\n- a list\n",
            "Maze: a game that I like\n```\nW0->W1\n```\nMaze:\n\n@\n\nW0 is the start.",
            "'Tis a record.\nMaze:\n@\n\nnormal: W0->W1\n",
            "$ norm\nOriginal: W0->W1\nNormalized: @\n2026-01-02 done",
            "Maze:\n@\nNote: W0->S0 comes first",
            "Maze:\n@\n-----\n",
            "Maze:\n@\nNone is longer.",
            "$\nMaze:\nW0\n->S0 # first\n\nS1->W12\n\nny: N0->N1,\n\nN1->N10\n$",
            "$ a\n{\"level\":1}\n{\"maze\":null,\"nterm\":2}\n{\"maze\":\"@\",\"nterm\":13}\n$ ",
            "$ a | jq -cS\n{\"length\":3,\"maze\":\"@\",\"nterm\":13}\n",
            "ほら\nＭａｚｅ：\n@\nどう？",
        ] {
            assert_eq!(read(text).as_deref(), Ok(CLEAN), "{text:?}");
        }
    }

    #[test]
    fn a_fenced_maze_is_read() {
        for text in [
            "```\n@\n```",
            "Run `this`:\n```sh\ncargo run\n```\non\n````text\r\n# mine\r\n@\r\n````\nThanks",
            "~~~\n@\nPath length: 3\n~~~\n",
            "see ```@``` here",
            "```normal: W0->S0,\nS1->W12; ny: N0->N1->N10```",
            "```json\n{\n \"maze\": \"@\"\n}\n```",
        ] {
            assert_eq!(read(text).as_deref(), Ok(CLEAN), "{text:?}");
        }
    }

    #[test]
    fn a_slip_or_a_second_result_is_refused_with_its_place() {
        for (text, place, problem) in [
            ("$\nMaze:\nW0->S0,\nS1->>W1\n$", "line 4, column 3", "`->>`"),
            ("$\nMaze:\nW0->S0,\nX1->W1\n$", "line 4, column 1", "`X1`"),
            ("$\nMaze:\nW0->S0;\nnz: N0->N1\n$", "line 4, column 1", "`nz`"),
            ("$\nMaze:\nW0->S0\nny N0->N1\n$", "line 4, column 4", "`:` after `ny`"),
            ("$\nMaze:\nW0->S0, S1->\n$", "line 3, column 13", "a terminal"),
            ("$\nMaze:\n@\n$\nMaze:\n@", "line 5, column 1", "a second maze"),
            ("$\nMaze:\n@\n{\"maze\":\"@\"}", "line 4, column 1", "a second maze"),
            ("$\n{\"maze\":\"@\",\"nte\n$", "line 2, column 1", "EOF"),
            ("```\nW0->X1\n```", "line 2, column 5", "`X1`"),
            ("```\nW0->W1\nand so on\n```", "line 3, column 1", "`and`"),
            ("```\n@\n```\n```\n@\n```", "line 5, column 1", "a second maze"),
            ("$ cat maze\n@\n", "line 1, column 1", "`$`"),
        ] {
            let refusal = read(text).expect_err(text);
            assert!(
                refusal.starts_with(place) && refusal.contains(problem),
                "{text:?}: {refusal}"
            );
        }
    }

    #[test]
    fn a_result_that_a_terminal_wrapped_is_read_whole_or_refused() {
        for maze in [CLEAN, "normal: (none); nx: E10->C11; ny: (none); zero: E3->W1, W0->E2"] {
            for (at, line_end) in (1..maze.len()).flat_map(|at| [(at, "\n"), (at, "\r\n")]) {
                let text = format!("$ run\nMaze:\n{}{line_end}{}\nPath:\n", &maze[..at], &maze[at..]);
                let splits_a_word = maze[at - 1..=at].bytes().all(|byte| !b" ,;".contains(&byte));
                match read(&text) {
                    Ok(read) => assert_eq!(read, maze, "{text:?}"),
                    Err(refusal) => assert!(splits_a_word, "{text:?}: {refusal}"),
                }
            }
        }
    }
}
