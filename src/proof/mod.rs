//! Proofs of a maximum: the file formats and their checker. `docs/proofs.md` gives the argument, and each rule here
//! names its lemma there.
//!
//! All of this but `parallel` must be trusted, so it is kept plain, and uses `maze` and nothing else of this program.

mod fan;
pub mod format;
mod input;
mod links;
mod parallel;
mod ports;
mod reader;
mod space;
mod symmetry;
mod transition;
mod verifier;
mod version_1;
mod version_2;
mod walk;

pub use format::{Checksum, Claim, Symmetry};
pub use input::check_intact;
pub use verifier::{Verifier, verify};

/// For the tests, which live with the search because they need its solvers and its writer.
#[cfg(test)]
pub mod inner {
    pub use crate::proof::fan::Cells;
    pub use crate::proof::links::{LinkNode, LinkTree};
    pub use crate::proof::ports::{PortNode, PortTree};
    pub use crate::proof::reader::Reader;
    pub use crate::proof::space::Space;
    pub use crate::proof::transition::Transition;
    pub use crate::proof::version_1::NumberedInvariants;
    pub use crate::proof::walk::Walk;
}
