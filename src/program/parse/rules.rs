//! The original author's notation, a Haskell function on a tuple: `f (x, y, 5) = f (x-1, y+2, 5)`.

use rustc_hash::FxHashSet;

use super::lexer::Lexer;
use crate::maze::{ParseError, Scanner};
use crate::program::model::{Clause, Condition, HALT, Label, Notation, Program, Register, clauses_at};

/// More than the planes of any maze can serve.
const MAX_RULES: usize = 300_000;
const A_PROGRAM: &str =
    "a rule such as `f (x, y, 0) = f (x+1, y, 1)`, instructions such as `0+B_0-B*`, or fractions such as `[3/2, 5/3]`";

/// A name plus a number; the name may be missing.
struct Slot<'a> {
    place: Scanner<'a>,
    name: Option<&'a str>,
    number: i64,
}

/// The function's name and its number of slots, which the first rule fixes.
type Signature<'a> = (&'a str, usize);

pub fn program(lexer: &mut Lexer) -> Result<Program, ParseError> {
    let (mut clauses, mut jumps, mut signature) = (Vec::new(), Vec::new(), None);
    while lexer.scanner.peek().is_some() {
        let place = lexer.here();
        let name = lexer.name();
        if lexer.eat("::") {
            lexer.skip_line();
        } else if clauses.len() == MAX_RULES {
            return Err(place.error("the program passes the limit of 300,000 rules"));
        } else {
            let name = name.filter(|_| lexer.here().peek() == Some('('));
            let name = name.ok_or_else(|| place.expected(A_PROGRAM))?;
            let (clause, target) = rule(lexer, place, name, &mut signature)?;
            jumps.push((target, clause.next));
            clauses.push(clause);
        }
        let divided = lexer.eat(";");
        if !lexer.skip_empty_lines() && !divided {
            return Err(lexer.scanner.expected("the end of the line after a rule"));
        }
    }
    let (_, slots) = signature.ok_or_else(|| lexer.scanner.expected(A_PROGRAM))?;
    let mut program = Program::new(clauses, Notation::Rules { registers: slots - 1 });
    let unknown = jumps
        .into_iter()
        .find(|&(_, label)| label != HALT && clauses_at(&program.clauses, label).is_empty());
    program.stray_jump = unknown.map(|(place, label)| {
        place.error(format!(
            "unknown target {label}: no rule has that number, so a run that comes here is stuck"
        ))
    });
    Ok(program)
}

/// Reads what follows the function's name at `place`. Also returns the place of the target.
fn rule<'a>(
    lexer: &mut Lexer<'a>,
    place: Scanner<'a>,
    name: &'a str,
    signature: &mut Option<Signature<'a>>,
) -> Result<(Clause, Scanner<'a>), ParseError> {
    let left_place = lexer.here();
    let left = lexer.tuple(pattern)?;
    let (function, slots) = *signature.get_or_insert((name, left.len()));
    let wrong_name = |place: Scanner| place.expected(&format!("the function of the first rule, `{function:.60}`"));
    let wrong_size = |place: Scanner, found| {
        place.error(format!(
            "expected {slots} slots, as the first rule has on its left, found {found}"
        ))
    };
    if name != function {
        return Err(wrong_name(place));
    }
    if left.len() != slots {
        return Err(wrong_size(left_place, left.len()));
    }
    lexer.expect("=", "`=`")?;
    let callee_place = lexer.here();
    let callee = lexer.name();
    if callee.is_some_and(|callee| callee != function) {
        return Err(wrong_name(callee_place));
    }
    let right_place = lexer.here();
    let right = lexer.tuple(value)?;
    if right.len() != slots {
        return Err(wrong_size(right_place, right.len()));
    }
    let last = slots - 1;
    let (at, next) = (label(&left[last])?, label(&right[last])?);
    let mut clause = Clause {
        at,
        conditions: Vec::new(),
        changes: Vec::new(),
        next: if callee.is_some() { next } else { HALT },
    };
    check_names(&left[..last])?;
    for (register, (before, after)) in (0 as Register..).zip(left[..last].iter().zip(&right)) {
        check_value(before, after, &left)?;
        if before.name.is_none() {
            clause
                .conditions
                .push(Condition::exactly(register, before.number.unsigned_abs()));
        }
        if after.number != before.number {
            clause.changes.push((register, after.number - before.number));
        }
    }
    Ok((clause, right[last].place))
}

/// A slot on the left: a name or a number.
fn pattern<'a>(lexer: &mut Lexer<'a>) -> Result<Slot<'a>, ParseError> {
    let (place, name) = (lexer.here(), lexer.name());
    let number = if name.is_some() {
        0
    } else {
        lexer.number("a name or a number")?
    };
    Ok(Slot { place, name, number })
}

/// A slot on the right, where a name may have a number added or taken away.
fn value<'a>(lexer: &mut Lexer<'a>) -> Result<Slot<'a>, ParseError> {
    let mut slot = pattern(lexer)?;
    if slot.name.is_some() && lexer.eat("+") {
        slot.number = lexer.number("a number to add")?;
    } else if slot.name.is_some() && lexer.eat("-") {
        slot.number = -lexer.number("a number to take away")?;
    }
    Ok(slot)
}

fn label(slot: &Slot) -> Result<Label, ParseError> {
    match slot.name {
        None => Ok(slot.number.unsigned_abs()),
        Some(_) => Err(slot.place.expected("the number of an instruction in the last slot")),
    }
}

fn check_names(registers: &[Slot]) -> Result<(), ParseError> {
    let mut bound = FxHashSet::default();
    registers.iter().try_for_each(|slot| match slot.name {
        Some(name) if name != "_" && !bound.insert(name) => {
            Err(slot.place.expected("a name that no other register has"))
        }
        _ => Ok(()),
    })
}

fn check_value(before: &Slot, after: &Slot, left: &[Slot]) -> Result<(), ParseError> {
    if before.name == after.name {
        return Ok(());
    }
    let cause = match after.name {
        None => "only a register that matched a number can be set to one",
        Some(_) if left.iter().any(|slot| slot.name == after.name) => "that name belongs to another slot",
        Some(_) => "the left side does not bind that name",
    };
    let expected = match before.name {
        Some(name) => format!("`{name:.60}`, perhaps plus or minus a number"),
        None => "a number".to_owned(),
    };
    Err(after.place.expected(&format!("{expected} ({cause})")))
}
