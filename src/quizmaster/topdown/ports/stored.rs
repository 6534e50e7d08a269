//! What a checkpoint holds of the search on ports. The names in quotes are its format.

use serde::{Deserialize, Serialize};

use super::node::PackedStack;
use crate::quizmaster::topdown::segments::Bookmark;

#[derive(Clone, Serialize, Deserialize)]
pub enum Unit {
    #[serde(rename = "scout")]
    Scout {
        #[serde(rename = "budget")]
        budget: usize,
        #[serde(rename = "best")]
        best: u64,
    },
    #[serde(rename = "spread")]
    Spread {
        #[serde(rename = "best")]
        best: u64,
    },
    #[serde(rename = "slice")]
    Slice(Lane),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Lane {
    #[serde(rename = "number")]
    pub number: usize,
    #[serde(rename = "round")]
    pub round: u64,
    #[serde(rename = "best")]
    pub best: u64,
    #[serde(rename = "pending")]
    pub pending: PackedStack,
}

#[derive(Serialize, Deserialize)]
pub struct Ledger {
    #[serde(rename = "segments", skip_serializing_if = "Option::is_none")]
    pub segments: Option<Bookmark>,
}
