//! A hunt's units of work, and what it remembers between them.

use super::breeding::{AutomatonMaze, Population};
use super::exploring::{Eras, Solved, Thresholds};
use crate::machine::Natural;

#[derive(Clone)]
pub enum Task {
    /// Reports the maze that the hunt starts from.
    Begin(AutomatonMaze),
    Explore {
        parents: Vec<Solved>,
        thresholds: Thresholds,
    },
    Breed(Option<AutomatonMaze>),
}

#[derive(Clone)]
pub struct Unit {
    pub number: u64,
    /// As it stood when the unit was issued.
    pub record: Natural,
    pub task: Task,
}

pub struct Ledger {
    pub issued: u64,
    pub explored: Eras,
    pub bred: Population,
}

impl Ledger {
    /// The longest confirmed length; neither method keeps a longer one.
    pub fn record(&self) -> Natural {
        self.bred.longest().max(self.explored.record.into())
    }

    pub fn issue(&mut self, task: Task) -> Unit {
        self.issued += 1;
        Unit {
            number: self.issued - 1,
            record: self.record(),
            task,
        }
    }
}
