//! Proofs that a maze has no path.
