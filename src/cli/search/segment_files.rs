//! The hidden files beside a checkpoint, `.NAME.1.segments` and so on, in which the segments of a proof wait.
//!
//! A checkpoint names its file, and so does every copy of it. A file stays while a checkpoint in its folder needs it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use indicatif::DecimalBytes;

use crate::cli::output_file::OutputFile;
use crate::cli::{checkpoint_file, note};
use crate::quizmaster::{Bookmark, Checkpoint, Ending};

const ENDING: &str = ".segments";

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// For a search that starts now. Segments that are there already may belong to a checkpoint that was renamed.
pub fn unused(checkpoint: &OutputFile) -> PathBuf {
    let mut paths = (1..).map(|number| checkpoint.hidden_beside(&format!("{number}{ENDING}")));
    let is_free = |path: &PathBuf| !fs::metadata(path).is_ok_and(|file| file.len() > 0);
    paths.find(is_free).expect("the numbers do not end")
}

pub fn named_by(checkpoint: &OutputFile, mark: &Bookmark) -> anyhow::Result<PathBuf> {
    ensure!(
        mark.file.ends_with(ENDING) && !mark.file.contains(std::path::is_separator),
        "the checkpoint {} is damaged in line 3",
        checkpoint.name().display()
    );
    Ok(checkpoint.hidden_beside("").with_file_name(&mark.file))
}

/// A copy of a checkpoint names the same segments, but has a lock of its own.
pub fn open_locked(path: &Path, create: bool) -> anyhow::Result<File> {
    let file = File::options().read(true).write(true).create(create).open(path)?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another run is using them");
    }
    Ok(file)
}

/// Removes the files that runs with this checkpoint have left and nothing needs, and names the others. `own` is the
/// file of this run, and `is_spent` tells that its proof is written.
pub fn tidy(checkpoint: &OutputFile, own: Option<&Path>, is_spent: bool) -> anyhow::Result<()> {
    let stem = checkpoint.hidden_beside("");
    let Some(Ok(folder)) = stem.parent().map(fs::read_dir) else {
        return Ok(());
    };
    let neighbours: Vec<PathBuf> = folder.flatten().map(|entry| entry.path()).collect();
    let prefix = name_of(&stem);
    let is_numbered = |name: &str| name.strip_prefix(&prefix)?.strip_suffix(ENDING)?.parse::<u64>().ok();
    for path in neighbours.iter().filter(|path| path.is_file()) {
        let (name, is_own) = (name_of(path), Some(path.as_path()) == own);
        if !is_own && is_numbered(&name).is_none() {
            continue;
        }
        let Ok(file) = open_locked(path, false) else { continue };
        match neighbours.iter().find(|other| needs(other, &name, is_own && is_spent)) {
            Some(user) => note!(
                "{} ({}) stays, for the proof of the checkpoint {}",
                path.display(),
                DecimalBytes(file.metadata()?.len()),
                name_of(user)
            ),
            None => fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?,
        }
    }
    Ok(())
}

/// Whether the file is a checkpoint that can make a proof of the segments of this name. If it is damaged, it may.
fn needs(file: &Path, name: &str, is_spent: bool) -> bool {
    let quoted = serde_json::Value::from(name).to_string();
    let names_them = |text: &String| text.contains(&quoted);
    let is_done =
        |saved: Checkpoint| !saved.findings.may_prove(saved.ending) || is_spent && saved.ending == Ending::Covered;
    let text = file.is_file().then(|| checkpoint_file::text(file).ok()).flatten();
    text.filter(names_them)
        .is_some_and(|text| !Checkpoint::parse(&text).is_ok_and(is_done))
}
