//! What a run did, in a form that stays short however many pours it took.

use std::collections::VecDeque;

use dashu_int::ops::UnsignedAbs;

use super::table::{Pour, PourId};
use crate::machine::{Counter, Direction, Integer, Length, Natural, Path, Point, Stretch};

#[derive(Clone, Debug)]
pub struct Episode {
    pub from: Point<Counter>,
    pub to: Point<Counter>,
    /// None where they are vast, or without end.
    pub steps: Option<Natural>,
    pub passage: Passage,
}

#[derive(Clone, Debug)]
pub enum Passage {
    Walked(Path),
    Poured(Vec<PourId>),
    /// Without `passes` it goes on for ever, and the episode ends where it began.
    Repeated {
        row: Vec<PourId>,
        passes: Option<Length>,
    },
    /// Vast episodes that were not kept: the repeats among them, and each pour that they take.
    LeftOut {
        repeats: u64,
        pours: Vec<PourId>,
    },
}

impl Episode {
    /// One pour for this k, as plain moves.
    pub fn walked(pour: &Pour, k: Integer) -> Episode {
        let [from, to] = [&pour.formula.from, &pour.formula.to].map(|x| Counter::Exact(x.at(&k).unsigned_abs()));
        let mut path = Path::default();
        path.extend(pour.stretches(k));
        Episode {
            from: pour.from.point(from),
            to: pour.to.point(to),
            steps: Some(path.length()),
            passage: Passage::Walked(path),
        }
    }

    /// An episode of the backward machine as the path from the start takes it.
    pub fn turn_round(&mut self) {
        std::mem::swap(&mut self.from, &mut self.to);
        for point in [&mut self.from, &mut self.to] {
            point.plane = Direction::Backward.plane(point.plane);
        }
        match &mut self.passage {
            Passage::Walked(path) => path.reverse(),
            Passage::Poured(pours) | Passage::Repeated { row: pours, .. } | Passage::LeftOut { pours, .. } => {
                pours.reverse()
            }
        }
    }

    pub fn is_endless(&self) -> bool {
        matches!(self.passage, Passage::Repeated { passes: None, .. })
    }

    /// Its pours, or one pass through them.
    pub fn row(&self) -> &[PourId] {
        match &self.passage {
            Passage::Walked(_) => &[],
            Passage::Poured(row) | Passage::Repeated { row, .. } | Passage::LeftOut { pours: row, .. } => row,
        }
    }

    /// Its moves, worked out as they are asked for. It must begin at counters that can be written out.
    pub fn stretches<'a>(&'a self, pours: &'a [Pour]) -> Box<dyn Iterator<Item = Stretch<'a>> + 'a> {
        let passes = match &self.passage {
            Passage::Walked(path) => return Box::new(path.stretches()),
            Passage::Poured(_) => 1,
            // Nobody waits for more passes than that.
            Passage::Repeated { passes, .. } => passes
                .as_ref()
                .and_then(|passes| passes.exact()?.try_into().ok())
                .unwrap_or(usize::MAX),
            Passage::LeftOut { .. } => 0,
        };
        let taken = std::iter::repeat_n(self.row(), passes)
            .flatten()
            .map(|&pour| &pours[pour as usize]);
        let axis = pours[self.row()[0] as usize].from.axis;
        let mut x = Integer::from(self.from.counters[axis].clone().written_out());
        Box::new(taken.flat_map(move |pour| {
            let k = pour.formula.from.k_at(std::mem::take(&mut x));
            x = pour.formula.to.at(&k);
            pour.stretches(k)
        }))
    }
}

/// Keeps the episodes of one run. Of the vast ones it keeps so many at either end.
pub struct Recorder {
    kept_at_each_end: usize,
    first: Vec<Episode>,
    vast_among_first: usize,
    left_out: Option<Episode>,
    last: VecDeque<Episode>,
}

impl Recorder {
    pub fn new(kept_at_each_end: usize) -> Recorder {
        Recorder {
            kept_at_each_end,
            first: Vec::new(),
            vast_among_first: 0,
            left_out: None,
            last: VecDeque::new(),
        }
    }

    pub fn push(&mut self, episode: Episode) {
        if self.vast_among_first < self.kept_at_each_end {
            self.vast_among_first += usize::from(episode.steps.is_none());
            return self.first.push(episode);
        }
        self.last.push_back(episode);
        if self.last.len() > self.kept_at_each_end {
            let dropped = self.last.pop_front().expect("one was pushed");
            self.leave_out(dropped);
        }
    }

    fn leave_out(&mut self, episode: Episode) {
        let gap = self.left_out.get_or_insert_with(|| Episode {
            steps: None,
            passage: Passage::LeftOut {
                repeats: 0,
                pours: Vec::new(),
            },
            ..episode.clone()
        });
        if let Passage::LeftOut { repeats, pours } = &mut gap.passage {
            *repeats += u64::from(matches!(episode.passage, Passage::Repeated { .. }));
            for &pour in episode.row() {
                if let Err(place) = pours.binary_search(&pour) {
                    pours.insert(place, pour);
                }
            }
        }
        gap.to = episode.to;
    }

    pub fn into_episodes(mut self) -> Vec<Episode> {
        self.first.extend(self.left_out.into_iter().chain(self.last));
        self.first
    }
}
