//! A place in the text, which sees every character in its plain form.

use super::error::{ONE_MAZE, ParseError, visible};
use super::plain::plain;

/// Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Scanner { text, offset: 0 }
    }

    /// Narrows the text to what stands between quotes around the whole, if there are any.
    pub fn inside_quotes(mut self) -> Result<Self, ParseError> {
        self.skip_empty_lines();
        let opening = self;
        let Some(quote @ ('"' | '\'' | '`')) = self.next() else {
            return Ok(opening);
        };
        // A comment may hold quotes of its own, inside the pair or after it.
        let is_quote = |c| plain(c) == quote;
        for length in [self.rest().find(is_quote), self.rest().rfind(is_quote)]
            .into_iter()
            .flatten()
        {
            let end = self.offset + length;
            let mut after = Scanner { offset: end, ..self };
            after.next();
            after.skip_empty_lines();
            if after.peek().is_none() {
                return Ok(Scanner {
                    text: &self.text[..end],
                    ..self
                });
            }
        }
        Err(opening.error("expected this quote to close at the end of the text"))
    }

    /// A scanner at the start of each line.
    pub fn lines(self) -> impl Iterator<Item = Scanner<'a>> {
        std::iter::successors(Some(self), |&(mut line)| {
            line.take_while(|c| c != '\n');
            line.skip_line_end().then_some(line)
        })
    }

    /// The text from here to where `end` stands.
    pub fn up_to(self, end: Scanner) -> Self {
        self.first_bytes(end.offset - self.offset)
    }

    pub fn first_bytes(self, count: usize) -> Self {
        let text = &self.text[..self.offset + count];
        Scanner { text, ..self }
    }

    /// The text from here to the end of the line.
    pub fn line(self) -> Self {
        self.first_bytes({ self }.take_while(|c| c != '\n').len())
    }

    /// Whether only blanks and a comment are left of the line.
    pub fn is_empty_line(mut self) -> bool {
        self.skip_blanks();
        matches!(self.peek(), None | Some('\n'))
    }

    pub fn end(&self) -> usize {
        self.text.len()
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(plain)
    }

    pub fn next(&mut self) -> Option<char> {
        let c = self.rest().chars().next()?;
        self.offset += c.len_utf8();
        Some(plain(c))
    }

    pub fn skip_bytes(&mut self, count: usize) {
        self.offset += count;
    }

    /// Moves past the characters whose plain form is `wanted`, and returns them as they were written.
    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(plain(c))).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    /// Moves past `phrase` if it comes next. A space in it stands for any number of blanks.
    pub fn eat(&mut self, phrase: &str) -> bool {
        let mut ahead = *self;
        for wanted in phrase.chars() {
            if wanted == ' ' {
                ahead.take_while(|c| c == ' ');
            } else if ahead.next() != Some(wanted) {
                return false;
            }
        }
        *self = ahead;
        true
    }

    /// Skips blanks and a comment, but not the line end.
    pub fn skip_blanks(&mut self) {
        self.take_while(|c| c == ' ');
        if self.peek() == Some('#') {
            self.take_while(|c| c != '\n');
        }
    }

    /// Skips one line end, and tells whether there was one.
    pub fn skip_line_end(&mut self) -> bool {
        self.offset += usize::from(self.rest().starts_with("\r\n"));
        self.eat("\n")
    }

    /// Skips blanks, comments and line ends, and tells whether there was a line end.
    pub fn skip_empty_lines(&mut self) -> bool {
        let mut new_line = false;
        self.skip_blanks();
        while self.eat("\n") {
            new_line = true;
            self.skip_blanks();
        }
        new_line
    }

    pub fn error(&self, problem: impl Into<String>) -> ParseError {
        ParseError::at(self.text, self.offset, problem)
    }

    /// Refuses the start of another maze, or of a section that the maze has already.
    pub(super) fn second(&self, what: &str) -> ParseError {
        self.error(format!("a second {what}; {ONE_MAZE}"))
    }

    pub fn expected(&self, what: &str) -> ParseError {
        let mut ahead = *self;
        let found = match self.peek() {
            None => return self.error(format!("expected {what}, found the end of the text")),
            Some('\n') => return self.error(format!("expected {what}, found the end of the line")),
            Some(',' | ';' | ' ') => self.rest().split_inclusive(|_| true).next().unwrap_or_default(),
            Some(c) if c.is_alphanumeric() => ahead.take_while(char::is_alphanumeric),
            Some(_) => ahead.take_while(|c| !c.is_alphanumeric() && !matches!(c, ',' | ';' | ' ' | '\n')),
        };
        self.error(format!("expected {what}, found `{}`", visible(found)))
    }
}
