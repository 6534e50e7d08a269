//! A path that stays folded through pours and repeats.

use crate::machine::{GOAL, Path, Point, Stretch};
use crate::solver::pour::{Episode, Passage, Pour};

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

    /// The place of each move that it takes, at least once.
    pub fn places(&self) -> impl Iterator<Item = u32> {
        let mut is_seen = vec![false; self.pours.len()];
        let taken = self.episodes.iter().flat_map(Episode::row);
        let poured = taken.filter(move |&&pour| !std::mem::replace(&mut is_seen[pour as usize], true));
        let walked = self.episodes.iter().filter_map(|episode| match &episode.passage {
            Passage::Walked(path) => Some(path),
            _ => None,
        });
        let paths = walked.chain(poured.map(|&pour| self.pours[pour as usize].sample()));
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
