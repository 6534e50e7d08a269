//! The text of a checkpoint: three lines of JSON, a header, a summary and the pending work.

use anyhow::{Context, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::search::{Ending, Search, Tally};
use crate::proof::Checksum;

const FORMAT: &str = "repeated-maze checkpoint";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    /// Of the lines that follow.
    checksum: String,
}

#[derive(Serialize)]
struct Summary<'a> {
    search: &'a Search,
    ending: Ending,
    tally: &'a Tally,
}

#[derive(Deserialize)]
pub struct Checkpoint {
    pub search: Search,
    pub ending: Ending,
    pub tally: Tally,
    /// Only the strategy can read it.
    #[serde(skip)]
    work: String,
}

fn checksum(lines: [&str; 2]) -> String {
    let mut checksum = Checksum::EMPTY;
    lines
        .into_iter()
        .flat_map(str::bytes)
        .for_each(|byte| checksum.add(byte));
    format!("{:016x}", checksum.0)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a checkpoint holds nothing that JSON cannot")
}

pub fn to_text(search: &Search, tally: &Tally, ending: Ending, work: &impl Serialize) -> String {
    let (summary, mut work) = (json(&Summary { search, ending, tally }), json(work));
    let header = json(&Header {
        format: FORMAT.into(),
        version: VERSION,
        checksum: checksum([&summary, &work]),
    });
    // In place, since the work can run to many megabytes.
    work.insert_str(0, &format!("{header}\n{summary}\n"));
    work + "\n"
}

impl Checkpoint {
    /// Whether a file that begins so is worth reading on.
    pub fn may_begin_with(start: &[u8]) -> bool {
        start.windows(FORMAT.len()).any(|window| window == FORMAT.as_bytes())
    }

    pub fn parse(text: &str) -> anyhow::Result<Checkpoint> {
        let mut lines = text.trim_start_matches('\u{feff}').trim_end().lines();
        let header = lines.next().and_then(|line| serde_json::from_str::<Header>(line).ok());
        let header = header
            .filter(|header| header.format == FORMAT)
            .context("line 1 is not a checkpoint's header")?;
        let version = header.version;
        ensure!(
            version == VERSION,
            "it has format version {version}, and this release reads version {VERSION}"
        );
        let (Some(summary), Some(work), None) = (lines.next(), lines.next(), lines.next()) else {
            bail!("it is damaged: it does not have exactly three lines");
        };
        ensure!(
            checksum([summary, work]) == header.checksum,
            "it is damaged: lines 2 and 3 fail their checksum"
        );
        let summary: Checkpoint = serde_json::from_str(summary).context("it is damaged in line 2")?;
        let shard = summary.search.shard;
        ensure!(
            shard.index < shard.count && shard.count <= super::strategy::Shard::MAX,
            "it is damaged in line 2"
        );
        Ok(Checkpoint {
            work: work.to_owned(),
            ..summary
        })
    }

    pub fn work<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        serde_json::from_str(&self.work).context("the checkpoint is damaged in line 3")
    }
}
