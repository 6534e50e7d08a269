//! Reading a checkpoint from disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::quizmaster::Checkpoint;

/// Enough to hold the header's first field.
const GLANCE: u64 = 64;

pub fn read(path: &Path) -> anyhow::Result<Checkpoint> {
    let checkpoint = text(path).and_then(|text| Checkpoint::parse(&text));
    checkpoint.with_context(|| format!("cannot use the checkpoint {}", path.display()))
}

/// A file of another kind is refused by its first bytes.
pub fn text(path: &Path) -> anyhow::Result<String> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&mut file).take(GLANCE).read_to_end(&mut bytes)?;
    ensure!(!bytes.is_empty(), "it is empty");
    ensure!(
        Checkpoint::may_begin_with(&bytes),
        "it does not begin as a checkpoint does"
    );
    file.read_to_end(&mut bytes)?;
    String::from_utf8(bytes).context("it is damaged")
}
