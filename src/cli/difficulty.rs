//! `difficulty`: a rule of thumb for Terminus puzzles.
//!
//! Like web/model/difficulty.js it reckons in exact decimals, so that the two round alike.

use std::fmt;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use serde::{Serialize, Serializer, ser};

use super::stdout;

const CAVEAT: &str =
    "A rule of thumb for grid puzzles in which termini are joined. It says nothing about a repeated maze's path.";
const EXAMPLES: &str = "Examples:
  repeated-maze difficulty --grid 10 --termini 4 --branching 2.0 --obstacles 20%";
const DECIMALS: usize = 18;
const ONE: u128 = 10u128.pow(DECIMALS as u32);
/// Keeps 4·T·B within `u128`.
const LARGEST: u128 = 1_000_000_000;

#[derive(clap::Args)]
#[command(after_help = format!("{CAVEAT}\n\n{EXAMPLES}"))]
pub struct Args {
    /// Side of the grid: a whole number, at least 2
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = |text: &str| whole(text, 2))]
    grid: Decimal,
    /// Number of termini: a whole number, at least 1
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = |text: &str| whole(text, 1))]
    termini: Decimal,
    /// Branching factor: at least 1
    #[arg(long, value_name = "B", allow_hyphen_values = true, value_parser = factor)]
    branching: Decimal,
    /// Percentage of cells that are obstacles: 0 to 100
    #[arg(long, value_name = "O", allow_hyphen_values = true, value_parser = percentage)]
    obstacles: Decimal,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A number in units of 1/`ONE`.
#[derive(Clone, Copy)]
struct Decimal(u128);

impl Decimal {
    fn parse(text: &str, range: RangeInclusive<u128>) -> Option<Decimal> {
        let (before, after) = text.split_once('.').unwrap_or((text, ""));
        let digits = format!("{before}{after:0<DECIMALS$}");
        let well_formed = before.len() + after.len() > 0 && digits.bytes().all(|byte| byte.is_ascii_digit());
        let value = digits.parse().ok().filter(|_| well_formed && after.len() <= DECIMALS)?;
        (range.start() * ONE..=range.end() * ONE)
            .contains(&value)
            .then_some(Decimal(value))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let padded = format!("{}.{:0DECIMALS$}", self.0 / ONE, self.0 % ONE);
        f.write_str(padded.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_string()
            .parse::<serde_json::Number>()
            .map_err(ser::Error::custom)?
            .serialize(serializer)
    }
}

/// Without blanks around it, and with full-width characters narrowed.
fn plain(text: &str) -> String {
    let narrow = |c| {
        if ('！'..='～').contains(&c) {
            char::from((c as u32 - 0xfee0) as u8)
        } else {
            c
        }
    };
    text.trim().chars().map(narrow).collect()
}

fn whole(text: &str, least: u128) -> Result<Decimal, String> {
    let value = Decimal::parse(&plain(text), least..=LARGEST).filter(|value| value.0.is_multiple_of(ONE));
    value.ok_or_else(|| format!("expected a whole number from {least} to {LARGEST}"))
}

fn factor(text: &str) -> Result<Decimal, String> {
    Decimal::parse(&plain(text), 1..=LARGEST)
        .ok_or_else(|| format!("expected a number from 1 to {LARGEST}, such as 2.5, with at most {DECIMALS} decimals"))
}

fn percentage(text: &str) -> Result<Decimal, String> {
    let text = plain(text);
    Decimal::parse(text.strip_suffix('%').unwrap_or(&text).trim_end(), 0..=100)
        .ok_or_else(|| format!("expected a percentage from 0 to 100, with at most {DECIMALS} decimals"))
}

#[derive(Serialize)]
struct Rating {
    grid_complexity: Decimal,
    connectivity_demands: Decimal,
    path_obstruction: Decimal,
    score: Decimal,
    reading: &'static str,
}

fn rate(args: &Args) -> Rating {
    let connectivity = args.termini.0 / ONE * args.branching.0;
    // Halves round up. The reading follows the score as shown.
    let tenths = (3 * args.grid.0 + 4 * connectivity + 3 * args.obstacles.0 + ONE / 2) / ONE;
    Rating {
        grid_complexity: args.grid,
        connectivity_demands: Decimal(connectivity),
        path_obstruction: args.obstacles,
        score: Decimal(tenths * (ONE / 10)),
        reading: match tenths {
            ..100 => "easy to moderate",
            100..=200 => "moderate",
            _ => "challenging",
        },
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rating = rate(&args);
    stdout::print(|out| write_rating(out, &rating, args.json))?;
    Ok(ExitCode::SUCCESS)
}

fn write_rating(out: &mut impl Write, rating: &Rating, json: bool) -> io::Result<()> {
    if json {
        writeln!(out, "{}", serde_json::to_string(rating)?)?;
    } else {
        let tenths = rating.score.0 / (ONE / 10);
        writeln!(out, "Grid Complexity: {}", rating.grid_complexity)?;
        writeln!(out, "Connectivity Demands: {}", rating.connectivity_demands)?;
        writeln!(out, "Path Obstruction: {}", rating.path_obstruction)?;
        writeln!(out, "Difficulty: {}.{} ({})", tenths / 10, tenths % 10, rating.reading)?;
        writeln!(out, "{CAVEAT}")?;
    }
    Ok(())
}
