//! What the run of an automaton has shown.

use super::automaton::{Automaton, EXIT_PORTS, Used};
use super::population::{AutomatonMaze, bits};
use crate::quizmaster::anneal::packed::PackedMove;
use crate::quizmaster::anneal::planes::{Plane, PlaneSet};

/// A way to end a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exit {
    pub plane: Plane,
    pub used: Used,
}

impl Exit {
    pub fn moves(&self, automaton: &Automaton) -> Vec<PackedMove> {
        automaton.moves(self.used, self.plane)
    }

    pub fn visited(&self) -> PlaneSet {
        self.used.stepped | self.used.tested | PlaneSet::only(self.plane)
    }

    pub fn ports(&self) -> usize {
        self.used.stepped.len() + self.used.tested.len() + EXIT_PORTS
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outlook {
    /// The last exit that it passed, with the length of that maze. No earlier one is longer, since a falls by at most
    /// one in a step.
    pub passed: Option<(Exit, u128)>,
    pub ahead: Option<ExitAhead>,
}

/// An exit that is forecast to come after the counter has outgrown the run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExitAhead {
    pub exit: Exit,
    pub promise: f64,
    /// Automata that differ only in what never matters to their counter have the same.
    pub fingerprint: u32,
}

impl Outlook {
    /// The better of the two exits, with its promise.
    pub fn best(&self) -> Option<(Exit, f64)> {
        let passed = || self.passed.map(|(exit, length)| (exit, bits(&length.into())));
        self.ahead.map(|ahead| (ahead.exit, ahead.promise)).or_else(passed)
    }

    pub fn promise(&self) -> f64 {
        self.best().map_or(0.0, |(_, promise)| promise)
    }

    pub fn maze(&self, automaton: &Automaton) -> Option<AutomatonMaze> {
        self.best().map(|(exit, promise)| AutomatonMaze {
            moves: exit.moves(automaton),
            promise,
        })
    }
}
