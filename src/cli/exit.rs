//! How errors end the program.

use std::io;
use std::process::ExitCode;

use clap::error::ErrorKind;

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
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}
