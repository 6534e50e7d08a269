//! A state of the machine whose counters have any size.

use super::{Integer, Linear, Moves, Natural, Plane, START};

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

impl<N> Point<N> {
    pub fn map<M>(self, convert: impl FnMut(N) -> M) -> Point<M> {
        Point {
            plane: self.plane,
            counters: self.counters.map(convert),
        }
    }
}

impl Point<Linear> {
    pub fn at(&self, k: &Integer) -> Point<Integer> {
        Point {
            plane: self.plane,
            counters: self.counters.each_ref().map(|counter| counter.at(k)),
        }
    }
}

impl Point<Integer> {
    /// Goes to the end of a lap that begins here and is run so often.
    pub fn advance(&mut self, moves: &Moves, lap: &[u32], times: &Natural) {
        for (counter, delta) in self.counters.iter_mut().zip(moves.motion(lap)) {
            *counter += times * Integer::from(delta);
        }
        self.plane = lap.last().map_or(self.plane, |&place| moves.all()[place as usize].to);
    }
}
