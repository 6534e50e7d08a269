//! What all notations share: blanks, comments, numbers and tuples.

use crate::maze::{ParseError, Scanner};

/// The primes of even a few hundred registers need more planes than a maze has.
const MAX_SLOTS: usize = 1_000;

/// Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    pub scanner: Scanner<'a>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Result<Self, ParseError> {
        Ok(Lexer {
            scanner: Scanner::new(text).inside_quotes()?,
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

    pub fn eat_comment_sign(&mut self) -> bool {
        self.eat("--") || self.eat("#")
    }

    /// Skips blanks, comments and line ends, and tells whether it met the end of a line or of the text.
    pub fn skip_empty_lines(&mut self) -> bool {
        let mut line_ended = false;
        loop {
            if self.eat_comment_sign() {
                self.skip_line();
            }
            if !self.eat("\n") {
                return line_ended || self.scanner.peek().is_none();
            }
            line_ended = true;
        }
    }

    pub fn tuple<T>(&mut self, slot: impl FnMut(&mut Self) -> Result<T, ParseError>) -> Result<Vec<T>, ParseError> {
        self.expect("(", "`(`")?;
        let slots = self.slots(slot)?;
        self.expect(")", "`,` or `)`")?;
        Ok(slots)
    }

    pub fn slots<T>(&mut self, mut slot: impl FnMut(&mut Self) -> Result<T, ParseError>) -> Result<Vec<T>, ParseError> {
        let mut slots = vec![slot(self)?];
        while self.eat(",") {
            if slots.len() == MAX_SLOTS {
                return Err(self.here().error("the tuple passes the limit of 1,000 slots"));
            }
            slots.push(slot(self)?);
        }
        Ok(slots)
    }

    /// The digits that come next, if any, in their plain form.
    pub fn digits(&mut self) -> String {
        self.here();
        let mut written = Scanner::new(self.scanner.take_while(|c| c.is_ascii_digit()));
        std::iter::from_fn(|| written.next()).collect()
    }

    /// A number with no sign.
    pub fn number(&mut self, what: &str) -> Result<i64, ParseError> {
        let (place, digits) = (self.here(), self.digits());
        let expected = if digits.is_empty() {
            what
        } else {
            "a number below the limit of 2^63"
        };
        digits.parse().map_err(|_| place.expected(expected))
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
