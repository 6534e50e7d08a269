//! The subcommands, with all printing, progress, signals and files.

mod answer;
mod certificate;
mod checkpoint_file;
pub mod compile;
pub mod completions;
pub mod difficulty;
mod each;
pub mod exit;
pub mod explain;
mod html;
mod input;
pub mod merge;
mod meter;
pub mod norm;
mod number;
mod output_file;
mod paste;
mod report;
pub mod search;
mod signals;
pub mod solve;
mod stdout;
mod stop;
pub mod verify;

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
macro_rules! note {
    ($($argument:tt)*) => {{
        use std::io::Write;
        let _ = std::io::stderr().write_all((format!($($argument)*) + "\n").as_bytes());
    }};
}
pub(crate) use note;
