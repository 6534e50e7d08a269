//! Proofs of version 2: shards, checkpoints and their segments.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use tempfile::tempdir;

use crate::common::{command, run_fed, run_in, run_shell};

const LINKS: &str = "search 2 --topdown";
const PORTS: &str = "search 2 --max-aport 7 --topdown";
const SEARCHES: [(&str, &str); 2] = [
    (LINKS, "Verified: max_min_path(2) = 25\n"),
    (PORTS, "Verified: max_min_path(2, at most 7 ports) = 19\n"),
];

fn segment_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "segments"))
        .collect()
}

#[test]
fn the_parts_of_shards_verify_in_any_order_and_only_all_together() {
    for (search, verified) in SEARCHES {
        let folder = tempdir().unwrap();
        let run = |line: &str| run_in(folder.path(), line);
        for part in 1..=3 {
            run(&format!(
                "{search} --shard {part}/3 --proof {part} --checkpoint c{part}"
            ))
            .ok();
        }
        assert_eq!(run("verify 3 1 2").ok().out, verified);
        assert_eq!(run("merge c2 c3 c1").ok().out, run(search).ok().out);
        let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
        let piped = run_fed(
            &["verify", folder.path().join("2").to_str().unwrap(), "-"],
            &[read("3"), read("1")].concat(),
        );
        assert_eq!(piped.ok().out, verified);

        run("verify 3 1").assert_refused(&["lanes are missing: ", "shard 2/3"]);
        run("verify 1 2 3 1").assert_refused(&["1 is given twice"]);
        run("verify 1 2 3 ./2").assert_refused(&["./2: part 2/3 is given twice"]);
        run(&format!("{search} --shard 1/2 --proof half")).ok();
        run("verify 1 half").assert_refused(&["half: lane ", "is given twice"]);
        run("search 2 --max-aport 5 --topdown --shard 3/3 --proof other").ok();
        run("verify 1 2 other").assert_refused(&["other: it is a part of another search"]);
        fs::write(folder.path().join("old"), include_bytes!("../samples/v1.proof")).unwrap();
        for files in ["1 old", "old 1"] {
            run(&format!("verify {files}")).assert_refused(&["version 1 has no parts"]);
        }
    }
}

#[test]
fn threads_and_stops_do_not_change_the_bytes() {
    for (search, _) in SEARCHES {
        let folder = tempdir().unwrap();
        let run = |flags: &str| run_in(folder.path(), &format!("{search} {flags}")).ok();
        let read = |name: &str| fs::read(folder.path().join(name)).ok();
        run("--proof one --threads 1");
        run("--proof five --threads 5");
        run("--proof resumed --checkpoint c --max-mazes 1");
        let stopped = run("--proof resumed --checkpoint c --max-mazes 5000 --threads 3");
        assert!(stopped.err.contains("once this search is resumed"), "{}", stopped.err);
        // What a killed run wrote after its last save.
        let [segments] = &segment_files(folder.path())[..] else {
            panic!()
        };
        fs::write(segments, [fs::read(segments).unwrap(), vec![7; 999]].concat()).unwrap();
        run("--checkpoint c --max-mazes 14000");
        assert_eq!(read("resumed"), None);
        run("--proof resumed --checkpoint c");
        assert!(read("one").is_some() && read("five") == read("one") && read("resumed") == read("one"));
        assert_eq!(segment_files(folder.path()), [] as [PathBuf; 0]);
        assert!(
            run("--proof resumed --checkpoint c")
                .err
                .contains("The proof resumed is complete")
        );
    }
}

#[test]
fn a_proof_survives_kill_9() {
    let folder = tempdir().unwrap();
    let search = "search 3 --max-aport 6 --topdown --threads 1 --proof p --checkpoint c --checkpoint-every 0.01";
    let mut child = command(folder.path(), search)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let has_lanes = || fs::read_to_string(folder.path().join("c")).is_ok_and(|text| text.contains("slice"));
    while !has_lanes() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    assert!(
        !child.wait().unwrap().success() && !folder.path().join("p").exists(),
        "it ended too soon"
    );
    run_in(folder.path(), search).ok();
    let verified = run_in(folder.path(), "verify p").ok();
    assert_eq!(verified.out, "Verified: max_min_path(3, at most 6 ports) = 16\n");
}

#[test]
fn a_checkpoint_without_its_segments_is_refused_with_proof_and_kept() {
    let folder = tempdir().unwrap();
    let run = |flags: &str| run_in(folder.path(), &format!("{LINKS} {flags}"));
    run("--checkpoint plain --max-mazes 5000").ok();
    run("--checkpoint plain --proof p").assert_refused(&["checkpoint plain", "without --proof"]);

    run("--checkpoint c --proof p --max-mazes 12000").ok();
    let [segments] = &segment_files(folder.path())[..] else {
        panic!()
    };
    let (saved, good) = (fs::read(folder.path().join("c")).unwrap(), fs::read(segments).unwrap());
    let changed = [&[!good[0]], &good[1..]].concat();
    for (bytes, cause) in [
        (Some(&good[1..]), " bytes"),
        (Some(&changed), "checksum"),
        (None, "cannot be used"),
    ] {
        match bytes {
            Some(bytes) => fs::write(segments, bytes).unwrap(),
            None => fs::remove_file(segments).unwrap(),
        }
        run("--checkpoint c --proof p").assert_refused(&[".c.1.segments", cause]);
        assert!(fs::read(folder.path().join("c")).unwrap() == saved);
    }
    let without = run("--checkpoint c").ok();
    assert!(without.err.contains("can no longer give a proof"), "{}", without.err);
    assert_eq!(without.last_note(), "Proved maximum: 25");
    run("--checkpoint c --proof p").assert_refused(&["without --proof"]);
}

#[test]
fn a_new_search_spares_the_segments_of_a_renamed_checkpoint() {
    let folder = tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line).ok();
    run(&format!("{LINKS} --checkpoint c --proof p --max-mazes 12000"));
    fs::rename(folder.path().join("c"), folder.path().join("renamed")).unwrap();
    run(&format!("{PORTS} --checkpoint c --proof q"));
    run(&format!("{LINKS} --checkpoint renamed --proof p"));
    assert_eq!(run("verify p").out, SEARCHES[0].1);
}

#[test]
fn a_damaged_proof_is_not_called_complete() {
    let folder = tempdir().unwrap();
    let run = || run_in(folder.path(), &format!("{LINKS} --checkpoint c --proof p"));
    run().ok();
    let file = folder.path().join("p");
    let good = fs::read(&file).unwrap();
    let (most, last) = good.split_at(good.len() - 20);
    for bytes in [
        good[..good.len() - 1].to_vec(),
        good[..good.len() / 2].to_vec(),
        [most, &[!last[0]], &last[1..]].concat(),
        [&good[..], b"\n"].concat(),
    ] {
        fs::write(&file, bytes).unwrap();
        run().assert_refused(&["--proof p is not the whole proof", "name another checkpoint"]);
    }
    fs::write(&file, good).unwrap();
    assert!(run().ok().err.contains("The proof p is complete"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_costs_the_proof_but_not_the_result_or_the_last_save() {
    for (search, verified) in SEARCHES {
        let folder = tempdir().unwrap();
        let run = |line: &str| run_in(folder.path(), line).ok();
        let cramped = |flags: &str| run_shell(folder.path(), &format!("ulimit -f 16; repeated-maze {search} {flags}"));
        let result = run(search).out;
        run(&format!("{search} --proof p --checkpoint saved --max-mazes 1"));
        for flags in [
            "--proof p",
            "--proof p --checkpoint fresh",
            "--proof p --checkpoint saved",
        ] {
            let failed = cramped(flags);
            assert_eq!((failed.status, &failed.out), (Some(1), &result), "{}", failed.err);
            assert!(failed.err.contains("error: cannot write --proof p: "), "{}", failed.err);
        }
        assert_eq!(segment_files(folder.path()), [folder.path().join(".saved.1.segments")]);
        run(&format!("{search} --proof p --checkpoint saved"));
        assert_eq!(run("verify p").out, verified);
    }
}

#[test]
fn a_checkpoint_and_its_copy_both_finish_the_proof() {
    for (search, verified) in SEARCHES {
        let folder = tempdir().unwrap();
        let run = |flags: &str| run_in(folder.path(), &format!("{search} {flags}")).ok();
        run("--checkpoint c --proof p --max-mazes 9000");
        fs::copy(folder.path().join("c"), folder.path().join("backup")).unwrap();
        run("--checkpoint c --proof p --max-mazes 16000");
        run("--checkpoint backup --proof q --max-mazes 12000");
        run("--checkpoint c --proof p --max-mazes 17000");
        let notes = run("--checkpoint backup --proof q").err;
        assert!(notes.contains("B) stays, for the proof of the checkpoint c"), "{notes}");
        run("--checkpoint c --proof p");
        for proof in ["verify p", "verify q"] {
            assert_eq!(run_in(folder.path(), proof).ok().out, verified);
        }
        assert_eq!(segment_files(folder.path()), [] as [PathBuf; 0]);
    }
}

#[test]
fn segments_are_removed_unless_a_checkpoint_needs_them_and_then_they_are_named() {
    let folder = tempdir().unwrap();
    let run = |flags: &str| run_in(folder.path(), &format!("{LINKS} {flags}")).ok();
    for flags in ["--proof p", "", "--proof p --max-len 21"] {
        // What a run leaves that is killed before its first save.
        fs::write(folder.path().join(".c.1.segments"), [7; 99]).unwrap();
        for _ in 0..2 {
            run(&format!("--checkpoint c {flags}"));
            assert_eq!(segment_files(folder.path()), [] as [PathBuf; 0], "{flags}");
        }
        fs::remove_file(folder.path().join("c")).unwrap();
    }
    for flags in ["--proof p --max-mazes 12000", ""] {
        let notes = run(&format!("--checkpoint c {flags}")).err;
        let kilobytes = fs::metadata(folder.path().join(".c.1.segments")).unwrap().len() as f64 / 1e3;
        assert!(
            notes.contains(&format!(".c.1.segments ({kilobytes:.2} kB) stays")),
            "{notes}"
        );
    }
}

/// These files stand for what users have stored. They never change.
#[test]
fn the_samples_of_version_2_verify_and_resume() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    assert_eq!(
        run_in(&samples, "verify v2-links-2.proof v2-links-1.proof").ok().out,
        SEARCHES[0].1
    );
    let verified = run_in(&samples, "verify v2-ports.proof").ok();
    assert_eq!(verified.out, "Verified: max_min_path(2, at most 3 ports) = 3\n");

    let folder = tempdir().unwrap();
    let copy = |sample: &str, name: &str| fs::copy(samples.join(sample), folder.path().join(name)).unwrap();
    let run = |line: &str| run_in(folder.path(), line).ok();
    copy("checkpoint-v2-topdown-links.jsonl", "c");
    copy("checkpoint-v2-topdown-links.segments", ".c.1.segments");
    copy("v2-links-1.proof", "1");
    run(&format!("{LINKS} --shard 2/2 --checkpoint c --proof 2"));
    assert_eq!(run("verify 1 2").out, SEARCHES[0].1);

    copy("checkpoint-v2-topdown-ports.jsonl", "c");
    copy("checkpoint-v2-topdown-ports.segments", ".c.1.segments");
    run("search 2 --max-aport 5 --topdown --checkpoint c --proof p");
    assert_eq!(run("verify p").out, "Verified: max_min_path(2, at most 5 ports) = 7\n");
}

#[test]
fn a_checkpoint_that_branches_on_ports_says_that_links_are_faster() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("c"),
        include_bytes!("../samples/checkpoint-v1-topdown.jsonl"),
    )
    .unwrap();
    let search = format!("{LINKS} --shard 7/500 --checkpoint c");
    run_in(folder.path(), &format!("{search} --proof p")).assert_refused(&["without --proof"]);
    assert!(run_in(folder.path(), &search).ok().err.contains("far faster"));
}

/// If this fails, the scouts or the tree have changed, and stored shards no longer fit new ones: name a new division.
#[test]
fn the_division_of_nterm_3_stays_as_it_was_stored() {
    let folder = tempdir().unwrap();
    let search = "search 3 --topdown --shard 7/10000 --length-only --checkpoint c";
    run_in(folder.path(), &format!("{search} --max-mazes 500000")).ok();
    let stored = include_str!("../samples/checkpoint-v2-topdown-links-3.jsonl");
    let fresh = fs::read_to_string(folder.path().join("c")).unwrap();
    assert_eq!(fresh.lines().last(), stored.lines().last());
    fs::write(folder.path().join("c"), stored).unwrap();
    let resumed = run_in(folder.path(), search).ok();
    assert!(resumed.err.contains("Searched 556546 mazes"), "{}", resumed.err);
}
