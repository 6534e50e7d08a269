//! The lines that the commands print beside a maze.

use super::plain::plain;
use super::scanner::Scanner;

const HEADINGS: [&str; 2] = ["maze :", "normalized :"];

/// How the lines start that follow a maze. The last is the original program's, and its table ends as a maze does.
const VERDICT_LINES: [&str; 5] = [
    "path :",
    "path length :",
    "no path found",
    "undecided :",
    "normal block port table",
];

/// How the other lines of standard output start. None of them holds an arrow.
const RESULT_LINES: [&str; 11] = [
    "search :",
    "random search :",
    "top-down search :",
    "annealing search :",
    "tower search :",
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

/// Skips blanks, the echo of Ctrl-C, and the escape sequences with which a progress bar is erased.
pub fn after_traces(mut line: Scanner) -> Scanner {
    loop {
        line.take_while(|c| c == ' ');
        if line.eat("\u{1b}[") {
            line.take_while(|c| c.is_ascii_digit() || c == ';' || c == '?');
            line.next();
        } else if !line.eat("^c") {
            return line;
        }
    }
}

pub fn after_heading(mut line: Scanner) -> Option<Scanner> {
    HEADINGS.iter().any(|heading| line.eat(heading)).then_some(line)
}

pub fn is_verdict_line(mut line: Scanner) -> bool {
    VERDICT_LINES.iter().any(|start| line.eat(start))
}

/// Whether a command prints this line beside a maze, or begins a result with it.
pub fn is_own_line(mut line: Scanner) -> bool {
    line.skip_blanks();
    after_report_line(line).is_some() || line.eat("original :") || line.eat("{")
}

/// Skips the lines around a maze. The path details need no rule: they start with `#`, like comments.
pub fn after_report(mut text: Scanner) -> Scanner {
    text.skip_empty_lines();
    while let Some(after) = after_report_line(text) {
        text = after;
        text.skip_empty_lines();
    }
    text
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
