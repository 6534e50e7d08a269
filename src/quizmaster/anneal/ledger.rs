//! A hunt's units of work, and what it remembers between them.

use super::breeding::{AutomatonMaze, Contenders, Population};
use super::exploring::{Eras, Solved, Thresholds};
use super::packed::PackedMove;
use super::record::Record;
use crate::machine::Natural;

#[derive(Clone)]
pub enum Task {
    /// Reports the maze that the hunt starts from, with its length.
    Begin(Vec<PackedMove>, Natural),
    Explore {
        parents: Vec<Solved>,
        thresholds: Thresholds,
    },
    Breed(Option<AutomatonMaze>),
    Try(Vec<AutomatonMaze>),
}

#[derive(Clone)]
pub struct Unit {
    pub number: u64,
    /// As it stood when the unit was issued.
    pub record: Record,
    pub task: Task,
}

pub struct Ledger {
    pub issued: u64,
    pub explored: Eras,
    pub bred: Population,
    pub contenders: Contenders,
    /// The longest length that breeding and its trials have found.
    pub bred_record: Record,
}

impl Ledger {
    /// The longest confirmed length; neither method keeps a longer one.
    pub fn record(&self) -> Record {
        self.bred_record.max(self.explored_record())
    }

    pub fn explored_record(&self) -> Record {
        Record::of(&self.explored.record.into())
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
