//! From the runs that the search has kept to the first of the shortest paths.
//!
//! The search keeps only where each run began, since the counts of laps can fill gigabytes. The few runs that lie on a
//! shortest path are walked again here.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::run::{Outcome, Walker};
use super::{Node, Origin, Point, STRIDE};
use crate::machine::{Direction, Path, Stretch, compare};
use crate::solver::memory::can_allocate;
use crate::solver::verdict::Limit;

/// More than a path takes for each state of work.
const BYTES_PER_WORK: u64 = 16;

/// A run that has been walked again, in the direction of a forward path.
struct Replay {
    from: Node,
    to: Node,
    path: Path,
}

/// `runs` come with the nodes at which they end; a run ends at a later node than it leaves.
pub fn first_shortest(
    walker: &mut Walker,
    direction: Direction,
    runs: &[(Origin, Node)],
    last: Node,
    watch: &dyn Fn() -> ControlFlow<()>,
) -> Result<Path, Limit> {
    if !can_allocate(BYTES_PER_WORK * walker.work) {
        return Err(Limit::Memory);
    }
    let mut replays = walk_again(walker, &leading_to(last, runs), watch)?;
    // Nearest to the goal first, so that the way on from a run's end is settled before the run is weighed.
    let start = match direction {
        Direction::Forward => {
            replays.reverse();
            0
        }
        Direction::Backward => {
            replays.sort_by_key(|replay| replay.to);
            for replay in &mut replays {
                (replay.from, replay.to) = (replay.to, replay.from);
                replay.path.reverse();
            }
            last
        }
    };
    let mut chosen: Vec<Option<&Replay>> = vec![None; last as usize + 1];
    for replay in &replays {
        if chosen[replay.from as usize]
            .is_none_or(|rival| compare(onward(replay, &chosen), onward(rival, &chosen)).is_lt())
        {
            chosen[replay.from as usize] = Some(replay);
        }
    }
    let mut path = Path::default();
    path.extend(onward(chosen[start as usize].expect("a run leaves the start"), &chosen));
    Ok(path)
}

/// The run, and the chosen ones from its end to the goal.
fn onward<'a>(replay: &'a Replay, chosen: &[Option<&'a Replay>]) -> impl Iterator<Item = Stretch<'a>> {
    std::iter::successors(Some(replay), |replay| chosen[replay.to as usize]).flat_map(|replay| replay.path.stretches())
}

/// The runs from which others lead on to `last`, by the node that they leave.
fn leading_to(last: Node, runs: &[(Origin, Node)]) -> Vec<(Origin, Node)> {
    let mut runs = runs.to_vec();
    runs.sort_unstable_by(|one, other| other.cmp(one));
    let mut leads = vec![false; last as usize + 1];
    leads[last as usize] = true;
    runs.retain(|&(origin, end)| {
        leads[origin.node as usize] |= leads[end as usize];
        leads[end as usize]
    });
    runs.reverse();
    runs
}

fn walk_again(
    walker: &mut Walker,
    runs: &[(Origin, Node)],
    watch: &dyn Fn() -> ControlFlow<()>,
) -> Result<Vec<Replay>, Limit> {
    let mut points = FxHashMap::from_iter([(0, Point::start())]);
    let (mut replays, mut pause) = (Vec::new(), walker.work + STRIDE);
    for siblings in runs.chunk_by(|one, other| one.0.node == other.0.node) {
        let from = siblings[0].0.node;
        let point = points.remove(&from).expect("a run has led here");
        for &(origin, to) in siblings {
            let mut run = walker.begin(&point, origin.first_move, Some(Path::default()));
            let end = loop {
                match walker.walk(&mut run, pause) {
                    Outcome::Ended { point, .. } => break point,
                    Outcome::Paused if watch().is_break() => return Err(Limit::Stopped),
                    Outcome::Paused => pause = walker.work + STRIDE,
                    Outcome::Hopeless => unreachable!("a run goes the same way each time"),
                }
            };
            points.insert(to, end);
            replays.extend(run.path.map(|path| Replay { from, to, path }));
        }
    }
    Ok(replays)
}
