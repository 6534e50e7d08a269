//! The hunt's line of a checkpoint. These names are the format; those of the hunt's own types are free to change.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::breeding::{AutomatonMaze, Member, Population};
use super::exploring::{Archive, Entry, Eras, Solved, Thresholds};
use super::ledger::{Ledger, Task, Unit};
use super::packed::{PackedMove, maze_of, moves_of};
use crate::machine::number::Exact;
use crate::maze::{Format, MAX_SEARCH_NTERM, Maze};
use crate::quizmaster::findings::Champion;

/// Version 1 did not count an automaton's tests. Its paths were too short for more than this.
const TESTS_IN_V1: u64 = 256;

/// Written as the text of a maze.
struct Moves(Vec<PackedMove>);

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
    length: Exact,
    tests: u64,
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
struct SavedEras {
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
    #[serde(rename = "machine")]
    maze: SavedAutomatonMaze,
    picks: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedLedger {
    issued: u64,
    explored: SavedEras,
    bred: Vec<SavedMember>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedTask {
    Begin(SavedAutomatonMaze),
    Explore {
        parents: Vec<SavedSolved>,
        shelved: Vec<((usize, usize), u64)>,
        elsewhere: u64,
    },
    Breed(Option<SavedAutomatonMaze>),
}

#[derive(Serialize, Deserialize)]
struct SavedUnit {
    number: u64,
    record: Exact,
    task: SavedTask,
}

#[derive(Deserialize)]
pub struct LedgerV1 {
    issued: u64,
    explored: SavedEras,
    bred: Vec<SavedShelf>,
}

impl LedgerV1 {
    /// Also returns the maze that the hunt began with, if that was never reported.
    pub fn upgraded(self, best: Option<&Champion>, start: Option<Solved>) -> (Ledger, Option<AutomatonMaze>) {
        let entries = self.bred.into_iter().flat_map(|shelf| shelf.entries);
        let mazes = entries.map(|entry| AutomatonMaze {
            moves: entry.elite.maze.0,
            length: entry.elite.length.into(),
            tests: TESTS_IN_V1,
        });
        let mazes: Vec<AutomatonMaze> = mazes.collect();
        let unreported = mazes.first().filter(|_| best.is_none()).cloned();
        let mut ledger = Ledger {
            issued: self.issued,
            explored: Eras {
                start,
                ..self.explored.into()
            },
            bred: Population::default(),
        };
        for maze in mazes {
            // One that still waited to be confirmed counts as no longer than the best, until breeding runs it again.
            let length = best
                .and_then(|best| best.length.exact())
                .map_or(&maze.length, |best| best.min(&maze.length))
                .clone();
            ledger.bred.offer(AutomatonMaze { length, ..maze });
        }
        (ledger, unreported)
    }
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
            length: Exact(bred.length.clone()),
            tests: bred.tests,
        }
    }
}

impl From<SavedAutomatonMaze> for AutomatonMaze {
    fn from(SavedAutomatonMaze { maze, length, tests }: SavedAutomatonMaze) -> AutomatonMaze {
        AutomatonMaze {
            moves: maze.0,
            length: length.0,
            tests,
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
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ledger {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Ledger, D::Error> {
        let SavedLedger { issued, explored, bred } = SavedLedger::deserialize(deserializer)?;
        let members = bred
            .into_iter()
            .map(|member| Member::new(member.maze.into(), member.picks));
        Ok(Ledger {
            issued,
            explored: explored.into(),
            bred: Population(members.collect()),
        })
    }
}

impl Serialize for Unit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let task = match &self.task {
            Task::Begin(start) => SavedTask::Begin(start.into()),
            Task::Explore { parents, thresholds } => SavedTask::Explore {
                parents: parents.iter().map(Into::into).collect(),
                shelved: thresholds.shelved.clone(),
                elsewhere: thresholds.elsewhere,
            },
            Task::Breed(parent) => SavedTask::Breed(parent.as_ref().map(Into::into)),
        };
        SavedUnit {
            number: self.number,
            record: Exact(self.record.clone()),
            task,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Unit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Unit, D::Error> {
        let SavedUnit { number, record, task } = SavedUnit::deserialize(deserializer)?;
        let task = match task {
            SavedTask::Begin(start) => Task::Begin(start.into()),
            SavedTask::Explore {
                parents,
                shelved,
                elsewhere,
            } => Task::Explore {
                parents: parents.into_iter().map(Into::into).collect(),
                thresholds: Thresholds { shelved, elsewhere },
            },
            SavedTask::Breed(parent) => Task::Breed(parent.map(Into::into)),
        };
        Ok(Unit {
            number,
            record: record.0,
            task,
        })
    }
}
