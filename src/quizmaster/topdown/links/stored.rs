//! What a checkpoint holds of the search on links. The names in quotes are its format.

use serde::{Deserialize, Serialize};

use crate::quizmaster::topdown::segments::Bookmark;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Unit {
    #[serde(rename = "scout")]
    Scout {
        #[serde(rename = "round")]
        round: u64,
        #[serde(rename = "best")]
        best: u64,
    },
    #[serde(rename = "divide")]
    Divide {
        #[serde(rename = "scouted")]
        scouted: u64,
    },
    #[serde(rename = "lane")]
    Lane {
        /// Its place in the order in which lanes are searched.
        #[serde(rename = "turn")]
        turn: u64,
        /// The scouts' best length, from which the lanes can be made again.
        #[serde(rename = "scouted")]
        scouted: u64,
        #[serde(rename = "best")]
        best: u64,
    },
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// The lanes of the whole search.
    #[serde(rename = "lanes")]
    pub lanes: u64,
    /// How many of this shard's lanes were queued so far, and how many of those are closed.
    #[serde(rename = "queued")]
    pub queued: u64,
    #[serde(rename = "closed")]
    pub closed: u64,
    #[serde(rename = "best")]
    pub best: u64,
    #[serde(rename = "segments", skip_serializing_if = "Option::is_none")]
    pub segments: Option<Bookmark>,
}
