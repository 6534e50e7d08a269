//! `compile`: turns a counter program into a maze.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use anyhow::Context;
use serde::Serialize;

use super::input::read_program;
use super::{note, stdout};
use crate::maze::Maze;
use crate::program::{Compiled, Notation, Storage};

const EXAMPLES: &str = "Examples:
  repeated-maze compile '0+B_0+C_0-C*' | repeated-maze solve -
  repeated-maze compile 'f (0, y, 0) = f (0, y, 1); f (x, y, 0) = f (x-1, y+2, 0)' --start 5,0
  repeated-maze compile '[5/6, 49/2, 3/5, 40/7]' --start '2^3*7'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The program in quotes, as bbchallenge's instructions, as rules or in FRACTRAN; a file that holds it; or - for standard input
    #[arg(allow_hyphen_values = true)]
    program: OsString,
    /// The registers at the start, such as 5,0, or for FRACTRAN a number, such as 2^100*3^7 [default: that of a
    /// `Start:` comment, or else all zero, and 2 for FRACTRAN]
    #[arg(long, value_name = "START", allow_hyphen_values = true)]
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
    if let Some(start) = &args.start {
        program.start_from(start).context("--start")?;
    }
    for warning in program.unused_starts.iter().chain(&program.stray_jump) {
        note!("warning: {warning}");
    }
    let compiled = program.compile()?;
    let maze = &compiled.maze;
    note!("{}", summary(&compiled, program.notation));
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
fn summary(Compiled { maze, storage }: &Compiled, notation: Notation) -> String {
    let ports = maze.ports().len();
    let mut summary = format!("# nterm {}, {ports} ports", maze.nterm());
    if ports == 0 {
        return summary + "; the program cannot halt";
    }
    match storage {
        Storage::Counters(registers) => {
            for (axis, register) in ["x", "y"].into_iter().zip(registers) {
                summary.extend(register.map(|register| format!("; {axis} holds r{register}")));
            }
        }
        Storage::Powers(primes) => {
            let powers: Vec<String> = primes
                .iter()
                .map(|(register, prime)| format!("{prime}^r{register}"))
                .collect();
            summary += &format!("; x or y holds {}", powers.join(" * "));
        }
    }
    if let Notation::Fractran = notation {
        summary += "; rP is the exponent of P in the program's number";
    }
    summary
}
