//! `search`, end to end.

use std::fs;
use std::path::Path;

use crate::common::{Run, command, run, run_in, signalled};
use crate::long_runs::rewrite;
use serde_json::json;
use tempfile::tempdir;

fn search(line: &str) -> Run {
    run_in(Path::new("."), &format!("search {line}"))
}

#[test]
fn the_result_is_what_solve_prints_under_a_header() {
    for (line, header) in [
        (
            "2 --min-aport 2 --max-aport 99 --max-len 4",
            "Search: nterm=2 min_aport=2 max_aport=99 max_len=4 bfs=0",
        ),
        (
            "2 --random 7 --max-aport 6 --max-mazes 999",
            "Random search: nterm=2 min_aport=0 max_aport=6 max_len=0 seed=7 bfs=0",
        ),
        (
            "--bfs --topdown 3 --max-aport 4",
            "Top-down search: nterm=3 max_len=0 bfs=1",
        ),
        (
            "3 --anneal 2 --max-len 30",
            "Annealing search: nterm=3 max_len=30 seed=2",
        ),
    ] {
        for form in ["-v", "--length-only"] {
            let found = search(&format!("{line} {form}")).ok().out;
            let solved = run(&["solve", &found, form]).ok().out;
            assert_eq!(found, format!("{header}\n\n=== Best result ===\n{solved}"));
        }
    }
}

#[test]
fn the_last_note_says_what_the_result_is_worth() {
    for (line, note) in [
        ("2 --max-aport 6 --topdown", "Proved maximum: 16"),
        ("2 --max-aport 5", "Proved maximum: 7"),
        ("64 --max-aport 2 --topdown", "Proved maximum: 2"),
        ("2 --max-aport 0 --topdown", "Proved: no maze of this search has a path"),
        (
            "2 --min-aport 70 --max-aport 80",
            "Proved: no maze of this search has a path",
        ),
        (
            "2 --max-aport 0 --random 1",
            "Lower bound: 0 (there was nothing to try)",
        ),
        (
            "2 --max-aport 4 --max-len 3",
            "Lower bound: 3 (stopped early by --max-len)",
        ),
    ] {
        assert_eq!(search(line).ok().last_note(), note, "{line}");
    }
    for (line, why) in [
        ("2 --topdown --max-mazes 500", "(stopped early by --max-mazes)"),
        (
            "3 --topdown --max-aport 9 --time-limit 0.05",
            "(stopped early by --time-limit",
        ),
        ("2 --topdown --max-aport 5 --shard 2/3", "(only shard 2/3)"),
        ("2 --max-aport 3 --shard 1e1/1_000", "(only shard 10/1000)"),
    ] {
        let run = search(line).ok();
        assert!(
            run.last_note().starts_with("Lower bound: ") && run.last_note().contains(why),
            "{}",
            run.err
        );
    }
}

#[test]
fn json_is_one_object() {
    let path = json!([[0, 1, "E0"], [0, 1, "E1"]]);
    let maze = "normal: W0->W1; nx: (none); ny: (none)";
    assert_eq!(
        search("3 --max-aport 1 --json").ok().json(),
        json!({"maze": maze, "nterm": 3, "length": 1, "path": path, "proved": true, "undecided": 0,
            "strategy": "exhaustive", "seed": null, "stopped": null})
    );
    assert_eq!(
        search("2 --max-aport 0 --random 1 --json").ok().json(),
        json!({"maze": null, "nterm": 2, "length": null, "path": null, "proved": false, "undecided": 0,
            "strategy": "random", "seed": 1, "stopped": null})
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    for strategy in ["--max-aport 12", "--max-aport 12 --random 1", "--topdown", "--anneal 1"] {
        let run = signalled(
            command(Path::new("."), &format!("search 3 {strategy}")),
            "New best: ",
            "INT",
        )
        .ok();
        let length = run.out.lines().last().unwrap().strip_prefix("Path length: ").unwrap();
        assert!(
            run.last_note()
                .starts_with(&format!("Lower bound: {length} (stopped early by Ctrl-C")),
            "{}",
            run.err
        );
    }
}

/// No short search meets a holdout, so this one is resumed at a node that is a maze with too long a path.
#[test]
fn holdouts_are_counted_and_ready_for_solve() {
    let folder = tempdir().unwrap();
    let (search, file) = ("search 6 --topdown --checkpoint c --proof p", folder.path().join("c"));
    run_in(folder.path(), &format!("{search} --max-mazes 1")).ok();
    let ports = [
        43, 135, 146, 196, 234, 243, 308, 358, 384, 463, 521, 563, 610, 617, 625, 639,
    ];
    // Each port among the allowed ones, and among the forced ones, which begin eleven words later.
    let entries = ports.map(|port: u64| [1, 12].map(|first| [first + port / 64, 1 << (port % 64)]));
    let pending = [entries.as_flattened(), &[[0, 0]]].concat();
    let lane = serde_json::json!({"slice": {"number": 0, "round": 0, "best": 0, "pending": pending}});
    let text = fs::read_to_string(&file).unwrap();
    let queue = &text[text.find(r#"[{"scout""#).unwrap()..];
    rewrite(&file, 2, queue, &format!("[{lane}]]\n"));
    let found = run_in(folder.path(), &format!("{search} --holdouts h --json")).ok();
    assert!(found.err.contains("--proof p was not written"), "{}", found.err);
    let holdouts = fs::read_to_string(folder.path().join("h")).unwrap();
    assert!(!holdouts.is_empty());
    assert_eq!(found.json()["undecided"], holdouts.lines().count());
    assert!(found.last_note().ends_with(" undecided)"), "{}", found.err);
    for maze in holdouts.lines() {
        assert_eq!(run(&["solve", maze, "--max-states", "100"]).status, Some(3), "{maze}");
    }
}

#[test]
fn only_a_search_that_proves_leaves_a_proof() {
    let folder = tempdir().unwrap();
    let stopped = run_in(folder.path(), "search 2 --topdown --max-mazes 5000 --proof p").ok();
    assert!(stopped.err.contains("was not written"), "{}", stopped.err);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    run_in(
        folder.path(),
        "search 3 --topdown --max-aport 5 --proof p --html page --holdouts h",
    )
    .ok();
    assert_eq!(
        run_in(folder.path(), "verify p").ok().out,
        "Verified: max_min_path(3, at most 5 ports) = 9\n"
    );
    assert!(
        fs::read_to_string(folder.path().join("page"))
            .unwrap()
            .contains("\"length\":9")
    );
    assert_eq!(fs::read(folder.path().join("h")).unwrap(), b"");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn bad_usage_is_refused_before_any_output() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("start"), "W0->W1").unwrap();
    fs::write(folder.path().join("wide"), "zero: W0->W1").unwrap();
    for (line, piece) in [
        ("65 --topdown", "from 2 to 64"),
        ("2 --random 1", "--max-aport"),
        ("2 --max-aport -1", "whole number"),
        ("2 --min-aport 4 --max-aport 3", "--min-aport 4"),
        ("2 --topdown --min-aport 1", "--min-aport"),
        ("2 --anneal 1 --min-aport 1", "--min-aport"),
        ("2 --anneal 1 --topdown", "--anneal"),
        ("2 --topdown --from start", "--from needs --anneal"),
        ("2 --anneal 1 --from wide", "three-block"),
        ("2 --anneal 1 --from start --html ./start", "same file"),
        ("2 --topdown --threads 0", "--threads"),
        ("2 --topdown --time-limit nan", "seconds"),
        ("2 --topdown --shard 0/2", "I/N"),
        ("2 --topdown --shard 3/2", "I/N"),
        ("2 --topdown --checkpoint-every 1", "--checkpoint"),
        ("2 --max-aport 3 --proof p", "--topdown"),
        ("2 --topdown --proof p --holdouts ./p", "same file"),
        ("2 --topdown --proof nowhere/p", "nowhere/p"),
        ("2 --topdown --holdouts .", "--holdouts"),
        ("2 --topdown --list l", "--min-len L"),
        ("2 --topdown --min-len 9", "--list FILE"),
        ("2 --topdown --list l --min-len 0", "at least 1"),
        ("2 --max-aport 3 --list l --min-len 2", "--topdown"),
        ("2 --topdown --list l --min-len 9 --proof p", "--proof"),
        ("2 --topdown --list l --min-len 9 --holdouts l", "same file"),
    ] {
        run_in(folder.path(), &format!("search {line}")).assert_refused(&[piece]);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn flags_may_stand_before_the_subcommand() {
    assert_eq!(
        run_in(Path::new("."), "-v --topdown search 2 --max-aport 3").ok().out,
        search("2 --max-aport 3 --topdown -v").out
    );
    assert_eq!(
        run(&["-v"]).ok().out,
        format!("repeated-maze v{}\n", env!("CARGO_PKG_VERSION"))
    );
}
