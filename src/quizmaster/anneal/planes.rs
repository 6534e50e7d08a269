//! Sets of planes, numbered as in the largest space of a search: Ei is plane i, and Ni is plane 64 + i.
//!
//! Each plane owns one counter. An E plane owns a, and an N plane owns b.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use rand::Rng;

use crate::machine;
use crate::maze::MAX_SEARCH_NTERM;

/// A `machine::Plane` in one byte.
pub type Plane = u8;
pub const START: Plane = machine::START as Plane;
pub const GOAL: Plane = machine::GOAL as Plane;
pub const MAX_PLANES: usize = 2 * MAX_SEARCH_NTERM;

/// What `plane` is called once two planes have swapped their names.
pub fn swapped(plane: Plane, [one, other]: [Plane; 2]) -> Plane {
    match plane {
        _ if plane == one => other,
        _ if plane == other => one,
        _ => plane,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    A,
    B,
}

impl Axis {
    pub fn of(plane: Plane) -> Axis {
        if usize::from(plane) < MAX_SEARCH_NTERM {
            Axis::A
        } else {
            Axis::B
        }
    }

    pub fn other(self) -> Axis {
        match self {
            Axis::A => Axis::B,
            Axis::B => Axis::A,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlaneSet(u128);

impl PlaneSet {
    pub fn of_nterm(nterm: usize) -> PlaneSet {
        let side = (1u128 << nterm) - 1;
        PlaneSet(side | side << MAX_SEARCH_NTERM)
    }

    pub fn only(plane: Plane) -> PlaneSet {
        PlaneSet(1 << plane)
    }

    /// Those of the set that own the counter.
    pub fn owning(self, counter: Axis) -> PlaneSet {
        PlaneSet(self.0 & u128::from(u64::MAX) << (MAX_SEARCH_NTERM * counter as usize))
    }

    pub fn contains(self, plane: Plane) -> bool {
        self.0 >> plane & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// This set, or the other if this one is empty.
    pub fn or_else(self, other: PlaneSet) -> PlaneSet {
        if self.is_empty() { other } else { self }
    }

    pub fn iter(self) -> impl Iterator<Item = Plane> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| left.trailing_zeros() as Plane)?;
            left &= left - 1;
            Some(lowest)
        })
    }

    pub fn random(self, rng: &mut impl Rng) -> Plane {
        let place = rng.random_range(0..self.0.count_ones());
        self.iter().nth(place as usize).expect("the place is below the count")
    }
}

impl FromIterator<Plane> for PlaneSet {
    fn from_iter<I: IntoIterator<Item = Plane>>(planes: I) -> PlaneSet {
        planes
            .into_iter()
            .map(PlaneSet::only)
            .fold(PlaneSet(0), PlaneSet::bitor)
    }
}

impl BitAnd for PlaneSet {
    type Output = PlaneSet;

    fn bitand(self, other: PlaneSet) -> PlaneSet {
        PlaneSet(self.0 & other.0)
    }
}

impl BitOr for PlaneSet {
    type Output = PlaneSet;

    fn bitor(self, other: PlaneSet) -> PlaneSet {
        PlaneSet(self.0 | other.0)
    }
}

impl BitOrAssign for PlaneSet {
    fn bitor_assign(&mut self, other: PlaneSet) {
        self.0 |= other.0;
    }
}

impl Sub for PlaneSet {
    type Output = PlaneSet;

    fn sub(self, other: PlaneSet) -> PlaneSet {
        PlaneSet(self.0 & !other.0)
    }
}
