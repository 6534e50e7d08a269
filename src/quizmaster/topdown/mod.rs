//! Top-down search: a tree whose nodes are sets of mazes, cut into lanes that are searched on their own.
//!
//! One tree branches on ports. The other, far smaller, branches on what a block connects; it knows no port limit.

mod links;
mod ports;
mod segments;
#[cfg(test)]
mod tests;
mod writer;

pub use links::LinkSearch;
pub use ports::{PackedStack, PortSearch};
pub use segments::{Mark, Segments};
pub use writer::{is_part_of, write_part};

use super::strategy::Scope;
use crate::quizmaster::kernel::links::MAX_NTERM;

pub fn can_branch_on_links(scope: &Scope) -> bool {
    scope.nterm <= MAX_NTERM && port_limit(scope).is_none()
}

/// A limit that every maze keeps is none.
fn port_limit(scope: &Scope) -> Option<usize> {
    scope
        .max_ports
        .filter(|&limit| limit < scope.space().candidates().count())
}
