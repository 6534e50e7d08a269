//! `verify`, end to end. The checker's own tests damage the argument itself.

use std::fs;

use crate::common::{run, run_fed, run_in};
use tempfile::tempdir;

/// Written by `search 2 --max-aport 4 --topdown`. It has every kind of record, and must verify for ever.
const SAMPLE: &[u8] = include_bytes!("../samples/v1.proof");

#[test]
fn the_sample_of_version_1_verifies() {
    let verified = "Verified: max_min_path(2, at most 4 ports) = 5\n";
    let run = run_fed(&["verify", "-"], SAMPLE).ok();
    assert_eq!((run.out.as_str(), run.err.as_str()), (verified, ""));
}

#[test]
fn what_a_search_proves_is_what_verify_states() {
    let folder = tempdir().unwrap();
    for (nterm, limit, threads, statement) in [
        ("2", "0", "1", "no maze of nterm 2 with at most 0 ports has a path"),
        ("2", "1", "1", "max_min_path(2, at most 1 port) = 1"),
        ("2", "7", "3", "max_min_path(2, at most 7 ports) = 19"),
        ("4", "5", "2", "max_min_path(4, at most 5 ports) = 10"),
        ("9", "3", "2", "max_min_path(9, at most 3 ports) = 4"),
    ] {
        let search = format!("search {nterm} --topdown --max-aport {limit} --threads {threads} --proof p");
        run_in(folder.path(), &search).ok();
        assert_eq!(
            run_in(folder.path(), "verify p").ok().out,
            format!("Verified: {statement}\n")
        );
    }
}

#[test]
fn a_file_that_is_no_whole_proof_is_refused_with_the_cause() {
    let folder = tempdir().unwrap();
    let patched = |place: usize, with: &[u8]| [&SAMPLE[..place], with, &SAMPLE[place + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "p: not a proof"),
        (b"normal: W0->W1".into(), "p: not a proof"),
        (vec![0x1f, 0x8b, 8, 0], "p: not a proof"),
        (patched(20, b"3"), "version is not 1 or 2"),
        (patched(21, b"\r\n"), "line ends were converted"),
        (patched(22, &[3]), "checksum is wrong"),
        (patched(22, &[0xff; 40]), "more than 128 bits"),
        (SAMPLE[..SAMPLE.len() / 2].into(), "ends too early"),
        (SAMPLE[..SAMPLE.len() - 1].into(), "cut short"),
        (SAMPLE.repeat(2), "goes on after"),
    ] {
        fs::write(folder.path().join("p"), bytes).unwrap();
        run_in(folder.path(), "verify p").assert_refused(&[cause]);
    }
    run_in(folder.path(), "verify absent").assert_refused(&["cannot read absent"]);
    let name = folder.path().display().to_string();
    run(&["verify", &name]).assert_refused(&[&name, "directory"]);
}
