//! Hunting the maze with the longest shortest path.

pub mod anneal;
pub mod strategy;
