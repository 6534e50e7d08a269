//! Running the real binary from a benchmark.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const BINARY: &str = env!("CARGO_BIN_EXE_repeated-maze");
/// A measurement is repeated until it has taken this long.
const REPEAT_FOR: Duration = Duration::from_secs(2);

/// False under `cargo test --benches`, which only checks that a benchmark runs.
pub fn is_measuring() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}

/// Runs the binary with its standard output thrown away.
pub fn time(args: &[&str]) -> Duration {
    time_of(BINARY, args).unwrap_or_else(|notes| panic!("{args:?}: {notes}"))
}

fn time_of(binary: &str, args: &[&str]) -> Result<Duration, String> {
    let started = Instant::now();
    let output = Command::new(binary)
        .args(args)
        .stdout(Stdio::null())
        .output()
        .expect("the binary starts");
    match output.status.code() {
        Some(0 | 3) => Ok(started.elapsed()),
        _ => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
    }
}

/// Our time over that of the binary which `BASELINE` names, taken in turns so that noise hits both alike.
fn against_baseline(args: &[&str]) -> Option<f64> {
    let (baseline, started, mut ratios) = (std::env::var("BASELINE").ok()?, Instant::now(), Vec::new());
    while started.elapsed() < REPEAT_FOR {
        ratios.push(time(args).div_duration_f64(time_of(&baseline, args).ok()?));
    }
    Some(median(ratios))
}

pub fn stdout(args: &[&str]) -> String {
    let output = Command::new(BINARY).args(args).output().expect("the binary starts");
    String::from_utf8(output.stdout).expect("the output is text")
}

/// The standard output of one run and its peak resident memory, where GNU time is installed.
pub fn stdout_and_megabytes(args: &[&str]) -> Option<(Vec<u8>, f64)> {
    let output = Command::new("time")
        .args(["-f", "%M", BINARY])
        .args(args)
        .output()
        .ok()?;
    let kilobytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
    Some((output.stdout, kilobytes * 1024.0 / 1e6))
}

pub fn peak_megabytes(args: &[&str]) -> Option<f64> {
    stdout_and_megabytes(args).map(|(_, megabytes)| megabytes)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn median_seconds(mut run: impl FnMut() -> Duration) -> f64 {
    let (started, mut times) = (Instant::now(), Vec::new());
    while started.elapsed() < REPEAT_FOR {
        times.push(run().as_secs_f64());
    }
    median(times)
}

/// Prints a row and returns its seconds and megabytes.
pub fn row(name: &str, args: &[&str]) -> (f64, f64) {
    let seconds = median_seconds(|| time(args));
    let megabytes = peak_megabytes(args).unwrap_or(f64::NAN);
    let ratio = against_baseline(args).map(|ratio| format!("{ratio:.3}× the baseline's time"));
    println!(
        "{name:<50} {:>9.1} ms {megabytes:>7.1} MB   {} ",
        seconds * 1e3,
        ratio.unwrap_or_default()
    );
    (seconds, megabytes)
}

/// A published maze, where they lie beside the checkout.
pub fn published(name: &str) -> Option<String> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/mazes")
        .join(name);
    path.exists().then(|| path.display().to_string())
}
