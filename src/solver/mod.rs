//! Finding a maze's shortest path, or proving that it has none.

pub mod bfs;
pub mod deciders;
mod iddfs;
pub mod leap;
pub mod memory;

#[cfg(test)]
pub mod plain;
pub mod pour;
mod refuter;
#[cfg(test)]
pub mod samples;
pub mod solve;
pub mod verdict;
mod walk;
