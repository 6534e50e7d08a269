//! How errors end the program.

use std::io;
use std::process::ExitCode;

use anyhow::anyhow;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::{note, notes, signals};

pub const QUOTE_THE_MAZE: &str =
    "Put the whole maze in quotes: the shell splits it at blanks, and acts on `>` and `;`.";

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Joins the outcomes of steps that were all tried, so that each failure is reported and a closed pipe hides none.
pub fn all_of(outcomes: impl IntoIterator<Item = anyhow::Result<()>>) -> anyhow::Result<()> {
    let (quiet, failures): (Vec<_>, Vec<_>) = outcomes.into_iter().filter_map(Result::err).partition(is_closed_pipe);
    let joined = failures
        .into_iter()
        .reduce(|earlier, later| anyhow!("{earlier:#}\nerror: {later:#}"));
    joined.or(quiet.into_iter().next()).map_or(Ok(()), Err)
}

/// The status of a printed answer, unless a file that goes with it could not be written.
pub fn with_files(printed: anyhow::Result<ExitCode>, written: anyhow::Result<()>) -> anyhow::Result<ExitCode> {
    let status = *printed.as_ref().unwrap_or(&ExitCode::FAILURE);
    all_of([printed.map(drop), written]).map(|()| status)
}

pub fn failure(error: anyhow::Error) -> ExitCode {
    if is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    note!("error: {error:#}");
    ExitCode::FAILURE
}

/// Call it last: lines may still wait for standard error.
pub fn finish(status: ExitCode) -> ExitCode {
    if notes::are_waiting() {
        signals::while_printing(notes::wait_until_written);
    }
    if status == ExitCode::FAILURE && signals::is_pending() {
        signals::fail_at_once();
    }
    status
}

/// Prints clap's message, but exits with 1 where clap would use 2.
pub fn usage(error: clap::Error) -> ExitCode {
    let _ = error.print();
    if let (ErrorKind::UnknownArgument, Some(ContextValue::String(word))) =
        (error.kind(), error.get(ContextKind::InvalidArg))
        && !word.starts_with('-')
    {
        note!("\nIs this part of a maze? {QUOTE_THE_MAZE}");
    }
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}
