//! Files that release `332e8b8` wrote. They stand for what users have stored, and never change.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::common::run_in;

fn copy_of_samples() -> TempDir {
    let folder = tempdir().unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/332e8b8")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

#[test]
fn its_checkpoints_merge_and_resume() {
    let folder = copy_of_samples();
    for (file, search, before, after) in [
        ("exhaustive", "2 --max-aport 5", "6", "Proved maximum: 7"),
        (
            "random",
            "2 --max-aport 9 --random 1 --max-len 12",
            "8",
            "Lower bound: 13 ",
        ),
        ("links", "2 --topdown --shard 1/2", "19", "Lower bound: 25 "),
        ("ports", "2 --max-aport 6 --topdown", "11", "Proved maximum: 16"),
        (
            "anneal-8",
            "8 --anneal 1 --max-mazes 400000",
            "87591276543290286761506",
            "Lower bound: ",
        ),
    ] {
        let merged = run_in(folder.path(), &format!("merge {file}.ckpt --length-only")).ok();
        assert!(merged.out.ends_with(&format!("Path length: {before}\n")), "{file}");
        let resumed = run_in(folder.path(), &format!("search {search} --checkpoint {file}.ckpt")).ok();
        assert!(resumed.err.starts_with("Resuming "), "{}", resumed.err);
        assert!(resumed.last_note().starts_with(after), "{}", resumed.err);
    }
}

#[test]
fn its_proofs_verify_and_its_interrupted_proofs_are_finished() {
    let folder = copy_of_samples();
    let run = |line: &str| run_in(folder.path(), line).ok();
    assert_eq!(
        run("verify ports.proof").out,
        "Verified: max_min_path(2, at most 4 ports) = 5\n"
    );
    run("search 2 --max-aport 6 --topdown --checkpoint ports.ckpt --proof six.proof");
    assert_eq!(
        run("verify six.proof").out,
        "Verified: max_min_path(2, at most 6 ports) = 16\n"
    );
    run("search 2 --topdown --shard 1/2 --checkpoint links.ckpt --proof links-1.proof");
    assert_eq!(
        run("verify links-1.proof links-2.proof").out,
        "Verified: max_min_path(2) = 25\n"
    );
    assert_eq!(
        run("merge links.ckpt links-finished.ckpt").last_note(),
        "Proved maximum: 25"
    );
}
