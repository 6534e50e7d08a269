//! A state as the queue and the sets of seen states hold it.

use super::edges::Exits;
use crate::machine::Plane;

#[derive(Clone, Copy, Default)]
pub struct QueuedState {
    pub a: u64,
    pub b: u64,
    pub plane: Plane,
    pub exits: Exits,
}
