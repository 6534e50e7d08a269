//! The moves that a shortest path may take next, knowing its last move and which counters are zero.
//!
//! A shortest path never undoes its last move. A move is *live* in a zone if the goal can be reached by it without
//! undoing one, as far as the zones tell. Keeping the last move in that flood is what tames two-way mazes: it rules
//! out every walk that runs a machine backward.

use crate::machine::{Direction, GOAL, Grouped, Move, Moves, Op, Plane, ZONES, zone};

/// What follows a move that has landed in a zone, if it is not the place of the only way on.
pub const NO_WAY: u32 = u32::MAX;
pub const FORK: u32 = u32::MAX - 1;
pub const AT_GOAL: u32 = u32::MAX - 2;

/// What a move does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Effect {
    pub from: Plane,
    pub to: Plane,
    pub motion: [i16; 2],
}

/// In either direction a move goes by its place in the forward machine, which is the order that breaks ties.
pub struct Ways {
    effects: Vec<Effect>,
    /// For each move, the counters that it needs at zero.
    walls: Vec<[bool; 2]>,
    /// By plane, then zone.
    live: Grouped<u32>,
    /// By move, then zone.
    next: Vec<[u32; 4]>,
}

impl Effect {
    fn of(step: Move) -> Effect {
        Effect {
            from: step.from,
            to: step.to,
            motion: step.motion().map(|delta| delta as i16),
        }
    }

    fn undoes(self, last: Effect) -> bool {
        self.to == last.from && self.motion == last.motion.map(|delta| -delta)
    }
}

impl Ways {
    pub fn new(moves: &Moves, direction: Direction) -> Ways {
        let steps: Vec<Move> = moves.all().iter().map(|&step| direction.orient(step)).collect();
        let effects: Vec<Effect> = steps.iter().copied().map(Effect::of).collect();
        let zones = live_zones(moves.planes(), &steps, &effects);
        let live =
            steps.iter().zip(&zones).zip(0..).flat_map(|((step, &zones), place)| {
                members(zones).map(move |zone| (4 * step.from as usize + zone, place))
            });
        let mut ways = Ways {
            effects,
            walls: steps.iter().map(|step| step.ops().map(|op| op == Op::IfZero)).collect(),
            live: Grouped::new(4 * moves.planes(), live),
            next: Vec::new(),
        };
        let next = |last| std::array::from_fn(|zone| ways.work_out_next(last, zone));
        ways.next = (0..steps.len() as u32).map(next).collect();
        ways
    }

    fn work_out_next(&self, last: u32, zone: usize) -> u32 {
        let mut onward = self.onward(last, zone);
        match (onward.next(), onward.next()) {
            _ if is_goal(self.effect(last).to, zone) => AT_GOAL,
            (None, _) => NO_WAY,
            (Some(only), None) => only,
            _ => FORK,
        }
    }

    #[inline(always)]
    pub fn effect(&self, place: u32) -> Effect {
        self.effects[place as usize]
    }

    /// Whether the move is taken at the wall towards which a loop with this motion runs.
    pub fn is_at_wall(&self, place: u32, motion: [i64; 2]) -> bool {
        (0..2).any(|axis| motion[axis] < 0 && self.walls[place as usize][axis])
    }

    #[inline(always)]
    pub fn next(&self, last: u32, zone: usize) -> u32 {
        self.next[last as usize][zone]
    }

    #[inline]
    pub fn live(&self, plane: Plane, zone: usize) -> &[u32] {
        self.live.group(4 * plane as usize + zone)
    }

    #[inline]
    pub fn onward(&self, last: u32, zone: usize) -> impl Iterator<Item = u32> {
        let last = self.effect(last);
        self.live(last.to, zone)
            .iter()
            .copied()
            .filter(move |&place| !self.effect(place).undoes(last))
    }
}

fn is_goal(plane: Plane, at: usize) -> bool {
    plane == GOAL && at == zone(0, 0)
}

/// A set of zones has a bit for each.
fn members(zones: u8) -> impl Iterator<Item = usize> + Clone {
    (0..4).filter(move |zone| zones >> zone & 1 != 0)
}

/// The zones from which a move can land in `landing`.
fn sources(step: Move, landing: usize) -> u8 {
    /// Whether the counter can have been zero, and whether positive, by what it is afterwards.
    fn before(op: Op, is_positive: bool) -> [bool; 2] {
        match op {
            Op::Keep => [!is_positive, is_positive],
            Op::IfZero => [!is_positive, false],
            Op::IfPositive => [false, is_positive],
            Op::Up => [is_positive; 2],
            Op::Down => [false, true],
        }
    }
    let (a, b) = ZONES[landing];
    let (before_a, before_b) = (before(step.a, a > 0), before(step.b, b > 0));
    let possible = |(a, b): (u64, u64)| u8::from(before_a[a as usize] & before_b[b as usize]) << zone(a, b);
    ZONES.into_iter().map(possible).sum()
}

/// For each move the zones in which it is live, by a flood from the goal.
fn live_zones(planes: usize, steps: &[Move], effects: &[Effect]) -> Vec<u8> {
    /// The live moves that are known to leave a plane in a zone.
    #[derive(Clone, Copy)]
    enum Known {
        None,
        /// All have the effect of this one, so the move that it undoes has no way on yet.
        Like(u32),
        Several,
    }
    let entering = Grouped::new(
        planes,
        steps.iter().zip(0u32..).map(|(step, place)| (step.to as usize, place)),
    );
    let effect = |place: u32| effects[place as usize];
    let (mut live, mut known) = (vec![0u8; steps.len()], vec![[Known::None; 4]; planes]);
    let mut pending = vec![(GOAL, zone(0, 0), None)];
    while let Some((plane, at, onward)) = pending.pop() {
        let known = &mut known[plane as usize][at];
        *known = match (*known, onward) {
            (Known::Several, _) => continue,
            (Known::Like(first), Some(onward)) if effect(first) == effect(onward) => continue,
            (Known::None, Some(onward)) => Known::Like(onward),
            _ => Known::Several,
        };
        for &place in entering.group(plane as usize) {
            if matches!(*known, Known::Like(only) if effect(only).undoes(effect(place))) {
                continue;
            }
            let step = steps[place as usize];
            let new = sources(step, at) & !live[place as usize];
            live[place as usize] |= new;
            pending.extend(members(new).map(|zone| (step.from, zone, Some(place))));
        }
    }
    live
}
