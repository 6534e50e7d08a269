//! A state of the machine whose counters have any size.

use super::{Integer, Moves, Plane, START, Stretch};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point<N> {
    pub plane: Plane,
    pub counters: [N; 2],
}

impl<N: Default> Point<N> {
    pub fn origin_of(plane: Plane) -> Point<N> {
        Point {
            plane,
            counters: Default::default(),
        }
    }

    pub fn start() -> Point<N> {
        Point::origin_of(START)
    }
}

impl Point<Integer> {
    /// Goes to the end of a stretch that begins here.
    pub fn advance(&mut self, moves: &Moves, Stretch { lap, times }: Stretch) {
        for (counter, delta) in self.counters.iter_mut().zip(moves.motion(lap)) {
            *counter += times * Integer::from(delta);
        }
        self.plane = lap.last().map_or(self.plane, |&place| moves.all()[place as usize].to);
    }
}
