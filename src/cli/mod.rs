//! The subcommands, with all printing, progress, signals and files.

pub mod output_file;
pub mod stop;
