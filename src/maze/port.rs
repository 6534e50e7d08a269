//! Terminals and ports. Every derived order here is the print order.

use std::fmt;

/// `C` marks the inner terminals of the four-block format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    E,
    W,
    N,
    S,
    C,
}

impl Side {
    pub const OUTER: [Side; 4] = [Side::E, Side::W, Side::N, Side::S];

    pub fn letter(self) -> char {
        b"EWNSC"[self as usize] as char
    }

    /// The side of the next block that touches it; an inner terminal faces only itself.
    pub fn facing(self) -> Side {
        [Side::W, Side::E, Side::S, Side::N, Side::C][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Terminal {
    pub side: Side,
    pub index: u16,
}

impl Terminal {
    pub const fn new(side: Side, index: u16) -> Self {
        Terminal { side, index }
    }

    /// The terminal that faces it in the next block.
    pub fn across(self) -> Terminal {
        Terminal::new(self.side.facing(), self.index)
    }

    /// The E or N form, in which a three-block state is written.
    pub fn canonical(self) -> Terminal {
        match self.side {
            Side::W | Side::S => self.across(),
            _ => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Block {
    Normal,
    Nx,
    Ny,
    Zero,
}

impl Block {
    pub const ALL: [Block; 4] = [Block::Normal, Block::Nx, Block::Ny, Block::Zero];

    pub fn name(self) -> &'static str {
        ["normal", "nx", "ny", "zero"][self as usize]
    }

    /// The type of the block that stands at (x,y).
    #[cfg(test)]
    pub fn at(x: u64, y: u64) -> Block {
        match (x, y) {
            (0, 0) => Block::Zero,
            (0, _) => Block::Nx,
            (_, 0) => Block::Ny,
            _ => Block::Normal,
        }
    }
}

/// A one-way link between two terminals, present in every block of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Port {
    pub block: Block,
    pub from: Terminal,
    pub to: Terminal,
}

impl fmt::Display for Terminal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.side.letter(), self.index)
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}->{}", self.from, self.to)
    }
}
