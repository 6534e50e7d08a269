//! The walkers that wait for their turn, the nearest first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::replay::Origin;
use crate::machine::{Counter, Length, Point};
use crate::solver::pour::Chain;

pub enum Waiting {
    /// A run has ended.
    Arrival(Arrival),
    /// A chain is under way.
    Chain(Origin, Box<Chain>),
}

pub struct Arrival {
    pub origin: Origin,
    pub distance: Length,
    pub point: Point<Counter>,
    /// The moves that are worth taking from there.
    pub ways: Vec<u32>,
}

#[derive(Default)]
pub struct Queue {
    heap: BinaryHeap<Waiting>,
    /// Those that the walkers keep outside the heap.
    words: usize,
}

impl Waiting {
    #[inline]
    pub fn key(&self) -> (&Length, Origin) {
        match self {
            Waiting::Arrival(arrival) => (&arrival.distance, arrival.origin),
            Waiting::Chain(origin, chain) => (&chain.distance, *origin),
        }
    }

    #[inline]
    fn words(&self) -> usize {
        match self {
            Waiting::Arrival(arrival) => arrival.words(),
            Waiting::Chain(_, chain) => size_of::<Chain>() / size_of::<u64>() + chain.words(),
        }
    }
}

impl Arrival {
    #[inline]
    pub fn words(&self) -> usize {
        self.distance.words() + self.point.counters.iter().map(Counter::words).sum::<usize>()
    }
}

impl Queue {
    #[inline]
    pub fn push(&mut self, waiting: Waiting) {
        self.words += waiting.words();
        self.heap.push(waiting);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Waiting> {
        self.heap.pop().inspect(|waiting| self.words -= waiting.words())
    }

    pub fn has_nearer_than(&self, distance: &Length) -> bool {
        self.heap.peek().is_some_and(|waiting| waiting.key().0 < distance)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Waiting> {
        self.heap.iter()
    }

    pub fn bytes(&self) -> usize {
        self.heap.capacity() * size_of::<Waiting>() + self.words * size_of::<u64>()
    }
}

/// The heap gives its greatest first.
impl Ord for Waiting {
    #[inline]
    fn cmp(&self, other: &Waiting) -> Ordering {
        other.key().cmp(&self.key())
    }
}

impl PartialOrd for Waiting {
    #[inline]
    fn partial_cmp(&self, other: &Waiting) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Waiting) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Waiting {}
