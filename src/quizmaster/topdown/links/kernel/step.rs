//! One step of an alternating path, for all the 4×4 blocks nearest the start at once.
//!
//! A slot holds the normal blocks that are entered, or left, by its terminal: the block at (a+1, b+1) is bit 4b + a.
//! No closure touches a vector here: it would be compiled without the caller's vector instructions.

use super::set::{GOAL_SLOT, Links, Owner, START_SLOT, TERMINALS};
use crate::machine::Direction;
use crate::quizmaster::kernel::vector::{Slots, Vector};

/// A set of the near blocks.
pub type Blocks = u16;

pub const FIRST_COLUMN: Blocks = 0x1111;
pub const LAST_COLUMN: Blocks = 0x8888;
const FIRST_ROW: Blocks = 0x000f;
const LAST_ROW: Blocks = 0xf000;

#[inline(always)]
pub const fn by_side([e, w, n, s]: [u16; 4]) -> Slots {
    Slots([e, e, e, 0, w, w, w, 0, n, n, n, 0, s, s, s, 0])
}

/// Each slot's own bit.
pub const OWN_BIT: Slots = {
    let (mut slots, mut slot) = ([0; 16], 0);
    while slot < 16 {
        slots[slot] = 1 << slot;
        slot += 1;
    }
    Slots(slots)
};

/// Where a terminal faces `nx` or `ny`.
pub const AT_WALL: Slots = by_side([0, FIRST_COLUMN, 0, FIRST_ROW]);
/// The two ways to give each terminal another of its side. Wall links need no more.
pub const TURNS: [[u16; 8]; 2] = [[1, 2, 0, 3, 5, 6, 4, 7], [2, 0, 1, 3, 6, 4, 5, 7]];
pub const FACING: [u16; 8] = [4, 5, 6, 7, 0, 1, 2, 3];

/// For each of `TERMINALS`, its value in every slot.
#[inline(always)]
pub fn spread<V: Vector>(vector: V) -> [V; 12] {
    let halves = vector.halves();
    let mut spread = [vector; 12];
    for (place, slot) in TERMINALS.into_iter().enumerate() {
        spread[place] = halves[slot / 8].shuffled([slot as u16 % 8; 8]);
    }
    spread
}

/// A set of links as masks, which have all bits where there is no link.
pub struct Masks<V> {
    /// For each of `TERMINALS`, as the source.
    normal: [V; 12],
    /// For each of `TURNS`, as the source.
    walls: [V; 2],
}

impl<V: Vector> Masks<V> {
    #[inline(always)]
    pub fn of(links: &Links, direction: Direction) -> Masks<V> {
        let (rows, walls) = (
            V::of(links.0[Owner::Normal as usize]),
            V::of(links.0[Owner::Walls as usize]),
        );
        let own = V::of(OWN_BIT);
        let mut masks = Masks {
            normal: spread(rows),
            walls: [walls; 2],
        };
        for (mask, slot) in masks.normal.iter_mut().zip(TERMINALS) {
            *mask = match direction {
                Direction::Forward => mask.disjoint(own),
                Direction::Backward => rows.disjoint(V::all(1 << slot)),
            };
        }
        for (mask, turn) in masks.walls.iter_mut().zip(TURNS) {
            *mask = match direction {
                Direction::Forward => walls.shuffled(turn).disjoint(own),
                Direction::Backward => walls.disjoint(own.shuffled(turn)),
            };
        }
        masks
    }

    /// For each slot, the union of the slots that have a normal link to it.
    #[inline(always)]
    pub fn along_normal(&self, vector: V) -> V {
        let sources = spread(vector);
        let mut unions = [V::all(0); 3];
        for place in 0..12 {
            unions[place % 3] = unions[place % 3].or(sources[place].without(self.normal[place]));
        }
        unions[0].or(unions[1]).or(unions[2])
    }

    /// Likewise for the links of `nx` and `ny`.
    #[inline(always)]
    pub fn along_walls(&self, vector: V) -> V {
        let first = vector.shuffled(TURNS[0]).without(self.walls[0]);
        first.or(vector.shuffled(TURNS[1]).without(self.walls[1]))
    }
}

/// Which blocks are neighbours. By the side that is entered, these are the blocks that can be entered so from the
/// block before or after them in their row or column, or from themselves.
#[derive(Clone, Copy)]
pub struct Layout {
    from_west: Slots,
    from_east: Slots,
    from_south: Slots,
    from_north: Slots,
    from_itself: Slots,
}

impl Layout {
    /// These blocks as they are, and nothing beyond.
    pub const fn within(blocks: Blocks) -> Layout {
        Layout {
            from_west: by_side([0, blocks & !FIRST_COLUMN, 0, 0]),
            from_east: by_side([blocks & !LAST_COLUMN, 0, 0, 0]),
            from_south: by_side([0, 0, 0, blocks]),
            from_north: by_side([0, 0, blocks, 0]),
            from_itself: by_side([0; 4]),
        }
    }

    pub const EXACT: Layout = Layout::within(Blocks::MAX);

    /// The last row and column stand for all beyond.
    pub const SATURATED: Layout = Layout {
        from_itself: by_side([LAST_COLUMN, LAST_COLUMN, LAST_ROW, LAST_ROW]),
        ..Layout::EXACT
    };

    /// The last two rows and columns stand for all beyond, by parity.
    pub const PARITY: Layout = Layout {
        from_west: by_side([LAST_COLUMN, !FIRST_COLUMN, 0, 0]),
        from_east: by_side([!LAST_COLUMN, LAST_COLUMN >> 1, 0, 0]),
        from_south: by_side([0, 0, LAST_ROW, Blocks::MAX]),
        from_north: by_side([0, 0, Blocks::MAX, LAST_ROW >> 4]),
        from_itself: by_side([0; 4]),
    };

    /// The normal blocks that are entered on leaving these.
    #[inline(always)]
    fn across<V: Vector>(&self, left: V) -> V {
        let facing = left.shuffled(FACING);
        let from_west = facing.shifted_up::<1>().and(V::of(self.from_west));
        let from_east = facing.shifted_down::<1>().and(V::of(self.from_east));
        let from_south = facing.shifted_up::<4>().and(V::of(self.from_south));
        let from_north = facing.shifted_down::<4>().and(V::of(self.from_north));
        let from_itself = facing.and(V::of(self.from_itself));
        from_west.or(from_east).or(from_south.or(from_north)).or(from_itself)
    }
}

/// Where a flood has got to. A backward one enters a block where a path leaves it, and leaves where that enters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Front<V> {
    pub entered: V,
    pub left: V,
}

impl Front<Slots> {
    /// The start, and the goal, lead into the first normal block and out of it into `nx`.
    pub const fn at_end(direction: Direction) -> Front<Slots> {
        let mut slots = Slots([0; 16]);
        match direction {
            Direction::Forward => slots.0[START_SLOT] = 1,
            Direction::Backward => slots.0[GOAL_SLOT] = 1,
        }
        Front {
            entered: slots,
            left: slots,
        }
    }
}

impl<V: Vector> Front<V> {
    #[inline(always)]
    pub fn of(stored: &Front<Slots>) -> Front<V> {
        Front {
            entered: V::of(stored.entered),
            left: V::of(stored.left),
        }
    }

    #[inline(always)]
    pub fn stored(self) -> Front<Slots> {
        Front {
            entered: self.entered.slots(),
            left: self.left.slots(),
        }
    }

    #[inline(always)]
    pub fn meets(self, other_way: Front<V>) -> bool {
        !self
            .entered
            .and(other_way.left)
            .or(self.left.and(other_way.entered))
            .is_empty()
    }

    /// Goes on into the next blocks and through them. Returns the new exits; without any, the flood is complete.
    #[inline(always)]
    pub fn advance(&mut self, links: &Masks<V>, layout: &Layout, at_wall: V) -> V {
        let turned_back = links.along_walls(self.left).and(at_wall);
        self.entered = self.entered.or(turned_back).or(layout.across(self.left));
        let new = links.along_normal(self.entered).without(self.left);
        self.left = self.left.or(new);
        new
    }

    /// Takes one link, and goes into no other block. Returns the new entries and exits.
    #[inline(always)]
    pub fn take_one_of(&mut self, links: &Masks<V>, at_wall: V) -> V {
        let entries = links.along_walls(self.left).and(at_wall).without(self.entered);
        let exits = links.along_normal(self.entered).without(self.left);
        (self.entered, self.left) = (self.entered.or(entries), self.left.or(exits));
        entries.or(exits)
    }
}
