//! Proofs of a maximum: the file format and its checker.
