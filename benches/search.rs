//! `search` and `verify` as whole processes: time, peak memory, threads, shards and checkpoints.

#[allow(dead_code, reason = "each benchmark uses a part of it")]
mod support;

use std::process::Command;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use support::{median, median_seconds, row};

const SIX_PORTS: &str = "search 3 --max-aport 6 --topdown";
const SEVEN_PORTS: &str = "search 3 --max-aport 7 --topdown";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn seconds(line: &str) -> f64 {
    support::time(&words(line)).as_secs_f64()
}

fn searches() {
    for line in [
        "search 2 --max-aport 4",
        "search 2 --max-aport 6",
        "search 2 --max-aport 6 --topdown",
        "search 2 --topdown",
        SIX_PORTS,
        SEVEN_PORTS,
        "search 3 --topdown --time-limit 20",
        "search 64 --topdown --time-limit 5",
        "search 8 --max-aport 40 --random 1 --time-limit 5",
    ] {
        row(line, &words(line));
    }
}

fn proof() {
    row("search 2 --topdown --proof", &words("search 2 --topdown --proof proof"));
    // A baseline has had the last turn at that file.
    seconds("search 2 --topdown --proof proof");
    row("verify", &["verify", "proof"]);
    println!(
        "    the proof has {:.2} MB",
        std::fs::metadata("proof").expect("a proof").len() as f64 / 1e6
    );
}

/// One shard is a fair sample of the lanes, though it prunes with a lower best than the whole search soon has.
fn all_mazes_of_nterm_3() {
    let shard = |count| {
        let search = seconds(&format!("search 3 --topdown --shard 1/{count} --proof part"));
        let started = Instant::now();
        let mut verify = Command::new(env!("CARGO_BIN_EXE_repeated-maze"));
        let verified = verify.args(["verify", "part"]).output().expect("the binary starts");
        assert!(String::from_utf8_lossy(&verified.stderr).contains("all that was given holds"));
        let bytes = std::fs::metadata("part").expect("a part").len() as f64;
        [search / 60.0, started.elapsed().as_secs_f64() / 60.0, bytes / 1e9]
    };
    // The smallest shard is little more than the scouts and the prelude, which the whole pays for once.
    let (setup, sample) = (shard(10_000), shard(50));
    let [search, verify, size] = [0, 1, 2].map(|cost| setup[cost] + 50.0 * (sample[cost] - setup[cost]));
    println!("search 3 --topdown --proof, from a 50th: {search:.1} min and {size:.1} GB; verify: {verify:.1} min");
}

fn threads() {
    for (line, pairs) in [(SIX_PORTS, 31), (SEVEN_PORTS, 5)] {
        let ratio = |_| seconds(&format!("{line} --threads 1")) / seconds(&format!("{line} --threads 2"));
        println!(
            "{line}: two threads are {:.2}× one",
            median((0..pairs).map(ratio).collect())
        );
    }
}

fn shards() {
    let shard = |part| median_seconds(|| support::time(&words(&format!("{SIX_PORTS} --threads 1 --shard {part}/4"))));
    let times = [1, 2, 3, 4].map(shard);
    let slowest = times.into_iter().fold(0.0, f64::max) / (times.iter().sum::<f64>() / 4.0);
    println!("{SIX_PORTS}: the slowest of four shards takes {slowest:.2}× their mean");
}

/// A save is too small a part of 30 s to show against noise, so this times a run that only loads and saves.
fn checkpoints() {
    for line in [
        "search 3 --topdown",
        "search 3 --max-aport 9 --topdown",
        "search 3 --max-aport 9",
        "search 3 --max-aport 20 --random 1",
        "search 5 --anneal 1",
    ] {
        seconds(&format!("{line} --time-limit 5 --length-only --checkpoint saved"));
        let again = format!("{line} --max-mazes 1 --length-only --checkpoint saved");
        let cost = median_seconds(|| support::time(&words(&again)));
        let megabytes = std::fs::metadata("saved").expect("a checkpoint").len() as f64 / 1e6;
        println!(
            "{line}: loading and saving {megabytes:.2} MB takes {:.2}% of 30 s",
            cost / 0.3
        );
        std::fs::remove_file("saved").expect("a checkpoint");
    }
}

fn table(_: &mut Criterion) {
    if !support::is_measuring() {
        return;
    }
    let (folder, home) = (
        tempfile::tempdir().expect("a scratch folder"),
        std::env::current_dir().expect("a folder"),
    );
    std::env::set_current_dir(folder.path()).expect("a scratch folder");
    for part in [searches, proof, all_mazes_of_nterm_3, threads, shards, checkpoints] {
        part();
    }
    std::env::set_current_dir(home).expect("a folder");
}

/// For comparing one build with the last.
fn regressions(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(3));
    for line in ["search 2 --max-aport 5", "search 2 --max-aport 6 --topdown", SIX_PORTS] {
        group.bench_function(line, |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(|_| support::time(&words(line))).sum())
        });
    }
    group.finish();
}

criterion_group!(benches, table, regressions);
criterion_main!(benches);
