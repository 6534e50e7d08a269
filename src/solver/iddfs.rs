//! Iterative deepening with a transposition table, for mazes small enough that repeating work is free.
//!
//! Round d walks all states within d steps, depth first and in the order that breaks ties. The table
//! holds each state's distance, so a round enters a state only once, and only by a shortest path.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::verdict::Verdict;
use crate::machine::Path;
use crate::machine::{GOAL, Moves, Plane, START};

type WordPoint = (Plane, u64, u64);

struct Visit {
    distance: usize,
    round: usize,
}

enum Halt {
    Goal,
    Spent,
}

struct Walk<'a> {
    moves: &'a Moves,
    table: FxHashMap<WordPoint, Visit>,
    path: Vec<u32>,
    round: usize,
    tries_left: u64,
    max_states: u64,
}

/// Gives up, with None, after trying `tries` moves or seeing `max_states`. It recurses √(2·`tries`) deep at most.
pub fn path(moves: &Moves, tries: u64, max_states: u64) -> Option<Verdict<Path>> {
    let table = FxHashMap::from_iter([((START, 0, 0), Visit { distance: 0, round: 0 })]);
    let mut walk = Walk {
        moves,
        table,
        path: Vec::new(),
        round: 0,
        tries_left: tries,
        max_states,
    };
    loop {
        let known = walk.table.len();
        walk.round += 1;
        match walk.descend((START, 0, 0)) {
            Err(Halt::Goal) => return Some(Verdict::Path(walk.path.into())),
            Err(Halt::Spent) => return None,
            Ok(()) if walk.table.len() == known => return Some(Verdict::start_is_enclosed(known as u64)),
            Ok(()) => {}
        }
    }
}

impl Walk<'_> {
    fn descend(&mut self, (plane, a, b): WordPoint) -> Result<(), Halt> {
        if self.table.len() as u64 >= self.max_states {
            return Err(Halt::Spent);
        }
        for place in self.moves.places(plane) {
            self.tries_left = self.tries_left.checked_sub(1).ok_or(Halt::Spent)?;
            let step = self.moves.all()[place];
            let (Some(a), Some(b)) = (step.a.apply(a), step.b.apply(b)) else {
                continue;
            };
            let next = (step.to, a, b);
            if self.enter(next) {
                self.path.push(place as u32);
                if next == (GOAL, 0, 0) {
                    return Err(Halt::Goal);
                }
                if self.path.len() < self.round {
                    self.descend(next)?;
                }
                self.path.pop();
            }
        }
        Ok(())
    }

    /// Whether one more step reaches `point` by a shortest path, for the first time in this round.
    fn enter(&mut self, point: WordPoint) -> bool {
        let visit = Visit {
            distance: self.path.len() + 1,
            round: self.round,
        };
        match self.table.entry(point) {
            Entry::Occupied(known) if known.get().distance < visit.distance || known.get().round == visit.round => {
                false
            }
            entry => {
                entry.insert_entry(visit);
                true
            }
        }
    }
}
