//! From a counter program to a maze that has a path exactly when the program halts.
//!
//! Text in either notation becomes clauses (`parse`), and those a flowchart of single raises and tests (`translate`).
//! That is brought onto two counters (`pack`), rid of what no halting run does (`prune`), and laid out on planes
//! (`layout`). Every state of the maze has at most one way on, so its path is the run itself, and a run that gets stuck
//! leaves the solver finitely many states.

mod flowchart;
mod layout;
mod model;
mod pack;
mod parse;
mod prune;
#[cfg(test)]
mod tests;
mod translate;

use crate::maze::Maze;
use flowchart::{Flowchart, TooLarge};
pub use model::Program;
pub use pack::Contents;

pub struct Compiled {
    pub maze: Maze,
    /// What the counters a and b hold between two instructions.
    pub counters: [Contents; 2],
}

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
}

fn maze_of(mut chart: Flowchart) -> Result<Maze, TooLarge> {
    layout::empty_b_before_halting(&mut chart)?;
    chart.drop_impossible_branches();
    chart.drop_dead_ends();
    layout::maze(&chart)
}
