//! Long work says how far it is.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::{piped, run_shell, shell, signal, wait_until};
use tempfile::tempdir;

#[test]
fn a_search_with_an_end_shows_its_share_and_the_time_left() {
    let folder = tempdir().unwrap();
    for search in ["2 --max-aport 8", "3 --max-aport 8 --topdown"] {
        let script = format!("exec repeated-maze search {search} --threads 1 --time-limit 60");
        let mut child = piped(&mut shell(folder.path(), &script));
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let estimate = notes.find(|line| line.starts_with("Progress: ") && line.ends_with(" left"));
        signal(&child, "TERM");
        child.wait().unwrap();
        assert!(estimate.is_some_and(|line| line.contains("% done, about ")), "{search}");
    }
}

#[test]
fn a_terminal_gets_a_bar_unless_it_is_dumb() {
    let folder = tempdir().unwrap();
    for (terminal, plain) in [("dumb", true), ("xterm", false)] {
        let search = "repeated-maze search 2 --random 1 --max-aport 9 --threads 1 --time-limit 1.5";
        let script = format!(r#"export TERM={terminal}; script -qec "{search}" /dev/null"#);
        let shown = run_shell(folder.path(), &script).ok().out;
        assert!(shown.contains(" undecided"), "{shown}");
        assert_eq!(
            (shown.contains("Progress: "), shown.contains('\u{1b}')),
            (plain, !plain),
            "{shown}"
        );
    }
}

#[test]
fn verify_shows_how_much_it_has_checked() {
    let slowly = "p=tests/samples/v1.proof; (head -c 99 $p; sleep 2; tail -c +100 $p) | repeated-maze verify -";
    let run = run_shell(env!("CARGO_MANIFEST_DIR").as_ref(), slowly).ok();
    assert!(
        run.err.starts_with("Progress: ") && run.err.contains("B checked"),
        "{}",
        run.err
    );
}

#[test]
fn a_terminal_that_nobody_reads_does_not_stop_the_saves() {
    let folder = tempdir().unwrap();
    let search = "repeated-maze search 2 --random 1 --max-aport 9 --threads 1 --time-limit 4 \
                  --checkpoint c --checkpoint-every 0.1 --holdouts h";
    let script = format!(r#"export TERM=xterm; exec script -qec "{search} > /dev/null" /dev/null"#);
    let mut terminal = piped(shell(folder.path(), &script).stdin(Stdio::piped()));
    let mut keys = terminal.stdin.take().unwrap();
    wait_until("it has saved", || fs::exists(folder.path().join("c")).unwrap());
    // Ctrl-S holds the terminal's output, and Ctrl-Q lets it go on.
    keys.write_all(b"\x13").unwrap();
    wait_until("it has ended its work", || fs::exists(folder.path().join("h")).unwrap());
    keys.write_all(b"\x11").unwrap();
    assert!(terminal.wait_with_output().unwrap().status.success());
}
