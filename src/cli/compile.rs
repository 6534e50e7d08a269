//! `compile`: turns a counter program into a maze.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use anyhow::Context;
use serde::Serialize;

use super::input::read_program;
use super::{note, stdout};
use crate::maze::Maze;
use crate::program::{Compiled, Contents};

const EXAMPLES: &str = "Examples:
  repeated-maze compile '0+B_0+C_0-C*' | repeated-maze solve -
  repeated-maze compile 'f (0, y, 0) = f (0, y, 1); f (x, y, 0) = f (x-1, y+2, 0)' --start 5,0";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The program in quotes, as bbchallenge's instructions or as rules; a file that holds it; or - for standard input
    #[arg(allow_hyphen_values = true)]
    program: OsString,
    /// The registers at the start, such as 5,0 [default: those of a `Start:` comment, or all zero]
    #[arg(long, value_name = "TUPLE", allow_hyphen_values = true)]
    start: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    maze: &'a Maze,
    nterm: usize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut program = read_program(&args.program)?;
    if let Some(tuple) = &args.start {
        program.start_from(tuple).context("--start")?;
    }
    if let Some(warning) = &program.warning {
        note!("warning: {warning}");
    }
    let compiled = program.compile()?;
    let maze = &compiled.maze;
    note!("{}", summary(&compiled));
    stdout::print(|out| {
        if args.json {
            let nterm = maze.nterm();
            writeln!(out, "{}", serde_json::to_string(&Json { maze, nterm })?)
        } else {
            writeln!(out, "{maze}")
        }
    })?;
    Ok(ExitCode::SUCCESS)
}

/// A comment, so that the maze can be pasted back together with it.
fn summary(Compiled { maze, counters }: &Compiled) -> String {
    let ports = maze.ports().len();
    let mut summary = format!("# nterm {}, {ports} ports", maze.nterm());
    if ports == 0 {
        return summary + "; the program cannot halt";
    }
    for (axis, contents) in ["x", "y"].into_iter().zip(counters) {
        match contents {
            Contents::Nothing => {}
            Contents::Register(register) => summary += &format!("; {axis} holds r{register}"),
            Contents::Powers(primes) => {
                let powers: Vec<String> = primes
                    .iter()
                    .map(|(register, prime)| format!("{prime}^r{register}"))
                    .collect();
                summary += &format!("; {axis} holds {}", powers.join(" * "));
            }
        }
    }
    summary
}
