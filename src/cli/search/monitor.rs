//! Watching a running search: news, progress, the clock and checkpoints.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Context;

use super::proof_file::PendingProof;
use super::result::{mazes, short};
use crate::cli::meter::Meter;
use crate::cli::output_file::OutputFile;
use crate::cli::stop::Stopper;
use crate::quizmaster::{RunningSearch, Status, Watcher};
use crate::solver::verdict::stop_if;

pub struct Monitor<'a> {
    stop: &'a Stopper,
    meter: Meter,
    /// Called once the search is sure to start; until then standard output stays empty.
    on_start: Option<&'a dyn Fn() -> anyhow::Result<()>>,
    checkpoint: Option<(&'a OutputFile, Duration)>,
    /// A checkpoint counts on its segments.
    proof: &'a PendingProof<'a>,
    is_proof_lost: bool,
    saved_at: Duration,
    /// How the latest save went.
    saved: anyhow::Result<()>,
}

impl<'a> Monitor<'a> {
    pub fn new(
        stop: &'a Stopper,
        on_start: &'a dyn Fn() -> anyhow::Result<()>,
        checkpoint: Option<(&'a OutputFile, Duration)>,
        proof: &'a PendingProof<'a>,
    ) -> Monitor<'a> {
        Monitor {
            stop,
            meter: Meter::start(),
            on_start: Some(on_start),
            checkpoint,
            proof,
            is_proof_lost: false,
            saved_at: Duration::ZERO,
            saved: Ok(()),
        }
    }

    /// Clears the progress bar, and tells whether the last checkpoint was written.
    pub fn close(self) -> anyhow::Result<()> {
        self.saved
    }

    fn announce_news(&self, running: &dyn RunningSearch) {
        for best in running.take_news() {
            self.meter.announce(&format!(
                "New best: length {}, {}",
                short(Some(&best.length)),
                best.maze
            ));
        }
    }

    fn save(&mut self, running: &dyn RunningSearch) {
        if let Some((file, _)) = self.checkpoint {
            let text = running.checkpoint();
            let synced = self.proof.sync().with_context(|| file.failure());
            self.saved = synced.and_then(|()| file.replace(|out| out.write_all(text.as_bytes())));
            self.saved_at = self.stop.elapsed();
        }
    }
}

impl Watcher for Monitor<'_> {
    fn tick(&mut self, running: &dyn RunningSearch) -> anyhow::Result<ControlFlow<()>> {
        if let Some(on_start) = self.on_start.take() {
            on_start()?;
        }
        self.announce_news(running);
        if !self.is_proof_lost
            && let Err(error) = self.proof.check()
        {
            self.is_proof_lost = true;
            self.meter
                .announce(&format!("warning: {error:#}; the search goes on for its result"));
        }
        self.meter.update(|| {
            let Status {
                mazes: solved,
                mazes_before,
                undecided,
                best,
                share_done,
            } = running.status();
            self.meter.set_resumed_part(mazes_before as f64 / solved.max(1) as f64);
            let (seconds, best) = (self.stop.elapsed().as_secs(), short(best.as_ref()));
            (
                format!("{seconds} s, {}, best {best}, {undecided} undecided", mazes(solved)),
                share_done,
            )
        });
        if self
            .checkpoint
            .is_some_and(|(_, every)| self.stop.elapsed() - self.saved_at >= every)
        {
            self.save(running);
            // A disk that is full now may have room next time, and the search is worth more than one save.
            if let Err(error) = &self.saved {
                self.meter.announce(&format!("warning: {error:#}"));
            }
        }
        Ok(stop_if(self.stop.cause().is_some()))
    }

    fn end(&mut self, running: &dyn RunningSearch) {
        self.announce_news(running);
        self.save(running);
    }
}
