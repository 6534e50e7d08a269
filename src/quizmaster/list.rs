//! The long mazes that a top-down search lists: those without a spare port, one of each class.
//!
//! A port is *spare* if the maze is as long without it. So a maze has none exactly when every shortest path takes all
//! its ports. A *class* is a maze with all that renumbering and reversal make of it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::machine::Machine;
use crate::maze::{Maze, Port};
use crate::solver::bfs;
use crate::solver::verdict::{Budget, Progress, Verdict, stop_if};

/// Longest first, then by fewer ports, then in print order. It does not depend on the order of finding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List(BTreeSet<(Reverse<u64>, usize, Maze)>);

impl List {
    /// Every checkpoint holds the whole list, so it keeps only its first so many.
    pub const MAX_MAZES: usize = 200_000;

    /// Adds the class of a maze of this length, unless that has a spare port.
    pub fn offer(&mut self, maze: &Maze, length: u64) {
        if !maze.ports().iter().any(|&port| is_spare(port, maze, length)) {
            self.insert(representative(maze), length);
        }
    }

    pub fn append(&mut self, other: List) {
        for (Reverse(length), _, maze) in other.0 {
            self.insert(maze, length);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Maze, u64)> {
        self.0.iter().map(|(Reverse(length), _, maze)| (maze, *length))
    }

    fn insert(&mut self, maze: Maze, length: u64) {
        self.0.insert((Reverse(length), maze.ports().len(), maze));
        if self.0.len() > List::MAX_MAZES {
            self.0.pop_last();
        }
    }
}

/// Of mazes that were listed before, perhaps by a release with another canonical form.
impl FromIterator<(Maze, u64)> for List {
    fn from_iter<I: IntoIterator<Item = (Maze, u64)>>(mazes: I) -> List {
        let mut list = List::default();
        mazes
            .into_iter()
            .for_each(|(maze, length)| list.insert(representative(&maze), length));
        list
    }
}

fn is_spare(port: Port, maze: &Maze, length: u64) -> bool {
    let rest = Maze::new(
        maze.format(),
        maze.ports().iter().copied().filter(|&other| other != port),
    );
    let budget = Budget {
        max_states: u64::MAX,
        watch: &|progress: Progress| stop_if(progress.depth >= length),
    };
    matches!(bfs::path(Machine::of(&rest).moves(), budget), Verdict::Path(path) if path.length() == length.into())
}

fn representative(maze: &Maze) -> Maze {
    maze.canonical_under_reversal().expect("a search's maze is small")
}
