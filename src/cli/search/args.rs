//! The arguments of `search`, and the search that they describe.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::result;
use crate::cli::input::read_maze;
use crate::cli::number::{cores, natural, seconds, threads, whole};
use crate::machine::Length;
use crate::machine::number::MAX_DIGITS;
use crate::maze::MAX_SEARCH_NTERM;
use crate::quizmaster::{Limits, Method, Scope, SearchSpec, Shard, SolverLimits};
use crate::solver::verdict::DEFAULT_MAX_STATES;

const ANY: RangeInclusive<u64> = 0..=u64::MAX;
const STRATEGY: &str = "Strategy (default: exhaustive)";

const EXAMPLES: &str = "Examples:
  repeated-maze search 2 --max-aport 6 --topdown --proof six.proof
  repeated-maze search 4 --anneal 1 --time-limit 10 --checkpoint hunt.ckpt --html best.html
  repeated-maze search 14 --towers --max-len '10^(4.6e10)'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true, group = clap::ArgGroup::new("strategy"))]
pub struct Args {
    /// Terminals on each side of a block, 2 to 64
    #[arg(value_name = "nterm", value_parser = whole(2..=MAX_SEARCH_NTERM as u64))]
    nterm: u64,

    /// Draw mazes at random, until a limit or Ctrl-C
    #[arg(long, value_name = "SEED", value_parser = whole(ANY), group = "strategy", help_heading = STRATEGY)]
    random: Option<u64>,
    /// Divide all mazes by what they connect, or by their ports; exact when it ends
    #[arg(long, group = "strategy", help_heading = STRATEGY)]
    topdown: bool,
    /// Hunt records by local search, until a limit or Ctrl-C
    #[arg(long, value_name = "SEED", value_parser = whole(ANY), group = "strategy", help_heading = STRATEGY)]
    anneal: Option<u64>,
    /// Hunt lengths of any size among machines that count in exponents; best from nterm 13 up
    #[arg(long, group = "strategy", help_heading = STRATEGY)]
    towers: bool,
    /// Start annealing from this maze: its text, a file, or - for standard input
    #[arg(long, value_name = "MAZE", help_heading = STRATEGY)]
    from: Option<OsString>,

    /// Only mazes with at least this many ports
    #[arg(long, value_name = "N", value_parser = whole(ANY), default_value_t = 0, help_heading = "Limits")]
    min_aport: u64,
    /// Only mazes with at most this many ports; exhaustive and random search need it
    #[arg(long, value_name = "N", value_parser = whole(ANY), help_heading = "Limits")]
    max_aport: Option<u64>,
    /// Stop at the first maze of this length or more, such as 500, 1e100 or '10^(4.6e10)'; 0 means never
    #[arg(long, value_name = "L", value_parser = parse_length, default_value = "0", help_heading = "Limits")]
    max_len: Length,
    /// Stop after about this many mazes, at the same point in every run
    #[arg(long, value_name = "N", value_parser = whole(1..=u64::MAX), help_heading = "Limits")]
    max_mazes: Option<u64>,
    /// With --anneal or --towers: the most work for confirming a maze, as for `solve`; 0 means no limit [default: 50000000]
    #[arg(long, value_name = "N", value_parser = whole(ANY), help_heading = "Limits")]
    max_states: Option<u64>,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    pub time_limit: Option<Duration>,

    /// Threads to use; the result does not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads, help_heading = "Long runs")]
    threads: Option<usize>,
    /// Save the search to this file, and resume from it if it exists
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    pub checkpoint: Option<PathBuf>,
    /// Time between two saves
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "30", help_heading = "Long runs")]
    #[arg(requires = "checkpoint")]
    pub checkpoint_every: Duration,
    /// Do only part I of N, counted from 1; `merge` joins the parts' checkpoints
    #[arg(long, value_name = "I/N", value_parser = parse_shard, help_heading = "Long runs")]
    shard: Option<Shard>,

    /// Find the path to print by breadth-first search; it is the same path
    #[arg(long, help_heading = "Output")]
    bfs: bool,
    /// With --topdown: write a proof of the maximum, or a shard's part of it, for `verify`
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub proof: Option<PathBuf>,
    #[command(flatten)]
    pub output: result::Args,
}

fn parse_shard(text: &str) -> Result<Shard, String> {
    let number = |text| whole(ANY)(text).ok();
    let numbers = text
        .split_once('/')
        .and_then(|(part, count)| Some((number(part)?, number(count)?)));
    match numbers {
        Some((part @ 1.., count @ ..=Shard::MAX)) if part <= count => Ok(Shard { index: part - 1, count }),
        _ => Err(format!("expected I/N with 1 <= I <= N <= {}, such as 1/4", Shard::MAX)),
    }
}

/// A whole number, or a power of ten as `solve` prints it.
fn parse_length(text: &str) -> Result<Length, String> {
    let expected = || {
        format!(
            "expected a whole number of up to {MAX_DIGITS} digits, such as 500 or 1e100, or a power such as 10^(4.6e10)"
        )
    };
    let Some(exponent) = text.trim_start_matches("about ").strip_prefix("10^") else {
        return natural(text).map(Length::Exact).map_err(|_| expected());
    };
    let bracketed = exponent
        .strip_prefix('(')
        .and_then(|exponent| exponent.strip_suffix(')'));
    let exponent = bracketed.unwrap_or(exponent);
    match natural(exponent).and_then(|zeros| natural(&format!("1e{zeros}"))) {
        Ok(power) => Ok(Length::Exact(power)),
        Err(_) => exponent.parse().map(Length::Vast).map_err(|_| expected()),
    }
}

impl Args {
    pub fn search(&self) -> anyhow::Result<SearchSpec> {
        ensure!(
            self.from.is_none() || self.anneal.is_some(),
            "--from needs --anneal SEED"
        );
        let min_len = self.checked_min_len()?;
        let from = self
            .from
            .as_deref()
            .map(read_maze)
            .transpose()
            .context("cannot read --from")?;
        let method = match (self.random, self.anneal) {
            (Some(seed), _) => Method::Random { seed },
            (_, Some(seed)) => Method::Anneal { seed, from },
            _ if self.towers => Method::Towers,
            _ if self.topdown => Method::Topdown { min_len },
            _ => Method::Exhaustive,
        };
        let ports = |count: u64| usize::try_from(count).unwrap_or(usize::MAX);
        let (min_ports, max_ports, name) = (ports(self.min_aport), self.max_aport.map(ports), method.name());
        if let Method::Topdown { .. } | Method::Anneal { .. } | Method::Towers = method {
            ensure!(
                min_ports == 0,
                "--{name} deals in mazes without spare ports, so --min-aport must be 0"
            );
        } else {
            let hint = "--topdown, --anneal and --towers work without it";
            let max_ports = max_ports.with_context(|| format!("{name} search needs --max-aport N; {hint}"))?;
            ensure!(
                min_ports <= max_ports,
                "--min-aport {min_ports} is above --max-aport {max_ports}"
            );
        }
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        ensure!(self.proof.is_none() || self.topdown, "--proof needs --topdown");
        ensure!(
            self.max_states.is_none() || method.is_hunt(),
            "--max-states needs --anneal SEED or --towers"
        );
        let max_len = Some(self.max_len.clone()).filter(|length| *length != Length::ZERO);
        let scope = Scope {
            nterm: self.nterm as usize,
            min_ports,
            max_ports,
            max_len,
        };
        Ok(SearchSpec {
            division: method.division(&scope),
            method,
            scope,
            shard,
            bfs: self.bfs,
        })
    }

    fn checked_min_len(&self) -> anyhow::Result<Option<u64>> {
        let (has_list, min_len) = (self.output.list.is_some(), self.output.min_len);
        if has_list || min_len.is_some() {
            ensure!(self.topdown, "--list and --min-len need --topdown");
            ensure!(min_len.is_some(), "--list needs --min-len L");
            ensure!(
                self.proof.is_none(),
                "--list and --min-len cannot go with --proof: a list needs a larger tree than a proof"
            );
            ensure!(
                has_list || self.checkpoint.is_some(),
                "--min-len needs --list FILE, or a --checkpoint for `merge --list`"
            );
        }
        Ok(min_len)
    }

    /// What may name a file to read.
    pub fn inputs(&self) -> Option<&Path> {
        self.from.as_deref().map(Path::new)
    }

    pub fn solver_limits(&self) -> SolverLimits {
        SolverLimits {
            max_states: match self.max_states {
                Some(0) => u64::MAX,
                given => given.unwrap_or(DEFAULT_MAX_STATES),
            },
            max_digits: self.output.max_digits,
        }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            threads: self.threads.unwrap_or_else(cores),
            max_mazes: self.max_mazes,
        }
    }
}
