//! The `repeated-maze` command.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use repeated_maze::internal::cli;

/// Solves repeated mazes, hunts the longest shortest path, and proves maxima.
#[derive(Parser)]
#[command(name = "repeated-maze", version = concat!("v", env!("CARGO_PKG_VERSION")))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the shortest path of a maze, or prove that there is none
    Solve(cli::solve::Args),
    /// Say why the shortest path is long: its loops, and its rules from wall to wall
    Explain(cli::explain::Args),
    /// Renumber the terminals of a maze
    Norm(cli::norm::Args),
    /// Turn a counter program into a maze that has a path exactly when it halts
    Compile(cli::compile::Args),
    /// Hunt the maze with the longest shortest path
    Search(Box<cli::search::Args>),
    /// Join the checkpoints of shards into the result of the whole search
    Merge(cli::merge::Args),
    /// Check a proof that `search --topdown --proof` wrote
    Verify(cli::verify::Args),
    /// Rate a grid puzzle in which termini are joined (a rule of thumb)
    Difficulty(cli::difficulty::Args),
    /// Print a script with which a shell completes subcommands and flags
    Completions(cli::completions::Args),
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Solve(args) => cli::solve::run(args),
        Command::Explain(args) => cli::explain::run(args),
        Command::Norm(args) => cli::norm::run(args),
        Command::Compile(args) => cli::compile::run(args),
        Command::Search(args) => cli::search::run(*args),
        Command::Merge(args) => cli::merge::run(args),
        Command::Verify(args) => cli::verify::run(args),
        Command::Difficulty(args) => cli::difficulty::run(args),
        Command::Completions(args) => cli::completions::run(args, Cli::command()),
    }
}

fn main() -> ExitCode {
    let mut args: Vec<_> = std::env::args_os().collect();
    // Alone, `-v` asks for the version; after a subcommand it means `--verbose`.
    if args.len() == 2 && args[1] == "-v" {
        args[1] = "--version".into();
    }
    // Flags may also stand before the subcommand, as long as they take no value.
    if let Some(at) = args
        .iter()
        .skip(1)
        .position(|arg| !arg.as_encoded_bytes().starts_with(b"-"))
        && args[at + 1].to_str().is_some_and(Command::has_subcommand)
        && !args[1..=at].iter().any(|arg| arg == "--version" || arg == "-V")
    {
        args[1..=at + 1].rotate_right(1);
    }
    cli::exit::finish(match Cli::try_parse_from(args) {
        Ok(cli) => run(cli.command).unwrap_or_else(cli::exit::failure),
        Err(usage) => cli::exit::usage(usage),
    })
}
