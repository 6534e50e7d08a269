//! The ways in which a search is cut into units and dealt to shards.
//!
//! Shards cover a search only if all were cut in the same way. So a change to what a shard holds is a
//! new variant here, and the old one stays for the checkpoints that name it.

use serde::{Deserialize, Serialize};

/// Checkpoints hold the names in quotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Division {
    /// Exhaustive search: batches of combinations, dealt in turn.
    #[serde(rename = "batches-1")]
    Batches,
    /// Random search: ChaCha streams, dealt in turn.
    #[serde(rename = "streams-1")]
    Streams,
    /// Top-down search: the lanes of the tree that branches on ports, dealt in turn.
    #[serde(rename = "port-lanes-1")]
    PortLanes,
    /// Top-down search: the lanes of the tree that branches on links, scattered and then dealt in turn.
    #[serde(rename = "link-lanes-1")]
    LinkLanes,
    /// Annealing: each shard hunts alone, with random numbers of its own.
    #[serde(rename = "hunts-1")]
    Hunts,
    /// Tower search: the branches of the trees of product machines, dealt in turn.
    #[serde(rename = "product-trees-1")]
    ProductTrees,
}
