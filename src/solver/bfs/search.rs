//! A breadth-first search that can be paused and resumed.
//!
//! It works in strides. Between two it makes room for all that the next can add, so that the inner loop
//! never allocates, and a failed allocation is a verdict.

use super::edges::{Edges, NO_WAY_BACK};
use super::recent::Recent;
use super::tiles::Tiles;
use super::trail::Trail;
use super::{OutOfMemory, Path, reserve};
use crate::solver::moves::{GOAL, Moves, Plane, START};
use crate::solver::verdict::{Budget, Limit, Progress, Verdict};

/// The states that a stride may add: few at first, for small mazes, and never more than suit the cache.
const FIRST_STRIDE: u64 = 128;
const LONGEST_STRIDE: u64 = 1024;
/// The moves that a stride may try, which bounds its time.
const MOVES_PER_STRIDE: usize = 1 << 18;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub a: u64,
    pub b: u64,
    pub plane: Plane,
    /// The rank of the move to its parent, which need not be tried.
    back: u32,
}

/// A set of states. It is shown the queue, of which the nodes from `oldest` on are there to stay.
pub(super) trait Seen {
    /// Whether it is for two-way mazes only, and needs the last three layers kept in the queue.
    const TWO_WAY: bool;

    /// Takes in the queue's nodes if they are new or have moved, and makes room for `extra` more.
    fn prepare(&mut self, queue: &[Node], oldest: usize, extra: usize) -> Result<(), OutOfMemory>;

    /// True if the state is new, in which case it must join the queue next.
    fn insert(&mut self, queue: &[Node], oldest: usize, node: Node) -> bool;

    fn bytes(&self) -> usize;
}

enum Store {
    Recent(Recent),
    Tiles(Tiles),
    /// An allocation has failed.
    Lost,
}

pub struct Search {
    edges: Edges,
    store: Store,
    queue: Queue,
    trail: Option<Trail>,
}

#[derive(Default)]
struct Queue {
    nodes: Vec<Node>,
    /// How many nodes have been dropped from the front.
    dropped: u64,
    /// The next node to expand. It lies in layer `depth`, all of which is known not to be the goal.
    head: usize,
    depth: u64,
    /// Where the layers `depth − 1`, `depth` and `depth + 1` begin.
    layers: [usize; 3],
}

enum End {
    Goal,
    Exhausted,
}

impl Search {
    pub fn for_length(moves: &Moves) -> Search {
        let start = Node { a: 0, b: 0, plane: START, back: NO_WAY_BACK };
        let queue = Queue { nodes: vec![start], layers: [0, 0, 1], ..Queue::default() };
        let (store, edges) = match Edges::of(moves) {
            Ok(edges) if edges.two_way => (Store::Recent(Recent::default()), edges),
            Ok(edges) => (Store::Tiles(Tiles::default()), edges),
            Err(OutOfMemory) => (Store::Lost, Edges::default()),
        };
        Search { edges, store, queue, trail: None }
    }

    pub fn for_path(moves: &Moves) -> Search {
        let search = Search::for_length(moves);
        Search { trail: Some(Trail::new(search.edges.widest)), ..search }
    }

    /// Goes on until it has seen `budget.max_states` in all. Only an undecided search may be advanced again.
    pub fn advance(&mut self, budget: Budget) -> Verdict<u64> {
        let limit = loop {
            let states = self.queue.states();
            if states >= budget.max_states {
                break Limit::States;
            }
            let stride = states.clamp(FIRST_STRIDE, LONGEST_STRIDE).min(budget.max_states - states) as usize;
            let end = match &mut self.store {
                Store::Recent(seen) => self.queue.stride(&self.edges, seen, &mut self.trail, stride),
                Store::Tiles(seen) => self.queue.stride(&self.edges, seen, &mut self.trail, stride),
                Store::Lost => break Limit::Memory,
            };
            match end {
                Ok(Some(End::Goal)) => return Verdict::Path(self.queue.depth + 1),
                Ok(Some(End::Exhausted)) => return Verdict::start_is_enclosed(self.queue.states()),
                Ok(None) if (budget.watch)(self.progress()).is_break() => break Limit::Stopped,
                Ok(None) => {}
                Err(OutOfMemory) => (self.store, self.trail) = (Store::Lost, None),
            }
        };
        Verdict::Undecided { depth: self.queue.depth, limit }
    }

    pub fn progress(&self) -> Progress {
        let seen = match &self.store {
            Store::Recent(seen) => seen.bytes(),
            Store::Tiles(seen) => seen.bytes(),
            Store::Lost => 0,
        };
        let bytes = seen + size_of_val(&self.queue.nodes[..]) + self.trail.as_ref().map_or(0, Trail::bytes);
        Progress { depth: self.queue.depth, states: self.queue.states(), bytes }
    }

    /// The path, once a search made by `for_path` has found its `length`.
    pub fn into_path(self, moves: &Moves, length: u64) -> Verdict<Path> {
        let goal = self.queue.states() - 1;
        drop((self.store, self.queue));
        match self.trail.expect("the search keeps a trail").into_path(moves, goal, length) {
            Ok(path) => Verdict::Path(path),
            Err(OutOfMemory) => Verdict::Undecided { depth: length - 1, limit: Limit::Memory },
        }
    }
}

impl Queue {
    fn states(&self) -> u64 {
        self.dropped + self.nodes.len() as u64
    }

    /// Expands nodes until about `stride` new ones are found.
    fn stride<S: Seen>(
        &mut self,
        edges: &Edges,
        seen: &mut S,
        trail: &mut Option<Trail>,
        stride: usize,
    ) -> Result<Option<End>, OutOfMemory> {
        self.drop_front(if S::TWO_WAY { self.layers[0] } else { self.head });
        let extra = stride + edges.widest;
        reserve(&mut self.nodes, extra)?;
        seen.prepare(&self.nodes, self.layers[0], extra)?;
        Ok(match trail {
            Some(trail) => {
                trail.prepare(extra)?;
                self.expand(edges, seen, stride, |parent, rank| trail.push(parent, rank))
            }
            None => self.expand(edges, seen, stride, |_, _| {}),
        })
    }

    /// Drops `spent` nodes if that is worth moving the others.
    fn drop_front(&mut self, spent: usize) {
        if spent
            >= (LONGEST_STRIDE as usize / 2).max(4 * (self.nodes.len() - spent).min(1 << 14)).max(self.nodes.len() / 2)
        {
            self.nodes.drain(..spent);
            self.dropped += spent as u64;
            self.head -= spent;
            self.layers = self.layers.map(|begin| begin.saturating_sub(spent));
        }
    }

    #[inline(never)]
    fn expand<S: Seen>(
        &mut self,
        edges: &Edges,
        seen: &mut S,
        stride: usize,
        mut record: impl FnMut(u64, u32),
    ) -> Option<End> {
        let full = self.nodes.len() + stride;
        let last_head = self.head + (MOVES_PER_STRIDE / edges.widest).max(1);
        while self.head < last_head && self.nodes.len() < full {
            let node = self.nodes[self.head];
            let leaving = edges.leaving(node.plane, node.a, node.b);
            for index in 0..leaving.len() - usize::from(S::TWO_WAY && node.back != NO_WAY_BACK) {
                // Steps over the way back without a branch, which could not be predicted.
                let edge = leaving[index + usize::from(S::TWO_WAY && leaving[index].rank >= node.back)];
                let (a, b) = (node.a.wrapping_add_signed(edge.da.into()), node.b.wrapping_add_signed(edge.db.into()));
                let next = Node { a, b, plane: edge.to, back: edge.back };
                if seen.insert(&self.nodes, self.layers[0], next) {
                    self.nodes.push(next);
                    record(self.dropped + self.head as u64, edge.rank);
                    if a | b | u64::from(edge.to ^ GOAL) == 0 {
                        return Some(End::Goal);
                    }
                }
            }
            self.head += 1;
            if self.head == self.layers[2] {
                if self.head == self.nodes.len() {
                    return Some(End::Exhausted);
                }
                self.layers = [self.layers[1], self.head, self.nodes.len()];
                self.depth += 1;
            }
        }
        None
    }
}
