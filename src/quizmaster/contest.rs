//! One unit's record of the mazes it has solved: how many, the longest, and the undecided.

use super::strategy::{Champion, Findings, Scope};
use crate::maze::{PortIndex, PortSet};
use crate::solver::judge::{Judge, Ruling, SharedMasks};

pub struct Contest {
    pub judge: Judge,
    pub findings: Findings,
    /// The length to beat.
    pub best: u64,
    scope: Scope,
    unit: u64,
    entrant: PortSet,
}

impl Contest {
    pub fn new(scope: Scope, masks: &SharedMasks) -> Contest {
        let (judge, entrant) = (Judge::new(scope.space(), masks.clone()), PortSet::of(scope.space(), []));
        Contest {
            judge,
            findings: Findings::default(),
            best: 0,
            scope,
            unit: 0,
            entrant,
        }
    }

    pub fn begin(&mut self, unit: u64, to_beat: u64) {
        (self.unit, self.best) = (unit, to_beat);
    }

    pub fn enter(&mut self, ports: &[PortIndex]) {
        self.entrant.clear();
        self.entrant.extend(ports.iter().copied());
        self.findings.mazes += 1;
        match self.judge.rule(&self.entrant, self.best, &|_| 0) {
            Ruling::Path(length) if length > self.best => self.crown(ports.iter().copied(), length),
            Ruling::Path(_) | Ruling::NoPath(_) => {}
            Ruling::Undecided => self.hold_out(ports.iter().copied()),
        }
    }

    pub fn crown(&mut self, ports: impl IntoIterator<Item = PortIndex>, length: u64) {
        self.best = length;
        self.findings.best = Some(Champion {
            maze: self.scope.space().maze(ports),
            length,
            unit: self.unit,
        });
    }

    pub fn hold_out(&mut self, ports: impl IntoIterator<Item = PortIndex>) {
        self.findings.undecided += 1;
        self.findings.holdouts.push(self.scope.space().maze(ports));
    }

    /// Whether `--max-len` is reached.
    pub fn is_won(&self) -> bool {
        self.scope.is_met_by(self.best)
    }

    pub fn finish(&mut self) -> Findings {
        std::mem::take(&mut self.findings)
    }
}
