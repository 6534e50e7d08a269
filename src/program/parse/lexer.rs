//! What both notations share: blanks, comments, numbers and tuples.

use crate::maze::{ParseError, Scanner};

/// The primes of even a few hundred registers need more planes than a maze has.
const MAX_SLOTS: usize = 1_000;

/// The numbers that a run starts from.
pub struct Tuple<'a> {
    pub place: Scanner<'a>,
    pub values: Vec<i64>,
}

pub struct Lexer<'a> {
    pub scanner: Scanner<'a>,
    /// That of a comment `-- Start: (…)`.
    pub start: Option<Tuple<'a>>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Result<Self, ParseError> {
        Ok(Lexer {
            scanner: Scanner::new(text).inside_quotes()?,
            start: None,
        })
    }

    /// Moves past blanks, and returns the place after them.
    pub fn here(&mut self) -> Scanner<'a> {
        self.scanner.take_while(|c| c == ' ');
        self.scanner
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        self.here();
        self.scanner.eat(symbol)
    }

    pub fn expect(&mut self, symbol: &str, what: &str) -> Result<(), ParseError> {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.scanner.expected(what))
        }
    }

    pub fn skip_line(&mut self) {
        self.scanner.take_while(|c| c != '\n');
    }

    /// Skips blanks, comments and line ends, and tells whether it met the end of a line or of the text.
    pub fn skip_empty_lines(&mut self) -> Result<bool, ParseError> {
        let mut line_ended = false;
        loop {
            if self.eat("--") || self.eat("#") {
                self.comment()?;
            }
            if !self.eat("\n") {
                return Ok(line_ended || self.scanner.peek().is_none());
            }
            line_ended = true;
        }
    }

    fn comment(&mut self) -> Result<(), ParseError> {
        if self.eat("start : ") && self.scanner.peek() == Some('(') {
            let place = self.here();
            let values = self.tuple(|lexer| lexer.number("a number to start from"))?;
            if self.start.replace(Tuple { place, values }).is_some() {
                return Err(place.error("expected one `Start:` comment, found a second"));
            }
        }
        self.skip_line();
        Ok(())
    }

    /// A whole text of numbers and commas, with or without brackets.
    pub fn lone_tuple(mut self) -> Result<Tuple<'a>, ParseError> {
        let place = self.here();
        let number = |lexer: &mut Self| lexer.number("a number to start from");
        let values = if place.peek() == Some('(') {
            self.tuple(number)?
        } else {
            self.slots(number)?
        };
        match self.here().peek() {
            None => Ok(Tuple { place, values }),
            Some(_) => Err(self.scanner.expected("a comma or the end")),
        }
    }

    pub fn tuple<T>(&mut self, slot: impl FnMut(&mut Self) -> Result<T, ParseError>) -> Result<Vec<T>, ParseError> {
        self.expect("(", "`(`")?;
        let slots = self.slots(slot)?;
        self.expect(")", "`,` or `)`")?;
        Ok(slots)
    }

    fn slots<T>(&mut self, mut slot: impl FnMut(&mut Self) -> Result<T, ParseError>) -> Result<Vec<T>, ParseError> {
        let mut slots = vec![slot(self)?];
        while self.eat(",") {
            if slots.len() == MAX_SLOTS {
                return Err(self.here().error("the tuple passes the limit of 1,000 slots"));
            }
            slots.push(slot(self)?);
        }
        Ok(slots)
    }

    /// Digits, with no sign.
    pub fn number(&mut self, what: &str) -> Result<i64, ParseError> {
        let place = self.here();
        let mut number = None;
        while let Some(digit) = self.scanner.peek().and_then(|c| c.to_digit(10)) {
            self.scanner.next();
            let longer = number
                .unwrap_or(0i64)
                .checked_mul(10)
                .and_then(|tens| tens.checked_add(digit.into()));
            number = Some(longer.ok_or_else(|| place.expected("a number below the limit of 2^63"))?);
        }
        number.ok_or_else(|| place.expected(what))
    }

    /// A name as Haskell has them, if one comes next.
    pub fn name(&mut self) -> Option<&'a str> {
        let begins = self.here().peek().is_some_and(|c| c.is_alphabetic() || c == '_');
        begins.then(|| {
            self.scanner
                .take_while(|c| c.is_alphanumeric() || c == '_' || c == '\'')
        })
    }
}
