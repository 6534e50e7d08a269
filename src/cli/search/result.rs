//! What `search` and `merge` print and write.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::bail;
use serde::Serialize;

use crate::cli::number::{DIGITS_SHOWN, max_digits, shortened, whole};
use crate::cli::output_file::OutputFile;
use crate::cli::{exit, explain, html, note, report, signals, stdout};
use crate::machine::number::{Exact, MAX_DIGITS, has_more_digits};
use crate::machine::{Length, Machine, Natural};
use crate::maze::Maze;
use crate::quizmaster::{Champion, Findings, Holdouts, List, Method, SearchSpec};
use crate::solver::leap::Route;
use crate::solver::solve::{DEFAULT_MAX_STATES, Solver, shortest_route, solve};
use crate::solver::verdict::{Budget, Verdict, stop_if};

/// A path of a longer length never fits the page of `--html`.
const MAX_DIGITS_DRAWN: usize = 4000;
/// From here up `--towers` finds longer mazes than `--anneal`.
const LEAST_NTERM_FOR_TOWERS: usize = 13;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Output")]
pub struct Args {
    /// List the port used at each step
    #[arg(short, long)]
    verbose: bool,
    /// Print the length without the path
    #[arg(long)]
    length_only: bool,
    /// Show a length of more digits by its logarithm; --anneal hunts only up to here
    #[arg(long, value_name = "N", value_parser = max_digits, default_value_t = MAX_DIGITS)]
    pub max_digits: usize,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
    /// Also write the viewer, with the result loaded, as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the mazes that stayed undecided, one a line
    #[arg(long, value_name = "FILE")]
    holdouts: Option<PathBuf>,
    /// Write the long mazes of a top-down search that have no spare port, one of each class, longest first
    #[arg(long, value_name = "FILE")]
    pub list: Option<PathBuf>,
    /// The least length of a maze for --list
    #[arg(long, value_name = "L", value_parser = whole(1..=u64::MAX))]
    pub min_len: Option<u64>,
}

pub struct Output {
    verbose: bool,
    length_only: bool,
    max_digits: usize,
    json: bool,
    page: Option<OutputFile>,
    holdouts: Option<OutputFile>,
    list: Option<OutputFile>,
    min_len: u64,
}

pub struct Outcome<'a> {
    pub search: &'a SearchSpec,
    pub findings: &'a Findings,
    /// Why mazes may have been left out; empty if the whole space was covered.
    pub gaps: Vec<String>,
    pub stopped: Option<Stopped>,
}

/// Why a search has not run to its end.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stopped {
    MaxLen,
    MaxMazes,
    TimeLimit,
    Signal,
    /// A checkpoint does not tell which of the last three it was.
    Unfinished,
}

impl Outcome<'_> {
    pub fn is_proved(&self) -> bool {
        self.gaps.is_empty() && self.findings.holdouts.count() == 0
    }

    fn worth(&self, length: Option<&Length>, max_digits: usize) -> String {
        if self.is_proved() {
            let nothing = || "Proved: no maze of this search has a path".to_owned();
            return length.map_or_else(nothing, |length| format!("Proved maximum: {length}"));
        }
        let undecided = (self.findings.holdouts.count() > 0)
            .then(|| format!("{} undecided", mazes(self.findings.holdouts.count())));
        let advice = self.advice(length, max_digits);
        let reasons: Vec<String> = self.gaps.iter().cloned().chain(undecided).chain(advice).collect();
        format!(
            "Lower bound: {} ({})",
            match length {
                Some(Length::Exact(number)) if !has_more_digits(number, DIGITS_SHOWN) => number.to_string(),
                _ => short(length),
            },
            reasons.join("; ")
        )
    }

    /// How to get further than this annealing search can.
    fn advice(&self, length: Option<&Length>, max_digits: usize) -> Option<String> {
        let SearchSpec { method, scope, .. } = self.search;
        if !matches!(method, Method::Anneal { .. }) {
            None
        } else if scope.nterm >= LEAST_NTERM_FOR_TOWERS && scope.max_ports.is_none() {
            Some(format!(
                "--towers finds longer mazes from nterm {LEAST_NTERM_FOR_TOWERS} up"
            ))
        } else {
            let is_near_limit = has_more_digits(length?.exact()?, max_digits - max_digits / 4);
            is_near_limit.then(|| "raise --max-digits to hunt further".to_owned())
        }
    }

    fn solve(&self, best: &Champion) -> anyhow::Result<(Machine, Route)> {
        let (machine, solver) = (
            Machine::of(&best.maze),
            if self.search.bfs { Solver::Bfs } else { Solver::Iddfs },
        );
        let watch = |_| stop_if(signals::is_pending());
        match shortest_route(
            machine.moves(),
            solver,
            Budget {
                max_states: u64::MAX,
                watch: &watch,
            },
        ) {
            Verdict::Path((length, route)) if best.length.exact() == Some(&length) => Ok((machine, route)),
            Verdict::Undecided { .. } if signals::is_pending() => bail!("interrupted, so the path is left out"),
            Verdict::Undecided { .. } => bail!("out of memory for the path of {}; try --length-only", best.maze),
            _ => bail!(
                "the solver does not confirm the length {} of {}",
                best.length,
                best.maze
            ),
        }
    }
}

/// The champion's length, with every digit just if it has at most so many.
fn shown_length(best: &Champion, max_digits: usize) -> Length {
    if let Length::Vast(logarithm) = &best.length
        && logarithm.exponent() <= max_digits
    {
        let budget = Budget {
            max_states: u64::MAX,
            watch: &|_| stop_if(signals::is_pending()),
        };
        if let Verdict::Path(found) = solve(Machine::of(&best.maze).moves(), budget, max_digits, None).verdict {
            return found.length;
        }
    }
    best.length.clone().within(max_digits)
}

/// The best length so far, for a message.
pub fn short(length: Option<&Length>) -> String {
    match length.unwrap_or(&Length::ZERO) {
        Length::Exact(number) => shortened(number),
        vast => vast.to_string(),
    }
}

pub fn mazes(count: u64) -> String {
    format!("{count} maze{}", if count == 1 { "" } else { "s" })
}

fn header(SearchSpec { method, scope, bfs, .. }: &SearchSpec) -> String {
    let (nterm, bfs) = (scope.nterm, u8::from(*bfs));
    let max_len = scope.written_max_len().unwrap_or_else(|| "0".to_owned());
    let ports = format!(
        "min_aport={} max_aport={}",
        scope.min_ports,
        scope.max_ports.unwrap_or(0)
    );
    match method {
        Method::Exhaustive => format!("Search: nterm={nterm} {ports} max_len={max_len} bfs={bfs}"),
        Method::Random { seed } => {
            format!("Random search: nterm={nterm} {ports} max_len={max_len} seed={seed} bfs={bfs}")
        }
        Method::Topdown { .. } => format!("Top-down search: nterm={nterm} max_len={max_len} bfs={bfs}"),
        Method::Anneal { seed, .. } => format!("Annealing search: nterm={nterm} max_len={max_len} seed={seed}"),
        Method::Towers => format!("Tower search: nterm={nterm} max_len={max_len}"),
    }
}

#[derive(Serialize)]
struct PageJson<'a> {
    maze: Option<&'a Maze>,
    length: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    log10: Option<String>,
    #[serde(flatten)]
    body: html::Body<'a>,
}

#[derive(Serialize)]
struct Json<'a, P> {
    maze: Option<&'a Maze>,
    nterm: usize,
    length: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    log10: Option<String>,
    path: Option<P>,
    proved: bool,
    undecided: u64,
    strategy: &'a str,
    seed: Option<Exact>,
    stopped: Option<Stopped>,
}

impl Output {
    pub fn check(args: &Args) -> anyhow::Result<Output> {
        let page = OutputFile::check_if_given("--html", &args.html)?;
        let holdouts = OutputFile::check_if_given("--holdouts", &args.holdouts)?;
        Ok(Output {
            verbose: args.verbose,
            length_only: args.length_only,
            max_digits: args.max_digits,
            json: args.json,
            page,
            holdouts,
            list: OutputFile::check_if_given("--list", &args.list)?,
            min_len: args.min_len.unwrap_or(0),
        })
    }

    pub fn files(&self) -> impl Iterator<Item = &OutputFile> {
        self.page.iter().chain(&self.holdouts).chain(&self.list)
    }

    pub fn begin(&self, search: &SearchSpec) -> anyhow::Result<()> {
        if self.json {
            Ok(())
        } else {
            stdout::print(|out| writeln!(out, "{}", header(search)))
        }
    }

    /// No part that fails costs another: a file, the path or the printing.
    pub fn finish(&self, outcome: &Outcome) -> anyhow::Result<()> {
        let held_out = self.write_holdouts(&outcome.findings.holdouts);
        let listed = self.write_list(outcome);
        let best = outcome.findings.best.as_ref();
        let length = best.map(|best| shown_length(best, self.max_digits));
        let exact = length.as_ref().and_then(Length::exact);
        let is_printed = exact.is_some_and(|length| report::is_printable(length, DEFAULT_MAX_STATES));
        let is_drawn = self.page.is_some() && exact.is_some_and(|length| !has_more_digits(length, MAX_DIGITS_DRAWN));
        let (solved, traced) = match best
            .filter(|_| !self.length_only && (is_printed || is_drawn))
            .map(|best| outcome.solve(best))
            .transpose()
        {
            Ok(solved) => (solved, Ok(())),
            Err(error) => (None, Err(error)),
        };
        let drawn = self.page.iter().try_for_each(|page| {
            let json = PageJson {
                maze: best.map(|best| &best.maze),
                length: exact.cloned().map(Exact),
                log10: length.as_ref().and_then(Length::log10_if_vast),
                body: html::Body::of(solved.as_ref().map(|(machine, route)| (machine, route))),
            };
            page.replace(|out| html::write_page(out, |out| Ok(serde_json::to_writer(out, &json)?)))
        });
        let shown = solved
            .filter(|_| is_printed)
            .map(|(machine, route)| (machine, route.into_path()));
        let write_json = |out: &mut dyn Write| {
            let json = Json {
                maze: best.map(|best| &best.maze),
                nterm: outcome.search.scope.nterm,
                length: exact.cloned().map(Exact),
                log10: length.as_ref().and_then(Length::log10_if_vast),
                path: shown.as_ref().map(|(machine, path)| report::json_path(machine, path)),
                proved: outcome.is_proved(),
                undecided: outcome.findings.holdouts.count(),
                strategy: outcome.search.method.name(),
                seed: outcome.search.method.seed().map(|seed| Exact(Natural::from(seed))),
                stopped: outcome.stopped,
            };
            io::Result::Ok(serde_json::to_writer(out, &json)?)
        };
        let printed = stdout::print(|out| {
            match best.zip(length.as_ref()) {
                _ if self.json => write_json(out).and_then(|()| writeln!(out))?,
                None => writeln!(out, "No maze with a valid path found.")?,
                Some((best, length)) => {
                    writeln!(out, "\n=== Best result ===")?;
                    report::write_maze(out, &best.maze)?;
                    match &shown {
                        Some((machine, path)) => report::write_path(out, machine, path, self.verbose)?,
                        None => report::write_length(out, length)?,
                    }
                }
            }
            out.flush()?;
            if let Some((best, length)) = best.zip(length.as_ref()) {
                explain::suggest(&best.maze, length, None, DEFAULT_MAX_STATES);
            }
            note!("{}", outcome.worth(length.as_ref(), self.max_digits));
            Ok(())
        });
        exit::all_of([held_out, listed, traced, drawn, printed])
    }

    fn write_list(&self, outcome: &Outcome) -> anyhow::Result<()> {
        let Some(file) = &self.list else { return Ok(()) };
        let (list, name) = (&outcome.findings.list, file.name().display());
        let listed = || list.iter().take_while(|&(_, length)| length >= self.min_len);
        file.replace(|out| listed().try_for_each(|(maze, length)| writeln!(out, "{maze}  # length {length}")))?;
        let count = listed().count();
        note!("Listed {} in {name}", mazes(count as u64));
        if count == List::MAX_MAZES {
            note!("warning: --list {name} is full, and holds only the longest; raise --min-len");
        } else if !outcome.is_proved() {
            note!("warning: --list {name} may lack mazes, since not all were searched and decided");
        }
        Ok(())
    }

    fn write_holdouts(&self, holdouts: &Holdouts) -> anyhow::Result<()> {
        let (undecided, holdouts) = (holdouts.count(), holdouts.listed());
        let Some(file) = &self.holdouts else { return Ok(()) };
        if (holdouts.len() as u64) < undecided {
            note!(
                "warning: --holdouts lists only the first {} of {undecided} undecided mazes",
                holdouts.len()
            );
        }
        file.replace(|out| holdouts.iter().try_for_each(|maze| writeln!(out, "{maze}")))
    }
}
