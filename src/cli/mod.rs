//! The subcommands, with all printing, progress, signals and files.

mod answer;
pub(crate) mod certificate;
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
mod notes;
mod number;
mod output_file;
mod report;
mod run_json;
pub mod search;
mod signals;
pub mod solve;
mod stated;
mod stdout;
mod stop;
mod stretches;
pub mod verify;

use notes::note;
