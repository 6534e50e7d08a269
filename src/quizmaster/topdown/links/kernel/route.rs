//! Finding an alternating path in a square of tiles, each of 4×4 blocks. No closure touches a vector here.

use super::jobs::Forced;
use super::set::{Link, Links, Owner, facing, side_of};
use super::step::{AT_WALL, Blocks, FACING, FIRST_COLUMN, Front, LAST_COLUMN, Layout, Masks, by_side};
use crate::machine::Direction::{Backward, Forward};
use crate::maze::Side;
use crate::quizmaster::kernel::vector::{Job, Slots, Vector};

/// A link of the normal block at (a+1, b+1), or of the wall block next to it.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub link: Link,
    pub a: u8,
    pub b: u8,
}

/// The latest path, and the flood that found it.
#[derive(Default)]
pub struct Trail {
    /// From the last to the first.
    pub steps: Vec<Step>,
    /// For each stage of the flood, all tiles, row by row.
    fronts: Vec<Front<Slots>>,
    /// For each stage, whether it took links that are not free.
    paid: Vec<bool>,
}

/// Finds a path that takes the fewest links that are not free, if there is one. It leads from `from` to `to`, which
/// lie in the first tile and do not meet.
pub struct RouteSearch<'a> {
    free: &'a Links,
    allowed: &'a Links,
    from: &'a Front<Slots>,
    to: &'a Front<Slots>,
    /// Whether free links lead nowhere new from `from`.
    is_flooded: bool,
    /// Along each side.
    tiles: usize,
    trail: &'a mut Trail,
}

impl<'a> RouteSearch<'a> {
    /// With the fewest unforced links. The forced ones have no near path, and some steps along them are left out.
    pub fn cheapest(forced: &'a Forced, allowed: &'a Links, tiles: usize, trail: &'a mut Trail) -> RouteSearch<'a> {
        RouteSearch {
            free: &forced.links,
            allowed,
            from: &forced.from_start,
            to: &forced.to_goal,
            is_flooded: tiles == 1,
            tiles,
            trail,
        }
    }

    /// All steps of a short path.
    pub fn whole(links: &'a Links, tiles: usize, trail: &'a mut Trail) -> RouteSearch<'a> {
        RouteSearch {
            free: links,
            allowed: links,
            from: const { &Front::at_end(Forward) },
            to: const { &Front::at_end(Backward) },
            is_flooded: false,
            tiles,
            trail,
        }
    }
}

/// Entering or leaving one block by one terminal.
#[derive(Clone, Copy)]
struct Crossing {
    leaves: bool,
    slot: usize,
    a: usize,
    b: usize,
}

impl Crossing {
    #[inline(always)]
    fn tile(self, tiles: usize) -> usize {
        if tiles == 1 { 0 } else { self.b / 4 * tiles + self.a / 4 }
    }

    #[inline(always)]
    fn block(self) -> Blocks {
        1 << (self.b % 4 * 4 + self.a % 4)
    }

    #[inline(always)]
    fn is_in(self, stage: &[Front<Slots>], tiles: usize) -> bool {
        let front = &stage[self.tile(tiles)];
        let slots = if self.leaves { &front.left } else { &front.entered };
        slots.0[self.slot % 16] & self.block() != 0
    }

    /// The exit that faces this entry, if it is in the window.
    #[inline(always)]
    fn next_door(self, tiles: usize) -> Option<Crossing> {
        let [east, north] = [[1, 0], [-1, 0], [0, 1], [0, -1]][side_of(self.slot) as usize];
        let (a, b) = (self.a.wrapping_add_signed(east), self.b.wrapping_add_signed(north));
        let (leaves, slot) = (true, facing(self.slot));
        (a < 4 * tiles && b < 4 * tiles).then_some(Crossing { leaves, slot, a, b })
    }
}

/// Where the tile in this column and row faces `nx` or `ny`.
#[inline(always)]
fn at_wall<V: Vector>(column: usize, row: usize) -> V {
    let side = |place: usize| if place == 0 { Blocks::MAX } else { 0 };
    V::of(AT_WALL).and(V::of(by_side([0, side(column), 0, side(row)])))
}

/// The blocks of a tile that are entered from the tiles around it.
#[inline(always)]
fn from_around<V: Vector>(stage: &[Front<Slots>], column: usize, row: usize, tiles: usize) -> V {
    let (tile, mut left) = (row * tiles + column, V::all(0));
    let only = |side: Side, blocks: Blocks| {
        let mut sides = [0; 4];
        sides[side as usize] = blocks;
        by_side(sides)
    };
    if column > 0 {
        let east = V::of(stage[tile - 1].left).and(V::of(only(Side::E, LAST_COLUMN)));
        left = left.or(east.shifted_down::<3>());
    }
    if column + 1 < tiles {
        let west = V::of(stage[tile + 1].left).and(V::of(only(Side::W, FIRST_COLUMN)));
        left = left.or(west.shifted_up::<3>());
    }
    if row > 0 {
        let north = V::of(stage[tile - tiles].left).and(V::of(only(Side::N, Blocks::MAX)));
        left = left.or(north.shifted_down::<12>());
    }
    if row + 1 < tiles {
        let south = V::of(stage[tile + tiles].left).and(V::of(only(Side::S, Blocks::MAX)));
        left = left.or(south.shifted_up::<12>());
    }
    left.shuffled(FACING)
}

impl Job for RouteSearch<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        match self.tiles {
            1 => self.find::<V>(1),
            2 => self.find::<V>(2),
            tiles => self.find::<V>(tiles),
        }
    }
}

impl RouteSearch<'_> {
    #[inline(always)]
    fn find<V: Vector>(self, tiles: usize) -> bool {
        let (free, allowed) = (Masks::<V>::of(self.free, Forward), Masks::of(self.allowed, Forward));
        let (area, to) = (tiles * tiles, Front::<V>::of(self.to));
        let Trail { fronts, paid, .. } = self.trail;
        paid.clear();
        paid.push(false);
        if fronts.len() < area {
            fronts.resize(area, Front::default());
        }
        fronts[..area].fill(Front::default());
        fronts[0] = *self.from;
        let mut pays = self.is_flooded;
        loop {
            let done = paid.len() * area;
            if fronts.len() < done + area {
                fronts.resize(done + area, Front::default());
            }
            let (last, next) = fronts[done - area..][..2 * area].split_at_mut(area);
            let mut new = V::all(0);
            for row in 0..tiles {
                for column in 0..tiles {
                    let (tile, at_wall) = (row * tiles + column, at_wall::<V>(column, row));
                    let mut front = Front::<V>::of(&last[tile]);
                    if pays {
                        new = new.or(front.take_one_of(&allowed, at_wall));
                    } else {
                        front.entered = front.entered.or(from_around(last, column, row, tiles));
                        if tile == 0 || !front.entered.is_empty() {
                            new = new.or(front.advance(&free, &Layout::EXACT, at_wall));
                        }
                    }
                    next[tile] = front.stored();
                }
            }
            paid.push(pays);
            let first = Front::<V>::of(&next[0]);
            if first.meets(to) {
                let (exits, entries) = (first.left.and(to.entered), first.entered.and(to.left));
                let leaves = !exits.is_empty();
                let met = if leaves { exits } else { entries };
                let slot = met.disjoint(met).first_empty().expect("the floods have met");
                let block = met.slots().0[slot].trailing_zeros() as usize;
                let (a, b) = (block % 4, block / 4);
                self.trace_back::<V>(Crossing { leaves, slot, a, b }, tiles);
                return true;
            }
            if pays && new.is_empty() {
                return false;
            }
            pays = new.is_empty();
        }
    }

    #[inline(always)]
    fn trace_back<V: Vector>(self, mut at: Crossing, tiles: usize) {
        let Trail { steps, fronts, paid } = self.trail;
        let stage = |number: usize| &fronts[number * tiles * tiles..][..tiles * tiles];
        let mut now = paid.len() - 1;
        steps.clear();
        loop {
            while at.is_in(stage(now - 1), tiles) {
                now -= 1;
                if now == 0 {
                    return;
                }
            }
            let (before, tile) = (stage(now - 1), at.tile(tiles));
            if !at.leaves
                && !paid[now]
                && let Some(exit) = at.next_door(tiles)
                && exit.is_in(before, tiles)
            {
                at = exit;
                continue;
            }
            let (owner, sources) = match (at.leaves, paid[now]) {
                (true, true) => (Owner::Normal, &before[tile].entered),
                (true, false) => (Owner::Normal, &stage(now)[tile].entered),
                (false, _) => (Owner::Walls, &before[tile].left),
            };
            let links = if paid[now] { self.allowed } else { self.free };
            let no_link = V::of(links.0[owner as usize]).disjoint(V::all(1 << at.slot));
            let no_source = V::of(*sources).disjoint(V::all(at.block())).or(no_link);
            let from = no_source.first_empty().expect("some link led here");
            steps.push(Step {
                link: Link::new(owner, from, at.slot),
                a: at.a as u8,
                b: at.b as u8,
            });
            (at.leaves, at.slot) = (!at.leaves, from);
        }
    }
}
