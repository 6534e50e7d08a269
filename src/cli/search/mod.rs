//! `search`: the maze with the longest shortest path.

mod args;
mod monitor;
mod proof_file;
pub mod result;
mod segment_files;

use std::process::ExitCode;

use anyhow::ensure;

use super::output_file::OutputFile;
use super::stop::{Cause, Stopper};
use super::{checkpoint_file, exit, note};
use crate::quizmaster::kernel::Instructions;
use crate::quizmaster::{self, Checkpoint, Division, Ending, Method, RunOptions, SearchSpec, Shard};
pub use args::Args;
use monitor::Monitor;
use proof_file::PendingProof;
use result::{Outcome, Output, Stopped, mazes};

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (mut search, limits) = (args.search()?, args.limits());
    let output = Output::check(&args.output)?;
    let checkpoint = OutputFile::check_if_given("--checkpoint", &args.checkpoint)?;
    let proof = OutputFile::check_if_given("--proof", &args.proof)?;
    OutputFile::check_apart(output.files().chain(&checkpoint).chain(&proof), args.inputs())?;
    let _lock = checkpoint.as_ref().map(OutputFile::lock).transpose()?;
    let stop = Stopper::arm(args.time_limit)?;
    let resume = checkpoint
        .as_ref()
        .map(|file| resume(file, &search))
        .transpose()?
        .flatten();
    if let Some(saved) = &resume {
        if (saved.search.division, search.division) == (Division::PortLanes, Division::LinkLanes) {
            note!("warning: this checkpoint branches on ports; a fresh run branches on links, and is far faster");
        }
        search.division = saved.search.division;
    }

    if search.shard != Shard::WHOLE && checkpoint.is_none() {
        note!("warning: without --checkpoint this shard leaves nothing for `merge`");
    }

    let is_stopped = || stop.cause().is_some();
    let pending_proof = PendingProof::open(proof.as_ref(), checkpoint.as_ref(), resume.as_ref(), &is_stopped)?;
    // Files are worth the search even if nobody takes its output.
    let writes_files = output.files().chain(&checkpoint).chain(&proof).next().is_some();
    let print_header = || {
        output
            .begin(&search)
            .or_else(|error| if writes_files { Ok(()) } else { Err(error) })
    };
    let mut monitor = Monitor::new(
        &stop,
        &print_header,
        checkpoint.as_ref().zip(Some(args.checkpoint_every)),
        &pending_proof,
    );
    let run = RunOptions {
        limits,
        solver: args.solver_limits(),
        resume,
        segments: pending_proof.segments.as_ref(),
    };
    let (findings, ending) = quizmaster::run(&search, run, &mut monitor, &is_stopped)?;
    let saved = monitor.close();

    let seconds = stop.elapsed().as_secs_f64();
    let kernel = if search.method.is_hunt() {
        String::new()
    } else {
        format!(", {} kernel", Instructions::fastest().name())
    };
    note!(
        "Searched {} in {seconds:.2} s (threads: {}{kernel})",
        mazes(findings.mazes),
        limits.threads
    );
    let stopped = match (ending, stop.cause()) {
        (Ending::Covered, _) => None,
        (Ending::MaxLen, _) => Some(Stopped::MaxLen),
        (Ending::MaxMazes, _) => Some(Stopped::MaxMazes),
        (Ending::Stopped, Some(Cause::TimeLimit)) => Some(Stopped::TimeLimit),
        (Ending::Stopped, _) => Some(Stopped::Signal),
    };
    let outcome = Outcome {
        search: &search,
        findings: &findings,
        gaps: gaps(&search, stopped),
        stopped,
    };
    let is_signalled = || stop.cause() == Some(Cause::Signal);
    let proved = pending_proof.finish((&search, &findings, ending), saved.is_ok(), &is_signalled);
    let reported = output.finish(&outcome);
    exit::all_of([saved, proved, reported]).map(|()| ExitCode::SUCCESS)
}

fn resume(file: &OutputFile, search: &SearchSpec) -> anyhow::Result<Option<Checkpoint>> {
    if !file.name().exists() {
        return Ok(None);
    }
    let (saved, name) = (checkpoint_file::read(file.name())?, file.name().display());
    ensure!(
        saved.search.is_sibling_of(search) && saved.search.shard == search.shard,
        "the checkpoint {name} belongs to another search, `{}`; run that, or name another file",
        saved.search.command()
    );
    let best = result::short(saved.findings.best_length());
    note!(
        "Resuming from {name}: {} so far, best {best}",
        mazes(saved.findings.mazes)
    );
    Ok(Some(saved))
}

fn gaps(search: &SearchSpec, stopped: Option<Stopped>) -> Vec<String> {
    let early = match stopped {
        None if search.method.covers_its_space() => None,
        None if search.method == Method::Towers => Some("--towers does not cover every maze"),
        None => Some("there was nothing to try"),
        Some(Stopped::MaxLen) => Some("stopped early by --max-len"),
        Some(Stopped::MaxMazes) => Some("stopped early by --max-mazes"),
        Some(Stopped::TimeLimit) => Some("stopped early by --time-limit"),
        Some(Stopped::Signal | Stopped::Unfinished) => Some("stopped early by Ctrl-C or SIGTERM"),
    };
    let part = (search.shard != Shard::WHOLE).then(|| format!("only shard {}", search.shard));
    early.map(str::to_owned).into_iter().chain(part).collect()
}
