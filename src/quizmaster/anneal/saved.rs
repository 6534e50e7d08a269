//! The hunt's line of a checkpoint. These names are the format; those of the hunt's own types are free to change.

use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::breeding::{AutomatonMaze, Contenders, Member, Population};
use super::exploring::{Archive, Entry, Eras, Solved, Thresholds};
use super::ledger::{Ledger, Task, Unit};
use super::packed::{PackedMove, maze_of, moves_of};
use super::record::Record;
use crate::machine::number::Exact;
use crate::maze::{Format, MAX_SEARCH_NTERM, Maze};

/// Written as the text of a maze.
pub struct Moves(pub Vec<PackedMove>);

#[derive(Serialize, Deserialize)]
struct SavedSolved {
    maze: Moves,
    length: u64,
    reach: u64,
    states: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedAutomatonMaze {
    maze: Moves,
    promise: f64,
}

#[derive(Serialize, Deserialize)]
struct SavedRecord {
    leading: Exact,
    dropped_bits: usize,
}

#[derive(Serialize, Deserialize)]
struct SavedEntry {
    elite: SavedSolved,
    picks: u32,
    untried: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedShelf {
    entries: Vec<SavedEntry>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedEras {
    /// Not in version 1.
    start: Option<SavedSolved>,
    archive: Vec<SavedShelf>,
    record: u64,
    era: u64,
    first_unit: u64,
    idle_units: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedMember {
    #[serde(flatten)]
    maze: SavedAutomatonMaze,
    picks: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedLedger {
    issued: u64,
    explored: SavedEras,
    bred: Vec<SavedMember>,
    bred_record: SavedRecord,
    waiting: Vec<SavedAutomatonMaze>,
    seen: BTreeSet<u32>,
    debt: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedTask {
    Begin {
        maze: Moves,
        length: Exact,
    },
    Explore {
        parents: Vec<SavedSolved>,
        shelved: Vec<((usize, usize), u64)>,
        elsewhere: u64,
    },
    Breed(Option<SavedAutomatonMaze>),
    Try(Vec<SavedAutomatonMaze>),
}

#[derive(Serialize, Deserialize)]
struct SavedUnit {
    number: u64,
    record: SavedRecord,
    task: SavedTask,
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        maze_of(&self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Moves, D::Error> {
        let maze = Maze::deserialize(deserializer)?;
        if maze.format() != Format::ThreeBlock || maze.nterm() > MAX_SEARCH_NTERM {
            return Err(de::Error::custom("a maze does not fit a search"));
        }
        Ok(Moves(moves_of(&maze)))
    }
}

impl From<&Solved> for SavedSolved {
    fn from(
        &Solved {
            ref moves,
            length,
            reach,
            states,
        }: &Solved,
    ) -> SavedSolved {
        SavedSolved {
            maze: Moves(moves.clone()),
            length,
            reach,
            states,
        }
    }
}

impl From<SavedSolved> for Solved {
    fn from(
        SavedSolved {
            maze,
            length,
            reach,
            states,
        }: SavedSolved,
    ) -> Solved {
        Solved {
            moves: maze.0,
            length,
            reach,
            states,
        }
    }
}

impl From<&AutomatonMaze> for SavedAutomatonMaze {
    fn from(bred: &AutomatonMaze) -> SavedAutomatonMaze {
        SavedAutomatonMaze {
            maze: Moves(bred.moves.clone()),
            promise: bred.promise,
        }
    }
}

impl From<SavedAutomatonMaze> for AutomatonMaze {
    fn from(SavedAutomatonMaze { maze, promise }: SavedAutomatonMaze) -> AutomatonMaze {
        AutomatonMaze { moves: maze.0, promise }
    }
}

impl From<Record> for SavedRecord {
    fn from(Record { dropped_bits, leading }: Record) -> SavedRecord {
        SavedRecord {
            leading: Exact(leading.into()),
            dropped_bits,
        }
    }
}

impl From<SavedRecord> for Record {
    fn from(saved: SavedRecord) -> Record {
        Record {
            dropped_bits: saved.dropped_bits,
            ..Record::of(&saved.leading.0)
        }
    }
}

impl From<&Eras> for SavedEras {
    fn from(eras: &Eras) -> SavedEras {
        let entry = |entry: &Entry| SavedEntry {
            elite: (&entry.maze).into(),
            picks: entry.picks,
            untried: entry.untried,
        };
        let shelves = eras.archive.shelves().map(|shelf| SavedShelf {
            entries: shelf.iter().map(entry).collect(),
        });
        SavedEras {
            start: eras.start.as_ref().map(Into::into),
            archive: shelves.collect(),
            record: eras.record,
            era: eras.era,
            first_unit: eras.first_unit,
            idle_units: eras.idle_units,
        }
    }
}

impl From<SavedEras> for Eras {
    fn from(saved: SavedEras) -> Eras {
        let entry = |saved: SavedEntry| Entry::new(saved.elite.into(), saved.picks, saved.untried);
        let shelves = saved
            .archive
            .into_iter()
            .map(|shelf| shelf.entries.into_iter().map(entry).collect());
        Eras {
            start: saved.start.map(Into::into),
            archive: Archive::of_shelves(shelves),
            record: saved.record,
            era: saved.era.max(1),
            first_unit: saved.first_unit,
            idle_units: saved.idle_units,
        }
    }
}

impl Serialize for Ledger {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let member = |member: &Member| SavedMember {
            maze: (&member.maze).into(),
            picks: member.picks,
        };
        let bred = self.bred.0.iter().map(member).collect();
        SavedLedger {
            issued: self.issued,
            explored: (&self.explored).into(),
            bred,
            bred_record: self.bred_record.into(),
            waiting: self.contenders.waiting.iter().map(Into::into).collect(),
            seen: self.contenders.seen.clone(),
            debt: self.contenders.debt,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ledger {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Ledger, D::Error> {
        let SavedLedger {
            issued,
            explored,
            bred,
            bred_record,
            waiting,
            seen,
            debt,
        } = SavedLedger::deserialize(deserializer)?;
        let members = bred
            .into_iter()
            .map(|member| Member::new(member.maze.into(), member.picks));
        Ok(Ledger {
            issued,
            explored: explored.into(),
            bred: Population(members.collect()),
            contenders: Contenders {
                waiting: waiting.into_iter().map(Into::into).collect(),
                seen,
                debt,
            },
            bred_record: bred_record.into(),
        })
    }
}

impl Serialize for Unit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let task = match &self.task {
            Task::Begin(moves, length) => SavedTask::Begin {
                maze: Moves(moves.clone()),
                length: Exact(length.clone()),
            },
            Task::Explore { parents, thresholds } => SavedTask::Explore {
                parents: parents.iter().map(Into::into).collect(),
                shelved: thresholds.shelved.clone(),
                elsewhere: thresholds.elsewhere,
            },
            Task::Breed(parent) => SavedTask::Breed(parent.as_ref().map(Into::into)),
            Task::Try(contenders) => SavedTask::Try(contenders.iter().map(Into::into).collect()),
        };
        SavedUnit {
            number: self.number,
            record: self.record.into(),
            task,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Unit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Unit, D::Error> {
        let SavedUnit { number, record, task } = SavedUnit::deserialize(deserializer)?;
        let task = match task {
            SavedTask::Begin { maze, length } => Task::Begin(maze.0, length.0),
            SavedTask::Explore {
                parents,
                shelved,
                elsewhere,
            } => Task::Explore {
                parents: parents.into_iter().map(Into::into).collect(),
                thresholds: Thresholds { shelved, elsewhere },
            },
            SavedTask::Breed(parent) => Task::Breed(parent.map(Into::into)),
            SavedTask::Try(contenders) => Task::Try(contenders.into_iter().map(Into::into).collect()),
        };
        Ok(Unit {
            number,
            record: record.into(),
            task,
        })
    }
}
