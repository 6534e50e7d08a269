//! `solve` as a whole process: time, peak memory, and the ratio to a plain hash-map search.

#[path = "../tests/cli/doubler.rs"]
mod doubler;
mod plain_bfs;
#[allow(dead_code, reason = "each benchmark uses a part of it")]
mod support;

use std::hash::{BuildHasher, RandomState};
use std::io::{BufWriter, sink};
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use repeated_maze::internal::PortSpace;
use rustc_hash::FxBuildHasher;
use support::{median_seconds, row};

const LISTED: usize = 10_000;
const WANDERER_STATES: u64 = 20_000_000;

/// The plain search has no process to start, and its path goes nowhere.
fn plain_seconds<H: BuildHasher + Default>(printed: &str, length: usize) -> f64 {
    median_seconds(|| {
        let started = Instant::now();
        assert_eq!(
            plain_bfs::solve::<H>(printed, &mut BufWriter::new(sink())).unwrap(),
            length
        );
        started.elapsed()
    })
}

/// Long paths, printed whole.
fn printed_paths() -> Option<()> {
    for (name, length) in [("cp3-2", 32_783), ("cp3-3", 1_230_549), ("exmd4-6", 21_845)] {
        let file = support::published(&format!("four-block/{name}.maze"))?;
        let output = support::stdout(&["solve", &file]);
        assert!(output.ends_with(&format!("Path length: {length}\n")), "{name}");
        let (seconds, _) = row(&format!("{name} with its path"), &["solve", &file]);
        let printed = output.lines().nth(1)?;
        let standard = plain_seconds::<RandomState>(printed, length) / seconds;
        let fx = plain_seconds::<FxBuildHasher>(printed, length) / seconds;
        println!("    {standard:.1}× the plain search, {fx:.1}× with FxHash");
    }
    Some(())
}

fn length_row(name: &str, maze: &str) {
    let out = support::stdout(&["solve", maze, "--length-only"]);
    let length = out.split_once("Path length: ").expect(name).1.trim_end();
    let size = if length.starts_with("about") {
        length.to_owned()
    } else {
        format!("{} digits", length.len())
    };
    row(&format!("{name}: {size}"), &["solve", maze, "--length-only"]);
}

fn giants() -> Option<()> {
    let four_block = ["exmd6-8", "cp3-4"].map(|name| ("four-block", name));
    let giants = ["penta2", "cp3-20", "md24", "md200", "tetra-3", "tetra-4"].map(|name| ("giants", name));
    for (folder, name) in four_block.into_iter().chain(giants) {
        length_row(name, &support::published(&format!("{folder}/{name}.maze"))?);
    }
    Some(())
}

fn records() {
    for record in include_str!("../docs/records.txt").lines() {
        let name = record
            .split(['#', ','])
            .find(|part| part.contains("nterm"))
            .expect("a record has a comment");
        length_row(&format!("the record of{name}"), record);
    }
}

fn list() {
    let (space, mut rng) = (PortSpace::new(3), ChaCha8Rng::seed_from_u64(1));
    let candidates = Vec::from_iter(space.candidates());
    let maze = |number: usize| {
        space
            .maze(PortSpace::draw(&candidates, 6 + number % 15, &mut rng))
            .to_string()
    };
    let mazes = Vec::from_iter((0..LISTED).map(maze));
    let file = tempfile::NamedTempFile::new().expect("a scratch file");
    std::fs::write(&file, mazes.join("\n")).expect("a scratch file");
    let (seconds, _) = row(
        &format!("--each, {LISTED} small mazes"),
        &["solve", "--each", &file.path().to_string_lossy()],
    );
    let singly: Duration = mazes
        .iter()
        .step_by(10)
        .map(|maze| support::time(&["solve", maze, "--length-only"]))
        .sum();
    println!(
        "    {:.0}× as fast as a process for each",
        10.0 * singly.as_secs_f64() / seconds
    );
}

/// The slowest of a shared suite's mazes whose names start so.
fn slowest_of(suite: &str, prefix: &str) -> Option<()> {
    let cases = std::fs::read_to_string(support::published(&format!("../cases/{suite}.jsonl"))?).ok()?;
    let maze = |line: &str| {
        let case: serde_json::Value = serde_json::from_str(line).ok()?;
        let is_wanted = case["args"][0] == "solve" && case["name"].as_str()?.starts_with(prefix);
        is_wanted.then(|| case["args"][1].as_str().map(str::to_owned))?
    };
    let best_of_three = |maze: &String| (0..3).map(|_| support::time(&["solve", maze, "--length-only"])).min();
    let slowest = cases.lines().filter_map(maze).max_by_key(best_of_three)?;
    row(
        &format!("slowest of {suite}/{prefix}*"),
        &["solve", &slowest, "--length-only"],
    );
    Some(())
}

/// Runs without a pattern: one that ends, and how far one that does not gets in a given time.
fn patternless() {
    let ending = include_str!("../tests/mazes/patternless-16.maze");
    length_row("patternless-16", ending);
    row("explain patternless-16", &["explain", ending]);
    let digits_reached = |limits: &[&str]| {
        let maze = include_str!("../tests/mazes/patternless-12.maze");
        let out = support::stdout(&[&["solve", maze, "--length-only", "--json"], limits].concat());
        let json: serde_json::Value = serde_json::from_str(&out).expect("it is JSON");
        println!("patternless-12 with {limits:?}: {} digits", json["log10_depth"]);
    };
    digits_reached(&[]);
    for seconds in ["0.075", "0.3", "1", "3"] {
        digits_reached(&["--max-states", "0", "--time-limit", seconds]);
    }
}

/// One-way mazes, whose states must all be remembered.
fn wanderers() {
    for (name, ports) in [
        ("one-way, thin", String::new()),
        ("one-way, filling", doubler::FLOOD.to_owned()),
        ("one-way, diagonal", doubler::diagonals(20, 1)),
        ("one-way, sparse", doubler::diagonals(20, 10)),
    ] {
        let args = [
            "solve",
            &doubler::undecided(&ports),
            "--max-states",
            &WANDERER_STATES.to_string(),
        ];
        let (_, megabytes) = row(name, &args);
        println!("    {:.1} bytes a state", megabytes * 1e6 / WANDERER_STATES as f64);
    }
}

fn table(_: &mut Criterion) {
    if !support::is_measuring() {
        return;
    }
    let small = support::published("cp6.txt").map(|file| row("cp6", &["solve", &file]));
    if small
        .and_then(|_| slowest_of("verdicts", ""))
        .and_then(|()| slowest_of("towers", "product"))
        .and_then(|()| slowest_of("towers", "fractran"))
        .and_then(|()| printed_paths())
        .and_then(|()| giants())
        .is_none()
    {
        println!("the published mazes are not in ../shared: skipped");
    }
    records();
    patternless();
    list();
    row(
        "collatz-like, undecided",
        &["solve", &doubler::undecided(""), "--length-only"],
    );
    wanderers();
}

/// For comparing one build with the last.
fn regressions(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(3));
    let own = (
        format!("doubler of {} steps", doubler::length(16)),
        doubler::maze(16, ""),
    );
    let published = ["cp6.txt", "four-block/cp3-2.maze", "four-block/cp3-3.maze"];
    let published = published
        .into_iter()
        .filter_map(|name| Some((name.to_owned(), support::published(name)?)));
    for (name, maze) in published.chain([own]) {
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(|_| support::time(&["solve", &maze])).sum());
        });
    }
    group.finish();
}

criterion_group!(benches, table, regressions);
criterion_main!(benches);
