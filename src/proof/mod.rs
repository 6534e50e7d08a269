//! Proofs of a maximum: the file format and its checker. `docs/proofs.md` gives the argument.
//!
//! All but `writer` is the checker. It uses `maze` and nothing else of this program.

mod checker;
mod format;
mod invariant;
mod node;
mod reader;
mod rules;
mod writer;

pub use checker::verify;
pub use format::{CellSet, Checksum, Claim, Symmetry};
pub use writer::{Records, write};
