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
use rustc_hash::FxBuildHasher;
use support::{median_seconds, row};

const WANDERER_STATES: u64 = 20_000_000;

/// The baseline's seconds and states. It has no process to start and its path goes nowhere.
fn baseline<H: BuildHasher + Default>(printed: &str, length: usize) -> (f64, f64) {
    let mut states = 0;
    let seconds = median_seconds(|| {
        let started = Instant::now();
        let found = plain_bfs::solve::<H>(printed, &mut BufWriter::new(sink())).unwrap();
        assert_eq!(found.0, length);
        states = found.1;
        started.elapsed()
    });
    (seconds, states as f64)
}

fn giants() -> Option<()> {
    let file = |name: &str| support::published(&format!("four-block/{name}.maze"));
    let mut per_state = Vec::new();
    for (name, length, target) in [
        ("cp3-2", 32_783, "25 ms"),
        ("cp3-3", 1_230_549, "1 s, 200 MB"),
        ("exmd4-6", 21_845, "3 s, 500 MB"),
    ] {
        let file = file(name)?;
        let output = support::stdout(&["solve", &file]);
        assert!(output.ends_with(&format!("Path length: {length}\n")), "{name}");
        let (seconds, megabytes) = row(name, &["solve", &file], target);
        let printed = output.lines().nth(1)?;
        let (standard, states) = baseline::<RandomState>(printed, length);
        let (fx, _) = baseline::<FxBuildHasher>(printed, length);
        let (nanoseconds, bytes) = (seconds * 1e9 / states, megabytes * 1e6 / states);
        per_state.push([nanoseconds, bytes]);
        println!("    {nanoseconds:.1} ns and {bytes:.1} bytes a state");
        println!(
            "    {:.1}× the plain search, {:.1}× with FxHash   target: 5×",
            standard / seconds,
            fx / seconds
        );
    }
    let [time, memory] = [0, 1].map(|cost| per_state[1][cost] / per_state[0][cost]);
    println!("a state of cp3-3 takes {time:.2}× the time and {memory:.2}× the memory of one of cp3-2   target: 1.5×");
    let args = ["solve", &file("cp3-4")?, "--length-only", "--max-states", "0"];
    assert!(support::stdout(&args).ends_with("Path length: 40511987\n"));
    row("cp3-4 --length-only", &args, "10 s, 50 MB");
    let args = ["solve", &file("exmd6-8")?];
    assert!(support::stdout(&args).contains("Undecided"));
    row("exmd6-8, undecided", &args, "2 GB");
    Some(())
}

fn verdicts() -> Option<()> {
    let cases = std::fs::read_to_string(support::published("../cases/verdicts.jsonl")?).ok()?;
    let maze = |line: &str| {
        let case: serde_json::Value = serde_json::from_str(line).ok()?;
        (case["args"][0] == "solve").then(|| case["args"][1].as_str().map(str::to_owned))?
    };
    let best_of_three = |maze: &String| (0..3).map(|_| support::time(&["solve", maze])).min();
    let slowest = cases.lines().filter_map(maze).max_by_key(best_of_three)?;
    row("slowest without a path", &["solve", &slowest], "200 ms");
    Some(())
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
            &doubler::endless(&ports),
            "--max-states",
            &WANDERER_STATES.to_string(),
        ];
        let (_, megabytes) = row(name, &args, "32 bytes a state");
        println!("    {:.1} bytes a state", megabytes * 1e6 / WANDERER_STATES as f64);
    }
}

fn table(_: &mut Criterion) {
    if !support::is_measuring() {
        return;
    }
    let small = support::published("cp6.txt").map(|file| row("cp6", &["solve", &file], "10 ms"));
    if small.and_then(|_| verdicts()).and_then(|()| giants()).is_none() {
        println!("the published mazes are not in ../shared: skipped");
    }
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
