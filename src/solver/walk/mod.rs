//! Walking for as long as there is one way on.
//!
//! Most moves can be ruled out (`ways`, `fork`). Where one is left, the walk has no choice, and takes all laps of a
//! loop at once (`run`). Nothing here rules out a move of the first shortest path.

mod fork;
mod run;
mod ways;

pub use fork::FURTHEST_LOOK;
pub use run::{Leap, Outcome, Run, Walker};
