//! `--proof`: the segments that wait while the search runs, and the file that they become.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};

use super::segment_files;
use crate::cli::output_file::OutputFile;
use crate::cli::{exit, note};
use crate::quizmaster::{
    Bookmark, Checkpoint, Ending, Findings, Method, SearchSpec, Segments, check_written, write_part,
};

pub struct PendingProof<'a> {
    proof: Option<&'a OutputFile>,
    checkpoint: Option<&'a OutputFile>,
    /// None if this run adds to no proof.
    pub segments: Option<Segments>,
    /// Where they lie, beside the checkpoint. Without one they have no name.
    hidden: Option<PathBuf>,
}

impl<'a> PendingProof<'a> {
    /// `saved` is what the checkpoint holds, if it exists.
    pub fn open(
        proof: Option<&'a OutputFile>,
        checkpoint: Option<&'a OutputFile>,
        saved: Option<&Checkpoint>,
        is_stopped: &dyn Fn() -> bool,
    ) -> anyhow::Result<PendingProof<'a>> {
        let mut pending = PendingProof {
            proof,
            checkpoint,
            segments: None,
            hidden: None,
        };
        match (proof, checkpoint, saved) {
            (_, Some(checkpoint), Some(saved)) => pending.resume(checkpoint, saved, is_stopped)?,
            (Some(_), Some(checkpoint), None) => {
                let path = segment_files::unused(checkpoint);
                let file = segment_files::open_locked(&path, true);
                let file = file.with_context(|| format!("cannot write {}", path.display()))?;
                pending.segments = Some(Segments::begin(file, segment_files::name_of(&path)));
                pending.hidden = Some(path);
            }
            (Some(proof), None, _) => pending.segments = Some(Segments::begin(proof.spool()?, String::new())),
            (None, ..) => {}
        }
        Ok(pending)
    }

    /// The segments are kept up even without `--proof`, so that forgetting that loses nothing.
    fn resume(
        &mut self,
        checkpoint: &OutputFile,
        saved: &Checkpoint,
        is_stopped: &dyn Fn() -> bool,
    ) -> anyhow::Result<()> {
        let name = checkpoint.name().display();
        let mark = match saved.search.method {
            Method::Topdown { .. } => Bookmark::of(saved)?,
            _ => None,
        };
        let path = mark.as_ref().map(|mark| segment_files::named_by(checkpoint, mark));
        self.hidden = path.transpose()?;
        if !saved.findings.may_prove(saved.ending) {
            return Ok(());
        }
        let Some((mark, path)) = mark.zip(self.hidden.as_ref()) else {
            ensure!(
                self.proof.is_none(),
                "the checkpoint {name} holds work done without --proof; leave that out, or name another checkpoint"
            );
            return Ok(());
        };
        let lost =
            match segment_files::open_locked(path, false).and_then(|file| Segments::resume(file, mark, is_stopped)) {
                Ok(segments) => {
                    self.segments = Some(segments);
                    return Ok(());
                }
                Err(error) => format!("the proof's segments in {} cannot be used ({error:#})", path.display()),
            };
        match (self.proof, saved.ending) {
            (Some(proof), Ending::Covered) => confirm_written(proof, saved, is_stopped).map_err(|flaw| {
                anyhow!(
                    "{flaw:#}. The checkpoint {name} still holds the result, but cannot give the proof again: {lost}. \
                     To make it afresh, name another checkpoint"
                )
            })?,
            (Some(_), _) => bail!("the checkpoint {name} cannot go on with --proof: {lost}; name another checkpoint"),
            (None, Ending::Covered) => {}
            (None, _) => note!("warning: {lost}, so this search can no longer give a proof"),
        }
        Ok(())
    }

    fn on_segments(&self, act: fn(&Segments) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let done = self.segments.as_ref().map_or(Ok(()), act);
        match &self.hidden {
            Some(path) => done.with_context(|| format!("the proof's segments cannot be kept in {}", path.display())),
            None => done,
        }
    }

    /// Must succeed between taking a checkpoint and saving it.
    pub fn sync(&self) -> anyhow::Result<()> {
        self.on_segments(Segments::sync)
    }

    /// Fails once this run can no longer write its `--proof`.
    pub fn check(&self) -> anyhow::Result<()> {
        let check = |proof: &OutputFile| self.on_segments(Segments::check).with_context(|| proof.failure());
        self.proof.map_or(Ok(()), check)
    }

    /// Writes the file if all lanes are closed. `is_saved` tells that the checkpoint, if any, knows so too.
    pub fn finish(
        self,
        outcome: (&SearchSpec, &Findings, Ending),
        is_saved: bool,
        is_signalled: &dyn Fn() -> bool,
    ) -> anyhow::Result<()> {
        let written = self.write(outcome, is_saved, is_signalled);
        drop(self.segments);
        let is_spent = matches!(written, Ok(true));
        let tidy = |checkpoint| segment_files::tidy(checkpoint, self.hidden.as_deref(), is_spent);
        exit::all_of([written.map(drop), self.checkpoint.map_or(Ok(()), tidy)])
    }

    /// Returns whether there was a proof to write.
    fn write(
        &self,
        (search, findings, ending): (&SearchSpec, &Findings, Ending),
        is_saved: bool,
        is_signalled: &dyn Fn() -> bool,
    ) -> anyhow::Result<bool> {
        self.check()?;
        let will_prove = findings.may_prove(ending) && (ending == Ending::Covered || self.checkpoint.is_some());
        match (self.proof, &self.segments) {
            (Some(proof), _) if !will_prove => {
                note!(
                    "warning: nothing is proved, so --proof {} was not written",
                    proof.name().display()
                );
            }
            (None, Some(_)) if will_prove => {
                note!("The checkpoint keeps the segments of a proof; run with --proof FILE to have it written");
            }
            (Some(proof), Some(segments)) => {
                let advice = self.checkpoint.filter(|_| is_saved).map(|checkpoint| {
                    let files = [checkpoint, proof].map(|file| file.name().to_string_lossy().replace('\'', r"'\''"));
                    let ([checkpoint, proof], search) = (files, search.command());
                    format!("; to finish it, run: repeated-maze {search} --checkpoint='{checkpoint}' --proof='{proof}'")
                });
                let gives_up = || advice.is_some() && is_signalled();
                let advice = advice.as_deref().unwrap_or_default();
                if ending == Ending::Covered {
                    let written =
                        proof.replace(|out| write_part(out, search, findings.best.as_ref(), segments, &gives_up));
                    return written.map(|()| true).map_err(|error| anyhow!("{error:#}{advice}"));
                }
                let name = proof.name().display();
                note!("--proof {name} will be written once this search is resumed and ends{advice}");
            }
            _ => {}
        }
        Ok(false)
    }
}

/// Checks that an earlier run has turned the segments into this file, and that nothing of it is lost since.
fn confirm_written(proof: &OutputFile, saved: &Checkpoint, is_stopped: &dyn Fn() -> bool) -> anyhow::Result<()> {
    let (name, best) = (proof.name().display(), saved.findings.best.as_ref());
    let check = || {
        check_written(
            BufReader::new(File::open(proof.name())?),
            &saved.search,
            best,
            is_stopped,
        )
    };
    match check() {
        Ok(()) => note!("The proof {name} is complete"),
        Err(_) if is_stopped() => note!("warning: stopped before the proof {name} was checked"),
        Err(flaw) => return Err(flaw.context(format!("--proof {name} is not the whole proof"))),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A real signal cannot be timed to fall within the writing.
    #[test]
    fn a_signal_during_the_writing_names_the_command_that_finishes_the_proof() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let samples = std::path::Path::new("tests/samples/332e8b8");
        for (sample, name) in [
            ("links.ckpt", "it's"),
            (".links.ckpt.1.segments", ".links.ckpt.1.segments"),
        ] {
            std::fs::copy(samples.join(sample), path(name)).unwrap();
        }
        let [checkpoint, proof] = [("--checkpoint", "it's"), ("--proof", "p")]
            .map(|(flag, name)| OutputFile::check_if_given(flag, &Some(path(name))).unwrap());
        let saved = crate::cli::checkpoint_file::read(&path("it's")).unwrap();
        let pending = PendingProof::open(proof.as_ref(), checkpoint.as_ref(), Some(&saved), &|| false).unwrap();
        let stopped = pending.finish((&saved.search, &saved.findings, Ending::Covered), true, &|| true);
        let (message, folder) = (stopped.unwrap_err().to_string(), folder.path().display());
        let command = format!(
            r"run: repeated-maze search 2 --topdown --shard 1/2 --checkpoint='{folder}/it'\''s' --proof='{folder}/p'"
        );
        assert!(message.ends_with(&command), "{message}");
        assert!(!path("p").exists() && path(".links.ckpt.1.segments").exists());
    }
}
