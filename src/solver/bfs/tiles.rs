//! The seen states of any maze: a bit for each, in 8×8 tiles of a plane that exist once they are entered.
//!
//! A state that has a tile to itself costs under 30 bytes; in a filled region it costs half a byte.

use super::queue::Node;
use super::seen::{Heads, Seen};
use super::{OutOfMemory, reserve};
use crate::solver::moves::Plane;

const FEWEST_CHAINS: usize = 1 << 8;
/// Up to here chains are kept sparse, for speed; beyond it full, for memory.
const CACHED_CHAINS: usize = 1 << 16;

struct Tile {
    /// These cannot overflow: to get that far a search needs more tiles than a link can count.
    column: u32,
    row: u32,
    plane: Plane,
    older: u32,
    bits: u64,
}

#[derive(Default)]
pub struct Tiles {
    heads: Heads,
    tiles: Vec<Tile>,
}

impl Seen for Tiles {
    const TWO_WAY: bool = false;

    fn prepare(&mut self, queue: &[Node], _: usize, extra: usize) -> Result<(), OutOfMemory> {
        let count = self.tiles.len();
        u32::try_from(count + extra).map_err(|_| OutOfMemory)?;
        reserve(&mut self.tiles, extra + 1)?;
        let chains = (count * 4).clamp(FEWEST_CHAINS, CACHED_CHAINS).max(count * 2 / 3).next_power_of_two();
        if chains > self.heads.links.len() {
            self.heads.reset(chains)?;
            for (index, tile) in self.tiles.iter_mut().enumerate() {
                tile.older = self.heads.push(self.heads.chain(tile.plane, tile.column.into(), tile.row.into()), index);
            }
        }
        if count == 0 {
            self.insert(queue, 0, queue[0], self.chain(queue[0]));
        }
        Ok(())
    }

    #[inline(always)]
    fn chain(&self, node: Node) -> u32 {
        self.heads.chain(node.plane, node.a / 8, node.b / 8)
    }

    #[inline(always)]
    fn insert(&mut self, _: &[Node], _: usize, node: Node, chain: u32) -> bool {
        let (column, row, plane) = ((node.a / 8) as u32, (node.b / 8) as u32, node.plane);
        let bit = 1 << (node.a % 8 * 8 + node.b % 8);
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
        self.tiles.push(Tile { column, row, plane, older, bits: bit });
        true
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.heads.links[..]) + size_of_val(&self.tiles[..])
    }
}
