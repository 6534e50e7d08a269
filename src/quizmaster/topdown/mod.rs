//! Top-down search: a tree whose nodes are sets of mazes, cut into lanes that are searched on their own.
//!
//! One tree branches on ports. The other, far smaller, branches on what a block connects; it knows no port limit.

mod bytes;
mod links;
mod ports;
mod segments;
#[cfg(test)]
mod tests;
mod writer;

pub use links::LinkSearch;
pub use ports::{PackedStack, PortSearch};
pub use segments::{Bookmark, Segments};
pub use writer::{check_written, write_part};
