//! `--proof`: the segments that wait while the search runs, and the file that they become.

use std::fs::{self, File, TryLockError};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::cli::note;
use crate::cli::output_file::OutputFile;
use crate::cli::stop::{Cause, Stop};
use crate::quizmaster::{Bookmark, Checkpoint, Ending, Findings, Method, SearchSpec, Segments, is_part_of, write_part};

const EXTENSION: &str = "segments";

pub struct PendingProof {
    pub segments: Segments,
    /// Where they lie, beside the checkpoint. Without one they have no name.
    hidden: Option<PathBuf>,
}

impl PendingProof {
    /// For a search that starts now.
    pub fn begin(proof: &OutputFile, checkpoint: Option<&OutputFile>) -> anyhow::Result<PendingProof> {
        let Some(checkpoint) = checkpoint else {
            let segments = Segments::begin(proof.spool()?, String::new());
            return Ok(PendingProof { segments, hidden: None });
        };
        // Segments that are there already may belong to a checkpoint that was renamed.
        let mut names = (1..).map(|number| checkpoint.hidden_beside(&format!("{number}.{EXTENSION}")));
        let is_free = |path: &PathBuf| !fs::metadata(path).is_ok_and(|file| file.len() > 0);
        let path = names.find(is_free).expect("the numbers do not end");
        let file = open_locked(&path, true).with_context(|| format!("cannot write {}", path.display()))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(PendingProof {
            segments: Segments::begin(file, name),
            hidden: Some(path),
        })
    }

    /// For a resumed search. Its segments are kept up even without `--proof`, so that forgetting that loses nothing.
    pub fn resume(
        proof: Option<&OutputFile>,
        checkpoint: &OutputFile,
        saved: &Checkpoint,
        stop: &Stop,
    ) -> anyhow::Result<Option<PendingProof>> {
        let name = checkpoint.name().display();
        let mark = match saved.search.method {
            Method::Topdown => Bookmark::of(saved)?,
            _ => None,
        };
        let Some(mark) = mark else {
            ensure!(
                proof.is_none(),
                "the checkpoint {name} holds work done without --proof; leave that out, or name another checkpoint"
            );
            return Ok(None);
        };
        ensure!(
            mark.file.ends_with(EXTENSION) && !mark.file.contains(std::path::is_separator),
            "the checkpoint {name} is damaged in line 3"
        );
        let path = checkpoint.hidden_beside(EXTENSION).with_file_name(&mark.file);
        let is_stopped = || stop.cause().is_some();
        let lost = match open_locked(&path, false).and_then(|file| Segments::resume(file, mark, &is_stopped)) {
            Ok(segments) => {
                let hidden = Some(path);
                return Ok(Some(PendingProof { segments, hidden }));
            }
            Err(error) => format!("the proof's segments in {} cannot be used ({error:#})", path.display()),
        };
        match proof {
            Some(proof) if is_written(proof, saved) => note!("The proof {} is complete", proof.name().display()),
            Some(_) => bail!("the checkpoint {name} cannot go on with --proof: {lost}; name another checkpoint"),
            None if saved.ending == Ending::Covered => {}
            None => note!("warning: {lost}, so this search can no longer give a proof"),
        }
        Ok(None)
    }

    /// Writes the file if all lanes are closed. `is_saved` tells that the checkpoint, if any, knows so too.
    pub fn finish(
        self,
        proof: Option<&OutputFile>,
        (search, findings, ending): (&SearchSpec, &Findings, Ending),
        is_saved: bool,
        stop: &Stop,
    ) -> anyhow::Result<()> {
        let Some(proof) = proof else {
            note!("The checkpoint keeps the segments of a proof; run with --proof FILE to have it written");
            return Ok(());
        };
        if ending != Ending::Covered || findings.holdouts.count() > 0 {
            let name = proof.name().display();
            match (ending, &self.hidden) {
                (Ending::Stopped | Ending::MaxMazes, Some(_)) => {
                    note!("--proof {name} will be written once this search is resumed and ends");
                }
                _ => note!("warning: nothing is proved, so --proof {name} was not written"),
            }
            return Ok(());
        }
        let can_resume = is_saved && self.hidden.is_some();
        let gives_up = || can_resume && stop.cause() == Some(Cause::Signal);
        proof.replace(|out| write_part(out, search, findings.best.as_ref(), &self.segments, &gives_up))?;
        drop(self.segments);
        match self.hidden.filter(|_| is_saved) {
            Some(path) => fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display())),
            None => Ok(()),
        }
    }
}

/// A copy of a checkpoint names the same segments, but has a lock of its own.
fn open_locked(path: &Path, create: bool) -> anyhow::Result<File> {
    let file = File::options().read(true).write(true).create(create).open(path)?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another run is using them");
    }
    Ok(file)
}

/// Whether an earlier run has already turned the segments into this file.
fn is_written(proof: &OutputFile, saved: &Checkpoint) -> bool {
    let is_ours = |file| is_part_of(BufReader::new(file), &saved.search, saved.findings.best.as_ref());
    saved.ending == Ending::Covered && File::open(proof.name()).is_ok_and(is_ours)
}
