//! Measuring a maze with the unbounded solver, within the hunt's memory.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::rule::{Rule, counter};
use super::window::Solved;
use crate::machine::Machine;
use crate::maze::Maze;
use crate::solver::bfs::Search;
use crate::solver::solve::shortest_length;
use crate::solver::verdict::{Budget, Limit, Progress, Verdict};

/// The longest path that a hunt looks for; the result is printed step by step.
pub const MAX_LENGTH: u64 = 10_000_000;
/// Below the default limit of `solve`, so that anyone can check a champion without a flag.
pub const MAX_STATES: u64 = 48_000_000;
const MAX_BYTES: usize = 300_000_000;
/// Searches up to this size may run on all threads at once.
const SMALL_STATES: u64 = 100_000;

static ONE_LARGE_SEARCH: Mutex<()> = Mutex::new(());

/// The exact length with the ports of the path, and the number of states visited.
pub fn solve(maze: &Maze, max_states: u64, cancelled: &dyn Fn() -> bool) -> (Verdict<Solved>, u64) {
    let watch = |progress: Progress| {
        if cancelled() || progress.bytes > MAX_BYTES {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let machine = Machine::of(maze);
    // Declared before the search, so that its memory is freed before the next one's turn.
    let _turn;
    let mut search = Search::for_path(machine.moves());
    let mut verdict = search.advance(Budget {
        max_states: max_states.min(SMALL_STATES),
        watch: &watch,
    });
    if max_states > SMALL_STATES
        && matches!(
            verdict,
            Verdict::Undecided {
                limit: Limit::States,
                ..
            }
        )
    {
        _turn = ONE_LARGE_SEARCH.lock().unwrap_or_else(PoisonError::into_inner);
        verdict = search.advance(Budget {
            max_states,
            watch: &watch,
        });
    }
    let states = search.progress().states;
    let solved = verdict
        .and_then(|length| search.into_path(machine.moves(), length))
        .and_then(|path| {
            let (mut used, mut counters, mut reach) = (FxHashSet::default(), [0; 2], 0);
            for rule in path.ports(&machine).map(Rule::of) {
                used.insert(rule);
                counters[counter(rule.from)] -= u64::from(rule.action.takes());
                counters[counter(rule.to)] += u64::from(rule.action.gives());
                reach = counters[counter(rule.to)].max(reach);
            }
            let rules = maze
                .ports()
                .iter()
                .map(|&port| Rule::of(port))
                .filter(|rule| used.contains(rule))
                .collect();
            Verdict::Path(Solved {
                rules,
                length: path.unfolded().count() as u64,
                reach,
                states,
            })
        });
    (solved, states)
}

/// For a maze from outside: the deciders get a try before the long search.
pub fn solve_or_refute(maze: &Maze, cancelled: &dyn Fn() -> bool) -> Verdict<Solved> {
    let watch = |_| {
        if cancelled() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    match shortest_length(
        Machine::of(maze).moves(),
        Budget {
            max_states: 10 * SMALL_STATES,
            watch: &watch,
        },
    ) {
        Verdict::NoPath(certificate) => Verdict::NoPath(certificate),
        _ => solve(maze, MAX_STATES, cancelled).0,
    }
}
