//! From a counter program to a maze that has a path exactly when the program halts.
//!
//! Text in either notation becomes clauses (`parse`), and those a flowchart of single raises and tests (`translate`).
//! That is brought onto two counters (`pack`), rid of what no halting run does (`prune`), and laid out on planes
//! (`layout`). Every state of the maze has at most one way on, so its path is the run itself, and a run that gets stuck
//! leaves the solver finitely many states.

mod flowchart;
mod layout;
mod pack;
mod parse;
mod prune;
#[cfg(test)]
mod tests;
mod translate;

use std::fmt;

use crate::maze::{Maze, ParseError};
use flowchart::Flowchart;
pub use pack::Contents;

pub type Register = u32;
/// The number of an instruction.
type Label = u64;
const FIRST: Label = 0;
const HALT: Label = 1;

/// Every index of a terminal is below this.
const MAX_NTERM: usize = 1 << u16::BITS;

/// One case of an instruction. The first clause of the instruction whose `zeros` are all zero is taken.
#[derive(Debug, PartialEq, Eq)]
struct Clause {
    at: Label,
    zeros: Vec<Register>,
    changes: Vec<(Register, i64)>,
    next: Label,
}

#[derive(Debug)]
pub struct Program {
    /// By label, and within a label as they were written.
    clauses: Vec<Clause>,
    notation: parse::Notation,
    start: Start,
    /// The first jump to an instruction that has no rules. A run is stuck there, which is legal but often a slip.
    pub warning: Option<ParseError>,
}

#[derive(Debug, PartialEq, Eq)]
struct Start {
    /// Registers beyond these hold zero.
    values: Vec<i64>,
    at: Label,
}

pub struct Compiled {
    pub maze: Maze,
    /// What the counters a and b hold between two instructions.
    pub counters: [Contents; 2],
}

/// The maze would pass `MAX_NTERM`.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLarge;

impl Program {
    pub fn compile(&self) -> Result<Compiled, TooLarge> {
        let mut chart = translate::flowchart(self)?;
        chart.drop_dead_ends();
        let (chart, [a, b]) = pack::onto_two_counters(chart)?;
        // The start and the goal are both E planes, so one way round may need fewer terminals than the other.
        let ways = [
            (chart.renamed(|counter| 1 - counter), [b.clone(), a.clone()]),
            (chart, [a, b]),
        ];
        let compiled = ways.into_iter().rev().filter_map(|(chart, counters)| {
            let maze = maze_of(chart).ok()?;
            Some(Compiled { maze, counters })
        });
        compiled.min_by_key(|compiled| compiled.maze.nterm()).ok_or(TooLarge)
    }

    fn clauses_at(&self, label: Label) -> &[Clause] {
        let rest = &self.clauses[self.clauses.partition_point(|clause| clause.at < label)..];
        &rest[..rest.partition_point(|clause| clause.at == label)]
    }
}

fn maze_of(mut chart: Flowchart) -> Result<Maze, TooLarge> {
    layout::empty_b_before_halting(&mut chart)?;
    chart.drop_impossible_branches();
    chart.drop_dead_ends();
    layout::maze(&chart)
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the program is too large: its maze would pass the limit of 65,536 terminals on a side (nterm)")
    }
}

impl std::error::Error for TooLarge {}
