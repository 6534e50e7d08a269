//! A path that stays folded through pours and repeats.

use crate::machine::{GOAL, Path, Point, Stretch};
use crate::solver::pour::{Episode, Passage, Pour, PourId};

/// Its episodes are in the order of a path from the start, whichever way it was found.
#[derive(Clone, Debug)]
pub struct Route {
    pub episodes: Vec<Episode>,
    /// The table that the episodes refer to.
    pub pours: Vec<Pour>,
}

impl Route {
    /// The moves of a route of exact length, worked out as they are asked for.
    pub fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        self.episodes.iter().flat_map(|episode| episode.stretches(&self.pours))
    }

    /// Whether it joins the start and the goal, or never ends.
    pub fn settles_the_maze(&self) -> bool {
        let ends = self.episodes.first().zip(self.episodes.last());
        ends.is_some_and(|(first, last)| first.from == Point::start() && last.to == Point::origin_of(GOAL))
            || self.episodes.iter().any(Episode::is_endless)
    }

    /// Each episode, with the pours that no earlier one has taken.
    pub fn first_uses(&self) -> impl Iterator<Item = (&Episode, Vec<PourId>)> {
        let mut is_taken = vec![false; self.pours.len()];
        self.episodes.iter().map(move |episode| {
            let is_new = |pour: &PourId| !std::mem::replace(&mut is_taken[*pour as usize], true);
            (episode, episode.row().iter().copied().filter(is_new).collect())
        })
    }

    /// The place of each move that it takes, at least once.
    pub fn places(&self) -> impl Iterator<Item = u32> {
        let paths = self.first_uses().flat_map(|(episode, pours)| {
            let walked = match &episode.passage {
                Passage::Walked(path) => Some(path),
                _ => None,
            };
            let poured = pours.into_iter().map(|pour| self.pours[pour as usize].sample());
            walked.into_iter().chain(poured)
        });
        paths.flat_map(Path::stretches).flat_map(|stretch| stretch.lap).copied()
    }

    /// A route of exact length, with the laps of every pour written out.
    pub fn into_path(mut self) -> Path {
        if let [
            Episode {
                passage: Passage::Walked(path),
                ..
            },
        ] = &mut self.episodes[..]
        {
            return std::mem::take(path);
        }
        let mut path = Path::default();
        path.extend(self.stretches());
        path
    }
}

impl From<Path> for Route {
    /// The path must lead from the start to the goal.
    fn from(path: Path) -> Route {
        let episode = Episode {
            from: Point::start(),
            to: Point::origin_of(GOAL),
            steps: Some(path.length()),
            passage: Passage::Walked(path),
        };
        Route {
            episodes: vec![episode],
            pours: Vec::new(),
        }
    }
}
