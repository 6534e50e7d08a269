//! A canonical form: the same for two mazes exactly when they differ only by renumbering.
//!
//! A maze is a graph with a vertex for each pair of facing terminals. Refinement tells most vertices apart. The rest
//! fall into connected pieces, each of which a search puts in its best order; the pieces are then sorted. No step
//! looks at an index, so every renumbering of a maze ends as the same maze. That maze is itself a renumbering, so
//! mazes that differ by more than one cannot share it.

mod graph;
mod limits;
mod partition;
mod search;
#[cfg(test)]
mod tests;

use super::Maze;
use graph::{Graph, Vertex};
use limits::{MAX_STEPS, OverBudget, StepsLeft};
use partition::Partition;

impl Maze {
    pub fn canonical(&self) -> Result<Maze, OverBudget> {
        let (graph, terminals) = Graph::of(self);
        let order = canonical_order(&graph, &mut StepsLeft(MAX_STEPS))?;
        Ok(self.numbered_in_order_of(order.into_iter().map(|vertex| terminals[vertex as usize])))
    }

    /// A canonical form that the maze shares with its reversal.
    pub fn canonical_under_reversal(&self) -> Result<Maze, OverBudget> {
        Ok(self.canonical()?.min(self.reversed().canonical()?))
    }
}

fn canonical_order(graph: &Graph, budget: &mut StepsLeft) -> Result<Vec<Vertex>, OverBudget> {
    let partition = Partition::refined(graph, budget)?;
    // All vertices of a cell have the same links to a vertex that is alone in its own, so a piece can do without them.
    let cell_unless_alone = |vertex| (!partition.is_alone(vertex)).then(|| partition.cell_of(vertex));
    let mut pieces = Vec::new();
    for (piece, members) in graph.pieces(cell_unless_alone) {
        let order = search::best_order(&piece, budget)?;
        let original: Vec<Vertex> = order.iter().map(|&vertex| members[vertex as usize]).collect();
        pieces.push((piece.reordered(&order), original));
    }
    pieces.sort_unstable();
    let alone = partition
        .order()
        .iter()
        .copied()
        .filter(|&vertex| partition.is_alone(vertex));
    Ok(alone
        .chain(pieces.into_iter().flat_map(|(_, original)| original))
        .collect())
}
