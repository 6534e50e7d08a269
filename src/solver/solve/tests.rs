//! Every solver against the plain one, on seeded mazes of both formats, one-way and two-way.

use std::cell::Cell;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::*;
use crate::machine::{Machine, Path, START};
use crate::maze::{Block, Format, Maze, Port, Side, State, Terminal};
use crate::solver::bfs;
use crate::solver::plain::{self, Answer};
use crate::solver::samples::{COLLATZ_LIKE, mazes, two_way};
use crate::solver::verdict::stop_if;

const PLAIN_STATES: usize = 1500;

fn moves_of(maze: &Maze) -> Moves {
    Machine::of(maze).moves().clone()
}

/// What was found, or that there is nothing, by whichever argument.
fn finding<T>(verdict: Verdict<T>) -> Result<Option<T>, Limit> {
    match verdict {
        Verdict::Path(found) => Ok(Some(found)),
        Verdict::NoPath(_) => Ok(None),
        Verdict::Undecided { limit, .. } => Err(limit),
    }
}

fn states(maze: &Maze, path: &Path) -> Vec<State> {
    path.states(&Machine::of(maze)).collect()
}

/// How many states lie within each distance of the start, until there are `enough` or no more.
fn plain_ball_sizes(maze: &Maze, enough: usize) -> Vec<u64> {
    let mut layer = vec![Machine::of(maze).state(START, 0, 0)];
    let mut seen: FxHashSet<State> = layer.iter().copied().collect();
    let mut sizes = vec![1];
    while !layer.is_empty() && seen.len() < enough {
        layer = layer
            .iter()
            .flat_map(|&at| plain::neighbours(maze, at))
            .filter(|&next| seen.insert(next))
            .collect();
        sizes.push(seen.len() as u64);
    }
    sizes
}

/// Without a way into the goal, so that a search goes on for as long as there are states.
fn goalless(maze: &Maze) -> Maze {
    let misses = |terminal: Terminal| terminal.canonical() != Terminal::new(Side::E, 1);
    Maze::new(
        maze.format(),
        maze.ports()
            .iter()
            .copied()
            .filter(|port| misses(port.from) && misses(port.to)),
    )
}

#[test]
fn every_solver_finds_the_plain_path_or_none() {
    let (mut paths, mut longest, mut finite) = (0, 0, 0);
    for maze in mazes(1, 600) {
        let moves = moves_of(&maze);
        // The plain solver may go a little past its limit.
        let budget = Budget::states(2 * PLAIN_STATES as u64);
        let verdict = bfs::path(&moves, budget);
        let length = verdict.clone().and_then(|path| Verdict::Path(path.length()));
        assert_eq!(
            bfs::length(&moves, budget).and_then(|length| Verdict::Path(length.into())),
            length,
            "{maze}"
        );
        match plain::solve(&maze, PLAIN_STATES) {
            Answer::Path(expected) => {
                let Verdict::Path(path) = &verdict else {
                    panic!("{maze}: {verdict:?}")
                };
                assert_eq!(states(&maze, path), expected, "{maze}");
                (paths, longest) = (paths + 1, longest.max(expected.len() - 1));
            }
            Answer::NoPath => {
                assert!(matches!(verdict, Verdict::NoPath(_)), "{maze}: {verdict:?}");
                finite += 1;
            }
            Answer::Unknown => continue,
        }
        assert_eq!(
            iddfs::path(&moves, u64::MAX, u64::MAX).as_ref(),
            Some(&verdict),
            "{maze}"
        );
        for solver in [Solver::Iddfs, Solver::Bfs] {
            assert_eq!(
                finding(shortest_path(&moves, solver, budget)),
                finding(verdict.clone()),
                "{maze}"
            );
        }
        assert_eq!(finding(shortest_length(&moves, budget)), finding(length), "{maze}");
    }
    assert!(
        paths > 500 && finite > 500 && longest > 40,
        "{paths} paths, up to {longest}; {finite} finite"
    );
}

#[test]
fn each_step_names_a_port_of_the_block_it_is_taken_in() {
    for maze in mazes(2, 150) {
        let moves = moves_of(&maze);
        let Verdict::Path(path) = bfs::path(&moves, Budget::states(1000)) else {
            continue;
        };
        assert_eq!(path.length(), path.steps(&Machine::of(&maze)).count().into());
        for step in path.steps(&Machine::of(&maze)) {
            let (x, y) = step.block_position();
            assert!(
                step.port
                    .is_none_or(|port| port.block == Block::at(x, y) && maze.ports().contains(&port))
            );
            assert!(
                plain::neighbours(&Maze::new(maze.format(), step.port), step.from).contains(&step.to),
                "{maze}"
            );
        }
    }
}

#[test]
fn a_limit_short_of_the_goal_is_undecided_at_a_true_depth() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut undecided = 0;
    for maze in mazes(3, 200) {
        let Some(length) = plain::solve(&maze, PLAIN_STATES).length() else {
            continue;
        };
        let (moves, budget) = (moves_of(&maze), Budget::states(rng.random_range(1..=4 * length)));
        let verdict = shortest_path(&moves, Solver::Bfs, budget);
        assert_eq!(shortest_path(&moves, Solver::Iddfs, budget), verdict, "{maze}");
        match verdict {
            Verdict::Path(path) => assert_eq!(path.length(), length.into(), "{maze}"),
            Verdict::Undecided { depth, limit } => {
                assert!(depth < length && limit == Limit::States, "{maze}");
                undecided += 1;
            }
            Verdict::NoPath(reason) => panic!("{maze}: {reason:?}"),
        }
    }
    assert!(undecided > 100, "{undecided}");
}

/// Long enough for the queue to drop its front and for the chains to be rebuilt many times.
#[test]
fn a_resumed_search_counts_every_state_once() {
    let mut long_runs = [0; 2];
    for maze in mazes(4, 40).iter().map(goalless) {
        let sizes = plain_ball_sizes(&maze, 20_000);
        let mut search = Bfs::for_length(&moves_of(&maze));
        for (depth, &size) in (0..).zip(&sizes).skip(1).step_by(3) {
            // With one state more than lie within `depth`, it has begun on the next layer, or found none.
            match search.advance(Budget::states(size + 1)) {
                Verdict::Undecided { depth: reached, .. } => {
                    let states = search.progress().states;
                    let whole = sizes.get(depth as usize + 1).is_none_or(|&next| states == next);
                    assert!(
                        reached == depth || reached == depth + 1 && whole,
                        "{maze}: {reached} for {depth}"
                    );
                }
                verdict => {
                    assert_eq!(verdict, Verdict::start_is_enclosed(*sizes.last().unwrap()), "{maze}");
                    break;
                }
            }
        }
        long_runs[usize::from(maze == two_way(&maze))] += u32::from(search.progress().states > 15_000);
    }
    assert!(long_runs.iter().all(|&count| count > 10), "{long_runs:?}");
}

/// Wide layers, and terminals with so many ports that the trail needs several bytes for a state.
#[test]
fn large_mazes_give_the_plain_path() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let mut solved = 0;
    for round in 0..24 {
        let mut ports = plain::random_maze(60, 330, &mut rng).ports().to_vec();
        let hub = ports[rng.random_range(0..ports.len())].to;
        let dead_ends = (100..100 + round * 15).map(|index| Terminal::new(Side::W, index));
        ports.extend(dead_ends.map(|to| Port {
            block: Block::Normal,
            from: hub,
            to,
        }));
        let maze = Maze::new(Format::ThreeBlock, ports);
        for maze in [two_way(&maze), maze] {
            let Answer::Path(expected) = plain::solve(&maze, 20_000) else {
                continue;
            };
            let moves = moves_of(&maze);
            let Verdict::Path(path) = shortest_path(&moves, Solver::Iddfs, Budget::states(u64::MAX)) else {
                panic!("{maze}")
            };
            assert_eq!(states(&maze, &path), expected, "{maze}");
            solved += 1;
        }
    }
    assert!(solved > 15, "{solved}");
}

#[test]
fn the_backward_maze_has_the_same_length() {
    for maze in mazes(6, 150) {
        let moves = moves_of(&maze);
        let [there, back] = [&moves, &moves.backward()].map(|moves| bfs::length(moves, Budget::states(3000)));
        match (there, back) {
            (Verdict::Path(there), Verdict::Path(back)) => assert_eq!(there, back, "{maze}"),
            (Verdict::Path(length), other) | (other, Verdict::Path(length)) => {
                assert!(
                    matches!(other, Verdict::Undecided { depth, .. } if depth < length),
                    "{maze}"
                );
            }
            _ => {}
        }
    }
}

#[test]
fn the_watcher_can_stop_a_search() {
    let maze: Maze = COLLATZ_LIKE.parse().unwrap();
    let shown = Cell::new(Progress::default());
    let watch = |progress: Progress| {
        shown.set(progress);
        stop_if(progress.states > 1000)
    };
    let verdict = shortest_length(
        &moves_of(&maze),
        Budget {
            max_states: u64::MAX,
            watch: &watch,
        },
    );
    assert_eq!(
        verdict,
        Verdict::Undecided {
            depth: shown.get().depth,
            limit: Limit::Stopped
        }
    );
}

#[test]
fn a_stop_at_any_point_is_named_as_the_limit() {
    let moves = moves_of(&COLLATZ_LIKE.parse().unwrap());
    let looks = Cell::new(0);
    let limit_when_stopped_at = |look: u32| {
        looks.set(0);
        let budget = Budget {
            max_states: 2000,
            watch: &|_| stop_if(looks.replace(looks.get() + 1) >= look),
        };
        finding(shortest_length(&moves, budget))
    };
    assert_eq!(limit_when_stopped_at(u32::MAX), Err(Limit::States));
    for look in 0..looks.get() {
        assert_eq!(limit_when_stopped_at(look), Err(Limit::Stopped), "at look {look}");
    }
}
