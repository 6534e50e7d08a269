//! Solving one maze within the user's limits, and putting the verdict into words and JSON.

use std::cell::Cell;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::DecimalBytes;
use serde::Serialize;

use super::meter::Meter;
use super::stop::{Cause, Stopper};
use super::{certificate, note, number, report};
use crate::machine::number::{Exact, MAX_DIGITS};
use crate::machine::{Length, Machine, Path};
use crate::maze::Maze;
use crate::solver::leap::Route;
use crate::solver::memory;
use crate::solver::solve::{self, DEFAULT_MAX_STATES, PathWish, Solver};
use crate::solver::verdict::{Budget, Limit, Progress, Verdict, stop_if};

pub const UNDECIDED: u8 = 3;
/// How many vast repeats, and rows of rules between them, are kept at each end of a run.
pub const KEPT_EPISODES: usize = 200;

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
    /// Show a length of more digits by its logarithm
    #[arg(long, value_name = "N", value_parser = number::max_digits)]
    #[arg(default_value_t = MAX_DIGITS, allow_negative_numbers = true)]
    pub max_digits: usize,
}

/// What is asked for besides the verdict.
#[derive(Clone, Copy)]
pub enum Wanted {
    Length,
    /// The path, unless it has more steps than the limit on states.
    Steps(Solver),
    /// The path of any length, or else how far one way leads, with so many vast episodes at each end of a run.
    Route(Solver, usize),
}

pub struct Answer {
    pub maze: Maze,
    pub verdict: Verdict<Length>,
    route: Option<Route>,
    /// If it is undecided, no path is shorter.
    bound: Length,
    max_digits: usize,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    log10: Option<String>,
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
    log10_depth: String,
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
    pub fn find(maze: Maze, wanted: Wanted, limits: &Limits, stop: &Stopper) -> Answer {
        let meter = Meter::start();
        Answer::watched(maze, wanted, limits, &|progress| {
            meter.update(|| {
                let leapt = match progress.leapt_bits {
                    0..4 => String::new(),
                    usize::MAX => " (by leaps beyond 10^(1e18))".to_owned(),
                    bits => format!(" (by leaps 1e{})", (bits as u128 - 1) * 301 / 1000),
                };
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
        let Some(moves) = machine.as_ref().map(Machine::moves) else {
            return Answer::unsolved(maze, Limit::Memory, None);
        };
        let is_printed = |length: &Length| {
            length
                .exact()
                .is_some_and(|length| report::is_printable(length, limits.max_states))
        };
        let wish = match wanted {
            Wanted::Length => None,
            Wanted::Steps(solver) => Some(PathWish {
                solver,
                suits: &is_printed,
                kept_episodes: 1,
            }),
            Wanted::Route(solver, kept_episodes) => Some(PathWish {
                solver,
                suits: &|_| true,
                kept_episodes,
            }),
        };
        let report = solve::solve(moves, budget, limits.max_digits, wish);
        let (progress, cause) = latest.get();
        let mut route = None;
        let verdict = report.verdict.and_then(|found| {
            route = found.route;
            Verdict::Path(found.length)
        });
        if let (Wanted::Route(_, kept_episodes), Verdict::NoPath(_) | Verdict::Undecided { .. }) = (wanted, &verdict) {
            // Following a walker to show its rules takes a moment, so it is done even when the time is up.
            let budget = if cause.is_some() {
                Budget::states(budget.max_states)
            } else {
                budget
            };
            route = solve::follow(moves, &verdict, budget, kept_episodes);
        }
        Answer {
            maze,
            verdict,
            route,
            bound: report.bound,
            max_digits: limits.max_digits,
            machine,
            max_states: limits.max_states,
            progress,
            cause,
        }
    }

    /// For a maze whose turn came after the work was stopped.
    pub fn unbegun(maze: Maze, cause: Cause) -> Answer {
        Answer::unsolved(maze, Limit::Stopped, Some(cause))
    }

    fn unsolved(maze: Maze, limit: Limit, cause: Option<Cause>) -> Answer {
        Answer {
            maze,
            verdict: Verdict::Undecided { depth: 0, limit },
            route: None,
            bound: Length::ZERO,
            max_digits: 0,
            machine: None,
            max_states: 0,
            progress: Progress::default(),
            cause,
        }
    }

    pub fn length(&self) -> Option<&Length> {
        match &self.verdict {
            Verdict::Path(length) => Some(length),
            _ => None,
        }
    }

    /// The path, if there is one, and otherwise how far one way leads.
    pub fn route(&self) -> Option<(&Machine, &Route)> {
        self.machine.as_ref().zip(self.route.as_ref())
    }

    /// The path, if its length is exact.
    pub fn exact_route(&self) -> Option<(&Machine, &Route)> {
        self.length()?.exact().and(self.route())
    }

    /// The path, if it is short enough to print. The answer is left without its route.
    pub fn take_printable_path(&mut self) -> Option<Path> {
        self.length()?
            .exact()
            .filter(|length| report::is_printable(length, self.max_states))?;
        self.route.take().map(Route::into_path)
    }

    pub fn machine(&self) -> Option<&Machine> {
        self.machine.as_ref()
    }

    /// The line that follows the maze where no path is printed.
    pub fn write_verdict(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        match &self.verdict {
            Verdict::Path(length) => report::write_length(out, length),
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
                let log10_depth = self.bound.logarithm().to_string();
                (
                    "undecided",
                    None,
                    Some(Undecided {
                        depth,
                        stopped,
                        states,
                        log10_depth,
                    }),
                )
            }
        };
        let json = Json {
            maze: &self.maze,
            nterm: self.maze.nterm(),
            verdict,
            length: self.length().and_then(Length::exact).cloned().map(Exact),
            log10: self.length().and_then(Length::log10_if_vast),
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
            (Verdict::Path(length), _) => {
                if matches!(length, Length::Vast(logarithm) if logarithm.exponent().saturating_add(1) < self.max_digits)
                {
                    note!("The length is rounded, since a limit came while its digits were worked out.");
                }
                return ExitCode::SUCCESS;
            }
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
                Limit::Digits => format!("even the exponent of any path's length has more than {MAX_DIGITS} digits"),
            },
        };
        if matches!(self.verdict, Verdict::Undecided { depth, .. } if self.bound > depth.saturating_mul(10).max(10).into())
        {
            note!(
                "Leaping shows that any path is longer than {}.",
                Length::Vast(self.bound.logarithm())
            );
        }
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
