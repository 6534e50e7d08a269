//! The grammar of a maze: sections, ports and terminals.

use super::error::ParseError;
use super::plain::plain;
use super::scanner::Scanner;
use crate::maze::{Block, Format, Maze, Port, Side, Terminal};

const TERMINAL: &str = "a terminal such as W0 (E, W, N, S or C, then digits)";
const LABEL: &str = "`normal:`, `nx:`, `ny:` or `zero:`";

#[derive(Clone, Copy, PartialEq)]
pub enum Arrow {
    Right,
    Left,
    Both,
}

pub const ARROW_CHARACTERS: &str = "-=<>→←↔";
const ARROWS: [(&str, Arrow); 9] = [
    ("->", Arrow::Right),
    ("-", Arrow::Both),
    ("-->", Arrow::Right),
    ("=>", Arrow::Right),
    ("→", Arrow::Right),
    ("<-", Arrow::Left),
    ("←", Arrow::Left),
    ("<->", Arrow::Both),
    ("↔", Arrow::Both),
];

/// What the current section holds so far.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Empty,
    Ports,
    SaidNone,
    /// A `;` has ended it.
    Closed,
}

struct MazeReader<'a> {
    scanner: Scanner<'a>,
    block: Block,
    section: Section,
    seen: [bool; Block::ALL.len()],
    ports: Vec<Port>,
    has_inner_terminal: bool,
    /// The first terminal that its block lacks in the three-block format. The format is known only at the end.
    misplaced: Option<(Scanner<'a>, Block, Terminal)>,
}

/// Reads all of the text.
pub fn read(scanner: Scanner) -> Result<Maze, ParseError> {
    let mut reader = MazeReader {
        scanner,
        block: Block::Normal,
        section: Section::Empty,
        seen: Default::default(),
        ports: Vec::new(),
        has_inner_terminal: false,
        misplaced: None,
    };
    loop {
        reader.scanner.skip_empty_lines();
        match reader.scanner.peek() {
            None => break,
            Some(separator @ (',' | ';')) => {
                reader.scanner.next();
                if separator == ';' {
                    reader.section = Section::Closed;
                }
            }
            Some(_) => reader.item()?,
        }
    }
    if !reader.seen.contains(&true) {
        return Err(scanner.error("the maze is empty; expected a section or a port"));
    }
    reader.finish()
}

impl MazeReader<'_> {
    /// A label, a `none` or a chain of ports.
    fn item(&mut self) -> Result<(), ParseError> {
        let start = self.scanner;
        if let Some(block) = label(&mut self.scanner)? {
            if std::mem::replace(&mut self.seen[block as usize], true) {
                return Err(start.second(&format!("`{}` section", block.name())));
            }
            (self.block, self.section) = (block, Section::Empty);
            return Ok(());
        }
        let none = self.scanner.eat("( none )") || self.scanner.eat("none");
        match self.section {
            Section::Closed => return Err(start.expected(&format!("{LABEL} after `;` (commas divide ports)"))),
            Section::SaidNone => return Err(start.expected(&format!("{LABEL} after `none`"))),
            Section::Ports if none => return Err(start.error("expected ports or `none` in a section, not both")),
            _ if none => self.section = Section::SaidNone,
            _ => {
                self.section = Section::Ports;
                self.chain()?;
            }
        }
        self.seen[self.block as usize] = true;
        self.scanner.skip_blanks();
        match self.scanner.peek() {
            None | Some(',' | ';' | '\n') => Ok(()),
            Some(_) => Err(self.scanner.expected("`,`, `;` or the end of the line")),
        }
    }

    /// A single port may wrap at its arrow. A chain may not: it would hide a port that lacks an end.
    fn chain(&mut self) -> Result<(), ParseError> {
        let mut from = self.terminal()?;
        let (mut links, mut wrap) = (0, None);
        loop {
            let after_terminal = self.scanner;
            if self.scanner.skip_empty_lines() {
                wrap = wrap.or(Some(after_terminal));
            }
            let Some(arrow) = arrow(&mut self.scanner)? else {
                self.scanner = after_terminal;
                if links > 0 {
                    return Ok(());
                }
                self.scanner.skip_blanks();
                return Err(self.scanner.expected("an arrow such as `->`"));
            };
            let after_arrow = self.scanner;
            if self.scanner.skip_empty_lines() {
                wrap = wrap.or(Some(after_arrow));
                if side_and_digits(&mut { self.scanner }).is_none() {
                    return Err(after_arrow.error(format!("expected {TERMINAL}, found the end of the line")));
                }
            }
            if let Some(wrap) = wrap.filter(|_| links > 0) {
                return Err(wrap.error("a line ends next to an arrow; expected whole ports, or a chain on one line"));
            }
            let (block, to) = (self.block, self.terminal()?);
            if arrow != Arrow::Left {
                self.ports.push(Port { block, from, to });
            }
            if arrow != Arrow::Right {
                self.ports.push(Port {
                    block,
                    from: to,
                    to: from,
                });
            }
            (from, links) = (to, links + 1);
        }
    }

    fn terminal(&mut self) -> Result<Terminal, ParseError> {
        let start = self.scanner;
        let (side, digits) = side_and_digits(&mut self.scanner).ok_or_else(|| start.expected(TERMINAL))?;
        let append = |index: u16, digit| {
            index
                .checked_mul(10)?
                .checked_add(plain(digit) as u16 - u16::from(b'0'))
        };
        let index = digits
            .chars()
            .try_fold(0, append)
            .ok_or_else(|| start.expected("an index of at most 65535"))?;
        let terminal = Terminal::new(side, index);
        self.has_inner_terminal |= side == Side::C;
        if self.misplaced.is_none() && only_side(self.block).is_some_and(|only| only != side) {
            self.misplaced = Some((start, self.block, terminal));
        }
        Ok(terminal)
    }

    fn finish(self) -> Result<Maze, ParseError> {
        if self.has_inner_terminal || self.seen[Block::Zero as usize] {
            return Ok(Maze::new(Format::FourBlock, self.ports));
        }
        let Some((place, block, terminal)) = self.misplaced else {
            return Ok(Maze::new(Format::ThreeBlock, self.ports));
        };
        let (name, side) = (block.name(), only_side(block).map_or('?', Side::letter));
        Err(place.error(format!(
            "expected an {side} terminal, found {terminal}: `{name}` has no other side, \
             unless a `zero:` section makes this a four-block maze"
        )))
    }
}

/// The one side that a wall block has in the three-block format.
fn only_side(block: Block) -> Option<Side> {
    match block {
        Block::Nx => Some(Side::E),
        Block::Ny => Some(Side::N),
        Block::Normal | Block::Zero => None,
    }
}

fn is(written: &str, word: &str) -> bool {
    written.chars().map(plain).eq(word.chars())
}

fn label(scanner: &mut Scanner) -> Result<Option<Block>, ParseError> {
    let mut ahead = *scanner;
    let word = ahead.take_while(char::is_alphanumeric);
    let block = Block::ALL.into_iter().find(|block| is(word, block.name()));
    match (block, ahead.eat(" :")) {
        (Some(_), true) => *scanner = ahead,
        (Some(block), false) => {
            ahead.skip_blanks();
            return Err(ahead.expected(&format!("`:` after `{}`", block.name())));
        }
        (None, true) => return Err(scanner.expected(LABEL)),
        (None, false) => {}
    }
    Ok(block)
}

pub fn arrow(scanner: &mut Scanner) -> Result<Option<Arrow>, ParseError> {
    let start = *scanner;
    let written = scanner.take_while(|c| ARROW_CHARACTERS.contains(c));
    match ARROWS.iter().find(|(spelling, _)| is(written, spelling)) {
        Some(&(_, arrow)) => Ok(Some(arrow)),
        None if written.is_empty() => Ok(None),
        None => Err(start.expected("an arrow: `->`, `<-`, or `-` for both ways")),
    }
}

pub fn side_and_digits<'a>(scanner: &mut Scanner<'a>) -> Option<(Side, &'a str)> {
    let side = match scanner.next()? {
        'e' => Side::E,
        'w' => Side::W,
        'n' => Side::N,
        's' => Side::S,
        'c' => Side::C,
        _ => return None,
    };
    let digits = scanner.take_while(|c| c.is_ascii_digit());
    (!digits.is_empty() && !scanner.peek().is_some_and(char::is_alphanumeric)).then_some((side, digits))
}
