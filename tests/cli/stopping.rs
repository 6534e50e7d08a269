//! Signals and `--time-limit`, in every phase of the work.
#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::process::Child;

use crate::common::{Run, command, piped, run_in, shell, signal, signalled, wait_until};
use crate::doubler;
use tempfile::{TempDir, tempdir};

const ENDLESS: &str = "search 2 --random 1 --max-aport 9 --threads 1";

/// A folder with a maze `m` whose path fills any pipe, and the checkpoint `c` of a hunt from it.
fn with_a_long_path() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("m"), doubler::maze(12, "")).unwrap();
    run_in(
        folder.path(),
        "search 64 --anneal 1 --from m --max-mazes 1 --checkpoint c",
    )
    .ok();
    folder
}

fn wait_for_the_path(child: &mut Child) {
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 5000]).unwrap();
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let folder = tempdir().unwrap();
    for name in ["HUP", "INT", "TERM"] {
        let stopped = signalled(command(folder.path(), ENDLESS), "New best", name).ok();
        assert!(stopped.last_note().contains("Ctrl-C"), "{}", stopped.err);
        let script = format!("trap '' {name}; exec repeated-maze {ENDLESS} --time-limit 0.5");
        let run = signalled(shell(folder.path(), &script), "New best", name).ok();
        assert!(run.last_note().contains("--time-limit"), "{}", run.err);
    }
}

#[test]
fn the_time_limit_ends_the_planning_of_a_shard() {
    let folder = tempdir().unwrap();
    for ports in [12, 2000] {
        let line = format!("search 32 --min-aport {ports} --max-aport {ports} --shard 10000/10000 --time-limit .1");
        let mut child = piped(&mut command(folder.path(), &line));
        wait_until("it has ended", || child.try_wait().unwrap().is_some());
        let run = Run::from(child.wait_with_output().unwrap()).ok();
        assert!(run.last_note().contains("--time-limit"), "{}", run.err);
    }
}

#[test]
fn a_signal_ends_the_printing_even_if_nobody_reads() {
    let folder = with_a_long_path();
    for (line, redirection) in [
        ("search 64 --anneal 1 --from m --max-mazes 1", ""),
        ("merge c", ""),
        ("merge c --json", "2>&1"),
    ] {
        let script = format!("exec repeated-maze {line} -v --html page {redirection}");
        let mut child = piped(&mut shell(folder.path(), &script));
        wait_for_the_path(&mut child);
        signal(&child, "TERM");
        wait_until("it has ended", || child.try_wait().unwrap().is_some());
        let run = Run::from(child.wait_with_output().unwrap());
        assert_eq!(run.status, Some(1), "{line}");
        assert!(!redirection.is_empty() || run.err.contains("cut short"), "{}", run.err);
        fs::remove_file(folder.path().join("page")).unwrap();
    }
}

#[test]
fn the_signal_that_stops_the_work_lets_the_result_be_printed_whole() {
    let folder = with_a_long_path();
    let hunt = command(folder.path(), "search 64 --anneal 1 --from m --threads 1 -v");
    let run = signalled(hunt, "New best", "TERM").ok();
    assert!(run.last_note().contains("Ctrl-C"), "{}", run.err);
    assert!(
        run.out.ends_with("(0,1,E1)\n") || run.err.contains("explain"),
        "{}",
        run.err
    );
}
