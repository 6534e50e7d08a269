//! Proofs of a maximum: the file format and its checker. `docs/proofs.md` gives the argument.

mod format;
mod writer;

pub use format::{Claim, Stated, Symmetry};
pub use writer::{Records, write};
