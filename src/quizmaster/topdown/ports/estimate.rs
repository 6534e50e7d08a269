//! How much of the tree is left.
//!
//! Lanes differ in size by orders of magnitude, so counting them is no guide. Instead a sample of the pending nodes is
//! expanded. A level is the nodes with one number of forced ports, which says most about the size of a node's tree.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::expander::Expander;
use super::node::PortNode;
use super::stored::Unit;
use super::tree::Tree;
use crate::quizmaster::sample::{Sample, thinned};

/// A level is sampled with one node for so many of a full slice.
const SLICE_NODES_PER_SAMPLE: usize = 32;
/// The thread that waits for the estimate also answers the clock and signals.
pub const PATIENCE: Duration = Duration::from_millis(500);

/// Pending nodes are small only while they are packed. At nterm 64 each unpacks to 18 kB.
const MOST_UNPACKED_BYTES: usize = 24 << 20;

/// A node with the length to beat in its lane.
type Pending = (PortNode, u64);

/// None before there are lanes, and where the tree is too large to be sampled in time and in little memory.
pub fn nodes_left(tree: &Tree, full_budget: usize, units: &[Unit], patience: Duration) -> Option<f64> {
    let started = Instant::now();
    let mut levels: BTreeMap<usize, Vec<Sample<Pending>>> = BTreeMap::new();
    let mut room = MOST_UNPACKED_BYTES;
    for unit in units {
        let Unit::Slice(lane) = unit else { return None };
        for node in lane.pending.nodes(tree.scope.space()) {
            room = room.checked_sub(2 * size_of_val(node.forced.words()))?;
            let level = levels.entry(node.forced.count()).or_default();
            level.push(Sample {
                node: (node, lane.best),
                weight: 1.0,
            });
        }
    }
    let per_level = full_budget / SLICE_NODES_PER_SAMPLE;
    let (mut expander, mut children) = (Expander::new(tree), Vec::new());
    let mut total = 0.0;
    while let Some((forced, level)) = levels.pop_first() {
        let mut stack = thinned(level, per_level, |_| 1.0);
        while let Some(Sample {
            node: (node, best),
            weight,
        }) = stack.pop()
        {
            if started.elapsed() > patience {
                return None;
            }
            total += weight;
            expander.evaluator.begin(0, best);
            expander.expand(tree, node, &mut children);
            for child in children.drain(..) {
                let level = match child.forced.count() {
                    same if same == forced => &mut stack,
                    more => levels.entry(more).or_default(),
                };
                level.push(Sample {
                    node: (child, expander.evaluator.best),
                    weight,
                });
            }
        }
    }
    Some(total)
}

#[cfg(test)]
mod tests {
    use super::super::PortSearch;
    use super::*;
    use crate::quizmaster::scope::{Scope, Shard};
    use crate::quizmaster::strategy::{Cancel, Strategy};

    #[test]
    fn the_nodes_left_are_right_within_a_factor_of_two() {
        for (nterm, max_ports) in [(2, 7), (3, 6), (5, 5)] {
            let scope = Scope {
                nterm,
                min_ports: 0,
                max_ports: Some(max_ports),
                max_len: None,
            };
            let search = PortSearch::new(scope, Shard::WHOLE, None, None);
            let ((mut ledger, mut queue), mut expander) = (search.start(), search.worker());
            let (mut solved, mut forecasts) = (0.0, Vec::new());
            // A round of the lanes at a time.
            while !queue.is_empty() {
                forecasts.extend(
                    nodes_left(&search.tree, search.full_budget, queue.make_contiguous(), Duration::MAX)
                        .map(|left| (solved, left)),
                );
                for unit in std::mem::take(&mut queue) {
                    let (findings, remainder) = search.run(unit, &mut expander, &Cancel::default());
                    solved += findings.mazes as f64;
                    queue.extend(search.absorb(&mut ledger, remainder).unwrap());
                }
            }
            assert!(forecasts.len() >= 2);
            for (before, left) in forecasts {
                let truth = solved - before;
                assert!(
                    (0.5..2.0).contains(&(left / truth)),
                    "nterm {nterm}: {left} for {truth}"
                );
            }
        }
    }
}
