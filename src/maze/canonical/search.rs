//! Ordering the vertices that refinement cannot tell apart.
//!
//! Each vertex of one cell is singled out in turn, and so on down until every vertex is alone. Each leaf of that tree
//! is an order, and the best is the one that gives the least graph. Two leaves that give the same graph reveal an
//! automorphism, and a branch that it maps onto an earlier one holds nothing new.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::{Graph, Vertex};
use super::limits::{MAX_HELD_VERTICES, OverBudget, StepsLeft};
use super::partition::Partition;

pub fn best_order(graph: &Graph, budget: &mut StepsLeft) -> Result<Vec<Vertex>, OverBudget> {
    let root = Partition::refined(graph, budget)?;
    let mut search = OrderSearch {
        graph,
        budget,
        choices: Vec::new(),
        leaves: FxHashMap::default(),
        best: None,
    };
    search.visit(&root)?;
    Ok(search.best.expect("the tree has a leaf").1)
}

struct OrderSearch<'a> {
    graph: &'a Graph,
    budget: &'a mut StepsLeft,
    /// The vertices singled out on the way from the root.
    choices: Vec<Vertex>,
    /// By the hash of the graph that they give.
    leaves: FxHashMap<u64, TriedOrder>,
    best: Option<(Graph, Vec<Vertex>)>,
}

struct TriedOrder {
    choices: Vec<Vertex>,
    order: Vec<Vertex>,
}

struct Visit {
    /// Under automorphisms that fix the first `resume_depth` choices, as far as they were made.
    orbits: Orbits,
    /// Deeper nodes on the way to this one repeat an earlier branch.
    resume_depth: usize,
}

impl OrderSearch<'_> {
    fn visit(&mut self, partition: &Partition) -> Result<Visit, OverBudget> {
        let (depth, count) = (self.choices.len(), self.graph.vertex_count());
        if depth * count > MAX_HELD_VERTICES {
            return Err(OverBudget::Memory);
        }
        let Some(cell) = partition.largest_cell() else {
            return self.leaf(partition.order());
        };
        let mut cell = cell.to_vec();
        cell.sort_unstable();
        let mut orbits = Orbits::trivial(count);
        for vertex in cell {
            if orbits.least(vertex) < vertex {
                continue;
            }
            let child = partition.singling_out(vertex, self.graph, self.budget)?;
            self.choices.push(vertex);
            let below = self.visit(&child)?;
            self.choices.pop();
            orbits.absorb(&below.orbits);
            if below.resume_depth < depth {
                return Ok(Visit { orbits, ..below });
            }
        }
        Ok(Visit {
            orbits,
            resume_depth: depth,
        })
    }

    fn leaf(&mut self, order: &[Vertex]) -> Result<Visit, OverBudget> {
        self.budget.spend(2 * self.graph.size())?;
        let graph = self.graph.reordered(order);
        let hash = FxBuildHasher.hash_one(&graph);
        let mut orbits = Orbits::trivial(order.len());
        if let Some(twin) = self
            .leaves
            .get(&hash)
            .filter(|twin| self.graph.reordered(&twin.order) == graph)
        {
            twin.order.iter().zip(order).for_each(|(&a, &b)| orbits.join(a, b));
            let resume_depth = twin
                .choices
                .iter()
                .zip(&self.choices)
                .take_while(|(a, b)| a == b)
                .count();
            return Ok(Visit { orbits, resume_depth });
        }
        self.leaves.insert(
            hash,
            TriedOrder {
                choices: self.choices.clone(),
                order: order.to_vec(),
            },
        );
        if self.best.as_ref().is_none_or(|(best, _)| graph < *best) {
            self.best = Some((graph, order.to_vec()));
        }
        Ok(Visit {
            orbits,
            resume_depth: self.choices.len(),
        })
    }
}

/// A union-find forest in which each root is the least vertex of its orbit.
struct Orbits(Vec<Vertex>);

impl Orbits {
    fn trivial(count: usize) -> Self {
        Orbits((0..count as Vertex).collect())
    }

    fn least(&mut self, mut vertex: Vertex) -> Vertex {
        while self.0[vertex as usize] != vertex {
            self.0[vertex as usize] = self.0[self.0[vertex as usize] as usize];
            vertex = self.0[vertex as usize];
        }
        vertex
    }

    fn join(&mut self, a: Vertex, b: Vertex) {
        let (a, b) = (self.least(a), self.least(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    fn absorb(&mut self, other: &Orbits) {
        other
            .0
            .iter()
            .zip(0..)
            .for_each(|(&parent, vertex)| self.join(parent, vertex));
    }
}
