//! Whole numbers of any size.

/// A length, a coordinate or a count of laps. Up to 128 bits it needs no allocation.
pub type Natural = dashu_int::UBig;
