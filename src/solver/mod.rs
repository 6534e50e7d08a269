//! Finding a maze's shortest path, or proving that it has none.

pub mod bfs;
pub mod deciders;
pub mod moves;
#[cfg(test)]
pub mod plain;
pub mod verdict;
