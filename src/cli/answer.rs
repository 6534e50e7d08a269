//! Solving one maze within the user's limits, and putting the verdict into words and JSON.

use std::cell::Cell;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::DecimalBytes;
use serde::Serialize;

use super::meter::Meter;
use super::stop::{Cause, Stop};
use super::{certificate, note, number, report};
use crate::machine::number::{Exact, MAX_DIGITS};
use crate::machine::{Machine, Natural, Path};
use crate::maze::Maze;
use crate::solver::memory;
use crate::solver::solve::{self, DEFAULT_MAX_STATES, Solution, Solver};
use crate::solver::verdict::{Budget, Limit, Progress, Verdict, stop_if};

pub const UNDECIDED: u8 = 3;

#[derive(clap::Args)]
#[group(skip)]
pub struct Limits {
    /// Give up, undecided, when each method has visited this many states; 0 lifts the limit
    #[arg(long, value_name = "N", value_parser = number::whole(0..=u64::MAX))]
    #[arg(default_value_t = DEFAULT_MAX_STATES, allow_negative_numbers = true)]
    pub max_states: u64,
    /// Give up, undecided, after this long
    #[arg(long, value_name = "SECONDS", value_parser = number::seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
}

/// What is asked for besides the verdict.
#[derive(Clone, Copy)]
pub enum Wanted {
    Length,
    /// The path, unless it has more steps than the limit on states.
    Steps(Solver),
    Folded(Solver),
}

pub struct Answer {
    pub maze: Maze,
    pub verdict: Verdict<Solution>,
    machine: Option<Machine>,
    max_states: u64,
    /// How far the search was last seen to have got, and why it was told to stop.
    progress: Progress,
    cause: Option<Cause>,
}

/// The fields that `solve` and `explain` share, around those of `body`.
#[derive(Serialize)]
struct Json<'a, B> {
    maze: &'a Maze,
    nterm: usize,
    verdict: &'a str,
    length: Option<Exact>,
    #[serde(flatten)]
    body: B,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    undecided: Option<Undecided>,
}

#[derive(Serialize)]
struct Undecided {
    depth: u64,
    stopped: &'static str,
    states: u64,
}

impl Limits {
    pub fn states(&self) -> u64 {
        if self.max_states == 0 {
            u64::MAX
        } else {
            self.max_states
        }
    }
}

impl Answer {
    /// Shows progress while it works.
    pub fn find(maze: Maze, wanted: Wanted, limits: &Limits, stop: &Stop) -> Answer {
        let meter = Meter::start();
        Answer::watched(maze, wanted, limits, &|progress| {
            meter.update(|| {
                let leapt = Some(progress.leapt_exponent).filter(|&exponent| exponent > 0);
                let leapt = leapt
                    .map(|exponent| format!(" (by leaps 1e{exponent})"))
                    .unwrap_or_default();
                (format!("depth {}{leapt}, {}", progress.depth, spent(progress)), None)
            });
            stop.cause()
        })
    }

    /// `watch` is called often, and may give a cause to stop.
    pub fn watched(maze: Maze, wanted: Wanted, limits: &Limits, watch: &dyn Fn(Progress) -> Option<Cause>) -> Answer {
        let latest = Cell::new((Progress::default(), None));
        let watch = |progress| {
            let cause = watch(progress);
            latest.set((progress, cause));
            stop_if(cause.is_some())
        };
        let budget = Budget {
            max_states: limits.states(),
            watch: &watch,
        };
        let machine = memory::can_compile(maze.ports().len()).then(|| Machine::of(&maze));
        let verdict = match (machine.as_ref().map(Machine::moves), wanted) {
            (None, _) => Verdict::Undecided {
                depth: 0,
                limit: Limit::Memory,
            },
            (Some(moves), Wanted::Length) => {
                solve::shortest_length(moves, budget).and_then(|length| Verdict::Path(Solution { length, path: None }))
            }
            (Some(moves), Wanted::Steps(solver)) => solve::shortest_path_if(moves, solver, budget, &|length| {
                report::is_printable(length, limits.max_states)
            }),
            (Some(moves), Wanted::Folded(solver)) => solve::shortest_path_if(moves, solver, budget, &|_| true),
        };
        let (progress, cause) = latest.get();
        Answer {
            maze,
            verdict,
            machine,
            max_states: limits.max_states,
            progress,
            cause,
        }
    }

    /// For a maze whose turn came after the work was stopped.
    pub fn unbegun(maze: Maze, cause: Cause) -> Answer {
        let verdict = Verdict::Undecided {
            depth: 0,
            limit: Limit::Stopped,
        };
        Answer {
            maze,
            verdict,
            machine: None,
            max_states: 0,
            progress: Progress::default(),
            cause: Some(cause),
        }
    }

    pub fn length(&self) -> Option<&Natural> {
        match &self.verdict {
            Verdict::Path(solution) => Some(&solution.length),
            _ => None,
        }
    }

    pub fn path(&self) -> Option<(&Machine, &Path)> {
        match &self.verdict {
            Verdict::Path(solution) => self.machine.as_ref().zip(solution.path.as_ref()),
            _ => None,
        }
    }

    /// The line that follows the maze where no path is printed.
    pub fn write_verdict(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        match &self.verdict {
            Verdict::Path(solution) => report::write_length(out, &solution.length),
            Verdict::NoPath(_) => writeln!(out, "No path found"),
            Verdict::Undecided { depth, .. } => writeln!(out, "Undecided: no path of up to {depth} steps"),
        }
    }

    /// One object, which also has the fields of `body`.
    pub fn write_json(&self, out: impl Write, body: impl Serialize) -> io::Result<()> {
        let (verdict, reason, undecided) = match self.verdict {
            Verdict::Path(_) => ("path", None, None),
            Verdict::NoPath(proof) => ("no-path", Some(certificate::reason(&proof)), None),
            Verdict::Undecided { depth, limit } => {
                let (stopped, states) = (self.limit_name(limit), self.progress.states);
                ("undecided", None, Some(Undecided { depth, stopped, states }))
            }
        };
        let json = Json {
            maze: &self.maze,
            nterm: self.maze.nterm(),
            verdict,
            length: self.length().cloned().map(Exact),
            body,
            reason,
            undecided,
        };
        Ok(serde_json::to_writer(out, &json)?)
    }

    /// The line that `solve --json` prints.
    pub fn write_json_line(&self, out: &mut impl Write, path: Option<(&Machine, &Path)>) -> io::Result<()> {
        #[derive(Serialize)]
        struct Body<P> {
            path: Option<P>,
        }
        let path = path.map(|(machine, path)| report::json_path(machine, path));
        self.write_json(&mut *out, Body { path })?;
        writeln!(out)
    }

    /// Says on standard error what was proved or what stopped the search.
    pub fn conclude(&self, advice_on_memory: &str) -> ExitCode {
        let spent = spent(self.progress);
        let why = match (&self.verdict, self.cause) {
            (Verdict::Path(_), _) => return ExitCode::SUCCESS,
            (Verdict::NoPath(proof), _) => {
                note!("Proved: {}.", certificate::reason(proof));
                return ExitCode::SUCCESS;
            }
            (Verdict::Undecided { limit, .. }, cause) => match limit {
                Limit::States => format!(
                    "the limit on states ({}) was reached; raise --max-states (0 lifts it)",
                    self.max_states
                ),
                Limit::Stopped if cause == Some(Cause::TimeLimit) => {
                    format!("time ran out at {spent}; raise --time-limit")
                }
                Limit::Stopped => format!("interrupted (Ctrl-C or SIGTERM) at {spent}"),
                Limit::Memory => format!("out of memory at {spent}{advice_on_memory}"),
                Limit::Digits => format!("any path is longer than the limit on lengths, which is {MAX_DIGITS} digits"),
            },
        };
        note!("Stopped: {why}.");
        ExitCode::from(UNDECIDED)
    }

    fn limit_name(&self, limit: Limit) -> &'static str {
        match limit {
            Limit::States => "max-states",
            Limit::Stopped if self.cause == Some(Cause::TimeLimit) => "time-limit",
            Limit::Stopped => "signal",
            Limit::Memory => "memory",
            Limit::Digits => "digits",
        }
    }
}

fn spent(progress: Progress) -> String {
    format!("{} states, {}", progress.states, DecimalBytes(progress.bytes as u64))
}
