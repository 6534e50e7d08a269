//! `search`: the maze with the longest shortest path.

mod args;
mod monitor;
pub mod result;

use std::fs::File;
use std::io::{BufWriter, Seek};
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::output_file::OutputFile;
use super::stop::{Cause, Stop};
use super::{checkpoint_file, exit, note};
use crate::proof;
use crate::quizmaster::{self, Checkpoint, Ending, Method, Run, Search, Shard};
use crate::solver::kernel::Instructions;
pub use args::Args;
use monitor::Monitor;
use result::{Outcome, Output, mazes};

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (mut search, limits) = (args.search()?, args.limits());
    let output = Output::check(&args.output)?;
    let checkpoint = OutputFile::check_if_given("--checkpoint", &args.checkpoint)?;
    let proof = OutputFile::check_if_given("--proof", &args.proof)?;
    OutputFile::check_apart(output.files().chain(&checkpoint).chain(&proof), args.inputs())?;
    let _lock = checkpoint.as_ref().map(OutputFile::lock).transpose()?;
    let stop = Stop::arm(args.time_limit)?;
    let resume = checkpoint
        .as_ref()
        .map(|file| resume(file, &search))
        .transpose()?
        .flatten();
    if let Some(saved) = &resume {
        search.division = saved.search.division;
    }

    if search.shard != Shard::WHOLE && checkpoint.is_none() {
        note!("warning: without --checkpoint this shard leaves nothing for `merge`");
    }

    // A proof opens with its champion, so its records wait in a file until that is known.
    let mut records = proof.as_ref().map(OutputFile::spool).transpose()?.map(BufWriter::new);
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
    );
    let run = Run {
        limits,
        resume,
        proof_records: records.as_mut().map(|out| out as _),
    };
    let (findings, ending) = quizmaster::run(&search, run, &mut monitor, &|| stop.cause().is_some())?;
    let saved = monitor.close();

    let seconds = stop.elapsed().as_secs_f64();
    let kernel = match search.method {
        Method::Anneal { .. } => String::new(),
        _ => format!(", {} kernel", Instructions::fastest().name()),
    };
    note!(
        "Searched {} in {seconds:.2} s (threads: {}{kernel})",
        mazes(findings.mazes),
        limits.threads
    );
    let outcome = Outcome {
        search: &search,
        findings: &findings,
        gaps: gaps(&search, ending, &stop),
    };
    let proved = proof
        .zip(records)
        .map_or(Ok(()), |(file, records)| write_proof(&file, records, &outcome));
    let reported = output.finish(&outcome);
    exit::all_of([saved, proved, reported]).map(|()| ExitCode::SUCCESS)
}

fn resume(file: &OutputFile, search: &Search) -> anyhow::Result<Option<Checkpoint>> {
    if !file.name().exists() {
        return Ok(None);
    }
    let (saved, name) = (checkpoint_file::read(file.name())?, file.name().display());
    ensure!(
        saved.search.is_sibling_of(search) && saved.search.shard == search.shard,
        "the checkpoint {name} belongs to another search, `{}`; run that, or name another file",
        saved.search.command()
    );
    let best = saved.findings.best_length().cloned().unwrap_or_default();
    note!(
        "Resuming from {name}: {} so far, best {best}",
        mazes(saved.findings.mazes)
    );
    Ok(Some(saved))
}

fn gaps(search: &Search, ending: Ending, stop: &Stop) -> Vec<String> {
    let early = match (ending, stop.cause()) {
        (Ending::Covered, _) if search.method.covers_its_space() => None,
        (Ending::Covered, _) => Some("there was nothing to try"),
        (Ending::MaxLen, _) => Some("stopped early by --max-len"),
        (Ending::MaxMazes, _) => Some("stopped early by --max-mazes"),
        (Ending::Stopped, Some(Cause::TimeLimit)) => Some("stopped early by --time-limit"),
        (Ending::Stopped, _) => Some("stopped early by Ctrl-C or SIGTERM"),
    };
    let part = (search.shard != Shard::WHOLE).then(|| format!("only shard {}", search.shard));
    early.map(str::to_owned).into_iter().chain(part).collect()
}

fn write_proof(file: &OutputFile, mut records: BufWriter<File>, outcome: &Outcome) -> anyhow::Result<()> {
    if !outcome.is_proved() {
        note!(
            "warning: nothing is proved, so --proof {} was not written",
            file.name().display()
        );
        return Ok(());
    }
    records.rewind().with_context(|| file.failure())?;
    let claim = quizmaster::claim(&outcome.search.scope, outcome.findings.best.as_ref());
    file.replace(|out| proof::write(out, &claim, records.get_ref()))
}
