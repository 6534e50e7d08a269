//! `compile`, and its mazes in the other commands.

use std::fs;

use crate::common::{Run, run, run_fed, run_in};

const DOUBLER: &str = "-- Start: (3, 0, 0)\nf (0, y, 0) = f (0, y, 1)\nf (x, y, 0) = f (x-1, y+2, 0)\n";

fn piped(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    run_fed(args, &input.into())
}

fn solved(compile: &[&str]) -> serde_json::Value {
    piped(&["solve", "-", "--json", "--length-only"], run(compile).ok().out)
        .ok()
        .json()
}

#[test]
fn a_program_comes_as_text_as_a_file_or_from_standard_input() {
    let clean = run(&["compile", DOUBLER]).ok();
    let folder = tempfile::tempdir().unwrap();
    let from_windows = format!("\u{feff}{}", DOUBLER.replace('\n', "\r\n"));
    let utf16: Vec<u8> = from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [from_windows.into_bytes(), utf16] {
        fs::write(folder.path().join("doubler.hs"), &bytes).unwrap();
        assert_eq!(run_in(folder.path(), "compile doubler.hs").ok().out, clean.out);
        assert_eq!(piped(&["compile", "-"], bytes).ok().out, clean.out);
    }
}

#[test]
fn the_size_is_on_standard_error_and_in_json() {
    let (text, json) = (
        run(&["compile", DOUBLER]).ok(),
        run(&["compile", DOUBLER, "--json"]).ok(),
    );
    let nterm = solved(&["compile", DOUBLER])["nterm"].clone();
    assert_eq!(
        json.json(),
        serde_json::json!({"maze": text.out.trim_end(), "nterm": nterm})
    );
    let ports = text.out.matches("->").count();
    assert!(
        text.err.starts_with(&format!("# nterm {nterm}, {ports} ports; ")),
        "{}",
        text.err
    );
    assert_eq!(json.err, text.err);
    assert!(
        run(&["compile", "2+B_2+C_0+D_0+E_0+F_1+*"])
            .err
            .contains("holds 2^r0 * 5^r1 * 3^r2")
    );
    assert!(run(&["compile", "0+A"]).ok().err.contains("cannot halt"));
}

#[test]
fn all_that_it_prints_can_be_pasted_back() {
    for args in [
        &["compile", DOUBLER][..],
        &["compile", DOUBLER, "--json"],
        &["compile", "[3/2, 5/3, 1/5]"],
    ] {
        let clean = run(&["solve", &run(&args[..2]).out]).ok().out;
        let printed = run(args);
        assert_eq!(piped(&["solve", "-"], printed.err + &printed.out).ok().out, clean);
    }
}

#[test]
fn the_flag_for_the_start_beats_the_comment() {
    let verdict =
        |start| solved(&["compile", "-- Start: (2)\nf (x, 0) = f (x-3, 1)", "--start", start])["verdict"].clone();
    assert_eq!([verdict("(2, 0)"), verdict("3")], ["no-path", "path"]);
}

#[test]
fn a_jump_to_nowhere_warns_and_has_no_path() {
    let args = ["compile", "f (0, 0) = f (1, 7); f (x, 0) = f (x, 1)"];
    assert!(run(&args).err.starts_with("warning: line 1, column 18"));
    assert_eq!(solved(&args)["verdict"], "no-path");
}

#[test]
fn bad_input_is_refused() {
    piped(&["compile", "-"], "0+B_\n0-BC").assert_refused(&["standard input: line 2, column 4", "unknown target `C`"]);
    run(&["compile", "0+B"]).assert_refused(&["error: line 1, column 3"]);
    for file in ["missing", "3-registers.hs"] {
        run(&["compile", file]).assert_refused(&[&format!("cannot read the file {file}")]);
    }
    run(&["compile", DOUBLER, "--start", "-1,0"]).assert_refused(&["--start: line 1, column 1"]);
    run(&["compile", "[3/2, 1000000007/3]"]).assert_refused(&["line 1, column 7", "the fraction 1000000007/3"]);
    run(&["compile", "[3/2]", "--start", "0"]).assert_refused(&["--start: line 1, column 1", "above 0"]);
    let registers: String = (0..400).map(|register| format!("r{register}, ")).collect();
    let raises = format!("f ({registers}0) = f ({}1)", registers.replace(',', "+1,"));
    run(&["compile", &raises]).assert_refused(&["limit of 65,536 terminals"]);
}

#[test]
fn a_start_of_a_billion_takes_few_terminals() {
    let start = 1_000_000_000;
    let answer = solved(&["compile", DOUBLER, "--start", &format!("{start},0")]);
    assert!(answer["nterm"].as_u64().unwrap() <= 40, "{answer}");
    // A unit takes five steps to be multiplied by four, and five to be doubled and cleared. The rest is a few a digit.
    let laps: u64 = (0..15).map(|digit| start / 4u64.pow(digit)).sum();
    assert!(
        (5 * laps..5 * laps + 5 * 15).contains(&answer["length"].as_u64().unwrap()),
        "{answer}"
    );
}

#[test]
fn a_comment_about_the_start_is_used_or_draws_a_warning() {
    let rules = DOUBLER.split_once('\n').unwrap().1;
    let used = run(&["compile", &format!("-- Starts at (3, 0)\n{rules}")]).ok();
    assert_eq!(used.out, run(&["compile", DOUBLER]).out);
    assert!(!used.err.contains("warning"), "{}", used.err);
    let unused = run(&["compile", &format!("{rules}-- Start with x = 3")]).ok();
    assert!(unused.err.starts_with("warning: line 3, column 4"), "{}", unused.err);
}

#[test]
fn fractran_halts_or_not_by_its_start() {
    // It turns twos into threes, and then stays on a five for ever.
    let verdict = |start| solved(&["compile", "3/2 7/5 5/7", "--start", start])["verdict"].clone();
    assert_eq!(["2^100*3^7", "2^100*5", "12"].map(verdict), ["path", "no-path", "path"]);
}

/// From the BBFractran project's lists.
#[test]
fn the_fractran_champions_have_paths() {
    let length = |program| {
        let maze = run(&["compile", program]).ok().out;
        let answer = piped(&["solve", "-", "--length-only"], maze).ok().out;
        answer.split_once("Path length: ").unwrap().1.trim_end().to_owned()
    };
    for (program, digits, first) in [
        ("[5/6, 49/2, 3/5, 40/7]", 14, "11727746258628"),
        ("[7/15, 22/3, 6/77, 5/2, 9/5]", 47, "17167681709884"),
        ("[4/15, 9/14, 25/2, 7/5, 10/7]", 20_216, "21377950608359"),
    ] {
        let length = length(program);
        assert_eq!((length.len(), &length[..first.len()]), (digits, first), "{program}");
    }
    assert_eq!(length("[7/15, 4/3, 27/14, 5/2, 9/5]"), "about 10^(5.58436e6)");
    assert_eq!(length("[1/12, 9/10, 14/3, 11/2, 5/7, 3/11]"), "about 10^(1.38371e61)");
}

#[test]
fn endless_fractran_has_no_path_and_fenrir_is_undecided() {
    for program in ["[3/2, 4/3]", "[2/1]", "[15/2, 14/15, 4/3, 1/7, 1/5]"] {
        assert_eq!(solved(&["compile", program])["verdict"], "no-path", "{program}");
    }
    let fenrir = run(&["compile", "[1/15, 27/77, 49/3, 10/49, 33/2]"]).ok().out;
    let answer = piped(&["solve", "-", "--json", "--max-states", "1e6"], fenrir);
    assert_eq!(
        (answer.status, &answer.json()["verdict"]),
        (Some(3), &"undecided".into())
    );
}

/// The tutorial shows excerpts, so each line that it shows must be printed, in that order.
#[cfg(unix)]
#[test]
fn the_tutorial_prints_what_it_shows() {
    let tutorial = include_str!("../../docs/tutorial.md");
    let (_, program) = tutorial.split_once("```haskell\n").unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("doubler.hs"), program.split_once("```").unwrap().0).unwrap();
    for (command, shown) in crate::spec::examples(tutorial) {
        let run = crate::common::run_shell(folder.path(), command).ok();
        let printed = run.err + &run.out;
        let mut lines = printed.lines();
        for line in shown.lines().filter(|&line| line != "…") {
            assert!(lines.any(|other| other == line), "{command}: no {line:?} in {printed}");
        }
    }
    assert!(
        fs::read_to_string(folder.path().join("doubler.html"))
            .unwrap()
            .contains("E3->N0")
    );
    let hunted = run_in(folder.path(), "solve longer.txt --json --length-only")
        .ok()
        .json();
    assert!(
        hunted["length"].is_string() || hunted["length"].as_u64() >= Some(10_000),
        "{hunted}"
    );
}
