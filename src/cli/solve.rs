//! `solve`: the shortest path of one maze.

use std::cell::Cell;
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::bail;
use serde::Serialize;

use super::meter::Meter;
use super::output_file::OutputFile;
use super::stop::{Cause, Stop};
use super::{certificate, html, input, note, number, report};
use crate::machine::Machine;
use crate::machine::Path;
use crate::maze::Maze;
use crate::solver::memory;
use crate::solver::solve::{self, Solver};
use crate::solver::verdict::{Budget, Limit, Progress, Verdict};

const UNDECIDED: u8 = 3;
const OUTPUT_BUFFER: usize = 1 << 16;

#[derive(clap::Args)]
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
    /// Give up, undecided, after visiting this many states; 0 lifts the limit
    #[arg(long, value_name = "N", value_parser = number::whole(0..=u64::MAX), default_value_t = solve::DEFAULT_MAX_STATES, allow_negative_numbers = true)]
    max_states: u64,
    /// Give up, undecided, after this long
    #[arg(long, value_name = "SECONDS", value_parser = number::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
    /// Also write the viewer, with the result loaded, as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

struct Solution {
    length: u64,
    /// None with `--length-only`.
    path: Option<(Machine, Path)>,
}

struct Answer {
    maze: Maze,
    verdict: Verdict<Solution>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(stray) = args.stray.first() {
        bail!(
            "unexpected argument '{}': solve takes one maze; put its text in quotes",
            stray.display()
        );
    }
    let page = OutputFile::check_if_given("--html", &args.html)?;
    OutputFile::check_apart(&page, [args.maze.as_ref()])?;
    let maze = input::read_maze(&args.maze)?;
    let stop = Stop::arm(args.time_limit)?;
    let (verdict, progress) = search(&maze, &args, &stop);
    let answer = Answer { maze, verdict };

    if let Some(page) = page {
        page.replace(|out| html::write_page(out, |out| answer.write_json(out, html::MAX_STEPS)))?;
    }
    let mut out = BufWriter::with_capacity(OUTPUT_BUFFER, Interruptible::new(io::stdout().lock(), &stop, &answer));
    if args.json {
        answer.write_json(&mut out, u64::MAX)?;
        writeln!(out)?;
    } else {
        answer.write_text(&mut out, args.verbose)?;
    }
    out.flush()?;

    match answer.verdict {
        Verdict::Path(_) => {}
        Verdict::NoPath(proof) => note!("Proved: {}.", certificate::reason(&proof)),
        Verdict::Undecided { limit, .. } => {
            note!("Stopped: {}.", why_stopped(limit, &args, &stop, progress));
            return Ok(ExitCode::from(UNDECIDED));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The verdict, and how far the search was last seen to have got.
fn search(maze: &Maze, args: &Args, stop: &Stop) -> (Verdict<Solution>, Progress) {
    if !memory::can_compile(maze.ports().len()) {
        return (
            Verdict::Undecided {
                depth: 0,
                limit: Limit::Memory,
            },
            Progress::default(),
        );
    }
    let machine = Machine::of(maze);
    let meter = Meter::start();
    let latest = Cell::new(Progress::default());
    let watch = |progress: Progress| {
        latest.set(progress);
        meter.update(|| (format!("depth {}, {}", progress.depth, spent(progress)), None));
        if stop.cause().is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let budget = Budget {
        max_states: if args.max_states == 0 {
            u64::MAX
        } else {
            args.max_states
        },
        watch: &watch,
    };
    let verdict = if args.length_only {
        solve::shortest_length(machine.moves(), budget)
            .and_then(|length| Verdict::Path(Solution { length, path: None }))
    } else {
        solve::shortest_path(
            machine.moves(),
            if args.bfs { Solver::Bfs } else { Solver::Iddfs },
            budget,
        )
        .and_then(|path| {
            Verdict::Path(Solution {
                length: path.length(),
                path: Some((machine, path)),
            })
        })
    };
    (verdict, latest.get())
}

fn spent(progress: Progress) -> String {
    format!("{} states, {} MB", progress.states, progress.bytes.div_ceil(1_000_000))
}

fn why_stopped(limit: Limit, args: &Args, stop: &Stop, progress: Progress) -> String {
    let spent = spent(progress);
    match (limit, stop.cause()) {
        (Limit::States, _) => {
            format!(
                "the limit on states ({}) was reached; raise --max-states (0 lifts it)",
                args.max_states
            )
        }
        (Limit::Stopped, Some(Cause::TimeLimit)) => format!("time ran out at {spent}; raise --time-limit"),
        (Limit::Stopped, _) => format!("interrupted (Ctrl-C or SIGTERM) at {spent}"),
        (Limit::Memory, _) if args.length_only => format!("out of memory at {spent}"),
        (Limit::Memory, _) => format!("out of memory at {spent}; --length-only needs less"),
    }
}

impl Answer {
    fn write_text(&self, out: &mut impl Write, verbose: bool) -> io::Result<()> {
        report::write_maze(out, &self.maze)?;
        match &self.verdict {
            Verdict::Path(Solution {
                path: Some((machine, path)),
                ..
            }) => report::write_path(out, machine, path, verbose),
            Verdict::Path(Solution { length, .. }) => report::write_length(out, *length),
            Verdict::NoPath(_) => writeln!(out, "No path found"),
            Verdict::Undecided { depth, .. } => writeln!(out, "Undecided: no path of up to {depth} steps"),
        }
    }

    /// A path of more than `max_steps` is left out.
    fn write_json(&self, out: impl Write, max_steps: u64) -> io::Result<()> {
        #[derive(Serialize)]
        struct Json<'a, P> {
            maze: &'a Maze,
            nterm: usize,
            verdict: &'a str,
            length: Option<u64>,
            path: Option<P>,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            depth: Option<u64>,
        }
        let (verdict, solution, reason, depth) = match &self.verdict {
            Verdict::Path(solution) => ("path", Some(solution), None, None),
            Verdict::NoPath(proof) => ("no-path", None, Some(certificate::reason(proof)), None),
            Verdict::Undecided { depth, .. } => ("undecided", None, None, Some(*depth)),
        };
        let length = solution.map(|solution| solution.length);
        let path = solution
            .and_then(|solution| solution.path.as_ref())
            .filter(|(_, path)| path.length() <= max_steps);
        let path = path.map(|(machine, path)| report::json_path(machine, path));
        let json = Json {
            maze: &self.maze,
            nterm: self.maze.nterm(),
            verdict,
            length,
            path,
            reason,
            depth,
        };
        Ok(serde_json::to_writer(out, &json)?)
    }
}

/// Lets Ctrl-C end the printing of a long path, which can take minutes on a terminal.
struct Interruptible<'a, W> {
    out: W,
    /// None unless there is a path to print: an undecided verdict is the very answer to Ctrl-C.
    stop: Option<&'a Stop>,
    written: usize,
}

impl<'a, W> Interruptible<'a, W> {
    fn new(out: W, stop: &'a Stop, answer: &Answer) -> Self {
        Interruptible {
            out,
            stop: matches!(answer.verdict, Verdict::Path(_)).then_some(stop),
            written: 0,
        }
    }
}

impl<W: Write> Write for Interruptible<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.written > OUTPUT_BUFFER && self.stop.and_then(Stop::cause) == Some(Cause::Signal) {
            return Err(io::Error::other("interrupted while printing; the path is cut short"));
        }
        self.out.write(bytes).inspect(|written| self.written += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
