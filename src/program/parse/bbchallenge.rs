//! bbchallenge's notation for Minsky machines: `0+B_0+C_0-C*`.

use super::lexer::Lexer;
use crate::maze::{ParseError, Scanner};
use crate::program::model::{Clause, Condition, FIRST, HALT, Label, Notation, Program, Register};

const LETTERS: u8 = 26;

/// The place and the number of each letter that is jumped to; A is 0.
type Targets<'a> = Vec<(Scanner<'a>, u8)>;

pub fn program(lexer: &mut Lexer) -> Result<Program, ParseError> {
    let (mut clauses, mut targets) = (Vec::new(), Targets::new());
    let (mut instructions, mut registers) = (0, 0);
    loop {
        let register = instruction(lexer, label(instructions), &mut clauses, &mut targets)?;
        registers = registers.max(register as usize + 1);
        instructions += 1;
        lexer.skip_empty_lines();
        if lexer.scanner.peek().is_none() {
            break;
        }
        lexer.expect("_", "`_` before another instruction, or the end of the program")?;
        lexer.skip_empty_lines();
        if instructions == LETTERS {
            return Err(lexer
                .here()
                .error("this notation has a limit of 26 instructions, A to Z; write more as rules"));
        }
    }
    if let Some((place, target)) = targets.into_iter().find(|&(_, target)| target >= instructions) {
        let [found, last] = [target, instructions - 1].map(|number| char::from(b'A' + number));
        return Err(place.error(format!(
            "unknown target `{found}`: expected `*` or an instruction up to the last, which is {last}"
        )));
    }
    Ok(Program::new(clauses, Notation::Bbchallenge { registers }))
}

fn label(letter: u8) -> Label {
    if letter == 0 { FIRST } else { HALT + Label::from(letter) }
}

/// Adds the instruction's clauses, and returns its register.
fn instruction<'a>(
    lexer: &mut Lexer<'a>,
    at: Label,
    clauses: &mut Vec<Clause>,
    targets: &mut Targets<'a>,
) -> Result<Register, ParseError> {
    let place = lexer.here();
    let register = lexer.number("an instruction such as `0+B` or `1-C*`")?;
    let register = Register::try_from(register).map_err(|_| place.expected("a register below the limit of 2^32"))?;
    let clause = |conditions, changes, next| Clause {
        at,
        conditions,
        changes,
        next,
    };
    if lexer.eat("+") {
        clauses.push(clause(vec![], vec![(register, 1)], target(lexer, targets, "")?));
    } else {
        lexer.expect("-", "`+` or `-` after the register")?;
        let lowered = clause(vec![], vec![(register, -1)], target(lexer, targets, "")?);
        let zero = clause(
            vec![Condition::exactly(register, 0)],
            vec![],
            target(lexer, targets, " for the case of zero")?,
        );
        clauses.extend([zero, lowered]);
    }
    Ok(register)
}

fn target<'a>(lexer: &mut Lexer<'a>, targets: &mut Targets<'a>, case: &str) -> Result<Label, ParseError> {
    let place = lexer.here();
    match lexer.scanner.next() {
        Some('*') => Ok(HALT),
        Some(letter @ 'a'..='z') => {
            let number = letter as u8 - b'a';
            targets.push((place, number));
            Ok(label(number))
        }
        _ => Err(place.expected(&format!("a target{case} (an instruction's letter, or `*` to halt)"))),
    }
}
