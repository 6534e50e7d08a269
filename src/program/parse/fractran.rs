//! Conway's FRACTRAN: `[5/6, 49/2, 3/5, 40/7]`.
//!
//! The exponents of the number's primes are the registers, and each fraction is a clause of one instruction. A prime
//! that divides no denominator cannot affect the run, and is left out.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::ops::Gcd;

use super::lexer::Lexer;
use crate::machine::Natural;
use crate::maze::ParseError;
use crate::program::model::{Clause, Condition, FIRST, HALT, Notation, Program, Register};
use crate::program::primes::PRIMES;

const MAX_FRACTIONS: usize = 10_000;
const MAX_START_DIGITS: usize = 10_000;
const BRACKETS: [(&str, &str); 3] = [("[", "]"), ("(", ")"), ("{", "}")];
const A_FRACTION: &str = "a fraction such as `3/2`, of whole numbers above 0";

/// Whether the text begins with a bracket, a sign, or a number that is no register of an instruction.
pub fn comes_next(mut lexer: Lexer) -> bool {
    if lexer.digits().is_empty() {
        return lexer.eat("-") || BRACKETS.iter().any(|(opening, _)| lexer.eat(opening));
    }
    lexer.skip_empty_lines() || matches!(lexer.here().peek(), Some('/' | ',' | ';' | '0'..='9'))
}

pub fn program(lexer: &mut Lexer) -> Result<Program, ParseError> {
    let closing = BRACKETS
        .iter()
        .find(|(opening, _)| lexer.eat(opening))
        .map(|&(_, closing)| closing);
    let mut clauses = Vec::new();
    lexer.skip_empty_lines();
    loop {
        if clauses.len() == MAX_FRACTIONS {
            return Err(lexer.here().error("the program passes the limit of 10,000 fractions"));
        }
        clauses.push(fraction(lexer)?);
        lexer.skip_empty_lines();
        let _ = lexer.eat(",") || lexer.eat(";");
        lexer.skip_empty_lines();
        if !lexer.here().peek().is_some_and(|c| c.is_ascii_digit() || c == '-') {
            break;
        }
    }
    if let Some(closing) = closing {
        lexer.expect(closing, &format!("another fraction or `{closing}`"))?;
        lexer.skip_empty_lines();
    }
    if lexer.here().peek().is_some() {
        let or_fraction = if closing.is_some() { "" } else { "another fraction or " };
        return Err(lexer.scanner.expected(&format!("{or_fraction}the end of the program")));
    }
    let tested = tested_primes(&clauses);
    clauses
        .iter_mut()
        .for_each(|clause| clause.changes.retain(|(prime, _)| tested.contains(prime)));
    clauses.push(Clause {
        at: FIRST,
        conditions: Vec::new(),
        changes: Vec::new(),
        next: HALT,
    });
    let mut program = Program::new(clauses, Notation::Fractran);
    program.start.values.extend(tested.contains(&2).then_some((2, 1)));
    Ok(program)
}

/// The exponents in a product of powers, such as `2^100*3^7`.
pub fn start(lexer: &mut Lexer, clauses: &[Clause]) -> Result<Vec<(Register, i64)>, ParseError> {
    let mut exponents: BTreeMap<Register, i64> = tested_primes(clauses).into_iter().map(|prime| (prime, 0)).collect();
    let first = lexer.here();
    loop {
        let place = lexer.here();
        let digits = lexer.digits();
        if lexer.scanner.offset() - first.offset() > MAX_START_DIGITS {
            return Err(
                first.error("the start passes the limit of 10,000 characters; write it with powers, as in `2^100*3^7`")
            );
        }
        let base = digits.parse::<Natural>().ok().filter(|base| !base.is_zero());
        let mut base =
            base.ok_or_else(|| place.expected("a number above 0 to start from, such as `8` or `2^100*3^7`"))?;
        let power = if lexer.eat("^") || lexer.eat("**") {
            lexer.number("an exponent")?
        } else {
            1
        };
        for (&prime, exponent) in &mut exponents {
            let times = base.remove(&prime.into()).unwrap_or(0) as i64;
            let sum = times.checked_mul(power).and_then(|more| more.checked_add(*exponent));
            *exponent = sum.ok_or_else(|| place.error(format!("the exponent of {prime} passes the limit of 2^63")))?;
        }
        if !["*", "×", "·", "⋅"].iter().any(|sign| lexer.eat(sign)) {
            return Ok(exponents.into_iter().collect());
        }
    }
}

fn tested_primes(clauses: &[Clause]) -> BTreeSet<Register> {
    let conditions = clauses.iter().flat_map(|clause| &clause.conditions);
    conditions.map(|condition| condition.register).collect()
}

fn fraction(lexer: &mut Lexer) -> Result<Clause, ParseError> {
    let place = lexer.here();
    let top = term(lexer)?;
    let bottom = if lexer.eat("/") { term(lexer)? } else { "1".to_owned() };
    let too_large = |why: &str| {
        let [top, bottom] = [&top, &bottom].map(|digits| match digits.len() {
            ..=40 => digits.clone(),
            _ => format!("{digits:.20}…"),
        });
        place.error(format!("the fraction {top}/{bottom} is too large: {why}"))
    };
    let (Ok(top), Ok(bottom)) = (top.parse::<i64>(), bottom.parse::<i64>()) else {
        return Err(too_large("its numbers must be below the limit of 2^63"));
    };
    let (top, bottom) = (top.unsigned_abs(), bottom.unsigned_abs());
    let common = top.gcd(bottom);
    let (Some(raised), Some(lowered)) = (factors(top / common), factors(bottom / common)) else {
        return Err(too_large("its prime factors must be below the limit of 65,536"));
    };
    let at_least = |&(register, times): &(Register, i64)| Condition {
        register,
        least: times.unsigned_abs(),
        exact: false,
    };
    Ok(Clause {
        at: FIRST,
        conditions: lowered.iter().map(at_least).collect(),
        changes: lowered
            .iter()
            .map(|&(prime, times)| (prime, -times))
            .chain(raised)
            .collect(),
        next: FIRST,
    })
}

/// The digits of a numerator or a denominator. A leading zero is refused too, lest `1,024/3` be read as two fractions.
fn term(lexer: &mut Lexer) -> Result<String, ParseError> {
    let (place, digits) = (lexer.here(), lexer.digits());
    match digits.chars().next() {
        Some('1'..='9') => Ok(digits),
        _ => Err(place.expected(A_FRACTION)),
    }
}

/// Each prime with its exponent, if all are in `PRIMES`.
fn factors(mut number: u64) -> Option<Vec<(Register, i64)>> {
    let (mut factors, mut primes) = (Vec::new(), PRIMES.iter());
    while number > 1 {
        let &prime = primes.find(|&&prime| number.is_multiple_of(prime.into()))?;
        let mut times = 0;
        while number.is_multiple_of(prime.into()) {
            (number, times) = (number / u64::from(prime), times + 1);
        }
        factors.push((prime, times));
    }
    Some(factors)
}
