//! Comments that give a start. Each is used, or draws a warning.
//!
//! `Start: (…)` always counts, and a slip in it is refused. Other wordings may be prose about some part of the
//! program, so one is used only where nothing else can be meant.

use std::iter;

use super::lexer::Lexer;
use super::start::{self, Ending};
use crate::maze::{ParseError, Scanner};
use crate::program::model::{Notation, Program, StartState};

const MAX_WARNINGS: usize = 20;

/// A comment speaks of a start if a word begins like one of these, and only `FILLERS` lie between it and a number.
const STEMS: [&str; 6] = ["start", "init", "input", "begin", "開始", "初期"];
const FILLERS: &str = "at from with in on is are of for to and the it run program state value values register registers \
    counter counters number tuple vector config configuration condition conditions position point";

/// Beside a `Start: (…)`, a word from here on in its comment is taken for an aside.
const ASIDE: usize = 4;

/// `first_token` is the offset at which the program itself begins.
pub fn apply(program: &mut Program, text: &str, first_token: usize) -> Result<(), ParseError> {
    let (mut is_given, mut others) = (false, Vec::new());
    for comment in Scanner::new(text).lines().filter_map(comment_in) {
        let mut lexer = comment;
        if lexer.eat("start : ") && lexer.scanner.peek() == Some('(') {
            if std::mem::replace(&mut is_given, true) {
                return Err(lexer.scanner.error("expected one `Start:` comment, found a second"));
            }
            program.start = start::read(program, &mut lexer, Ending::Anything)?;
        } else if others.len() < MAX_WARNINGS {
            others.extend(word_for_start(comment.scanner).map(|word| (comment, word)));
        }
    }
    if let (false, &[(comment, _)]) = (is_given, &others[..])
        && let Some(start) = plain_start(program, comment, first_token)
    {
        program.start = start;
        return Ok(());
    }
    let example = if let Notation::Fractran = program.notation {
        "(2^3*5)"
    } else {
        "(…)"
    };
    let advice = format!(
        "this comment is not used as the start; give that with --start, or in one comment `-- Start: {example}`"
    );
    let unused = others.into_iter().filter(|&(_, word)| !is_given || word < ASIDE);
    program.unused_starts = unused.map(|(mut comment, _)| comment.here().error(&advice)).collect();
    Ok(())
}

/// What follows the sign of a comment in this line.
fn comment_in(line: Scanner) -> Option<Lexer> {
    let mut lexer = Lexer { scanner: line };
    loop {
        lexer.scanner.take_while(|c| !matches!(c, '-' | '#' | '\n'));
        if lexer.eat_comment_sign() {
            return Some(lexer);
        }
        lexer.scanner.next().filter(|&c| c != '\n')?;
    }
}

/// Which word of a comment, counted from 0, announces a start.
fn word_for_start(mut comment: Scanner) -> Option<usize> {
    let text: String = iter::from_fn(|| comment.next()).take_while(|&c| c != '\n').collect();
    let mut announcer = None;
    for (index, word) in text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .enumerate()
    {
        let is_name = word.chars().skip(1).all(|c| c.is_ascii_digit());
        if announcer.is_some() && word.starts_with(|c: char| c.is_ascii_digit()) {
            return announcer;
        } else if STEMS.iter().any(|stem| word.starts_with(stem)) {
            announcer = announcer.or(Some(index));
        } else if announcer.is_some() && !is_name && !FILLERS.split(' ').any(|filler| filler == word) {
            announcer = None;
        }
    }
    None
}

/// The start in `Start: 2, 0` anywhere, or in the like of `Starts at (2, 0)` above the program, if it fits.
fn plain_start(program: &Program, mut lexer: Lexer, first_token: usize) -> Option<StartState> {
    let is_above = lexer.scanner.offset() < first_token;
    if !lexer.eat("start :") {
        (is_above && (lexer.eat("starts") || lexer.eat("starting") || lexer.eat("start"))).then_some(())?;
        ["at", "from", "with", ":", "="]
            .into_iter()
            .find(|word| lexer.eat(word));
    }
    let is_bracketed = lexer.here().peek() == Some('(');
    let mut ahead = lexer;
    let is_lone_number = !ahead.digits().is_empty() && !ahead.eat(",");
    let start = start::read(program, &mut lexer, Ending::Anything).ok()?;
    lexer.eat(".");
    let is_whole = matches!(lexer.here().peek(), None | Some('\n'));
    let may_be_an_instruction = is_lone_number && matches!(program.notation, Notation::Rules { .. });
    (is_bracketed || (is_whole && !may_be_an_instruction)).then_some(start)
}
