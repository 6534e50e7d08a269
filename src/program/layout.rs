//! From a flowchart on two counters to planes and ports.
//!
//! E planes belong to the counter a, and N planes to b. A port may lower the counter of the plane that it leaves, and
//! raise that of the plane that it enters. A wall port asks for zero, and stays on its side. So a plane is a node that
//! is still to be done, seen from one side, and all ways that reach the node from that side share it.
//!
//! The path takes a step for every counted node: a port does two of them only where a port that does none must follow.

use std::iter;

use super::flowchart::{Action, Flowchart, Node, NodeId, PerNode};
use super::{MAX_NTERM, Register, TooLarge};
use crate::machine::{Move, Op, Plane};
use crate::maze::{Format, Maze, Side, Terminal};

/// 0 for a, 1 for b.
type Counter = usize;
const A: Counter = 0;
const B: Counter = 1;
const SIDES: [Side; 2] = [Side::E, Side::N];

/// How many raises ahead a spare port is looked for. Unbounded, many ways into one long row would take quadratic time.
const LOOKAHEAD: usize = 32;

/// Where a port ends: before a node, on a plane of this counter, or of either.
#[derive(Clone, Copy)]
struct Landing(NodeId, Option<Counter>);

/// What a port does to the counters, and where it ends.
type Exit = ([Op; 2], Landing);

/// The goal is an origin, so halting empties the counters: b here, and then a on the goal's own plane.
pub fn empty_b_before_halting(chart: &mut Flowchart) -> Result<(), TooLarge> {
    chart.nodes[NodeId::HALT].action = Action::Lower {
        register: B as Register,
        next: NodeId::HALT,
        if_zero: chart.add(Action::Halt)?,
    };
    Ok(())
}

/// The chart must have no dead ends. If it cannot halt, the maze has no ports.
pub fn maze(chart: &Flowchart) -> Result<Maze, TooLarge> {
    let planes = Planes::for_landings(chart, &landings(chart))?;
    let moves = (0..).zip(&planes.list).flat_map(|(from, &(node, side, _))| {
        let planes = &planes;
        exits(chart, node, side).map(move |([a, b], landing)| {
            let to = planes.find(landing).expect("every landing has a plane");
            Move { from, to, a, b }
        })
    });
    let ports = moves.map(|step| {
        let port = step.three_block_port(|plane| planes.list[plane as usize].2);
        port.expect("an exit changes only the counters of its two planes")
    });
    Ok(Maze::new(Format::ThreeBlock, ports))
}

/// All landings that the start leads to: first the start's, then the goal's.
fn landings(chart: &Flowchart) -> Vec<Landing> {
    let goal = chart.ids().find(|&id| chart.nodes[id].action == Action::Halt);
    let Some(goal) = goal.filter(|_| chart.entry != NodeId::STUCK) else {
        return Vec::new();
    };
    let mut seen = chart.per_node([false; 3]);
    let mut is_new = |&Landing(node, side): &Landing| !std::mem::replace(&mut seen[node][side.unwrap_or(2)], true);
    let ends = [chart.entry, goal].map(|node| Landing(node, Some(A)));
    let mut landings: Vec<Landing> = ends.into_iter().filter(&mut is_new).collect();
    let mut visited = 0;
    while let Some(&Landing(node, side)) = landings.get(visited) {
        // Where either side will do, both have the same exits.
        let reached = exits(chart, node, side.unwrap_or(A)).map(|(_, landing)| landing);
        landings.extend(reached.filter(&mut is_new));
        visited += 1;
    }
    landings
}

fn exits(chart: &Flowchart, node: NodeId, side: Counter) -> impl Iterator<Item = Exit> {
    let only = |op: Op| [A, B].map(|counter| if counter == side { op } else { Op::Keep });
    let Node { action, counted } = chart.nodes[node];
    let go_on = |ops: [Op; 2], next: NodeId| {
        let must_pause =
            counted && matches!(chart.nodes[next].action, Action::Raise { .. }) && !has_spare_port(chart, next);
        if must_pause {
            (ops, Landing(next, None))
        } else {
            enter(chart, ops, next)
        }
    };
    let exits = match action {
        Action::Lower {
            register,
            next,
            if_zero,
        } if register as Counter == side => [
            Some(go_on(only(Op::Down), next)),
            Some((only(Op::IfZero), Landing(if_zero, Some(side)))),
        ],
        Action::Halt if side == A => [Some((only(Op::Down), Landing(node, Some(A)))), None],
        Action::Jump { next } => [Some(go_on(only(Op::Keep), next)), None],
        _ => [Some(enter(chart, only(Op::Keep), node)), None],
    };
    let leads_on = |(_, Landing(node, _)): &Exit| *node != NodeId::STUCK;
    exits.into_iter().flatten().filter(leads_on)
}

/// Ends a port that has done `ops` so far, by doing the node if it is a raise, and otherwise on a plane that can do it.
fn enter(chart: &Flowchart, mut ops: [Op; 2], node: NodeId) -> Exit {
    let Action::Raise { register, next } = chart.nodes[node].action else {
        return (ops, Landing(node, side_needed(chart, node)));
    };
    let op = &mut ops[register as Counter];
    *op = if *op == Op::Down { Op::IfPositive } else { Op::Up };
    (ops, Landing(next, Some(register as Counter)))
}

fn side_needed(chart: &Flowchart, node: NodeId) -> Option<Counter> {
    match chart.nodes[node].action {
        Action::Lower { register, .. } => Some(register as Counter),
        Action::Halt => Some(A),
        _ => None,
    }
}

/// Whether a row of raises takes more ports than it has counted nodes, be it only to change sides at its end.
fn has_spare_port(chart: &Flowchart, first: NodeId) -> bool {
    let raise = |id: NodeId| match chart.nodes[id].action {
        Action::Raise { register, next } => Some((id, register as Counter, next)),
        _ => None,
    };
    iter::successors(raise(first), |&(_, _, next)| raise(next))
        .take(LOOKAHEAD)
        .any(|(id, side, next)| !chart.nodes[id].counted || side_needed(chart, next) == Some(1 - side))
}

struct Planes {
    list: Vec<(NodeId, Counter, Terminal)>,
    of_node: PerNode<[Option<Plane>; 2]>,
    per_side: [usize; 2],
}

impl Planes {
    /// A landing that may be on either side shares a plane if it can, and otherwise goes to the side with fewer.
    fn for_landings(chart: &Flowchart, landings: &[Landing]) -> Result<Planes, TooLarge> {
        let mut planes = Planes {
            list: Vec::new(),
            of_node: chart.per_node([None; 2]),
            per_side: [0; 2],
        };
        for &Landing(node, side) in landings {
            if let Some(side) = side {
                planes.add(node, side)?;
            }
        }
        for &landing in landings {
            if planes.find(landing).is_none() {
                planes.add(landing.0, if planes.per_side[B] < planes.per_side[A] { B } else { A })?;
            }
        }
        Ok(planes)
    }

    fn add(&mut self, node: NodeId, side: Counter) -> Result<(), TooLarge> {
        if self.per_side[side] == MAX_NTERM {
            return Err(TooLarge);
        }
        self.of_node[node][side] = Some(self.list.len() as Plane);
        let terminal = Terminal::new(SIDES[side], self.per_side[side] as u16);
        self.list.push((node, side, terminal));
        self.per_side[side] += 1;
        Ok(())
    }

    fn find(&self, Landing(node, side): Landing) -> Option<Plane> {
        let planes = self.of_node[node];
        side.map_or(planes[A].or(planes[B]), |side| planes[side])
    }
}
