//! The kernel of the link search: sets of links, and floods of the 4×4 blocks nearest the start. Up to nterm 3,
//! either fits one vector register.

mod jobs;
#[cfg(test)]
pub mod plain;
mod route;
mod set;
mod step;
#[cfg(test)]
mod tests;

pub use jobs::{Close, FloodForced, Force, Forced, Narrow, Refute};
pub use route::{RouteSearch, Step, Trail};
pub use set::{GOAL_SLOT, Link, Links, Owner, START_SLOT, TERMINALS, bits, slots_of};
pub use step::{Blocks, LAST_COLUMN, Layout};
