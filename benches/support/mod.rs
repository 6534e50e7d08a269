//! Running the real binary from a benchmark.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const BINARY: &str = env!("CARGO_BIN_EXE_repeated-maze");

/// Runs the binary with its standard output thrown away.
pub fn time(args: &[&str]) -> Duration {
    let started = Instant::now();
    let output = Command::new(BINARY).args(args).stdout(Stdio::null()).output().expect("the binary starts");
    let elapsed = started.elapsed();
    assert!(matches!(output.status.code(), Some(0 | 3)), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    elapsed
}

pub fn stdout(args: &[&str]) -> String {
    let output = Command::new(BINARY).args(args).output().expect("the binary starts");
    String::from_utf8(output.stdout).expect("the output is text")
}

/// The peak resident memory of one run, where GNU time is installed.
pub fn peak_megabytes(args: &[&str]) -> Option<f64> {
    let output = Command::new("time").args(["-f", "%M", BINARY]).args(args).stdout(Stdio::null()).output().ok()?;
    let kilobytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
    Some(kilobytes * 1024.0 / 1e6)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A published maze, where they lie beside the checkout.
pub fn published(name: &str) -> Option<String> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/mazes").join(name);
    path.exists().then(|| path.display().to_string())
}
