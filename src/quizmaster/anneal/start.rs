//! The maze that a hunt starts from.

use anyhow::{bail, ensure};

use super::breeding::AutomatonMaze;
use super::exploring::{self, Solved};
use super::packed::{Action, PackedMove, moves_of};
use super::planes::{GOAL, START};
use crate::machine::{Length, Machine, Path};
use crate::maze::{Block, Format, Maze};
use crate::quizmaster::confirm::{OUT_OF_MEMORY, SolverLimits};
use crate::quizmaster::scope::Scope;
use crate::quizmaster::strategy::Cancel;
use crate::solver::leap::Route;
use crate::solver::pour::Passage;
use crate::solver::solve::{PathWish, Solver, solve};
use crate::solver::verdict::{Budget, Limit, Verdict, stop_if};

/// A mutant is run test by test, so it cannot follow a path of more.
const MAX_TESTS: u64 = 1 << 26;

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
        let ports = route.places().filter_map(|place| machine.port(place as usize));
        let moves = moves_of(&Maze::new(Format::ThreeBlock, ports));
        let Ok(solved) = exploring::search(&moves, exploring::MAX_STATES, &Cancel::default()).0 else {
            bail!(OUT_OF_MEMORY)
        };
        Ok(Start {
            bred: AutomatonMaze {
                moves,
                length: length.clone(),
                tests: tests_on(route, &machine),
            },
            solved,
        })
    }
}

/// How often a path takes a wall port, or up to twice that.
fn tests_on(route: &Route, machine: &Machine) -> u64 {
    let tests = |path: &Path| path.ports(machine).filter(|port| port.block != Block::Normal).count() as u64;
    let of_pours = Vec::from_iter(route.pours.iter().map(|pour| tests(pour.sample())));
    let of_episodes = route.episodes.iter().map(|episode| {
        let in_row: u64 = episode.row().iter().map(|&pour| of_pours[pour as usize]).sum();
        match &episode.passage {
            Passage::Walked(path) => tests(path),
            Passage::Repeated {
                passes: Some(passes), ..
            } => in_row.saturating_mul(1 << passes.bits().min(32)),
            _ => in_row,
        }
    });
    of_episodes.fold(0, u64::saturating_add).min(MAX_TESTS)
}
