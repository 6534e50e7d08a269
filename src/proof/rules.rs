//! The rules of the maze, as the checker takes them.
//!
//! A state is a point (a,b) ≥ 0 of a plane. (x,y,Ei) is the point (x, y−1) of plane i, and (x,y,Ni) is the point
//! (x−1, y) of plane nterm + i. So in the normal block at (a+1, b+1), Wi and Si are at the point (a,b), Ei is at
//! (a+1, b) and Ni at (a, b+1). The start is the origin of plane 0, and the goal that of plane 1.

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;

use crate::maze::{Block, Port, Side, Terminal};

/// No walk may hold more states.
const MAX_STATES: usize = 1 << 18;

/// What a port does to one coordinate: it applies from `least` to `most`, and adds `change`.
#[derive(Clone, Copy)]
pub struct Shift {
    pub least: i64,
    pub most: i64,
    pub change: i64,
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub from: usize,
    pub to: usize,
    pub shifts: [Shift; 2],
}

impl Rule {
    pub fn of(port: Port, nterm: usize) -> Rule {
        let plane = |end: Terminal| {
            usize::from(end.index)
                + if matches!(end.side, Side::N | Side::S) {
                    nterm
                } else {
                    0
                }
        };
        let shift = |far_side: Side, wall: Block| {
            let [from, to] = [port.from, port.to].map(|end| i64::from(end.side == far_side));
            let at_the_wall = Shift {
                least: 0,
                most: 0,
                change: 0,
            };
            if port.block == wall {
                at_the_wall
            } else {
                Shift {
                    least: from,
                    most: i64::MAX,
                    change: to - from,
                }
            }
        };
        Rule {
            from: plane(port.from),
            to: plane(port.to),
            shifts: [shift(Side::E, Block::Nx), shift(Side::N, Block::Ny)],
        }
    }
}

pub fn turned_round(port: Port) -> Port {
    Port {
        from: port.to,
        to: port.from,
        ..port
    }
}

type State = (usize, [i64; 2]);

/// A breadth-first walk from the origin of one plane.
#[derive(Default)]
pub struct Walk {
    rules: Vec<Rule>,
    seen: FxHashSet<State>,
    queue: Vec<State>,
    /// Where in `queue` the states furthest from the origin begin.
    frontier: usize,
}

impl Walk {
    pub fn begin(&mut self, plane: usize, rules: impl Iterator<Item = Rule>) {
        self.rules.clear();
        self.rules.extend(rules);
        self.rules.sort_unstable_by_key(|rule| rule.from);
        self.seen.clear();
        self.seen.shrink_to(256);
        self.seen.insert((plane, [0, 0]));
        self.queue.clear();
        self.queue.push((plane, [0, 0]));
        self.frontier = 0;
    }

    /// Takes one step from every state of the frontier. Returns whether that found new states.
    pub fn advance(&mut self) -> Result<bool> {
        let end = self.queue.len();
        for place in std::mem::replace(&mut self.frontier, end)..end {
            let (plane, point) = self.queue[place];
            let first = self.rules.partition_point(|rule| rule.from < plane);
            for Rule { to, shifts: [a, b], .. } in self.rules[first..].iter().take_while(|rule| rule.from == plane) {
                let next = (*to, [point[0] + a.change, point[1] + b.change]);
                let applies = (a.least..=a.most).contains(&point[0]) && (b.least..=b.most).contains(&point[1]);
                if applies && self.seen.insert(next) {
                    self.queue.push(next);
                }
            }
            ensure!(
                self.queue.len() <= MAX_STATES,
                "a walk passes the checker's limit of {MAX_STATES} states"
            );
        }
        Ok(self.queue.len() > end)
    }

    pub fn states(&self) -> usize {
        self.queue.len()
    }

    pub fn has_reached(&self, plane: usize) -> bool {
        self.seen.contains(&(plane, [0, 0]))
    }

    /// The length of the shortest path, if that is at most `most`.
    pub fn shortest_path(&mut self, rules: impl Iterator<Item = Rule>, most: u64) -> Result<Option<u64>> {
        self.begin(0, rules);
        for length in 1..=most {
            if !self.advance()? {
                break;
            } else if self.has_reached(1) {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }
}
