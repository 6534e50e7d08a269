//! Writing down what a chain does, as episodes.

use super::Chain;
use crate::machine::{Counter, Length, Point};
use crate::solver::pour::episode::{Episode, Passage, Recorder};
use crate::solver::pour::history::Period;
use crate::solver::pour::pourer::Pourer;
use crate::solver::pour::repeat::Row;
use crate::solver::pour::table::{Pour, PourId, Table};

pub(super) struct Recording {
    recorder: Recorder,
    /// Where the history begins.
    from: Point<Counter>,
    distance: Length,
}

impl Recording {
    fn push(&mut self, to: Point<Counter>, distance: Option<Length>, passage: Passage) {
        let ends = distance.as_ref().and_then(Length::exact).zip(self.distance.exact());
        self.recorder.push(Episode {
            from: std::mem::replace(&mut self.from, to.clone()),
            to,
            steps: ends.map(|(end, begin)| end - begin),
            passage,
        });
        if let Some(distance) = distance {
            self.distance = distance;
        }
    }
}

impl Chain {
    pub fn record(&mut self, pourer: &Pourer, recorder: Recorder) {
        let (from, distance) = (self.point(&pourer.table), self.distance.clone());
        self.recording = Some(Box::new(Recording {
            recorder,
            from,
            distance,
        }));
    }

    /// What was recorded, up to where the chain stands.
    pub fn into_episodes(mut self, pourer: &Pourer) -> Vec<Episode> {
        self.close_history(self.point(&pourer.table), self.distance.clone());
        self.recording
            .map_or_else(Vec::new, |recording| recording.recorder.into_episodes())
    }

    /// Ends the recorded history where the period began, since the repeat is recorded from there.
    pub(super) fn rewind(&mut self, row: &Row, period: Period, table: &Table) {
        if self.recording.is_none() {
            return;
        }
        let begin = row.rewound(&self.x, period.passes, &table.primes);
        let distance = match (&self.distance, &self.x) {
            (Length::Exact(distance), Counter::Exact(_)) => {
                let steps = row.steps(
                    &Counter::Exact(begin.clone().written_out()),
                    &self.x,
                    &period.passes.into(),
                );
                Length::Exact(distance - steps.exact().expect("both ends are exact"))
            }
            (distance, _) => Length::Vast(distance.logarithm()),
        };
        self.history
            .pours
            .truncate(self.history.pours.len() - period.pours * period.passes);
        self.close_history(table.site(self.stop).0.point(begin), distance);
    }

    /// Ends the history before a pour that empties the large counter, since that pour cannot be run backward. Where the
    /// counter is exact, it is recorded as plain moves, and so is the pour before it, which may run into it with no wall between.
    pub(super) fn record_emptying(&mut self, emptying: &Pour, table: &Table) -> bool {
        if self.recording.is_none() {
            return false;
        }
        let Counter::Exact(x) = self.x.clone() else {
            self.close_history(self.point(table), self.distance.clone());
            return false;
        };
        let before = self.history.pours.pop().map(|id| &table.pours[id as usize]);
        let walked = before.map(|pour| Episode::walked(pour, pour.formula.to.k_at(x.clone())));
        let walked = Vec::from_iter(
            walked
                .into_iter()
                .chain([Episode::walked(emptying, emptying.formula.from.k_at(x))]),
        );
        let distance = match (&self.distance, before.and(walked[0].steps.as_ref())) {
            (Length::Exact(distance), Some(steps)) => Length::Exact(distance - steps),
            (distance, _) => distance.clone(),
        };
        self.close_history(walked[0].from.clone(), distance);
        if let Some(recording) = &mut self.recording {
            walked.into_iter().for_each(|episode| recording.recorder.push(episode));
        }
        true
    }

    /// Records the history as an episode that ends there.
    pub(super) fn close_history(&mut self, to: Point<Counter>, distance: Length) {
        let Some(recording) = &mut self.recording else { return };
        let pours = std::mem::take(&mut self.history).pours;
        if pours.is_empty() {
            (recording.from, recording.distance) = (to, distance);
        } else {
            recording.push(to, Some(distance), Passage::Poured(pours));
        }
    }

    /// Records a repeat from where `rewind` has left off. Without an end it goes on for ever.
    pub(super) fn record_repeat(&mut self, row: Vec<PourId>, end: Option<(Length, Point<Counter>)>) {
        let Some(recording) = &mut self.recording else { return };
        let (passes, to) = end.unzip();
        let distance = to.is_some().then(|| self.distance.clone());
        let to = to.unwrap_or_else(|| recording.from.clone());
        recording.push(to, distance, Passage::Repeated { row, passes });
    }
}
