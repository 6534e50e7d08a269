//! How errors end the program.

use std::io;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::note;

pub fn failure(error: anyhow::Error) -> ExitCode {
    let closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    if error.chain().filter_map(|cause| cause.downcast_ref()).any(closed_pipe) {
        return ExitCode::SUCCESS;
    }
    note!("error: {error:#}");
    ExitCode::FAILURE
}

/// Prints clap's message, but exits with 1 where clap would use 2.
pub fn usage(error: clap::Error) -> ExitCode {
    let _ = error.print();
    if let (ErrorKind::UnknownArgument, Some(ContextValue::String(word))) =
        (error.kind(), error.get(ContextKind::InvalidArg))
        && !word.starts_with('-')
    {
        note!("\nIf this is part of a maze, put the whole maze in quotes.");
    }
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}
