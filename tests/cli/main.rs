//! The command, end to end. One program holds all these tests, so that they are built and linked once.

mod common;
mod compile;
mod difficulty;
mod doubler;
mod explain;
mod help;
mod input;
mod lists;
mod long_runs;
mod norm;
mod output_files;
mod progress;
mod proof_parts;
mod records;
mod released;
mod search;
mod solve;
mod spec;
mod stopping;
mod tower_search;
mod towers;
mod verify;
