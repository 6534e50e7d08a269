//! Breadth-first search in a square window, which costs what the visited states cost.
//!
//! A state is an index into a table, and a rule adds a constant to it. The window's far edges are
//! marked as seen for good. A path found here is real, but a shorter one may leave the window.

use super::rule::{Action, GOAL, Plane, Rule, START, counter};

/// The most states that one search may visit, so that places in its queue fit 16 bits.
pub const MAX_STATES: usize = 60_000;
const MAX_TABLE_BITS: u32 = 19;

/// How (a, b, plane) packs into an index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub plane_bits: u32,
    side_bits: u32,
}

impl Layout {
    /// A window that holds counters up to `reach`, unless its table would be too large.
    pub fn holding(planes: Plane, reach: u64) -> Option<Layout> {
        let plane_bits = u32::from(planes).next_power_of_two().ilog2().max(3);
        let side_bits = (reach + 2).next_power_of_two().ilog2();
        (plane_bits + 2 * side_bits <= MAX_TABLE_BITS).then_some(Layout { plane_bits, side_bits })
    }

    pub fn size(self) -> usize {
        1 << (self.plane_bits + 2 * self.side_bits)
    }

    pub fn plane(self, state: u32) -> Plane {
        (state & ((1 << self.plane_bits) - 1)) as Plane
    }

    /// What one more in the plane's own counter adds to a state.
    pub fn unit(self, plane: Plane) -> u32 {
        1 << (self.plane_bits + self.side_bits * counter(plane) as u32)
    }

    pub fn own_counter_is_zero(self, state: u32) -> bool {
        state & (self.unit(state as Plane) * self.edge()) == 0
    }

    fn edge(self) -> u32 {
        (1 << self.side_bits) - 1
    }

    fn larger_counter(self, state: u32) -> u32 {
        let cell = state >> self.plane_bits;
        (cell & self.edge()).max(cell >> self.side_bits)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Visit {
    pub state: u32,
    pub parent: u16,
    rule: u16,
}

#[derive(Clone, Copy)]
struct Step {
    offset: u32,
    rule: u16,
}

/// A maze cut down to the rules of its path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    pub rules: Vec<Rule>,
    pub length: u64,
    /// The largest counter on the path.
    pub reach: u64,
    /// How many states it took to find the path.
    pub states: u64,
}

#[derive(Default)]
pub struct Window {
    layout: Layout,
    seen: Vec<bool>,
    /// The steps open to each plane: first while its counter is positive, then while it is zero.
    steps: Vec<[Vec<Step>; 2]>,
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
        self.steps.resize(1 << layout.plane_bits, Default::default());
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
    pub fn forward(&mut self, rules: &[Rule], max_states: usize) -> bool {
        self.load(rules.iter().copied());
        self.explore(START, GOAL, max_states)
    }

    pub fn backward(&mut self, rules: &[Rule], max_states: usize) -> bool {
        self.load(rules.iter().map(|rule| rule.reversed()));
        self.explore(GOAL, START, max_states)
    }

    fn load(&mut self, rules: impl Iterator<Item = Rule>) {
        self.steps.iter_mut().flatten().for_each(Vec::clear);
        for (Rule { from, to, action }, rule) in rules.zip(0..) {
            let gained = u32::from(to) + self.layout.unit(to) * u32::from(action.gives());
            let lost = u32::from(from) + self.layout.unit(from) * u32::from(action.takes());
            let step = Step {
                offset: gained.wrapping_sub(lost),
                rule,
            };
            let [positive, zero] = &mut self.steps[usize::from(from)];
            if action != Action::IfZero {
                positive.push(step);
            }
            if !action.takes() {
                zero.push(step);
            }
        }
    }

    fn explore(&mut self, origin: Plane, target: Plane, max_states: usize) -> bool {
        let (layout, seen, steps, queue) = (
            self.layout,
            &mut self.seen[..],
            &self.steps[..],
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
            for step in &steps[usize::from(layout.plane(state))][usize::from(layout.own_counter_is_zero(state))] {
                let next = state.wrapping_add(step.offset);
                // Written without a branch: a state seen before is overwritten by the next one.
                queue[usize::from(tail)] = Visit {
                    state: next,
                    parent: head,
                    rule: step.rule,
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
    pub fn solved(&self, rules: &[Rule]) -> Solved {
        let (mut used, mut length, mut reach) = (vec![false; rules.len()], 0, 0);
        for visit in self.path_backwards() {
            used[usize::from(visit.rule)] = true;
            length += 1;
            reach = reach.max(self.layout.larger_counter(visit.state));
        }
        let rules = rules
            .iter()
            .zip(used)
            .filter_map(|(&rule, used)| used.then_some(rule))
            .collect();
        Solved {
            rules,
            length,
            reach: reach.into(),
            states: self.visited as u64,
        }
    }
}
