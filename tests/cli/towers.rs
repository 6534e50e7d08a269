//! Lengths too long to write, and `explain` for every verdict.

use dashu_int::UBig;
use serde_json::Value;

use crate::common::{run, run_fed};
use crate::doubler;

const ENDLESS: &str = include_str!("../mazes/endless.maze");

/// A FRACTRAN program that moves its exponent from 2 to 3 and back, three times as large each time, `rounds` times.
fn tripler(rounds: u32) -> String {
    let fractions = "[297/14, 7/11, 13/7, 136/39, 13/17, 7/65, 1/13]";
    let compiled = run(&["compile", fractions, "--start", &format!("2*7*5^{}", rounds - 1)]);
    compiled.ok().out.trim_end().to_owned()
}

fn logarithm_in(text: &str) -> f64 {
    text.split_once("about 10^(")
        .unwrap()
        .1
        .split_once(')')
        .unwrap()
        .0
        .parse()
        .unwrap()
}

#[test]
fn the_limit_on_digits_decides_only_how_a_length_is_shown() {
    let maze = tripler(4);
    let whole = run(&["solve", &maze, "--json"]).ok().json();
    let digits = whole["length"].as_str().unwrap();
    assert!(digits.len() > 1900 && whole.get("log10").is_none(), "{digits}");
    let limited = |most: usize| run(&["solve", &maze, "--max-digits", &most.to_string()]).ok();
    assert!(limited(digits.len()).out.ends_with(&format!("Path length: {digits}\n")));
    let log10 = (digits.len() - 15) as f64 + digits[..15].parse::<f64>().unwrap().log10();
    for most in [1, digits.len() - 1] {
        let rounded = limited(most);
        assert!((logarithm_in(&rounded.out) - log10).abs() <= 0.01, "{}", rounded.out);
        assert!(
            rounded.err.contains("explain") && !rounded.err.contains("a limit came"),
            "{}",
            rounded.err
        );
    }
}

#[test]
fn a_vast_length_is_an_answer_that_is_read_back() {
    let maze = tripler(30);
    let text = run(&["solve", &maze]).ok().out;
    // The counter ends as 2^(9^30), and the steps are a small multiple of that.
    assert!(
        (logarithm_in(&text) / (9f64.powi(30) * 2f64.log10()) - 1.0).abs() < 1e-5,
        "{text}"
    );
    let json = run(&["solve", &maze, "--json"]).ok();
    let fields = json.json();
    assert!(fields["verdict"] == "path" && fields["length"].is_null() && fields["path"].is_null());
    assert!(text.ends_with(&format!(
        "Path length: about 10^({})\n",
        fields["log10"].as_str().unwrap()
    )));
    let list = run_fed(&["solve", "--each", "-"], maze.as_bytes()).ok().out;
    run_fed(&["solve", "--each", "-", "--check"], list.as_bytes()).ok();
    for result in [&text, &json.out, &list] {
        let again = run_fed(&["solve", "-"], result.as_bytes()).ok();
        assert!(again.out == text && !again.err.contains("warning"), "{}", again.err);
    }
    let wrong = run_fed(&["solve", "-"], text.replace("e28", "e27").as_bytes()).ok();
    assert!(
        wrong.err.contains("warning") && wrong.err.contains("e27"),
        "{}",
        wrong.err
    );
    let trimmed = run(&["norm", "--trim", &maze]).ok().out;
    assert_eq!(
        logarithm_in(&run_fed(&["solve", "-"], trimmed.as_bytes()).ok().out),
        logarithm_in(&text)
    );
}

#[test]
fn a_repeat_without_end_proves_that_there_is_no_path() {
    let explained = run(&["explain", ENDLESS]).ok();
    assert!(
        explained.err.contains("Proved:") && explained.err.contains("for ever"),
        "{}",
        explained.err
    );
    assert!(explained.out.contains("No path found\n") && explained.out.contains("lead on for ever"));
    let json = run(&["explain", ENDLESS, "--json"]).ok().json();
    assert!(json["rules"].is_null() && json["stretches"].is_null() && json["run"]["repeats"][0]["endless"] == true);
}

#[test]
fn an_undecided_maze_has_a_bound_and_its_rules() {
    let maze = doubler::undecided("");
    let explained = run(&["explain", &maze, "--max-states", "2e5"]);
    assert!(
        explained.status == Some(3) && logarithm_in(&explained.err) > 1000.0,
        "{}",
        explained.err
    );
    assert!(explained.out.contains("Round trips") && explained.out.contains("and so on"));
    assert!(
        explained.out.lines().skip(2).all(|line| line.chars().count() < 160),
        "{}",
        explained.out
    );
    let json = run(&["explain", &maze, "--max-states", "2e5", "--json"]).json();
    assert_eq!(
        json["log10_depth"].as_str().unwrap().parse::<f64>().unwrap(),
        logarithm_in(&explained.err)
    );
    assert!(json["rules"].is_null() && json["run"]["rules"].as_array().unwrap().len() >= 4);
}

fn number(value: &Value) -> UBig {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
        .parse()
        .unwrap()
}

#[test]
fn repeats_are_listed_with_their_counters_as_products() {
    let maze = tripler(300);
    let text = run(&["explain", &maze]).ok().out;
    assert!(text.lines().count() < 90 && text.contains("2^(3^600)"), "{text}");
    let [ends, all] =
        [&[][..], &["--all"]].map(|flag| run(&[&["explain", &maze, "--json"], flag].concat()).ok().json());
    assert!(ends["stretches"].is_null() && ends["rules"] == ends["run"]["rules"]);
    let [kept, whole] = [&ends, &all].map(|json| json["run"]["repeats"].as_array().unwrap());
    assert!(kept.len() < whole.len() && kept.last() == whole.last());
    assert_eq!(
        number(&ends["run"]["repeats_left_out"]),
        (whole.len() - kept.len()).into()
    );
    // Each repeat lowers one exponent to nothing, and the next has about three times as much to lower.
    for pair in whole[10..].windows(2) {
        let [before, after] = [0, 1].map(|index| number(&pair[index]["times"]));
        assert!(after > &before / 2u8 && after < before * 20u8);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn explain_does_not_abort_when_memory_is_short() {
    let script = format!(
        "ulimit -v 40000 && exec repeated-maze explain '{}' --max-states 0",
        doubler::undecided("")
    );
    let explained = crate::common::run_shell(".".as_ref(), &script);
    assert!(
        explained.status == Some(3) && explained.err.contains("out of memory"),
        "{}",
        explained.err
    );
}
