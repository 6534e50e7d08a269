//! Signals and `--time-limit`, in every phase of the work.
#![cfg(unix)]

use std::fs;
use std::io::{self, Read, Write};
use std::process::{Child, Stdio};
use std::thread;

use crate::common::{Run, command, piped, run, run_in, shell, signal, signalled, wait_until};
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

fn wait_for_output(child: &mut Child) {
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
        ("solve m", ""),
        ("merge c --json", "2>&1"),
    ] {
        let script = format!("exec repeated-maze {line} -v --html page {redirection}");
        let mut child = piped(&mut shell(folder.path(), &script));
        wait_for_output(&mut child);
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

#[test]
fn a_signal_ends_every_command_that_prints_a_long_list() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("list"), "W0->W1\n".repeat(10_000)).unwrap();
    fs::write(folder.path().join("m"), doubler::maze(300, "")).unwrap();
    for line in ["solve --each list", "norm --each list", "explain m --all --json"] {
        let mut child = piped(&mut command(folder.path(), line));
        wait_for_output(&mut child);
        // The first may only stop the work.
        wait_until("it has ended", || {
            signal(&child, "TERM");
            child.try_wait().unwrap().is_some()
        });
        let run = Run::from(child.wait_with_output().unwrap());
        assert!(
            run.status == Some(1) && run.err.contains("cut short"),
            "{line}: {}",
            run.err
        );
    }
}

#[test]
fn a_list_that_is_interrupted_is_printed_to_its_end() {
    let folder = tempdir().unwrap();
    let undecided = run(&["norm", &doubler::undecided(""), "--json"]).json()["maze"].take();
    let list = format!("{}\n", undecided.as_str().unwrap()).repeat(2) + &"W0->W1\n".repeat(10_000);
    fs::write(folder.path().join("list"), list).unwrap();
    let each = command(
        folder.path(),
        "solve --each list --max-states 0 --time-limit 60 --threads 2",
    );
    let run = signalled(each, "Progress: ", "INT");
    assert_eq!((run.status, run.out.lines().count()), (Some(3), 10_002), "{}", run.err);
}

#[test]
fn a_standard_error_that_nobody_reads_stops_neither_the_saves_nor_the_signal() {
    let folder = tempdir().unwrap();
    let (mut notes, writer) = io::pipe().unwrap();
    let mut filler = writer.try_clone().unwrap();
    let filling = thread::spawn(move || filler.write_all(&vec![b'\n'; 1 << 21]));
    let line = format!("{ENDLESS} --checkpoint c --checkpoint-every 0.01 --holdouts h --time-limit 60");
    let mut child = command(folder.path(), &line)
        .stdout(Stdio::null())
        .stderr(writer)
        .spawn()
        .unwrap();
    wait_until("it has saved", || folder.path().join("c").exists());
    signal(&child, "TERM");
    wait_until("it has written its files", || folder.path().join("h").exists());
    let mut text = String::new();
    notes.read_to_string(&mut text).unwrap();
    assert!(
        child.wait().unwrap().success() && text.contains("Ctrl-C"),
        "{}",
        text.trim()
    );
    filling.join().unwrap().unwrap();
}

#[test]
fn a_child_of_the_tests_gets_default_signals_and_a_deadline() {
    let folder = tempdir().unwrap();
    let as_under_nohup = format!("trap '' HUP; unset LAUNCHED; exec repeated-maze {ENDLESS}");
    let stopped = signalled(shell(folder.path(), &as_under_nohup), "New best", "HUP").ok();
    assert!(stopped.last_note().contains("Ctrl-C"), "{}", stopped.err);
    let hung = command(folder.path(), ENDLESS).env("DEADLINE_SECONDS", "1").output();
    assert_eq!(hung.unwrap().status.code(), None);
}
