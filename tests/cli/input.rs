//! The maze argument, end to end: text, files, standard input and saved output.

use std::fs::{self, File};
use std::path::Path;

use crate::common::{Run, run, run_fed};
use tempfile::tempdir;

const MAZE: &str = "normal: W0->S0, S1->W1; nx: (none); ny: N0->N1";

/// The maze as the program understood it.
fn read(argument: &str, stdin: &[u8]) -> String {
    let out = run_fed(&["norm", "100", argument], stdin).ok().out;
    out.lines().next().unwrap().replace("Original: ", "")
}

#[track_caller]
fn assert_refused(argument: &str, stdin: &[u8], pieces: &[&str]) {
    let run = run_fed(&["solve", argument], stdin);
    run.assert_refused(pieces);
    assert!(run.err.len() < 500, "{}", run.err);
}

/// The maze in all that a run printed, with its standard error on both sides.
fn read_back(Run { out, err, .. }: Run) -> String {
    read("-", format!("{err}{out}{err}").as_bytes())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn name(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn files_and_standard_input_come_in_four_encodings() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("私の maze.txt");
    let text = format!("# 迷路 🌀\r\n{MAZE}\r\n");
    let marked = format!("\u{feff}{text}");
    for bytes in [
        text.into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
    ] {
        fs::write(&file, &bytes).unwrap();
        assert_eq!(read(name(&file), b""), MAZE);
        assert_eq!(read("-", &bytes), MAZE);
    }
}

#[test]
fn other_encodings_are_refused_with_the_place() {
    assert_refused(
        "-",
        b"W0->W1\n# caf\xe9",
        &["standard input", "line 2, column 6", "UTF-8", "neither"],
    );
    assert_refused(
        "-",
        &utf16(MAZE, u16::to_le_bytes),
        &["line 1, column 2", "byte-order mark"],
    );
    assert_refused("-", b"\xff\xfeW\x000", &["line 1, column 2", "neither"]);
    assert_refused("-", b"\xff\xfeW\x00\x00\xd8", &["line 1, column 2", "neither"]);
}

#[test]
fn a_text_longer_than_any_path_is_still_a_text() {
    assert_eq!(read(&format!("{}{MAZE}", " ".repeat(5000)), b""), MAZE);
}

#[test]
fn what_solve_and_norm_print_can_be_read_back() {
    let no_path = "normal: W0->E0; nx: (none); ny: (none)";
    let four_block = "normal: (none); nx: (none); ny: W2->C0, C0->W3; zero: E3->W1, W0->E2";
    let flags: [&[&str]; 5] = [
        &[],
        &["-v"],
        &["--json"],
        &["--length-only"],
        &["--bfs", "--max-states", "1"],
    ];
    for maze in [MAZE, no_path, four_block] {
        for flags in flags {
            assert_eq!(read_back(run(&[&["solve", maze], flags].concat())), maze, "{flags:?}");
        }
    }
    for flags in [&[][..], &["--json"], &["--canonical"]] {
        let saved = run(&[&["norm", "9", "W0->S8"], flags].concat());
        assert_eq!(read_back(saved), "normal: W0->S0; nx: (none); ny: (none)");
    }
}

#[test]
fn what_search_and_merge_print_can_be_read_back() {
    let folder = tempdir().unwrap();
    let [checkpoint, proof] = ["checkpoint", "proof"].map(|file| folder.path().join(file));
    let commands: [&[&str]; 6] = [
        &["search", "2", "--max-aport", "3", "-v"],
        &["search", "2", "--max-aport", "5", "--random", "1", "--max-mazes", "500"],
        &["search", "2", "--anneal", "1", "--max-len", "3"],
        &[
            "search",
            "2",
            "--max-aport",
            "4",
            "--topdown",
            "--max-len",
            "3",
            "--proof",
            name(&proof),
        ],
        &[
            "search",
            "2",
            "--max-aport",
            "4",
            "--topdown",
            "--shard",
            "1/2",
            "--checkpoint",
            name(&checkpoint),
        ],
        &["merge", name(&checkpoint)],
    ];
    for command in commands {
        let (text, json) = (run(command), run(&[command, &["--json"]].concat()));
        let best = json.json()["maze"].take();
        for saved in [text, json] {
            assert_eq!(read_back(saved), best, "{command:?}");
        }
    }
}

#[test]
fn a_result_is_found_in_a_pasted_terminal() {
    let paste = format!("$ repeated-maze solve 'W0->W1'\nMaze:\n{MAZE}\nPath length: 3\n\nreal 0m0.002s\n$ ");
    assert_eq!(read("-", paste.as_bytes()), MAZE);
    assert_eq!(read(&paste, b""), MAZE);
    assert_refused(
        "-",
        paste.replace("ny:", "nz:").as_bytes(),
        &["line 3, column 37", "`nz`"],
    );
}

#[test]
fn a_file_of_several_mazes_is_refused_by_name_and_line() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("holdouts.txt");
    fs::write(&file, format!("{MAZE}\nnormal: W0->W1; nx: (none); ny: (none)\n")).unwrap();
    assert_refused(name(&file), b"", &["holdouts.txt: line 2, column 1", "use --each"]);
}

#[test]
fn slips_on_the_command_line_get_advice() {
    let folder = tempdir().unwrap();
    assert_refused(
        name(&folder.path().join("best.txt")),
        b"",
        &["cannot read the file", "best.txt"],
    );
    assert_refused(name(folder.path()), b"", &["directory"]);
    assert_refused("W0-", b"", &["quotes"]);
    assert_refused("WO-W1", b"", &["found `WO`"]);
    assert_refused("-", b"", &["standard input", "empty"]);
}

#[test]
fn input_ends_at_64_mib() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("large");
    File::create(&file).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_refused(name(&file), b"", &["64 MiB"]);

    let mut text = format!("{MAZE} #").into_bytes();
    text.resize(64 << 20, b'x');
    assert_eq!(read("-", &text), MAZE);
    text.push(b'x');
    assert_refused("-", &text, &["64 MiB"]);
}

#[test]
fn a_refusal_quotes_little_of_a_long_word() {
    assert_refused(
        "-",
        format!("W0->W{}", "9".repeat(1_000_000)).as_bytes(),
        &["W999", "65535"],
    );
}

#[test]
fn a_stated_verdict_that_is_not_the_one_found_draws_a_warning() {
    for command in ["solve", "explain"] {
        let notes = |stated: &str| {
            run_fed(&[command, "-"], format!("Maze:\n{MAZE}\n{stated}\n").as_bytes())
                .ok()
                .err
        };
        for (stated, named) in [("Path length: 4711", "`length 4711`"), ("No path found", "`no path`")] {
            let notes = notes(stated);
            assert!(
                notes.starts_with("warning: ") && notes.contains(named) && notes.contains("`length 3`"),
                "{notes}"
            );
        }
        for stated in ["Path length: 3", "Undecided: no path of up to 1 steps", ""] {
            assert_eq!(notes(stated), "");
        }
    }
}
