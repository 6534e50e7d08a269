//! Hunts from checkpoints of versions 1 to 3, which ranked automata by their lengths.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::breeding::{AutomatonMaze, Contenders, Population};
use super::exploring::{Eras, Solved};
use super::ledger::{Ledger, Task};
use super::record::Record;
use super::saved::{Moves, SavedEras};
use crate::machine::number::Exact;
use crate::quizmaster::Checkpoint;

/// The first version that needs no migration.
pub const FIRST_WITH_FORECASTS: u64 = 4;

#[derive(Deserialize)]
struct OldLedger<T> {
    issued: u64,
    explored: SavedEras,
    bred: Vec<T>,
}

#[derive(Deserialize)]
struct OldMaze {
    maze: Moves,
    length: Exact,
}

/// Of version 1.
#[derive(Deserialize)]
struct OldShelf {
    entries: Vec<OldEntry>,
}

#[derive(Deserialize)]
struct OldEntry {
    #[serde(alias = "elite")]
    machine: OldMaze,
}

fn read<T: DeserializeOwned>(saved: &Checkpoint) -> anyhow::Result<OldLedger<T>> {
    saved.work().map(|(ledger, IgnoredAny)| ledger)
}

/// Also returns the task that reports the hunt's start, if that never ran. Other pending units are to be planned afresh.
pub fn ledger_of(saved: &Checkpoint, start: Option<Solved>) -> anyhow::Result<(Ledger, Option<Task>)> {
    let (issued, explored, entries) = if saved.version == 1 {
        let OldLedger { issued, explored, bred } = read::<OldShelf>(saved)?;
        let entries = bred.into_iter().flat_map(|shelf| shelf.entries);
        (
            issued,
            Eras {
                start,
                ..explored.into()
            },
            entries.collect(),
        )
    } else {
        let OldLedger { issued, explored, bred } = read::<OldEntry>(saved)?;
        (issued, explored.into(), bred)
    };
    let mazes = Vec::from_iter(
        entries
            .into_iter()
            .map(|entry| (entry.machine.maze.0, entry.machine.length.0)),
    );
    let best = saved.findings.best.as_ref().and_then(|best| best.length.exact());
    let unreported = mazes.first().filter(|_| best.is_none());
    let begin = unreported.map(|(moves, length)| Task::Begin(moves.clone(), length.clone()));
    let mut ledger = Ledger {
        issued,
        explored,
        bred: Population::default(),
        contenders: Contenders::default(),
        bred_record: Record::default(),
    };
    for (moves, length) in mazes {
        // Version 1 also kept mazes that still waited to be confirmed.
        let length = best.map_or(&length, |best| best.min(&length));
        ledger.bred_record = ledger.bred_record.max(Record::of(length));
        ledger.bred.offer(AutomatonMaze::of_length(moves, length));
    }
    Ok((ledger, begin))
}
