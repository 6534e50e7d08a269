//! The start of a run, as `--start` or a comment gives it.

use super::fractran;
use super::lexer::Lexer;
use crate::maze::{ParseError, Scanner};
use crate::program::model::{FIRST, Label, Notation, Program, StartState};

/// What must follow the start.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    EndOfText,
    Anything,
}

/// Brackets round it are optional.
pub fn read(program: &Program, lexer: &mut Lexer, ending: Ending) -> Result<StartState, ParseError> {
    let (place, is_bracketed) = (lexer.here(), lexer.eat("("));
    let close = |lexer: &mut Lexer, sign: &str, name: &str| {
        if is_bracketed {
            lexer.expect(")", &format!("`{sign}` or `)`"))?;
        }
        match lexer.here().peek() {
            Some(_) if ending == Ending::EndOfText => Err(lexer.scanner.expected(&format!("{name} or the end"))),
            _ => Ok(()),
        }
    };
    let mut numbers = || {
        let numbers = lexer.slots(|lexer| lexer.number("a number to start from"))?;
        close(lexer, ",", "a comma").map(|()| numbers)
    };
    let (values, at) = match program.notation {
        Notation::Bbchallenge { registers } => for_instructions(place, numbers()?, registers)?,
        Notation::Rules { registers } => for_rules(place, numbers()?, registers)?,
        Notation::Fractran => {
            let values = fractran::start(lexer, &program.clauses)?;
            return close(lexer, "*", "`*`").map(|()| StartState { values, at: FIRST });
        }
    };
    Ok(StartState {
        values: (0..).zip(values).collect(),
        at,
    })
}

/// A program in this notation does not say how many registers it has, beyond those that it names.
fn for_instructions(place: Scanner, values: Vec<i64>, registers: usize) -> Result<(Vec<i64>, Label), ParseError> {
    match (registers..values.len()).find(|&register| values[register] != 0) {
        Some(register) => Err(place.error(format!("the program has no register {register} to start above 0"))),
        None => Ok((values, FIRST)),
    }
}

fn for_rules(place: Scanner, mut values: Vec<i64>, registers: usize) -> Result<(Vec<i64>, Label), ParseError> {
    let (found, slots) = (values.len(), registers + 1);
    if found != registers && found != slots {
        return Err(place.error(format!(
            "expected a start of {slots} numbers, or {registers} without the instruction's, found {found}"
        )));
    }
    let at = values.drain(registers..).next().map_or(FIRST, i64::unsigned_abs);
    Ok((values, at))
}
