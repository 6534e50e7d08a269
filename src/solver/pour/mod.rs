//! Leaping over walls. `docs/solver.md` gives the argument, with an example.
//!
//! While one counter is large and the other small, a run depends only on a remainder of the large one. So it is walked
//! once and kept as a *pour* (`table`). A `chain` follows pours: a row of them that repeats is taken in closed form
//! (`repeat`), and pours without a pattern are taken many at a time (`halving`).

mod chain;
mod circle;
mod episode;
mod formula;
mod halving;
mod history;
mod pourer;
mod repeat;
mod table;
mod work;

pub use chain::{Chain, Status};
pub use episode::{Episode, Passage, Recorder};
pub use formula::Formula;
pub use pourer::{Pace, Pourer};
pub use table::{Pour, PourId};
