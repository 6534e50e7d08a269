//! The maze that a hunt starts from.

use anyhow::{bail, ensure};

use super::exploring::{self, Solved};
use super::packed::{Action, PackedMove, moves_on};
use super::planes::{GOAL, START};
use crate::machine::{Length, Machine, Natural};
use crate::maze::{Format, Maze};
use crate::quizmaster::confirm::{OUT_OF_MEMORY, SolverLimits};
use crate::quizmaster::scope::Scope;
use crate::quizmaster::strategy::Cancel;
use crate::solver::solve::{PathWish, Solver, solve};
use crate::solver::verdict::{Budget, Limit, Verdict, stop_if};

/// One maze, cut down to the ports of its path.
pub struct Start {
    pub moves: Vec<PackedMove>,
    pub length: Natural,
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
            moves: moves.clone(),
            length: Natural::ONE,
            solved: Some(Solved {
                moves,
                length: 1,
                reach: 0,
                states: 2,
            }),
        }
    }

    /// The maze of `--from`.
    pub fn of(maze: &Maze, scope: &Scope, limits: SolverLimits, cancelled: &dyn Fn() -> bool) -> anyhow::Result<Start> {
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
            max_states: limits.max_states,
            watch: &|_| stop_if(cancelled()),
        };
        let wish = PathWish {
            solver: Solver::Bfs,
            suits: &|length| length.exact().is_some(),
            kept_episodes: usize::MAX,
        };
        let report = solve(machine.moves(), budget, limits.max_digits, Some(wish));
        let bound = report.bound.within(20);
        let found = match report.verdict {
            Verdict::Path(found) => found,
            Verdict::NoPath(_) => bail!("--from has a maze with no path; `solve` gives the proof"),
            Verdict::Undecided { limit, .. } => match limit {
                Limit::Stopped => {
                    bail!("stopped before the maze of --from was solved: no path is shorter than {bound}")
                }
                Limit::Memory => bail!(OUT_OF_MEMORY),
                Limit::States => {
                    bail!("--from has a maze that stays undecided: no path is shorter than {bound}; raise --max-states")
                }
                Limit::Digits => bail!("--from has a maze that `solve` cannot decide: no path is shorter than {bound}"),
            },
        };
        let (Length::Exact(length), Some(route)) = (&found.length, &found.route) else {
            bail!(
                "--from has a maze of length {}, and --anneal keeps to lengths of up to {} digits; raise --max-digits",
                found.length,
                limits.max_digits
            );
        };
        let moves = moves_on(route, &machine);
        let Ok(solved) = exploring::search(&moves, exploring::MAX_STATES, &Cancel::default()).0 else {
            bail!(OUT_OF_MEMORY)
        };
        Ok(Start {
            moves,
            length: length.clone(),
            solved,
        })
    }
}
