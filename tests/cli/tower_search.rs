//! `search --towers`, and vast lengths in what `search` and `merge` print.

use std::fs;

use tempfile::tempdir;

use crate::common::{run, run_in};

/// The first vast length that the search meets.
const VAST: &str = "search 13 --towers --max-len 10^(1.5e5)";

#[test]
fn a_vast_record_is_what_solve_gives_with_any_threads() {
    let folder = tempdir().unwrap();
    let run_line = |line: &str| run_in(folder.path(), line).ok();
    let text = run_line(&format!("{VAST} --threads 3 --checkpoint c --html page.html"));
    assert!(text.out.starts_with("Tower search: nterm=13 max_len=10^(1.50000e5)\n"));
    let json = run_line(&format!("{VAST} --threads 1 --json")).json();
    assert_eq!(run_line("merge c --json").json(), json);
    let (maze, log10) = (json["maze"].as_str().unwrap(), json["log10"].as_str().unwrap());
    assert!(log10.parse::<f64>().unwrap() >= 1.5e5 && json["length"].is_null() && json["seed"].is_null());
    assert_eq!([&json["strategy"], &json["stopped"]], ["towers", "max-len"]);
    assert!(text.out.ends_with(&run(&["solve", maze]).ok().out));
    assert_eq!(
        text.last_note(),
        format!("Lower bound: about 10^({log10}) (stopped early by --max-len)")
    );
    assert!(
        fs::read_to_string(folder.path().join("page.html"))
            .unwrap()
            .contains(log10)
    );

    let whole = run_line("merge c --json --max-digits 1e6").json();
    let digits = whole["length"].as_str().unwrap().len() as f64;
    assert!((digits - log10.parse::<f64>().unwrap()).abs() < 2.0 && whole["log10"].is_null());
}

#[test]
fn max_digits_changes_only_how_the_length_is_shown() {
    let search = |flags: &str| run(&Vec::from_iter(format!("search 10 --towers --json{flags}").split(' '))).ok();
    let (whole, vast) = (search(""), search(" --max-digits 5").json());
    assert!(whole.last_note().ends_with("(--towers does not cover every maze)"));
    let whole = whole.json();
    let length: f64 = whole["length"].to_string().trim_matches('"').parse().unwrap();
    assert_eq!(vast["log10"], format!("{:.5e}", length.log10()));
    assert!(vast["maze"] == whole["maze"] && vast["length"].is_null() && whole["stopped"].is_null());
}

#[test]
fn shards_merge_to_the_whole_search() {
    let folder = tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line).ok();
    let search = "search 10 --towers --max-aport 24 --length-only";
    for (shard, limit) in [(1, ""), (2, "--max-mazes 1"), (3, "")] {
        run(&format!("{search} --shard {shard}/3 --checkpoint {shard} {limit}"));
    }
    assert!(run("merge 1 2 3").last_note().contains("shard 2/3 unfinished"));
    assert_eq!(run("merge 1 2 3 --json").json()["stopped"], "unfinished");
    run(&format!("{search} --shard 2/3 --checkpoint 2"));
    let (merged, whole) = (run("merge 3 1 2 --length-only"), run(search));
    assert_eq!((&merged.out, merged.last_note()), (&whole.out, whole.last_note()));
    assert!(whole.out.matches("->").count() <= 24);
}

#[test]
fn a_maze_that_the_solver_cannot_confirm_is_a_holdout() {
    let folder = tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line).ok();
    let json = run("search 8 --towers --max-states 30 --holdouts open --json").json();
    let solved = run("solve --each open").out;
    assert_eq!(Some(solved.lines().count() as u64), json["undecided"].as_u64());
    let length = |line: &str| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap();
    assert!(solved.lines().map(length).max() > json["length"].as_u64());
}

/// The file stands for what users have stored. It never changes.
#[test]
fn a_stored_search_resumes() {
    let folder = tempdir().unwrap();
    let sample = include_str!("../samples/checkpoint-v3-towers.jsonl");
    fs::write(folder.path().join("c"), sample).unwrap();
    let run = |line: &str| run_in(folder.path(), line).ok();
    assert_eq!(run("merge c --json").json()["log10"], "1.83742e5");
    let resumed = run("search 13 --towers --max-len 10^(6.0e5) --checkpoint c --json");
    assert!(resumed.err.starts_with("Resuming "), "{}", resumed.err);
    assert_eq!(resumed.json()["log10"], "6.03397e5");
}

#[test]
fn max_len_may_be_a_power_of_ten() {
    let length = |max_len| {
        let search = ["search", "2", "--max-aport", "6", "--json", "--max-len", max_len];
        run(&search).ok().json()["length"].as_u64().unwrap()
    };
    assert_eq!(
        ["10^(0.5)", "10^0", "about 10^(1)"].map(length),
        ["4", "1", "10"].map(length)
    );
    for wrong in ["10^(", "10^(-3)", "10^()", "2^(5)", "10^(1e9999999)"] {
        run(&["search", "2", "--towers", "--max-len", wrong]).assert_refused(&["--max-len", "10^(4.6e10)"]);
    }
}

#[test]
fn flags_that_do_not_fit_are_refused() {
    for (flags, cause) in [
        ("--towers --anneal 1", "--anneal"),
        ("--towers --min-aport 1", "--min-aport"),
        ("--towers --from W0->W1", "--from needs"),
        ("--topdown --max-states 9", "--max-states needs"),
    ] {
        run(&Vec::from_iter(format!("search 2 {flags}").split(' '))).assert_refused(&[cause]);
    }
}
