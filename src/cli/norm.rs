//! `norm`: renumbers the terminals of a maze, or of each of a list.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, anyhow, bail, ensure};
use serde::Serialize;

use super::answer::{Answer, Limits, Wanted};
use super::exit::QUOTE_THE_MAZE;
use super::stop::Stopper;
use super::{input, stdout};
use crate::maze::Maze;
use crate::solver::solve::Solver;

const MAX_NTERM: usize = u16::MAX as usize + 1;

const EXAMPLES: &str = r#"Examples:
  repeated-maze norm "W0->E5, W5->S3, S7->W1; ny: N3->N7"
  repeated-maze norm --each holdouts.txt --canonical | sort -u"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "repeated-maze norm [OPTIONS] [NTERM] <MAZE>")]
pub struct Args {
    /// The maze in quotes, a file that holds it, or - for standard input. NTERM, if it stands before that, is the
    /// number of terminals on a side, and every index in the maze must be below it
    #[arg(value_name = "MAZE", allow_negative_numbers = true)]
    first: OsString,
    /// The maze, where the first argument is NTERM.
    #[arg(hide = true)]
    second: Option<OsString>,
    /// Give two mazes the same form exactly when they differ only by renumbering
    #[arg(long)]
    canonical: bool,
    /// With --canonical: also give a maze and its reversal the same form
    #[arg(long, requires = "canonical")]
    reversal: bool,
    /// First remove every port that the shortest path does not take
    #[arg(long)]
    trim: bool,
    /// Read a list with one maze a line, and print each renumbered on a line
    #[arg(long)]
    each: bool,
    /// Print one JSON object for each maze
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Limits for --trim")]
    limits: Limits,
}

#[derive(Serialize)]
struct Renumbered {
    maze: Maze,
    original: Maze,
    nterm: usize,
}

impl Args {
    fn nterm_and_maze(&self) -> anyhow::Result<(Option<usize>, &OsStr)> {
        let first = self.first.to_string_lossy();
        let Some(maze) = &self.second else {
            let is_nterm = first.parse::<usize>().is_ok() && !Path::new(&self.first).exists();
            ensure!(!is_nterm, "the maze is missing after the nterm {first}");
            return Ok((None, &self.first));
        };
        let expected = format!("of two arguments the first is nterm, a number from 2 to {MAX_NTERM}, not '{first}'");
        match first.parse::<i128>() {
            Ok(nterm) if (2..=MAX_NTERM as i128).contains(&nterm) => Ok((Some(nterm as usize), maze)),
            Ok(_) => Err(anyhow!(expected)),
            Err(_) => bail!("{expected}\nIs this part of a maze? {QUOTE_THE_MAZE}"),
        }
    }

    fn renumber(&self, original: Maze, nterm: Option<usize>) -> anyhow::Result<Renumbered> {
        let nterm = nterm.unwrap_or_else(|| original.nterm());
        check_indices(&original, nterm)?;
        let trimmed = self.trim.then(|| trimmed(&original, &self.limits)).transpose()?;
        let kept = trimmed.as_ref().unwrap_or(&original);
        let maze = match (self.canonical, self.reversal) {
            (true, true) => kept.canonical_under_reversal(),
            (true, false) => kept.canonical(),
            (false, _) => Ok(kept.normalized()),
        };
        let maze = maze.context("no canonical form (without --canonical, norm takes any maze)")?;
        Ok(Renumbered { maze, original, nterm })
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (nterm, argument) = args.nterm_and_maze()?;
    let renumber = |maze| args.renumber(maze, nterm);
    let results = if args.each {
        let listed = input::read_list(argument)?.into_iter();
        listed
            .map(|(line, reading)| renumber(reading.maze).with_context(|| format!("line {line}")))
            .collect::<Result<_, _>>()?
    } else {
        vec![renumber(input::read_result(argument, input::USE_EACH)?.maze)?]
    };
    stdout::print(|out| {
        results.iter().try_for_each(|result| match result {
            _ if args.json => writeln!(out, "{}", serde_json::to_string(result)?),
            Renumbered { maze, .. } if args.each => writeln!(out, "{maze}"),
            Renumbered { maze, original, .. } => writeln!(out, "Original: {original}\nNormalized: {maze}"),
        })
    })?;
    Ok(ExitCode::SUCCESS)
}

/// The maze with only the ports of the path that `solve` prints.
fn trimmed(maze: &Maze, limits: &Limits) -> anyhow::Result<Maze> {
    let stop = Stopper::arm(limits.time_limit)?;
    let answer = Answer::find(maze.clone(), Wanted::Route(Solver::Bfs, 1), limits, &stop);
    let Some((machine, route)) = answer.length().and(answer.route()) else {
        answer.conclude("");
        let mut verdict = Vec::new();
        answer.write_verdict(&mut verdict)?;
        bail!(
            "--trim needs a path to keep. {}",
            String::from_utf8(verdict)?.trim_end()
        );
    };
    Ok(Maze::new(
        maze.format(),
        route.places().filter_map(|place| machine.port(place as usize)),
    ))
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
