//! Long work says how far it is.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};

use crate::common::{piped, run_shell, shell, signal};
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
