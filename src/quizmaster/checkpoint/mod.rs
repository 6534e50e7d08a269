//! The text of a checkpoint: three lines of JSON, a header, a summary and the pending work.

mod summary;

use anyhow::{Context, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::summary::Summary;
use super::findings::Findings;
use super::scope::Shard;
use super::search::{Ending, SearchSpec};
use crate::proof::Checksum;

const FORMAT: &str = "repeated-maze checkpoint";
const VERSION: u64 = 4;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    /// Of the lines that follow.
    checksum: String,
}

pub struct Checkpoint {
    pub search: SearchSpec,
    pub ending: Ending,
    pub findings: Findings,
    /// Of the format; a strategy may need it to read `work`.
    pub version: u64,
    /// Only the strategy can read it.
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

pub fn to_text(search: &SearchSpec, findings: &Findings, ending: Ending, work: &impl Serialize) -> String {
    let summary = json(&Summary {
        search: search.clone().into(),
        ending: ending.into(),
        tally: findings.into(),
    });
    let mut work = json(work);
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
            (1..=VERSION).contains(&version),
            "it has format version {version}, and this release reads versions 1 to {VERSION}"
        );
        let (Some(summary), Some(work), None) = (lines.next(), lines.next(), lines.next()) else {
            bail!("it is damaged: it does not have exactly three lines");
        };
        ensure!(
            checksum([summary, work]) == header.checksum,
            "it is damaged: lines 2 and 3 fail their checksum"
        );
        // The checksum holds, so the likely cause is a name that this release does not know.
        let summary: Summary = serde_json::from_str(summary).context("line 2 is damaged, or from a later release")?;
        ensure!(
            summary.search.division.is_some() == (version > 1),
            "it is damaged in line 2"
        );
        let checkpoint = Checkpoint {
            search: summary.search.into(),
            ending: summary.ending.into(),
            findings: summary.tally.into(),
            version,
            work: work.to_owned(),
        };
        let Shard { index, count } = checkpoint.search.shard;
        ensure!(index < count && count <= Shard::MAX, "it is damaged in line 2");
        Ok(checkpoint)
    }

    pub fn work<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        serde_json::from_str(&self.work).with_context(|| {
            format!(
                "line 3 of the checkpoint does not follow format version {}",
                self.version
            )
        })
    }
}
