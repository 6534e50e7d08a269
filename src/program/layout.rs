//! From a flowchart on two counters to planes and ports.
//!
//! E planes belong to the counter a, and N planes to b. A port may lower the counter of the plane that it leaves, and
//! raise that of the plane that it enters. A wall port asks for zero, and stays on its side. So a plane is the next
//! statement, seen from one side, and all ways that reach the statement from that side share it.
//!
//! Every counted statement costs the path a step: a port does two only where a port that does none must follow.

use std::iter;

use super::flowchart::{Address, Effect, Flowchart, MAX_NTERM, PerStatement, Statement, TooLarge};
use super::model::Register;
use crate::machine::{Move, Op, Plane};
use crate::maze::{Format, Maze, Side, Terminal};

/// 0 for a, 1 for b.
type Axis = usize;
const A: Axis = 0;
const B: Axis = 1;
const SIDES: [Side; 2] = [Side::E, Side::N];

/// How many raises ahead an extra port is looked for. Unbounded, many ways into one long row would take quadratic time.
const LOOKAHEAD: usize = 32;

/// Where a port ends: before a statement, on a plane of this counter, or of either.
#[derive(Clone, Copy)]
struct Landing(Address, Option<Axis>);

/// What a port does to the counters, and where it ends.
type Departure = ([Op; 2], Landing);

/// The goal is an origin, so halting empties the counters: b here, and then a on the goal's own plane.
pub fn empty_b_before_halting(chart: &mut Flowchart) -> Result<(), TooLarge> {
    chart.code[Address::HALT].effect = Effect::Lower {
        register: B as Register,
        next: Address::HALT,
        if_zero: chart.push(Effect::Halt)?,
    };
    Ok(())
}

/// The chart must have no dead ends. If it cannot halt, the maze has no ports.
pub fn maze(chart: &Flowchart) -> Result<Maze, TooLarge> {
    let planes = PlaneTable::for_landings(chart, &landings(chart))?;
    let moves = (0..).zip(&planes.list).flat_map(|(from, &(at, side, _))| {
        let planes = &planes;
        departures(chart, at, side).map(move |([a, b], landing)| {
            let to = planes.find(landing).expect("every landing has a plane");
            Move { from, to, a, b }
        })
    });
    let ports = moves.map(|step| {
        let port = step.three_block_port(|plane| planes.list[plane as usize].2);
        port.expect("a departure changes only the counters of its two planes")
    });
    Ok(Maze::new(Format::ThreeBlock, ports))
}

/// All landings that the start leads to: first the start's, then the goal's.
fn landings(chart: &Flowchart) -> Vec<Landing> {
    let goal = chart.addresses().find(|&at| chart.code[at].effect == Effect::Halt);
    let Some(goal) = goal.filter(|_| chart.entry != Address::STUCK) else {
        return Vec::new();
    };
    let mut seen = chart.per_statement([false; 3]);
    let mut is_new = |&Landing(at, side): &Landing| !std::mem::replace(&mut seen[at][side.unwrap_or(2)], true);
    let ends = [chart.entry, goal].map(|at| Landing(at, Some(A)));
    let mut landings: Vec<Landing> = ends.into_iter().filter(&mut is_new).collect();
    let mut visited = 0;
    while let Some(&Landing(at, side)) = landings.get(visited) {
        // Where either side will do, both have the same departures.
        let reached = departures(chart, at, side.unwrap_or(A)).map(|(_, landing)| landing);
        landings.extend(reached.filter(&mut is_new));
        visited += 1;
    }
    landings
}

fn departures(chart: &Flowchart, at: Address, side: Axis) -> impl Iterator<Item = Departure> {
    let only = |op: Op| [A, B].map(|counter| if counter == side { op } else { Op::Keep });
    let Statement { effect, counted } = chart.code[at];
    let go_on = |ops: [Op; 2], next: Address| {
        let must_pause =
            counted && matches!(chart.code[next].effect, Effect::Raise { .. }) && !has_extra_port(chart, next);
        if must_pause {
            (ops, Landing(next, None))
        } else {
            enter(chart, ops, next)
        }
    };
    let departures = match effect {
        Effect::Lower {
            register,
            next,
            if_zero,
        } if register as Axis == side => [
            Some(go_on(only(Op::Down), next)),
            Some((only(Op::IfZero), Landing(if_zero, Some(side)))),
        ],
        Effect::Halt if side == A => [Some((only(Op::Down), Landing(at, Some(A)))), None],
        Effect::Jump { next } => [Some(go_on(only(Op::Keep), next)), None],
        _ => [Some(enter(chart, only(Op::Keep), at)), None],
    };
    let leads_on = |(_, Landing(at, _)): &Departure| *at != Address::STUCK;
    departures.into_iter().flatten().filter(leads_on)
}

/// Ends a port that has done `ops` so far, by doing the statement if it is a raise, or else on a plane that can.
fn enter(chart: &Flowchart, mut ops: [Op; 2], at: Address) -> Departure {
    let Effect::Raise { register, next } = chart.code[at].effect else {
        return (ops, Landing(at, side_needed(chart, at)));
    };
    let op = &mut ops[register as Axis];
    *op = if *op == Op::Down { Op::IfPositive } else { Op::Up };
    (ops, Landing(next, Some(register as Axis)))
}

fn side_needed(chart: &Flowchart, at: Address) -> Option<Axis> {
    match chart.code[at].effect {
        Effect::Lower { register, .. } => Some(register as Axis),
        Effect::Halt => Some(A),
        _ => None,
    }
}

/// Whether a row of raises takes more ports than it has counted statements, be it only to change sides at its end.
fn has_extra_port(chart: &Flowchart, first: Address) -> bool {
    let raise = |at: Address| match chart.code[at].effect {
        Effect::Raise { register, next } => Some((at, register as Axis, next)),
        _ => None,
    };
    iter::successors(raise(first), |&(_, _, next)| raise(next))
        .take(LOOKAHEAD)
        .any(|(at, side, next)| !chart.code[at].counted || side_needed(chart, next) == Some(1 - side))
}

struct PlaneTable {
    list: Vec<(Address, Axis, Terminal)>,
    of_statement: PerStatement<[Option<Plane>; 2]>,
    per_side: [usize; 2],
}

impl PlaneTable {
    /// A landing that may be on either side shares a plane if it can, and otherwise goes to the side with fewer.
    fn for_landings(chart: &Flowchart, landings: &[Landing]) -> Result<PlaneTable, TooLarge> {
        let mut planes = PlaneTable {
            list: Vec::new(),
            of_statement: chart.per_statement([None; 2]),
            per_side: [0; 2],
        };
        for &Landing(at, side) in landings {
            if let Some(side) = side {
                planes.add(at, side)?;
            }
        }
        for &landing in landings {
            if planes.find(landing).is_none() {
                planes.add(landing.0, if planes.per_side[B] < planes.per_side[A] { B } else { A })?;
            }
        }
        Ok(planes)
    }

    fn add(&mut self, at: Address, side: Axis) -> Result<(), TooLarge> {
        if self.per_side[side] == MAX_NTERM {
            return Err(TooLarge);
        }
        self.of_statement[at][side] = Some(self.list.len() as Plane);
        let terminal = Terminal::new(SIDES[side], self.per_side[side] as u16);
        self.list.push((at, side, terminal));
        self.per_side[side] += 1;
        Ok(())
    }

    fn find(&self, Landing(at, side): Landing) -> Option<Plane> {
        let planes = self.of_statement[at];
        side.map_or(planes[A].or(planes[B]), |side| planes[side])
    }
}
