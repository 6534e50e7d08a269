//! From a counter program to a maze that has a path exactly when the program halts.
//!
//! Text in any notation becomes clauses (`parse`), and those a flowchart of raises and tests (`translate`,
//! `constants`). That is brought onto two counters (`pack`, `arrange`), rid of what no halting run does (`prune`), and
//! laid out on planes (`layout`). Every state of the maze has at most one way on, so its path is the run itself, and a
//! run that gets stuck leaves the solver finitely many states.

mod arrange;
mod builder;
mod constants;
mod flowchart;
mod layout;
mod model;
mod pack;
mod parse;
mod primes;
mod prune;
#[cfg(test)]
mod tests;
mod translate;

use std::collections::BTreeMap;

use crate::maze::Maze;
use arrange::Arrangement;
use flowchart::{Flowchart, TooLarge};
use model::Register;
pub use model::{Notation, Program};

/// Packing makes a path exponentially longer, so two registers are not packed for constants up to this.
const MAX_UNPACKED_CONSTANT: u64 = 1_000;
/// The tries of the search times the size of the program, which comes to less than a tenth of a second.
const SEARCH_WORK: usize = 200_000;

pub struct Compiled {
    pub maze: Maze,
    pub storage: Storage,
}

/// Where the program's registers are between two instructions.
pub enum Storage {
    /// Each is a counter: a, then b.
    Counters([Option<Register>; 2]),
    /// Either counter holds the product of each register's prime to the power of that register.
    Powers(BTreeMap<Register, u32>),
}

/// A flowchart in which only the constants without helpers are not yet spelled out.
struct Draft {
    chart: Flowchart,
    /// The program's own, as against helpers.
    registers: Vec<Register>,
}

impl Program {
    pub fn compile(&self) -> Result<Compiled, TooLarge> {
        let mut arrangement = Arrangement::as_written(&self.clauses);
        let draft = self.draft(&arrangement)?;
        let statements = draft.chart.addresses().count();
        let may_add_helpers = constants::largest(&draft.chart)
            .is_some_and(|largest| draft.registers.len() > 2 || largest > MAX_UNPACKED_CONSTANT);
        let mut compiled = draft.finish(&arrangement.flips);
        if may_add_helpers {
            arrangement.adds_helpers = true;
            let helped = self.compile_as(&arrangement);
            arrangement.adds_helpers = cost(&helped) < cost(&compiled);
            compiled = if arrangement.adds_helpers { helped } else { compiled };
        }
        let Ok(Compiled {
            maze,
            storage: Storage::Powers(_),
        }) = &compiled
        else {
            return compiled;
        };
        let tries = SEARCH_WORK / (self.clauses.len() + statements + maze.ports().len());
        self.compile_as(&arrangement.improved(tries, |arrangement| cost(&self.compile_as(arrangement))))
    }

    fn compile_as(&self, arrangement: &Arrangement) -> Result<Compiled, TooLarge> {
        self.draft(arrangement)?.finish(&arrangement.flips)
    }

    fn draft(&self, arrangement: &Arrangement) -> Result<Draft, TooLarge> {
        let mut chart = translate::flowchart(&arrangement.clauses, &self.start)?;
        chart.drop_dead_ends();
        let registers = chart.registers();
        // A counter that the program leaves free is a helper at no cost.
        let added = if arrangement.adds_helpers {
            2
        } else {
            2usize.saturating_sub(registers.len())
        };
        let unused = (0..).filter(|register| !registers.contains(register)).take(added);
        let helpers: Vec<Register> = registers.iter().copied().chain(unused).collect();
        let chart = constants::by_digits(chart, &helpers)?;
        Ok(Draft { chart, registers })
    }
}

impl Draft {
    fn finish(self, flips: &[bool]) -> Result<Compiled, TooLarge> {
        let chart = constants::one_by_one(self.chart)?;
        let mut registers = chart.registers();
        registers.sort_unstable();
        let is_own = |register: &Register| self.registers.contains(register);
        let (chart, primes) = if registers.len() > 2 {
            let (packed, mut primes) = pack::onto_two_counters(chart, flips)?;
            primes.retain(|register, _| is_own(register));
            (packed, Some(primes))
        } else {
            (chart.renamed(|register| Register::from(register != registers[0])), None)
        };
        // The start and the goal are both E planes, so one way round may need fewer terminals than the other.
        let ways = [[0, 1], [1, 0]].map(|order: [Register; 2]| -> Result<Compiled, TooLarge> {
            let held = order.map(|index| registers.get(index as usize).copied().filter(is_own));
            Ok(Compiled {
                maze: maze_of(chart.renamed(|counter| order[counter as usize]))?,
                storage: primes.clone().map_or(Storage::Counters(held), Storage::Powers),
            })
        });
        ways.into_iter()
            .flatten()
            .min_by_key(|compiled| compiled.maze.nterm())
            .ok_or(TooLarge)
    }
}

/// Terminals matter. Ports tell the search which of two mazes is nearer to losing one.
fn cost(compiled: &Result<Compiled, TooLarge>) -> usize {
    compiled.as_ref().map_or(usize::MAX, |Compiled { maze, .. }| {
        3 * maze.nterm() + maze.ports().len()
    })
}

fn maze_of(mut chart: Flowchart) -> Result<Maze, TooLarge> {
    layout::empty_b_before_halting(&mut chart)?;
    chart.drop_impossible_branches();
    chart.drop_dead_ends();
    layout::maze(&chart)
}
