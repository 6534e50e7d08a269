//! What the link search asks of the kernel. No closure touches a vector here.

use super::set::{GOAL_SLOT, Link, Links, Owner, TERMINALS};
use super::step::{AT_WALL, Blocks, Front, Layout, Masks, OWN_BIT, TURNS, spread};
use crate::machine::Direction::{self, Backward, Forward};
use crate::quizmaster::kernel::vector::{Job, Slots, Vector};

/// Side by side, each flood fills the other's waits.
#[inline(always)]
fn flood_both<V: Vector>([one, other]: [&mut Front<V>; 2], links: [&Masks<V>; 2], layout: &Layout) {
    loop {
        let new = one.advance(links[0], layout, V::of(AT_WALL));
        if new.or(other.advance(links[1], layout, V::of(AT_WALL))).is_empty() {
            return;
        }
    }
}

/// A closed set of forced links, and where they lead among some of the near blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forced {
    pub links: Links,
    /// The links that give a path there when used once.
    pub completing: Links,
    pub(super) from_start: Front<Slots>,
    pub(super) to_goal: Front<Slots>,
}

impl Forced {
    pub fn has_near_path(&self) -> bool {
        (self.from_start.entered.0[GOAL_SLOT] | self.from_start.left.0[GOAL_SLOT]) & 1 != 0
    }

    pub fn blocks_from_start(&self) -> Blocks {
        self.from_start.entered.0.iter().fold(0, |all, blocks| all | blocks)
    }

    pub fn blocks_to_goal(&self) -> Blocks {
        self.to_goal.entered.0.iter().fold(0, |all, blocks| all | blocks)
    }

    #[inline(always)]
    fn flood<V: Vector>(links: Links, mut from_start: Front<V>, mut to_goal: Front<V>, layout: &Layout) -> Forced {
        let (forward, backward) = (Masks::of(&links, Forward), Masks::of(&links, Backward));
        flood_both([&mut from_start, &mut to_goal], [&forward, &backward], layout);
        let (mut normal, mut walls) = (V::all(0), V::all(0));
        let exits = spread(to_goal.entered);
        for (place, slot) in TERMINALS.into_iter().enumerate() {
            normal = normal.or(V::all(1 << slot).without(from_start.entered.disjoint(exits[place])));
        }
        let into_wall = from_start.left.and(V::of(AT_WALL));
        for turn in TURNS {
            let missing = into_wall.disjoint(to_goal.left.shuffled(turn));
            walls = walls.or(V::of(OWN_BIT).shuffled(turn).without(missing));
        }
        Forced {
            links,
            completing: Links([normal.slots(), walls.slots()]),
            from_start: from_start.stored(),
            to_goal: to_goal.stored(),
        }
    }
}

/// Floods closed links within these blocks.
pub struct FloodForced<'a>(pub &'a Links, pub Blocks);

impl Job for FloodForced<'_> {
    type Output = Forced;

    #[inline(always)]
    fn run<V: Vector>(self) -> Forced {
        let FloodForced(links, blocks) = self;
        Forced::flood::<V>(
            *links,
            Front::of(&Front::at_end(Forward)),
            Front::of(&Front::at_end(Backward)),
            &Layout::within(blocks),
        )
    }
}

/// Forces one more link, with all that follow from it, and floods on through all the near blocks.
pub struct Force<'a>(pub &'a Forced, pub Link);

impl Job for Force<'_> {
    type Output = Forced;

    #[inline(always)]
    fn run<V: Vector>(self) -> Forced {
        let Force(before, link) = self;
        let (rows, own) = (V::of(before.links.0[link.owner as usize]), V::of(OWN_BIT));
        let onward = V::all(before.links.rows(link.owner)[link.to()] | 1 << link.to());
        let not_before = rows.or(own).disjoint(V::all(1 << link.from()));
        let rows = rows.or(onward.without(not_before).without(own)).slots();
        let links = match link.owner {
            Owner::Normal => Links([rows, before.links.0[1]]),
            Owner::Walls => Links([before.links.0[0], rows]),
        };
        Forced::flood::<V>(
            links,
            Front::of(&before.from_start),
            Front::of(&before.to_goal),
            &Layout::EXACT,
        )
    }
}

/// The links of a maze that has these ports.
pub struct Close<'a>(pub &'a Links);

impl Job for Close<'_> {
    type Output = Links;

    #[inline(always)]
    fn run<V: Vector>(self) -> Links {
        let mut closed = *self.0;
        for owner in &mut closed.0 {
            let mut rows = V::of(*owner);
            for slot in TERMINALS {
                let onward = rows.halves()[slot / 8].shuffled([slot as u16 % 8; 8]);
                rows = rows.or(onward.without(rows.disjoint(V::all(1 << slot))));
            }
            *owner = rows.without(V::of(OWN_BIT)).slots();
        }
        closed
    }
}

/// Takes `dropped` out of `allowed`, and then every link that, with `forced`, would imply one that is not left.
/// Returns what remains, and how much of it is not forced.
pub struct Narrow<'a> {
    pub allowed: &'a Links,
    pub dropped: &'a Links,
    pub forced: &'a Links,
}

impl Job for Narrow<'_> {
    type Output = (Links, u32);

    #[inline(always)]
    fn run<V: Vector>(self) -> (Links, u32) {
        let (own, masks) = (V::of(OWN_BIT), Masks::<V>::of(self.forced, Forward));
        let (allowed, forced) = (*self.allowed - *self.dropped, self.forced);

        let absent = V::all(u16::MAX).without(V::of(allowed.0[0]).or(own));
        let barred = absent.or(masks.along_normal(absent));
        let (implied, mut normal) = (spread(V::of(forced.0[0]).or(own)), V::all(0));
        for (place, slot) in TERMINALS.into_iter().enumerate() {
            normal = normal.or(V::all(1 << slot).and(barred.disjoint(implied[place])));
        }

        let absent = V::all(u16::MAX).without(V::of(allowed.0[1]).or(own));
        let barred = absent.or(masks.along_walls(absent));
        let (implied, mut walls) = (V::of(forced.0[1]).or(own), V::all(0));
        for turn in TURNS {
            walls = walls.or(own.shuffled(turn).and(barred.disjoint(implied.shuffled(turn))));
        }

        let kept = Links([normal.without(own).slots(), walls.without(own).slots()]);
        (kept, (kept - *forced).count())
    }
}

/// Whether the links have no path in this layout. If they may have one, it tells which end floods less.
pub struct Refute<'a>(pub &'a Links, pub &'a Layout);

impl Job for Refute<'_> {
    type Output = Result<Direction, Direction>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Result<Direction, Direction> {
        let Refute(links, layout) = self;
        let (forward, backward) = (Masks::<V>::of(links, Forward), Masks::of(links, Backward));
        let (mut from_start, mut to_goal) = (Front::of(&Front::at_end(Forward)), Front::of(&Front::at_end(Backward)));
        flood_both([&mut from_start, &mut to_goal], [&forward, &backward], layout);
        let smaller = if from_start.entered.slots().count() <= to_goal.entered.slots().count() {
            Forward
        } else {
            Backward
        };
        if from_start.meets(to_goal) {
            Err(smaller)
        } else {
            Ok(smaller)
        }
    }
}
