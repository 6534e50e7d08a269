//! Solves a unit's mazes and keeps its findings, with lengths in 64 bits.

use super::findings::{Champion, Findings};
use super::judge::{Judge, Ruling, SharedMasks};
use super::scope::Scope;
use crate::maze::{PortIndex, PortSet, PortSpace};

pub struct Evaluator {
    pub judge: Judge,
    pub findings: Findings,
    /// The length to beat.
    pub best: u64,
    space: PortSpace,
    max_len: u64,
    unit: u64,
    maze: PortSet,
}

impl Evaluator {
    pub fn new(scope: &Scope, masks: &SharedMasks) -> Evaluator {
        let space = scope.space();
        Evaluator {
            judge: Judge::new(space, masks.clone()),
            findings: Findings::default(),
            best: 0,
            space,
            max_len: scope.saturated_max_len(),
            unit: 0,
            maze: PortSet::of(space, []),
        }
    }

    pub fn begin(&mut self, unit: u64, to_beat: u64) {
        (self.unit, self.best) = (unit, to_beat);
    }

    pub fn evaluate(&mut self, ports: &[PortIndex]) {
        self.maze.clear();
        self.maze.extend(ports.iter().copied());
        self.findings.mazes += 1;
        match self.judge.rule(&self.maze, self.best) {
            Ruling::Path(length) if length > self.best => self.record_best(ports.iter().copied(), length),
            Ruling::Path(_) | Ruling::NoPath(_) => {}
            Ruling::Undecided => self.record_holdout(ports.iter().copied()),
        }
    }

    pub fn record_best(&mut self, ports: impl IntoIterator<Item = PortIndex>, length: u64) {
        self.best = length;
        self.findings.best = Some(Champion {
            maze: self.space.maze(ports),
            length: length.into(),
            unit: self.unit,
        });
    }

    pub fn record_holdout(&mut self, ports: impl IntoIterator<Item = PortIndex>) {
        self.findings.holdouts.push(self.space.maze(ports));
    }

    pub fn reached_max_len(&self) -> bool {
        self.best >= self.max_len
    }

    pub fn finish(&mut self) -> Findings {
        std::mem::take(&mut self.findings)
    }
}
