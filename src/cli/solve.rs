//! `solve`: the shortest path of one maze, or the length for each of a list.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;

use super::answer::{Answer, KEPT_EPISODES, Limits, Wanted};
use super::exit::QUOTE_THE_MAZE;
use super::output_file::OutputFile;
use super::stop::Stopper;
use super::{each, exit, explain, html, input, number, report, stated, stdout};
use crate::explanation::Explanation;
use crate::maze::Reading;
use crate::solver::solve::Solver;

const EXAMPLES: &str = r#"Examples:
  repeated-maze solve "normal: W0->S0, S1->W1; ny: N0->N1" -v
  repeated-maze solve --each holdouts.txt --max-states 1e9"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The maze in quotes, a file that holds it, or - for standard input
    maze: OsString,
    /// What the shell split off a maze without quotes.
    #[arg(hide = true)]
    stray: Vec<OsString>,
    /// Start with breadth-first search instead of IDDFS; the path is the same
    #[arg(long)]
    bfs: bool,
    /// List the port used at each step of the path
    #[arg(short, long)]
    verbose: bool,
    /// Print the length without the path, which needs less memory
    #[arg(long)]
    length_only: bool,
    #[command(flatten)]
    limits: Limits,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
    /// Also write the viewer, with the result loaded, as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Read a list with one maze a line, and print each with its verdict
    #[arg(long, conflicts_with_all = ["verbose", "html"])]
    each: bool,
    /// With --each: compare the verdict that each line states with the one found, and exit with 1 if any differs
    #[arg(long, requires = "each")]
    check: bool,
    /// With --each: the mazes to solve at a time [default: all cores]
    #[arg(long, value_name = "N", value_parser = number::threads, requires = "each")]
    threads: Option<usize>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(stray) = args.stray.first() {
        bail!(
            "unexpected argument '{}': solve takes one maze\n{QUOTE_THE_MAZE}",
            stray.display()
        );
    }
    if args.each {
        let threads = args.threads.unwrap_or_else(number::cores);
        let job = each::Job {
            limits: &args.limits,
            json: args.json,
            check: args.check,
        };
        return job.solve(&input::read_list(&args.maze)?, threads);
    }
    let page = OutputFile::check_if_given("--html", &args.html)?;
    OutputFile::check_apart(&page, [args.maze.as_ref()])?;
    let Reading { maze, stated } = input::read_result(&args.maze, input::USE_EACH)?;
    let stop = Stopper::arm(args.limits.time_limit)?;
    let solver = if args.bfs { Solver::Bfs } else { Solver::Iddfs };
    let wanted = if args.length_only {
        Wanted::Length
    } else if page.is_some() {
        Wanted::Route(solver, KEPT_EPISODES)
    } else {
        Wanted::Steps(solver)
    };
    let mut answer = Answer::find(maze, wanted, &args.limits, &stop);

    let drawn = page.map_or(Ok(()), |page| {
        html::write_answer(&page, &answer, |machine, route| Explanation::of(machine, route).ok())
    });
    let path = answer.take_printable_path();
    let shown = answer.machine().zip(path.as_ref());
    let printed = stdout::print(|out| {
        if args.json {
            return answer.write_json_line(out, shown);
        }
        report::write_maze(out, &answer.maze)?;
        match shown {
            Some((machine, path)) => report::write_path(out, machine, path, args.verbose),
            None => answer.write_verdict(out),
        }
    });
    let status = printed.map(|()| {
        stated::warn_if_contradicted(stated.as_ref(), &answer);
        if let Some(length) = answer.length() {
            explain::suggest(&answer.maze, length, Some(&args.maze), args.limits.max_states);
        }
        answer.conclude(if args.length_only {
            ""
        } else {
            "; --length-only needs less"
        })
    });
    exit::with_files(status, drawn)
}
