//! A maze with what a search of it has shown.

use crate::machine::Machine;
use crate::maze::{Format, Maze};
use crate::quizmaster::anneal::packed::{PackedMove, maze_of, moves_of};
use crate::quizmaster::anneal::planes::Axis;
use crate::quizmaster::confirm::found;
use crate::quizmaster::strategy::Cancel;
use crate::solver::bfs::Bfs;
use crate::solver::memory::OutOfMemory;
use crate::solver::verdict::{Budget, Verdict, stop_if};

/// A maze cut down to the moves of its path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    pub moves: Vec<PackedMove>,
    pub length: u64,
    /// The largest counter on the path.
    pub reach: u64,
    /// How many states it took to find the path.
    pub states: u64,
}

/// Breadth-first search alone. Also returns the number of states visited.
pub fn search(moves: &[PackedMove], max_states: u64, cancel: &Cancel) -> (Result<Option<Solved>, OutOfMemory>, u64) {
    let machine = Machine::of(&maze_of(moves));
    let mut search = Bfs::for_path(machine.moves());
    let verdict = search.advance(Budget {
        max_states,
        watch: &|_| stop_if(cancel.is_set()),
    });
    let states = search.progress().states;
    let solved = verdict.and_then(|length| {
        search.into_path(machine.moves(), length).and_then(|path| {
            let (mut counters, mut reach) = ([0; 2], 0);
            for step in path
                .unfolded()
                .filter_map(|place| machine.port(place as usize))
                .map(PackedMove::of)
            {
                let [source, target] = [step.from, step.to].map(|plane| Axis::of(plane) as usize);
                counters[source] -= u64::from(step.action.takes());
                counters[target] += u64::from(step.action.gives());
                reach = counters[target].max(reach);
            }
            Verdict::Path(Solved {
                moves: moves_of(&Maze::new(Format::ThreeBlock, path.ports(&machine))),
                length,
                reach,
                states,
            })
        })
    });
    (found(solved), states)
}
