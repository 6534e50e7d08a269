//! The fastest exact way to rule on the mazes of a search: the kernel, then cached invariants,
//! then the deciders and a small BFS. A ruling never depends on what the cache holds.

use super::invariant_cache::{self, InvariantCache};
use super::kernel::{EXACT_UP_TO, Instructions, Kernel, Reach};
use crate::machine::{Machine, Move, Moves};
use crate::maze::{PortIndex, PortSet, PortSpace};
use crate::solver::bfs;
use crate::solver::deciders::{self, Invariant};
use crate::solver::verdict::{Argument, Budget, Verdict};

/// Beyond this many states a maze that the deciders cannot settle counts as undecided.
const MAX_STATES: u64 = 20_000;

pub type SharedMasks = invariant_cache::Shared<Evidence>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The length of a path: the shortest if it is above `to_beat`.
    Path(u64),
    NoPath(Evidence),
    Undecided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// Finitely many states follow from the start, or lead to the goal.
    Finite,
    /// One of `deciders::fans` shows it.
    Fan,
    /// Linear bounds show it. If they came from the cache, an earlier rung may show it too.
    LinearBounds,
}

impl Evidence {
    pub fn of(invariant: &Invariant) -> Evidence {
        match invariant.certificate().argument {
            Argument::Residues(_) | Argument::Fan(_) => Evidence::Fan,
            Argument::LinearBounds(_) => Evidence::LinearBounds,
            _ => Evidence::Finite,
        }
    }
}

pub struct Judge {
    /// The deciders. The cache must hold no invariant that they could not find.
    pub settle: fn(&Moves) -> Option<Invariant>,
    space: PortSpace,
    /// Each candidate port with its move.
    moves: Vec<(PortIndex, Move)>,
    kernel: Kernel,
    cache: InvariantCache<Evidence>,
    /// The last path, unless the kernel holds it.
    steps_beyond_window: Option<Vec<PortIndex>>,
}

impl Judge {
    pub fn new(space: PortSpace, masks: SharedMasks) -> Judge {
        let kernel = Kernel::new(space, Instructions::fastest());
        let moves = space
            .candidates()
            .map(|port| (port, Move::in_space(space, port)))
            .collect();
        Judge {
            settle: deciders::settle,
            space,
            moves,
            kernel,
            cache: InvariantCache::new(space, masks),
            steps_beyond_window: None,
        }
    }

    pub fn rule(&mut self, maze: &PortSet, to_beat: u64) -> Ruling {
        self.steps_beyond_window = None;
        match self.kernel.reach(maze, u32::MAX) {
            Reach::Start(length) if length <= EXACT_UP_TO || u64::from(length) <= to_beat => {
                Ruling::Path(length.into())
            }
            // There is a path, so the search ends.
            Reach::Start(_) => self.solve(&Machine::in_space(self.space, maze.iter()), u64::MAX),
            Reach::Finite => Ruling::NoPath(Evidence::Finite),
            Reach::Unknown => match self.cache.find(maze) {
                Some(evidence) => Ruling::NoPath(evidence),
                None => self.decide(maze),
            },
        }
    }

    /// Lists the port of each step of the path just ruled on, keeping to `preferred` ports where it can.
    pub fn trace(&mut self, length: u64, maze: &PortSet, preferred: &PortSet, steps: &mut Vec<PortIndex>) {
        steps.clear();
        match self.steps_beyond_window.take() {
            Some(found) => *steps = found,
            None => self.kernel.trace(length as u32, maze, preferred, steps),
        }
    }

    /// True only if there is a path of at most `max_length` steps. It may miss one.
    pub fn sees_path_within(&mut self, maze: &PortSet, max_length: u64) -> bool {
        matches!(
            self.kernel.reach(maze, max_length.try_into().unwrap_or(u32::MAX)),
            Reach::Start(_)
        )
    }

    #[cold]
    fn decide(&mut self, maze: &PortSet) -> Ruling {
        let machine = Machine::in_space(self.space, maze.iter());
        let Some(invariant) = (self.settle)(machine.moves()) else {
            return self.solve(&machine, MAX_STATES);
        };
        let evidence = Evidence::of(&invariant);
        // A finite set is unlikely to hold for other mazes.
        if evidence != Evidence::Finite && self.cache.is_usable() {
            let harmless = self
                .moves
                .iter()
                .filter(|(_, step)| invariant.survives(*step))
                .map(|(port, _)| *port);
            self.cache.insert(PortSet::of(self.space, harmless), evidence);
        }
        Ruling::NoPath(evidence)
    }

    #[cold]
    fn solve(&mut self, machine: &Machine, max_states: u64) -> Ruling {
        match bfs::path(machine.moves(), Budget::states(max_states)) {
            Verdict::Path(path) => {
                let steps = path.ports(machine).map(|port| self.space.index(port)).collect();
                Ruling::Path(self.steps_beyond_window.insert(steps).len() as u64)
            }
            Verdict::NoPath(_) => Ruling::NoPath(Evidence::Finite),
            Verdict::Undecided { .. } => Ruling::Undecided,
        }
    }
}
