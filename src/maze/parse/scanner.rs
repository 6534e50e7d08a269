//! A place in the text, which sees every character in its plain form.

use super::error::{ParseError, visible};

/// The plain form of a character: lower-case ASCII where there is one, `\n` for a line end, a space for a blank.
pub fn fold(c: char) -> char {
    match c {
        ' '..='~' => c.to_ascii_lowercase(),
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!').to_ascii_lowercase(),
        '、' | '､' => ',',
        // What Japanese input methods and word processors make of a hyphen.
        'ー' | '−' | '‐' | '‑' | '–' | '—' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '\u{feff}' | '\u{200b}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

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
        let is_quote = |c| fold(c) == quote;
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

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(fold)
    }

    pub fn next(&mut self) -> Option<char> {
        let c = self.rest().chars().next()?;
        self.offset += c.len_utf8();
        Some(fold(c))
    }

    pub fn skip_bytes(&mut self, count: usize) {
        self.offset += count;
    }

    /// Moves past the characters whose plain form is `wanted`, and returns them as they were written.
    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(fold(c))).unwrap_or(rest.len());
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
