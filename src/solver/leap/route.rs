//! A path that stays folded through pours and repeats.

use crate::machine::{Direction, GOAL, Path, Point, Stretch};
use crate::solver::pour::{Episode, Passage, Pour};

/// Its episodes are in the order of a path from the start, whichever way it was found.
#[derive(Clone, Debug)]
pub struct Route {
    pub episodes: Vec<Episode>,
    /// The table that the episodes refer to.
    pub pours: Vec<Pour>,
    /// The way in which it was found. A route that is no whole path has only the end from which that went.
    pub direction: Direction,
}

impl Route {
    /// The moves of a route of exact length, worked out as they are asked for.
    pub fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        self.episodes.iter().flat_map(|episode| episode.stretches(&self.pours))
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
            direction: Direction::Forward,
        }
    }
}
