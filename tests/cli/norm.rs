//! `norm`, end to end.

use crate::common::{Run, run, run_fed};
use crate::doubler;
use serde_json::json;

fn norm(args: &[&str]) -> Run {
    run(&[&["norm"], args].concat())
}

fn normalized(args: &[&str]) -> String {
    let out = norm(args).ok().out;
    out.split_once("\nNormalized: ").unwrap().1.trim_end().to_owned()
}

#[test]
fn terminals_are_numbered_by_first_appearance() {
    let run = norm(&["8", "S7->W1, W0->E5, W5->S3; nx: E6->E5; ny: N3->N7"]).ok();
    assert_eq!(run.err, "");
    assert_eq!(
        run.out,
        "Original: normal: W0->E5, W5->S3, S7->W1; nx: E6->E5; ny: N3->N7\n\
         Normalized: normal: W0->E2, W2->S0, S1->W1; nx: E3->E2; ny: N0->N1\n",
    );
}

#[test]
fn inner_terminals_have_their_own_numbers_and_zero_comes_last() {
    assert_eq!(
        normalized(&["9", "zero: W0->C1, C1->E4; ny: C8->W7; normal: N1->C5"]),
        "normal: N0->C0; nx: (none); ny: C1->W2; zero: W0->C2, C2->E3"
    );
}

#[test]
fn every_index_up_to_the_limit_can_be_renumbered() {
    let ports: Vec<String> = (0..=u16::MAX).map(|index| format!("N{index}->S{index}")).collect();
    let maze = format!("normal: {}; nx: (none); ny: (none)", ports.join(", "));
    let out = run_fed(&["norm", "65536", "-"], maze.as_bytes()).ok().out;
    assert!(out == format!("Original: {maze}\nNormalized: {maze}\n"));
}

#[test]
fn only_the_canonical_form_joins_all_renumberings() {
    let [first, second] = ["W0->N0, W0->N1, S1->W1", "W0->N1, W0->N0, S0->W1"];
    assert_ne!(normalized(&["2", first]), normalized(&["2", second]));
    let canonical = normalized(&["2", first, "--canonical"]);
    assert_eq!(normalized(&["--canonical", "2", second]), canonical);
    assert_eq!(normalized(&["--canonical", "7", &canonical]), canonical);
    assert_ne!(normalized(&["--canonical", "2", "W1->N0, W1->N1, S1->W0"]), canonical);
}

#[test]
fn a_maze_past_the_canonical_budget_is_refused() {
    let tree: String = (2..4096).map(|child| format!("N{}->N{child},", child / 2)).collect();
    norm(&["4096", &tree, "--canonical"]).assert_refused(&["budget"]);
    assert!(normalized(&["4096", &tree]).starts_with("normal: N0->N1, N0->N2, N1->N3"));
}

#[test]
fn json_is_one_object_on_one_line() {
    let run = norm(&["5", "W0->S3", "--json"]).ok();
    assert_eq!(run.out.find('\n'), Some(run.out.len() - 1));
    let expected = json!({
        "maze": "normal: W0->S0; nx: (none); ny: (none)",
        "original": "normal: W0->S3; nx: (none); ny: (none)",
        "nterm": 5,
    });
    assert_eq!(run.json(), expected);
}

#[test]
fn an_index_beyond_nterm_is_named() {
    norm(&["3", "W0->W1; ny: N0->N3, N6->N0"]).assert_refused(&["N3 in `ny: N0->N3`", "needs nterm 7"]);
}

#[test]
fn a_bad_nterm_is_refused() {
    for nterm in ["1", "-3", "65537", "two", "W0->W1"] {
        norm(&[nterm, "W0->W1"]).assert_refused(&["from 2 to 65536"]);
    }
}

#[test]
fn trim_keeps_the_ports_of_the_printed_path() {
    let spare = "W0->S3, W0->S5, S7->W1, E4->E2, S5->S5; nx: E2->E3; ny: N3->N7, N5->N7";
    let run = norm(&[spare, "--trim"]).ok();
    assert!(run.out.contains("E4->E2"), "{}", run.out);
    assert!(
        run.out
            .ends_with("Normalized: normal: W0->S0, S1->W1; nx: (none); ny: N0->N1\n"),
        "{}",
        run.out
    );
    assert_eq!(
        normalized(&["zero: W0->W1, E0->E1", "--trim"]),
        "normal: (none); nx: (none); ny: (none); zero: W0->W1"
    );

    let [giant, padded] = ["", "E900->E901,"].map(|extra| normalized(&[&doubler::maze(40, extra), "--trim"]));
    assert_eq!(giant, padded);
    assert_eq!(
        run_fed(&["solve", "-", "--json"], giant.as_bytes()).ok().json()["length"],
        doubler::length(40)
    );
}

#[test]
fn trim_without_a_path_is_refused_with_the_verdict() {
    norm(&["W0->E1", "--trim"]).assert_refused(&["--trim", "No path found"]);
    norm(&[&doubler::undecided(""), "--trim", "--max-states", "100"]).assert_refused(&["Undecided", "--max-states"]);
    run_fed(&["norm", "--each", "-", "--trim"], b"W0->W1\nW0->E1").assert_refused(&["line 2", "No path found"]);
}

#[test]
fn reversal_joins_a_maze_and_the_same_turned_round() {
    let [maze, turned] = [
        "W0->E2, E2->S0, S1->W1; ny: N0->N1",
        "E5->W1, S3->E5, W0->S2; ny: N2->N3",
    ];
    let form = |maze, flags: &[&str]| normalized(&[&[maze, "--canonical"], flags].concat());
    assert_ne!(form(maze, &[]), form(turned, &[]));
    assert_eq!(form(maze, &["--reversal"]), form(turned, &["--reversal"]));
    assert_ne!(form("W0->W1", &["--reversal"]), form("W1->W0", &["--reversal"]));
    norm(&[maze, "--reversal"]).assert_refused(&["--canonical"]);
}
