//! The automata worth coming back to: the most promising of each family.
//!
//! Automata are of one *family* if their loops take and give the same amounts. The family decides how fast the counter
//! grows; within it, the wiring decides how rare an exit is.

use dashu_int::ops::BitTest;

use super::run::RUN_BITS;
use crate::machine::Natural;
use crate::quizmaster::anneal::packed::{Action, PackedMove};
use crate::quizmaster::anneal::planes::{Axis, GOAL, MAX_PLANES, PlaneSet};

const MAX_FAMILIES: usize = 64;

/// The maze of an automaton.
#[derive(Clone, Debug, PartialEq)]
pub struct AutomatonMaze {
    pub moves: Vec<PackedMove>,
    /// The bits of its length if its run is short, and otherwise those that are forecast.
    pub promise: f64,
}

impl AutomatonMaze {
    /// A long run owes much to luck, so it counts as the longest that needs no forecast, until breeding makes one.
    pub fn of_length(moves: Vec<PackedMove>, length: &Natural) -> AutomatonMaze {
        AutomatonMaze {
            moves,
            promise: bits(length).min(RUN_BITS.into()),
        }
    }
}

/// The binary logarithm, straight between powers of two. Unlike the library's, it rounds alike on every system.
pub fn bits(length: &Natural) -> f64 {
    let bits = length.bit_len();
    let leading = match u64::try_from(length) {
        Ok(0) => return 0.0,
        Ok(word) => word << word.leading_zeros(),
        Err(_) => u64::try_from(length >> (bits - 64)).expect("64 bits are left"),
    };
    bits as f64 - 2.0 + leading as f64 / (1u64 << 63) as f64
}

/// What a lap of each loop adds to a and to b, in order.
type Family = Vec<[i32; 2]>;

fn family(moves: &[PackedMove]) -> Family {
    let mut onward = [None; MAX_PLANES];
    for step in moves
        .iter()
        .filter(|step| step.action != Action::IfZero && step.to != GOAL)
    {
        onward[usize::from(step.from)] = Some(*step);
    }
    let (mut family, mut seen) = (Family::new(), PlaneSet::default());
    for first in moves.iter().map(|step| step.from) {
        let (mut plane, mut walk) = (first, Vec::new());
        while !seen.contains(plane)
            && let Some(step) = onward[usize::from(plane)]
        {
            seen |= PlaneSet::only(plane);
            walk.push(step);
            plane = step.to;
        }
        if let Some(start) = walk.iter().position(|step| step.from == plane) {
            let mut change = [0; 2];
            for step in &walk[start..] {
                change[Axis::of(step.from) as usize] -= i32::from(step.action.takes());
                change[Axis::of(step.to) as usize] += i32::from(step.action.gives());
            }
            family.push(change);
        }
    }
    family.sort_unstable();
    family
}

pub struct Member {
    pub maze: AutomatonMaze,
    pub picks: u32,
    family: Family,
}

impl Member {
    pub fn new(maze: AutomatonMaze, picks: u32) -> Member {
        Member {
            family: family(&maze.moves),
            maze,
            picks,
        }
    }

    /// Over time, picks are shared in proportion to the fourth power of the promise.
    fn urgency(&self) -> f64 {
        let square = self.maze.promise * self.maze.promise;
        square * square / (f64::from(self.picks) + 1.0)
    }
}

/// The most promising first.
#[derive(Default)]
pub struct Population(pub Vec<Member>);

impl Population {
    pub fn offer(&mut self, maze: AutomatonMaze) {
        let member = Member::new(maze, 0);
        if let Some(same) = self.0.iter().position(|other| other.family == member.family) {
            if self.0[same].maze.promise >= member.maze.promise {
                return;
            }
            self.0.remove(same);
        }
        let rank = self
            .0
            .partition_point(|other| other.maze.promise >= member.maze.promise);
        self.0.insert(rank, member);
        self.0.truncate(MAX_FAMILIES);
    }

    pub fn pick(&mut self) -> Option<&AutomatonMaze> {
        let members = self.0.iter_mut().map(|member| (member.urgency(), member));
        let (_, member) = members.max_by(|(one, _), (other, _)| one.total_cmp(other))?;
        member.picks = member.picks.saturating_add(1);
        Some(&member.maze)
    }
}
