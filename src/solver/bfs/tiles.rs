//! The seen states of any maze: a bit for each, in 8×8 tiles of a plane that exist once they are entered.
//!
//! A state that has a tile to itself costs under 30 bytes; in a filled region it costs half a byte.
//! A state with only one way in is not kept at all: it is found once, because its parent is expanded once.

use super::queued_state::QueuedState;
use super::seen::{Heads, Seen};
use crate::machine::{Moves, Plane, START, ZONES, zone};
use crate::solver::memory::{OutOfMemory, lengthen, reserve};

const FEWEST_CHAINS: usize = 1 << 8;
/// Up to here chains are kept sparse, for speed; beyond it full, for memory.
const CACHED_CHAINS: usize = 1 << 16;
/// From here on every state is kept. So a column or row cannot overflow: the way there takes over `MOST_TILES`.
const FAR: u64 = 1 << 32;
const MOST_TILES: usize = 1 << 31;

struct Tile {
    column: u32,
    row: u32,
    plane: Plane,
    older: u32,
    bits: u64,
}

pub struct Tiles {
    heads: Heads,
    tiles: Vec<Tile>,
    /// For each plane and zone, the number of moves that lead there.
    ways_in: Vec<[u8; 4]>,
}

impl Tiles {
    pub fn new(moves: &Moves) -> Result<Tiles, OutOfMemory> {
        let mut ways_in: Vec<[u8; 4]> = Vec::new();
        lengthen(&mut ways_in, moves.planes())?;
        // The start has no parent, so it is always kept.
        ways_in[START as usize][zone(0, 0)] = 2;
        for back in moves.all().iter().map(|step| step.reversed()) {
            for (ways, (a, b)) in ways_in[back.from as usize].iter_mut().zip(ZONES) {
                *ways = ways.saturating_add(u8::from(back.a.allows(a) && back.b.allows(b)));
            }
        }
        Ok(Tiles {
            heads: Heads::default(),
            tiles: Vec::new(),
            ways_in,
        })
    }
}

impl Seen for Tiles {
    const TWO_WAY: bool = false;

    fn prepare(&mut self, queue: &[QueuedState], _: usize, extra: usize) -> Result<(), OutOfMemory> {
        let count = self.tiles.len();
        if count + extra > MOST_TILES {
            return Err(OutOfMemory);
        }
        reserve(&mut self.tiles, extra + 1)?;
        let chains = (count * 4)
            .clamp(FEWEST_CHAINS, CACHED_CHAINS)
            .max(count * 2 / 3)
            .next_power_of_two();
        if chains > self.heads.links.len() {
            self.heads.reset(chains)?;
            for (index, tile) in self.tiles.iter_mut().enumerate() {
                tile.older = self
                    .heads
                    .push(self.heads.chain(tile.plane, tile.column.into(), tile.row.into()), index);
            }
        }
        if count == 0 {
            self.insert(queue, 0, queue[0], self.chain(queue[0]));
        }
        Ok(())
    }

    #[inline(always)]
    fn chain(&self, state: QueuedState) -> u32 {
        self.heads.chain(state.plane, state.a / 8, state.b / 8)
    }

    #[inline(always)]
    fn insert(&mut self, _: &[QueuedState], _: usize, state: QueuedState, chain: u32) -> bool {
        if self.ways_in[state.plane as usize][zone(state.a, state.b)] == 1 && state.a | state.b < FAR {
            return true;
        }
        let (column, row, plane) = ((state.a / 8) as u32, (state.b / 8) as u32, state.plane);
        let bit = 1 << (state.a % 8 * 8 + state.b % 8);
        let mut link = self.heads.links[chain as usize] as usize;
        while let Some(tile) = self.tiles.get_mut(link.wrapping_sub(1)) {
            if (tile.column ^ column) | (tile.row ^ row) | (tile.plane ^ plane) == 0 {
                let new = tile.bits & bit == 0;
                tile.bits |= bit;
                return new;
            }
            link = tile.older as usize;
        }
        let older = self.heads.push(chain, self.tiles.len());
        self.tiles.push(Tile {
            column,
            row,
            plane,
            older,
            bits: bit,
        });
        true
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.heads.links[..]) + size_of_val(&self.tiles[..])
    }
}
