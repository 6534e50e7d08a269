//! The search for lengths of any size among product machines; `docs/towers.md` explains the method.
//!
//! Trees of machines are gone through one after the other. A unit is a machine near a tree's root, or one at a fixed
//! depth with all that lie below it. It hands its highest machine to the solver, whose length alone counts.

mod product;
mod run;
#[cfg(test)]
mod tests;
mod tree;

use std::cmp::Reverse;
use std::collections::VecDeque;

use anyhow::bail;
use serde::{Deserialize, Serialize};

use self::tree::{Tree, Walk};
use super::confirm::{self, OUT_OF_MEMORY, SolverLimits};
use super::findings::{Champion, Findings};
use super::scope::{Scope, Shard};
use super::strategy::{Cancel, Strategy};
use crate::maze::Maze;
use crate::solver::memory::OutOfMemory;

const MAX_LIBERTIES: u8 = 2;
const UNITS_PENDING: usize = 512;
/// A length exceeds 2 to the height of its machine by fewer bits than this.
const SLACK_BITS: u128 = 16;

pub struct Towers {
    scope: Scope,
    shard: Shard,
    limits: SolverLimits,
    trees: Vec<Tree>,
}

/// The names of its fields, and those of `Ledger`, are part of the checkpoint format.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Unit {
    /// In the whole search, shards aside.
    number: u64,
    /// A place in `Towers::trees`.
    tree: usize,
    path: Vec<usize>,
    /// The ledger's, when the unit was issued.
    record_height: u128,
}

#[derive(Serialize, Deserialize)]
pub struct Ledger {
    /// The last unit that was dealt to any shard; at first the root of the first tree, which is no machine.
    dealt: Unit,
    /// The greatest height of a machine that the solver has confirmed.
    record_height: u128,
}

/// The smallest first, since they often hold as good a machine. A liberty costs about as much as a terminal does.
fn trees(scope: &Scope) -> Vec<Tree> {
    let most = scope.nterm.min(scope.max_ports.unwrap_or(usize::MAX));
    let mut bounds =
        Vec::from_iter((2..=most).flat_map(|nterm| (0..=MAX_LIBERTIES).map(move |liberties| (nterm, liberties))));
    bounds.sort_by_key(|&(nterm, liberties)| (nterm + usize::from(liberties), liberties));
    bounds
        .into_iter()
        .flat_map(|(nterm, liberties)| Tree::all(nterm, liberties))
        .collect()
}

/// The depth at which a unit takes some milliseconds.
fn unit_depth(tree: Tree) -> usize {
    ((tree.nterm + usize::from(tree.liberties)).saturating_sub(8) * 2 / 3).max(1)
}

impl Towers {
    pub fn new(scope: Scope, shard: Shard, max_states: u64) -> Towers {
        Towers {
            trees: trees(&scope),
            scope,
            shard,
            // How many digits are printed must not change how lengths compare.
            limits: SolverLimits {
                max_states,
                ..SolverLimits::default()
            },
        }
    }

    fn walk(&self, unit: &Unit) -> Option<(Walk, usize)> {
        let tree = *self.trees.get(unit.tree)?;
        let walk = Walk::at(tree, &unit.path, self.scope.max_ports.unwrap_or(usize::MAX))?;
        Some((walk, unit_depth(tree)))
    }

    /// This shard's next unit.
    fn deal(&self, Ledger { dealt, record_height }: &mut Ledger) -> Option<Unit> {
        loop {
            let (mut walk, depth) = self.walk(dealt)?;
            while walk.advance(0, depth) {
                dealt.number += 1;
                if self.shard.owns(dealt.number) {
                    (dealt.path, dealt.record_height) = (walk.path(), *record_height);
                    return Some(dealt.clone());
                }
            }
            (dealt.tree, dealt.path) = (dealt.tree + 1, Vec::new());
        }
    }

    /// How many machines the unit has, and the highest of them with its height. Ties go to fewer ports.
    fn highest(&self, unit: &Unit, cancel: &Cancel) -> Option<(u64, Option<(f64, Maze)>)> {
        let (mut walk, depth) = self.walk(unit)?;
        let bottom = if unit.path.len() < depth { 0 } else { usize::MAX };
        let (mut best, mut rank) = (None, (f64::NEG_INFINITY, Reverse(0)));
        loop {
            if let Some(height) = walk.height()
                && may_beat(height, unit.record_height)
                && (height, Reverse(walk.size().ports)) > rank
            {
                (best, rank) = (Some((height, walk.maze())), (height, Reverse(walk.size().ports)));
            }
            if cancel.is_set() || !walk.advance(unit.path.len(), bottom) {
                return Some((walk.runs + 1, best));
            }
        }
    }
}

/// Errs on the side of yes, so that the best maze does not depend on the record that a shard happens to know.
fn may_beat(height: f64, record_height: u128) -> bool {
    height * (1.0 + 1e-12) + SLACK_BITS as f64 >= record_height as f64
}

impl Strategy for Towers {
    type Unit = Unit;
    type Ledger = Ledger;
    /// The height of the unit's champion, or else 0.
    type Remainder = Result<u128, OutOfMemory>;
    type Worker = ();

    fn start(&self) -> (Ledger, VecDeque<Unit>) {
        let mut ledger = Ledger {
            dealt: Unit::default(),
            record_height: 0,
        };
        let queue = std::iter::from_fn(|| self.deal(&mut ledger))
            .take(UNITS_PENDING)
            .collect();
        (ledger, queue)
    }

    fn worker(&self) {}

    fn run(&self, unit: Unit, (): &mut (), cancel: &Cancel) -> (Findings, Self::Remainder) {
        let mut findings = Findings::default();
        let (mazes, highest) = self.highest(&unit, cancel).unwrap_or_default();
        findings.mazes = mazes;
        let Some((height, maze)) = highest else {
            return (findings, Ok(0));
        };
        let confirmed = confirm::length(&maze, self.limits, cancel).map(|length| {
            let Some(length) = length else {
                findings.holdouts.push(maze);
                return 0;
            };
            findings.best = Some(Champion {
                maze,
                length,
                unit: unit.number,
            });
            height as u128
        });
        (findings, confirmed)
    }

    fn absorb(&self, ledger: &mut Ledger, height: Self::Remainder) -> anyhow::Result<Vec<Unit>> {
        let Ok(height) = height else { bail!(OUT_OF_MEMORY) };
        ledger.record_height = ledger.record_height.max(height);
        Ok(Vec::from_iter(self.deal(ledger)))
    }

    fn mazes_left(&self, units: &[Unit]) -> Option<f64> {
        let (begun, later) = self.trees.get(units.first()?.tree..)?.split_first()?;
        let machines = begun.machines() / 2.0 + later.iter().map(|tree| tree.machines()).sum::<f64>();
        self.scope
            .max_ports
            .is_none()
            .then(|| machines / self.shard.count as f64)
    }
}
