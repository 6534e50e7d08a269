//! The maze that a hunt starts from.

use anyhow::{bail, ensure};

use super::breeding::AutomatonMaze;
use super::confirm;
use super::exploring::{self, Solved};
use super::packed::{Action, PackedMove};
use super::planes::{GOAL, START};
use crate::machine::Machine;
use crate::maze::{Block, Format, Maze};
use crate::quizmaster::strategy::{Cancel, Scope};
use crate::solver::solve::{DEFAULT_MAX_STATES, Solver, shortest_path};
use crate::solver::verdict::{Budget, Limit, Verdict, stop_if};

pub const OUT_OF_MEMORY: &str =
    "not enough memory to solve a maze; the hunt stops, since it would differ without that maze";

/// One maze, cut down to the ports of its path, as each method takes it.
pub struct Start {
    pub bred: AutomatonMaze,
    /// None if it has too many states to explore.
    pub solved: Option<Solved>,
}

impl Start {
    pub fn single_port() -> Start {
        let moves = vec![PackedMove {
            from: START,
            to: GOAL,
            action: Action::Keep,
        }];
        Start {
            bred: AutomatonMaze {
                moves: moves.clone(),
                length: 1u8.into(),
                tests: 0,
            },
            solved: Some(Solved {
                moves,
                length: 1,
                reach: 0,
                states: 2,
            }),
        }
    }

    /// The maze of `--from`.
    pub fn of(maze: &Maze, scope: &Scope, cancelled: &dyn Fn() -> bool) -> anyhow::Result<Start> {
        ensure!(
            maze.format() == Format::ThreeBlock,
            "--from has a four-block maze, but searches are three-block"
        );
        let (nterm, ports) = (maze.nterm(), maze.ports().len());
        ensure!(
            nterm <= scope.nterm,
            "--from has a maze of nterm {nterm}, but the search is for nterm {}",
            scope.nterm
        );
        if let Some(limit) = scope.max_ports {
            ensure!(
                ports <= limit,
                "--from has a maze of {ports} ports, but --max-aport is {limit}"
            );
        }
        let machine = Machine::of(maze);
        let budget = Budget {
            max_states: DEFAULT_MAX_STATES,
            watch: &|_| stop_if(cancelled()),
        };
        let path = match shortest_path(machine.moves(), Solver::Bfs, budget) {
            Verdict::Path(path) => path,
            Verdict::NoPath(_) => bail!("--from has a maze with no path; `solve` gives the proof"),
            Verdict::Undecided {
                depth,
                limit: Limit::Stopped,
            } => {
                bail!("stopped before the maze of --from was solved: it has no path of up to {depth} steps")
            }
            Verdict::Undecided {
                limit: Limit::Memory, ..
            } => bail!(OUT_OF_MEMORY),
            Verdict::Undecided { depth, .. } => {
                bail!(
                    "--from has a maze that `solve` leaves undecided at its default limit: no path of up to {depth} steps"
                )
            }
        };
        let moves = confirm::moves_on(&path, &machine);
        let Ok(solved) = exploring::search(&moves, exploring::MAX_STATES, &Cancel::default()).0 else {
            bail!(OUT_OF_MEMORY)
        };
        let tests = path.ports(&machine).filter(|port| port.block != Block::Normal).count() as u64;
        Ok(Start {
            bred: AutomatonMaze {
                moves,
                length: path.length(),
                tests,
            },
            solved,
        })
    }
}
