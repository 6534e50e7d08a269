//! Breadth-first search in a square window, which costs what the visited states cost.
//!
//! A state is an index into a table, and a move adds a constant to it. The window's far edges are
//! marked as seen for good. A path found here is real, but a shorter one may leave the window.

use super::solved::Solved;
use crate::maze::MAX_SEARCH_NTERM;
use crate::quizmaster::anneal::packed::{Action, PackedMove};
use crate::quizmaster::anneal::planes::{GOAL, Plane, START};

/// The most states that one search may visit, so that places in its queue fit 16 bits.
pub const MAX_STATES: usize = 60_000;
const MAX_TABLE_BITS: u32 = 19;

/// A plane's number within a cell of the table. Ei is 2i and Ni is 2i + 1, so the lowest bit names its counter.
pub type Slot = u8;

pub fn slot_of(plane: Plane) -> Slot {
    plane % MAX_SEARCH_NTERM as Plane * 2 + plane / MAX_SEARCH_NTERM as Plane
}

pub fn plane_of(slot: Slot) -> Plane {
    slot % 2 * MAX_SEARCH_NTERM as Plane + slot / 2
}

/// How (a, b, slot) packs into an index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub slot_bits: u32,
    side_bits: u32,
}

impl Layout {
    /// A window that holds counters up to `reach`, unless its table would be too large.
    pub fn holding(nterm: usize, reach: u64) -> Option<Layout> {
        let slot_bits = (2 * nterm).next_power_of_two().ilog2().max(3);
        let side_bits = (reach + 2).next_power_of_two().ilog2();
        (slot_bits + 2 * side_bits <= MAX_TABLE_BITS).then_some(Layout { slot_bits, side_bits })
    }

    pub fn size(self) -> usize {
        1 << (self.slot_bits + 2 * self.side_bits)
    }

    pub fn slot(self, state: u32) -> Slot {
        (state & ((1 << self.slot_bits) - 1)) as Slot
    }

    /// What one more in the plane's own counter adds to a state.
    pub fn unit(self, slot: Slot) -> u32 {
        1 << (self.slot_bits + self.side_bits * u32::from(slot & 1))
    }

    pub fn own_counter_is_zero(self, state: u32) -> bool {
        state & (self.unit(state as Slot) * self.edge()) == 0
    }

    fn edge(self) -> u32 {
        (1 << self.side_bits) - 1
    }

    fn larger_counter(self, state: u32) -> u32 {
        let cell = state >> self.slot_bits;
        (cell & self.edge()).max(cell >> self.side_bits)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Visit {
    pub state: u32,
    pub parent: u16,
    /// The place of the move among those searched.
    place: u16,
}

#[derive(Clone, Copy)]
struct Offset {
    added: u32,
    /// The place of the move among those searched.
    place: u16,
}

#[derive(Default)]
pub struct Window {
    layout: Layout,
    seen: Vec<bool>,
    /// The moves open to each plane: first while its counter is positive, then while it is zero.
    offsets: Vec<[Vec<Offset>; 2]>,
    queue: Vec<Visit>,
    visited: usize,
    goal_place: usize,
}

impl Window {
    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn resize(&mut self, layout: Layout) {
        if layout == self.layout {
            return;
        }
        self.layout = layout;
        self.queue.resize(1 << 16, Visit::default());
        self.offsets.resize(1 << layout.slot_bits, Default::default());
        self.seen.clear();
        self.seen.resize(layout.size(), false);
        let (cell, row) = (layout.unit(0) as usize, layout.unit(1) as usize);
        self.seen
            .chunks_mut(row)
            .for_each(|cells| cells[row - cell..].fill(true));
        self.seen[layout.size() - row..].fill(true);
    }

    /// The states of the last search, nearest first.
    pub fn visits(&self) -> &[Visit] {
        &self.queue[..self.visited]
    }

    /// Whether the start reaches the goal within about `max_states` states.
    pub fn forward(&mut self, moves: &[PackedMove], max_states: usize) -> bool {
        self.load(moves.iter().copied());
        self.explore(slot_of(START), slot_of(GOAL), max_states)
    }

    pub fn backward(&mut self, moves: &[PackedMove], max_states: usize) -> bool {
        self.load(moves.iter().map(|step| step.reversed()));
        self.explore(slot_of(GOAL), slot_of(START), max_states)
    }

    fn load(&mut self, moves: impl Iterator<Item = PackedMove>) {
        self.offsets.iter_mut().flatten().for_each(Vec::clear);
        for (PackedMove { from, to, action }, place) in moves.zip(0..) {
            let (from, to) = (slot_of(from), slot_of(to));
            let gained = u32::from(to) + self.layout.unit(to) * u32::from(action.gives());
            let lost = u32::from(from) + self.layout.unit(from) * u32::from(action.takes());
            let offset = Offset {
                added: gained.wrapping_sub(lost),
                place,
            };
            let [positive, zero] = &mut self.offsets[usize::from(from)];
            if action != Action::IfZero {
                positive.push(offset);
            }
            if !action.takes() {
                zero.push(offset);
            }
        }
    }

    fn explore(&mut self, origin: Slot, target: Slot, max_states: usize) -> bool {
        let (layout, seen, offsets, queue) = (
            self.layout,
            &mut self.seen[..],
            &self.offsets[..],
            &mut self.queue[..1 << 16],
        );
        let max_states = max_states.min(MAX_STATES) as u16;
        queue[0].state = origin.into();
        seen[usize::from(origin)] = true;
        let (mut head, mut tail) = (0u16, 1u16);
        let found = loop {
            if head == tail || tail > max_states {
                break false;
            }
            let state = queue[usize::from(head)].state;
            if state == u32::from(target) {
                break true;
            }
            for offset in &offsets[usize::from(layout.slot(state))][usize::from(layout.own_counter_is_zero(state))] {
                let next = state.wrapping_add(offset.added);
                // Written without a branch: a state seen before is overwritten by the next one.
                queue[usize::from(tail)] = Visit {
                    state: next,
                    parent: head,
                    place: offset.place,
                };
                tail += u16::from(!std::mem::replace(&mut seen[next as usize], true));
            }
            head += 1;
        };
        (self.visited, self.goal_place) = (tail.into(), head.into());
        queue[..self.visited]
            .iter()
            .for_each(|visit| seen[visit.state as usize] = false);
        found
    }

    fn path_backwards(&self) -> impl Iterator<Item = Visit> {
        let places = std::iter::successors(Some(self.goal_place), |&place| Some(self.queue[place].parent.into()));
        places.take_while(|&place| place != 0).map(|place| self.queue[place])
    }

    /// After a search that found a path.
    pub fn length(&self) -> u64 {
        self.path_backwards().count() as u64
    }

    /// After a forward search that found a path.
    pub fn solved(&self, moves: &[PackedMove]) -> Solved {
        let (mut used, mut length, mut reach) = (vec![false; moves.len()], 0, 0);
        for visit in self.path_backwards() {
            used[usize::from(visit.place)] = true;
            length += 1;
            reach = reach.max(self.layout.larger_counter(visit.state));
        }
        let moves = moves
            .iter()
            .zip(used)
            .filter_map(|(&step, used)| used.then_some(step))
            .collect();
        Solved {
            moves,
            length,
            reach: reach.into(),
            states: self.visited as u64,
        }
    }
}
