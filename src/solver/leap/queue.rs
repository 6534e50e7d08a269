//! The walkers that wait for their turn, the nearest first.
//!
//! A few steps do not change a vast distance, so among equals the one that has waited longest comes first.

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

/// With its place among walkers at the same distance.
struct Entry(Waiting, u64);

#[derive(Default)]
pub struct Queue {
    heap: BinaryHeap<Entry>,
    /// Those that the walkers keep outside the heap.
    words: usize,
    pushed: u64,
}

impl Waiting {
    #[inline]
    pub fn distance(&self) -> &Length {
        match self {
            Waiting::Arrival(arrival) => &arrival.distance,
            Waiting::Chain(_, chain) => &chain.distance,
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
        self.pushed += 1;
        self.heap.push(Entry(waiting, self.pushed));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Waiting> {
        let Entry(waiting, _) = self.heap.pop()?;
        self.words -= waiting.words();
        Some(waiting)
    }

    pub fn nearest(&self) -> Option<&Length> {
        self.heap.peek().map(|entry| entry.0.distance())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Waiting> {
        self.heap.iter().map(|entry| &entry.0)
    }

    pub fn bytes(&self) -> usize {
        self.heap.capacity() * size_of::<Entry>() + self.words * size_of::<u64>()
    }
}

/// The heap gives its greatest first.
impl Ord for Entry {
    #[inline]
    fn cmp(&self, other: &Entry) -> Ordering {
        (other.0.distance(), other.1).cmp(&(self.0.distance(), self.1))
    }
}

impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Entry) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Entry) -> bool {
        self.1 == other.1
    }
}

impl Eq for Entry {}
