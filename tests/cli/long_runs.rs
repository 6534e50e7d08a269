//! Checkpoints, shards and `merge`, end to end.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use crate::common::{command, run_in, signalled};
use tempfile::tempdir;

const ONE_OF_EACH: [&str; 5] = [
    "search 2 --max-aport 6 --max-mazes 700000",
    "search 3 --max-aport 14 --random 3 --max-mazes 200000",
    "search 2 --max-aport 8 --topdown",
    "search 3 --anneal 3 --max-mazes 200000",
    "search 13 --towers --max-mazes 2000000",
];

fn mazes_in(checkpoint: &Path) -> u64 {
    let text = fs::read_to_string(checkpoint).unwrap();
    let summary: serde_json::Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
    summary["tally"]["mazes"].as_u64().unwrap()
}

#[test]
fn a_search_killed_again_and_again_ends_as_an_undisturbed_one() {
    for search in ONE_OF_EACH {
        let folder = tempdir().unwrap();
        let (folder, file) = (folder.path(), folder.path().join("c"));
        let mut mazes_at_the_kills = Vec::new();
        for threads in 1..=4 {
            let before = fs::read(&file).ok();
            let line = format!("{search} --checkpoint c --checkpoint-every 0.001 --threads {threads}");
            let mut child = command(folder, &line)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            while fs::read(&file).ok() == before && child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_millis(7 * threads));
            }
            child.kill().unwrap();
            child.wait().unwrap();
            mazes_at_the_kills.push(mazes_in(&file));
        }
        let (resumed, plain) = (
            run_in(folder, &format!("{search} --checkpoint c")).ok(),
            run_in(folder, search).ok(),
        );
        assert!(resumed.err.starts_with("Resuming "), "{}", resumed.err);
        assert_eq!((&resumed.out, resumed.last_note()), (&plain.out, plain.last_note()));
        let midway = 1..mazes_in(&file);
        assert!(
            mazes_at_the_kills.iter().any(|mazes| midway.contains(mazes)),
            "{search}: {mazes_at_the_kills:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn sigterm_saves_the_search() {
    let folder = tempdir().unwrap();
    let search = "search 3 --topdown --checkpoint c";
    let stopped = signalled(command(folder.path(), search), "New best: ", "TERM").ok();
    assert_eq!(
        run_in(folder.path(), &format!("{search} --max-mazes 1")).ok().out,
        stopped.out
    );
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_kept() {
    let folder = tempdir().unwrap();
    let (search, file) = (
        "search 2 --topdown --max-aport 7 --max-mazes 100 --checkpoint c",
        folder.path().join("c"),
    );
    run_in(folder.path(), search).ok();
    let good = fs::read_to_string(&file).unwrap();
    for other in [
        "3 --topdown --max-aport 7",
        "2 --max-aport 7",
        "2 --topdown",
        "2 --topdown --max-aport 7 --shard 1/2",
    ] {
        let run = run_in(folder.path(), &format!("search {other} --checkpoint c"));
        run.assert_refused(&["another search", "`search 2 --topdown --max-aport 7`"]);
        assert_eq!(fs::read_to_string(&file).unwrap(), good);
    }
    for (text, cause) in [
        (String::new(), "empty"),
        ("normal: W0->W1\n".to_owned(), "does not begin"),
        (good[..good.len() - 9].to_owned(), "checksum"),
        (good.replace("\"mazes\":", "\"mazes\":1"), "checksum"),
        (good.repeat(2), "three lines"),
        (good.replace("\"version\":4", "\"version\":99"), "version 99"),
    ] {
        fs::write(&file, &text).unwrap();
        run_in(folder.path(), search).assert_refused(&["checkpoint c", cause]);
        run_in(folder.path(), "merge c").assert_refused(&["checkpoint c", cause]);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn merge_prints_the_whole_search_and_proves_only_with_every_shard_finished() {
    for search in ["search 2 --max-aport 5 --bfs", "search 2 --max-aport 6 --topdown"] {
        let folder = tempdir().unwrap();
        let run = |line: &str| run_in(folder.path(), line);
        for (shard, limit) in [(1, ""), (2, "--max-mazes 1"), (3, "")] {
            run(&format!("{search} --shard {shard}/3 --checkpoint {shard} {limit}")).ok();
        }
        assert!(run("merge 1").ok().last_note().ends_with("(shards 2/3, 3/3 missing)"));
        assert!(run("merge 1 2 3").ok().last_note().ends_with("(shard 2/3 unfinished)"));
        assert_eq!(run("merge 1 2 3 --json").ok().json()["proved"], false);
        run(&format!("{search} --shard 2/3 --checkpoint 2")).ok();
        for form in ["-v", "--json"] {
            let (merged, whole) = (
                run(&format!("merge 3 1 2 {form}")).ok(),
                run(&format!("{search} {form}")).ok(),
            );
            assert_eq!((&merged.out, merged.last_note()), (&whole.out, whole.last_note()));
            assert!(merged.last_note().starts_with("Proved maximum: "));
        }
        run(&format!("{search} --shard 2/4 --checkpoint other")).ok();
        run("merge 1 other 3").assert_refused(&["other belongs to another search", "--shard 2/4"]);
        run("merge 1 2 3 1").assert_refused(&["both hold shard 1/3"]);
        run("merge 1 2 3 --html 2").assert_refused(&["--html 2: it is a checkpoint"]);
    }
}

#[test]
fn a_list_is_the_same_from_one_run_and_from_resumed_shards() {
    for (search, min_len) in [("search 2 --topdown", 22), ("search 2 --topdown --max-aport 6", 10)] {
        let folder = tempdir().unwrap();
        let run = |line: &str| run_in(folder.path(), line);
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        let whole = run(&format!("{search} --min-len {min_len} --list whole")).ok();
        assert!(
            read("whole").lines().count() > 3 && !whole.err.contains("warning"),
            "{}",
            whole.err
        );
        assert_eq!(run("solve --each whole").ok().out, read("whole"));
        let shard = |flags: &str| run(&format!("{search} --min-len {min_len} {flags}")).ok();
        shard("--shard 1/2 --checkpoint 1 --threads 3");
        shard("--shard 2/2 --checkpoint 2 --max-mazes 9000");
        assert!(run("merge 1 2 --list part").ok().err.contains("may lack mazes"));
        run(&format!("{search} --shard 2/2 --checkpoint 2")).assert_refused(&["another search", "--min-len"]);
        shard("--shard 2/2 --checkpoint 2");
        let merged = run("merge 2 1 --list merged").ok();
        assert_eq!((merged.out, read("merged")), (whole.out.clone(), read("whole")));

        run(&format!("merge 1 2 --list fewer --min-len {}", min_len + 1)).ok();
        let rest = read("whole").strip_prefix(&read("fewer")).unwrap().to_owned();
        assert!(!rest.is_empty() && rest.lines().all(|line| line.ends_with(&format!("# length {min_len}"))));
        run("merge 1 2 --list more --min-len 9").assert_refused(&["--min-len must be at least"]);

        let none = run(&format!("{search} --min-len 26 --list none")).ok();
        assert_eq!((none.last_note(), read("none").as_str()), (whole.last_note(), ""));
        run(&format!("{search} --checkpoint plain")).ok();
        run("merge plain --list l").assert_refused(&["--min-len L"]);
    }
}

/// This file stands for what users have stored. It never changes.
#[test]
fn a_stored_list_resumes() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("c"),
        include_bytes!("../samples/checkpoint-v2-list.jsonl"),
    )
    .unwrap();
    let [resumed, fresh] = ["--checkpoint c", ""].map(|flags| {
        run_in(
            folder.path(),
            &format!("search 2 --topdown --min-len 22 --list l {flags}"),
        )
        .ok();
        fs::read_to_string(folder.path().join("l")).unwrap()
    });
    assert_eq!(resumed, fresh);
}

/// Changes a checkpoint's second line and gives it a fitting header.
pub fn rewrite(file: &Path, version: u64, old: &str, new: &str) {
    let text = fs::read_to_string(file).unwrap();
    let body = text.split_once('\n').unwrap().1;
    assert!(body.contains(old), "{body}");
    let body = body.replacen(old, new, 1);
    let fnv = |sum: u64, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let sum = body.lines().flat_map(str::bytes).fold(0xcbf2_9ce4_8422_2325, fnv);
    let header = format!(r#"{{"format":"repeated-maze checkpoint","version":{version},"checksum":"{sum:016x}"}}"#);
    fs::write(file, format!("{header}\n{body}")).unwrap();
}

#[test]
fn merge_proves_only_from_one_division() {
    let folder = tempdir().unwrap();
    let (run, second) = (|line: &str| run_in(folder.path(), line), folder.path().join("2"));
    let shard = |part| run(&format!("search 2 --max-aport 4 --shard {part}/2 --checkpoint {part}")).ok();
    shard(1);
    shard(2);
    rewrite(&second, 1, r#""division":"batches-1","#, "");
    assert_eq!(run("merge 1 2").ok().last_note(), "Proved maximum: 5");
    fs::remove_file(&second).unwrap();
    shard(2);
    rewrite(&second, 2, "batches-1", "streams-1");
    // Saved again, it keeps its division.
    shard(2);
    assert_eq!(
        run("merge 1 2").ok().last_note(),
        "Lower bound: 5 (1 and 2 were divided into shards in different ways)"
    );
    rewrite(&second, 2, "streams-1", "batches-9");
    run("merge 1 2").assert_refused(&["checkpoint 2", "later release", "batches-9"]);
}

#[test]
fn max_len_is_kept_exactly_at_any_size() {
    let folder = tempdir().unwrap();
    let search = |max_len| {
        run_in(
            folder.path(),
            &format!("search 2 --max-aport 3 --max-mazes 1e9 --checkpoint c --max-len {max_len}"),
        )
    };
    let header = format!("Search: nterm=2 min_aport=0 max_aport=3 max_len=1{:030} bfs=0\n", 0);
    assert!(search("1e30").ok().out.starts_with(&header));
    assert!(search("1_000e27").ok().err.starts_with("Resuming "));
    search("1000000000000000000000000000001").assert_refused(&["another search"]);
}

#[test]
fn annealing_shards_merge_to_the_best_of_them() {
    let folder = tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line).ok().json();
    let hunts = [1, 2].map(|part| {
        run(&format!(
            "search 4 --anneal 1 --max-mazes 9000 --shard {part}/2 --checkpoint {part} --json"
        ))
    });
    assert_ne!(hunts[0]["maze"], hunts[1]["maze"]);
    let merged = run("merge 1 2 --json");
    assert_eq!(
        merged["length"].as_u64(),
        hunts.iter().map(|hunt| hunt["length"].as_u64().unwrap()).max()
    );
    assert_eq!(merged["proved"], false);
}

/// These files stand for what users have stored. They never change.
#[test]
fn checkpoints_of_format_version_1_resume() {
    for (name, search, before, after) in [
        ("exhaustive", "2 --max-aport 5", 3, 7),
        ("random", "2 --max-aport 9 --random 1 --max-len 12", 4, 12),
        ("topdown", "2 --topdown --shard 7/500", 19, 19),
        ("anneal", "3 --anneal 1 --max-len 40", 11, 40),
    ] {
        let folder = tempdir().unwrap();
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/samples/checkpoint-v1-{name}.jsonl"));
        fs::copy(sample, folder.path().join("c")).unwrap();
        assert_eq!(
            run_in(folder.path(), "merge c --json").ok().json()["length"],
            before,
            "{name}"
        );
        let resumed = run_in(folder.path(), &format!("search {search} --checkpoint c --json")).ok();
        assert!(resumed.err.starts_with("Resuming "), "{}", resumed.err);
        assert!(
            resumed.json()["length"].as_u64() >= Some(after),
            "{name}: {}",
            resumed.err
        );
    }
}

/// The counts are those with which release 0.3.0 ends these searches.
#[test]
fn a_stored_search_does_exactly_the_work_that_was_left() {
    for (name, search, mazes, note) in [
        ("v1-exhaustive", "2 --max-aport 5", 176_709, "Proved maximum: 7"),
        ("v2-exhaustive", "2 --max-aport 5", 176_709, "Proved maximum: 7"),
        (
            "v2-random",
            "2 --max-aport 9 --random 1 --max-len 12",
            26_589,
            "Lower bound: 13 (stopped early by --max-len)",
        ),
        (
            "v1-topdown",
            "2 --topdown --shard 7/500",
            31_834,
            "Lower bound: 19 (only shard 7/500)",
        ),
    ] {
        let folder = tempdir().unwrap();
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/samples/checkpoint-{name}.jsonl"));
        let file = folder.path().join("c");
        fs::copy(sample, &file).unwrap();
        assert!(mazes_in(&file) < mazes, "{name}");
        let resumed = run_in(folder.path(), &format!("search {search} --checkpoint c")).ok();
        assert_eq!((mazes_in(&file), resumed.last_note()), (mazes, note), "{name}");
    }
}
