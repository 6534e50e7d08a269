//! `norm`: renumbers the terminals of a maze.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Context, bail};
use serde::Serialize;

use super::input::read_maze;
use crate::maze::Maze;

const MAX_NTERM: usize = u16::MAX as usize + 1;

#[derive(clap::Args)]
pub struct Args {
    /// Terminals on each side of a block; every index in the maze must be below it
    #[arg(value_parser = nterm, allow_negative_numbers = true)]
    nterm: usize,
    /// The maze in quotes, a file that holds it, or - for standard input
    maze: OsString,
    /// Give two mazes the same form exactly when they differ only by renumbering
    #[arg(long)]
    canonical: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    maze: &'a Maze,
    original: &'a Maze,
    nterm: usize,
}

fn nterm(text: &str) -> Result<usize, String> {
    let nterm = text.parse().ok().filter(|nterm| (2..=MAX_NTERM).contains(nterm));
    nterm.ok_or_else(|| format!("nterm, a number from 2 to {MAX_NTERM}, comes before the maze"))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let original = read_maze(&args.maze)?;
    check_indices(&original, args.nterm)?;
    let maze = if args.canonical {
        original
            .canonical()
            .context("no canonical form (without --canonical, norm takes any maze)")?
    } else {
        original.normalized()
    };
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(
            out,
            "{}",
            serde_json::to_string(&Json {
                maze: &maze,
                original: &original,
                nterm: args.nterm
            })?
        )?;
    } else {
        writeln!(out, "Original: {original}\nNormalized: {maze}")?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn check_indices(maze: &Maze, nterm: usize) -> anyhow::Result<()> {
    for port in maze.ports() {
        if let Some(terminal) = [port.from, port.to]
            .iter()
            .find(|terminal| usize::from(terminal.index) >= nterm)
        {
            let (block, needed) = (port.block.name(), maze.nterm());
            bail!("{terminal} in `{block}: {port}` does not exist with nterm {nterm}; this maze needs nterm {needed}");
        }
    }
    Ok(())
}
