//! No slip on the command line destroys saved work, and no failing file costs the answer.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::common::{Run, command, piped, run_in, run_shell, wait_until};
use tempfile::tempdir;

const SEARCH: &str = "search 2 --topdown --max-aport 4";

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_checkpoint_or_a_proof_is_replaced_only_by_its_own_kind() {
    let folder = tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), &line.replace("SEARCH", SEARCH));
    for line in [
        "--shard 1/2 --checkpoint s1",
        "--shard 2/2 --checkpoint s2",
        "--proof p",
        "--proof p",
    ] {
        run(&format!("SEARCH {line}")).ok();
    }
    let saved = || ["s1", "s2", "p"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let before = saved();
    for (line, refusal) in [
        ("merge --holdouts s1 s2", "--holdouts s1: it is a checkpoint"),
        ("merge --html s1 s2", "--html s1: it is a checkpoint"),
        ("SEARCH --proof s1", "--proof s1: it is a checkpoint"),
        ("SEARCH --holdouts p", "--holdouts p: it is a proof"),
        ("SEARCH --checkpoint p", "--checkpoint p: it is a proof"),
        ("explain W0-W1 --html s2", "--html s2: it is a checkpoint"),
        ("solve W0-W1 --html p", "--html p: it is a proof"),
    ] {
        run(line).assert_refused(&[refusal]);
    }
    assert!(saved() == before);
}

#[test]
fn an_output_that_is_a_standard_stream_is_refused() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("f");
    for (line, refusal) in [
        ("SEARCH --holdouts /dev/stdout >> f", "standard output is the same file"),
        ("SEARCH --holdouts f >> f", "standard output is the same file"),
        ("SEARCH --holdouts /dev/stdout", "not a regular file"),
        ("solve - --html f < f", "standard input is the same file"),
        ("solve W0-W1 --html -", "./-"),
        ("SEARCH --holdouts -", "./-"),
        ("SEARCH --proof -", "./-"),
        ("SEARCH --checkpoint -", "./-"),
    ] {
        fs::write(&file, "W0->W1\n").unwrap();
        run_shell(
            folder.path(),
            &format!("repeated-maze {}", line.replace("SEARCH", SEARCH)),
        )
        .assert_refused(&[refusal]);
        assert_eq!(fs::read_to_string(&file).unwrap(), "W0->W1\n");
        assert_eq!(names_in(folder.path()), ["f"]);
    }
    run_shell(folder.path(), "repeated-maze solve W0-W1 --html f 2>> f").assert_refused(&[]);
    let log = fs::read_to_string(&file).unwrap();
    assert!(
        log.starts_with("W0->W1\n") && log.contains("standard error is the same file"),
        "{log}"
    );
}

#[test]
fn a_checkpoint_has_one_run_at_a_time_and_a_kill_leaves_no_lock_to_clear() {
    let folder = tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line);
    let search = "search 2 --random 1 --max-aport 9 --threads 1 --checkpoint";
    symlink("c", folder.path().join("link")).unwrap();
    let mut first = piped(&mut command(
        folder.path(),
        &format!("{search} c --checkpoint-every 0.01 --time-limit 60"),
    ));
    wait_until("it has saved", || folder.path().join("c").exists());
    let seconds = ["c", "link"].map(|name| run(&format!("{search} {name} --max-mazes 1")));
    let merged = run("merge c");
    first.kill().unwrap();
    first.wait().unwrap();
    seconds
        .iter()
        .for_each(|second| second.assert_refused(&["another run is using it"]));
    merged.ok();
    assert!(
        run(&format!("{search} c --max-mazes 1"))
            .ok()
            .err
            .starts_with("Resuming ")
    );
    assert!(!folder.path().join(".c.lock").exists());
}

#[test]
fn a_search_that_cannot_lock_warns_and_goes_on() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join(".c.lock")).unwrap();
    let run = run_in(folder.path(), &format!("{SEARCH} --checkpoint c")).ok();
    assert!(run.err.starts_with("warning: cannot lock c"), "{}", run.err);
    assert_eq!(run_in(folder.path(), "merge c").ok().out, run.out);
}

#[test]
fn a_dangling_link_gets_its_target() {
    let folder = tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("disk")).unwrap();
    symlink("disk/next", at("c")).unwrap();
    symlink("saved", at("disk/next")).unwrap();
    run_in(folder.path(), &format!("{SEARCH} --checkpoint c --holdouts disk/saved")).assert_refused(&["same file"]);
    run_in(folder.path(), &format!("{SEARCH} --checkpoint c")).ok();
    assert!(at("c").is_symlink() && at("disk/next").is_symlink());
    run_in(folder.path(), "merge disk/saved").ok();

    symlink("ring", at("ring")).unwrap();
    run_in(folder.path(), &format!("{SEARCH} --checkpoint ring")).assert_refused(&["ring", "symbolic links"]);
}

#[test]
fn any_name_that_the_disk_takes_will_do() {
    let folder = tempdir().unwrap();
    let names = ["c".repeat(255), "迷".repeat(85)];
    let run = run_in(
        folder.path(),
        &format!("{SEARCH} --checkpoint {} --html {}", names[0], names[1]),
    )
    .ok();
    assert!(!run.err.contains("warning"), "{}", run.err);
    assert_eq!(names_in(folder.path()), names);
    run_in(folder.path(), &format!("{SEARCH} --html {}", "c".repeat(256))).assert_refused(&["too long"]);
}

#[test]
fn a_new_file_has_the_mode_of_the_umask_and_an_old_one_keeps_its_own() {
    let folder = tempdir().unwrap();
    for umask in ["027", "077"] {
        run_shell(
            folder.path(),
            &format!("umask {umask}; repeated-maze {SEARCH} --holdouts h"),
        )
        .ok();
        assert_eq!(
            fs::metadata(folder.path().join("h")).unwrap().permissions().mode() & 0o777,
            0o640
        );
    }
}

#[test]
fn a_file_that_cannot_be_written_is_reported_after_the_answer() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), &format!("{SEARCH} --checkpoint c")).ok();
    fs::write(folder.path().join("page"), "old").unwrap();
    for line in [SEARCH, "merge c", "solve W0-W1", "explain W0-W1"] {
        for signal in ["", "trap '' XFSZ;"] {
            let run = run_shell(
                folder.path(),
                &format!("{signal} ulimit -f 1; repeated-maze {line} --html page"),
            );
            assert_eq!((run.status, &run.out), (Some(1), &run_in(folder.path(), line).out));
            assert!(
                run.last_note().starts_with("error: cannot write --html page"),
                "{}",
                run.err
            );
        }
    }
    assert_eq!(fs::read_to_string(folder.path().join("page")).unwrap(), "old");
    assert_eq!(names_in(folder.path()), ["c", "page"]);
}

#[test]
fn a_closed_standard_output_costs_no_file() {
    let folder = tempdir().unwrap();
    let unread = |line: &str| {
        let (_, writer) = std::io::pipe().unwrap();
        Run::from(command(folder.path(), line).stdout(writer).output().unwrap())
    };
    unread(&format!("{SEARCH} --proof p --holdouts h")).ok();
    unread(&format!("{SEARCH} --checkpoint c")).ok();
    unread("merge c --holdouts merged").ok();
    unread("solve W0-W1 --html page").ok();
    unread("explain W0-W1 --html why").ok();
    assert_eq!(names_in(folder.path()), ["c", "h", "merged", "p", "page", "why"]);
    run_in(folder.path(), "verify p").ok();
    assert_eq!(run_in(folder.path(), "merge c").ok().last_note(), "Proved maximum: 5");
    // With nothing to write, even a search without an end has no reason to go on.
    assert_eq!(unread("search 2 --random 1 --max-aport 9").ok().err, "");
}

#[test]
fn a_page_is_not_written_under_another_formats_ending() {
    let folder = tempdir().unwrap();
    for line in ["solve W0-W1", "explain W0-W1", "search 2 --max-aport 1"] {
        for name in ["x.svg", "x.PNG", "x.html.json"] {
            run_in(folder.path(), &format!("{line} --html {name}")).assert_refused(&[name, "end the name in .html"]);
            assert!(!folder.path().join(name).exists());
        }
        for name in ["x.htm", "x", "run.2"] {
            run_in(folder.path(), &format!("{line} --html {name}")).ok();
        }
    }
}
