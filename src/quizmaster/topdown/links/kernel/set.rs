//! Sets of links. A maze has the link x⇒y if its ports lead from x to y within one block.
//!
//! A terminal has the *slot* 4·side + index. The terminals of `nx` and `ny` take the slots of the W and S terminals
//! that they face.

use std::iter;
use std::ops::{BitAnd, BitOr, Sub};

use crate::maze::{Block, Port, Side, Terminal};
use crate::quizmaster::kernel::vector::Slots;

/// The slots that hold a terminal.
pub const TERMINALS: [usize; 12] = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14];
pub const START_SLOT: usize = 4;
pub const GOAL_SLOT: usize = 5;

pub const fn facing(slot: usize) -> usize {
    slot ^ 4
}

pub fn side_of(slot: usize) -> Side {
    Side::OUTER[slot / 4 % 4]
}

/// The slots of one side, a bit for each.
pub const fn slots_of(side: Side) -> u16 {
    0b111 << (4 * side as usize)
}

/// The places of a number's bits, from the lowest.
pub fn bits(mut set: u16) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// Whose links these are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Normal,
    /// `nx` and `ny`.
    Walls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub owner: Owner,
    from: u8,
    to: u8,
}

impl Link {
    pub fn new(owner: Owner, from: usize, to: usize) -> Link {
        let (from, to) = (from as u8, to as u8);
        Link { owner, from, to }
    }

    pub fn from(self) -> usize {
        usize::from(self.from % 16)
    }

    pub fn to(self) -> usize {
        usize::from(self.to % 16)
    }

    pub fn of(port: Port) -> Link {
        let [from, to] = [port.from, port.to].map(|end| 4 * end.side as usize + usize::from(end.index));
        match port.block {
            Block::Normal => Link::new(Owner::Normal, from, to),
            _ => Link::new(Owner::Walls, facing(from), facing(to)),
        }
    }

    /// The port with the same ends.
    pub fn port(self) -> Port {
        let [from, to] = [self.from(), self.to()].map(|slot| Terminal::new(side_of(slot), slot as u16 % 4));
        let (block, from, to) = match (self.owner, from.side) {
            (Owner::Normal, _) => (Block::Normal, from, to),
            (Owner::Walls, Side::W) => (Block::Nx, from.across(), to.across()),
            (Owner::Walls, _) => (Block::Ny, from.across(), to.across()),
        };
        Port { block, from, to }
    }
}

/// For each owner and slot, the other slots to which it has a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Links(pub(super) [Slots; 2]);

impl Links {
    #[inline(always)]
    pub fn rows(&self, owner: Owner) -> &[u16; 16] {
        &self.0[owner as usize].0
    }

    #[inline(always)]
    pub fn contains(&self, link: Link) -> bool {
        self.rows(link.owner)[link.from()] >> link.to() & 1 == 1
    }

    pub fn insert(&mut self, link: Link) {
        self.0[link.owner as usize].0[link.from()] |= 1 << link.to();
    }

    pub fn is_empty(&self) -> bool {
        *self == Links::default()
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.0[0].count() + self.0[1].count()
    }

    pub fn iter(&self) -> impl Iterator<Item = Link> {
        let row = move |owner, from| bits(self.rows(owner)[from]).map(move |to| Link::new(owner, from, to));
        let of_owner = move |owner| TERMINALS.into_iter().flat_map(move |from| row(owner, from));
        [Owner::Normal, Owner::Walls].into_iter().flat_map(of_owner)
    }

    #[inline(always)]
    fn zip(mut self, other: Links, combine: impl Fn(u16, u16) -> u16) -> Links {
        for owner in 0..2 {
            self.0[owner] = self.0[owner].zip(other.0[owner], &combine);
        }
        self
    }
}

impl BitOr for Links {
    type Output = Links;

    fn bitor(self, other: Links) -> Links {
        self.zip(other, |mine, theirs| mine | theirs)
    }
}

impl BitAnd for Links {
    type Output = Links;

    fn bitand(self, other: Links) -> Links {
        self.zip(other, |mine, theirs| mine & theirs)
    }
}

impl Sub for Links {
    type Output = Links;

    #[inline(always)]
    fn sub(self, other: Links) -> Links {
        self.zip(other, |mine, theirs| mine & !theirs)
    }
}

impl FromIterator<Link> for Links {
    fn from_iter<I: IntoIterator<Item = Link>>(links: I) -> Links {
        let mut set = Links::default();
        links.into_iter().for_each(|link| set.insert(link));
        set
    }
}
