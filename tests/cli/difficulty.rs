//! The `difficulty` command.

use crate::common::{Run, run};
use serde_json::json;

const FLAGS: [&str; 4] = ["--grid", "--termini", "--branching", "--obstacles"];

fn difficulty(values: [&str; 4], more: &[&str]) -> Run {
    let args = FLAGS.into_iter().zip(values).flat_map(<[&str; 2]>::from);
    run(&[&["difficulty"], &Vec::from_iter(args)[..], more].concat())
}

fn text(values: [&str; 4]) -> String {
    difficulty(values, &[]).ok().out
}

#[test]
fn prints_the_parts_the_score_and_what_it_is_worth() {
    let printed = text(["10", "4", "2.0", "20"]);
    let parts = "Grid Complexity: 10\nConnectivity Demands: 8\nPath Obstruction: 20\nDifficulty: 12.2 (moderate)\n";
    assert!(printed.starts_with(parts), "{printed}");
    assert!(printed.contains("rule of thumb"));
}

#[test]
fn json_has_the_same_figures() {
    let printed = difficulty(["15", "6", "3.0", "40%"], &["--json"]).ok().json();
    let expected = json!({
        "grid_complexity": 15, "connectivity_demands": 18, "path_obstruction": 40, "score": 23.7, "reading": "challenging"
    });
    assert_eq!(printed, expected);
}

#[test]
fn halves_round_up_and_the_reading_follows_the_rounded_score() {
    for (values, score) in [
        (["2", "1", "1", "0"], "1.0 (easy to moderate)"),
        (["2", "5", "1.025", "0"], "2.7 (easy to moderate)"),
        (["2", "1", "1", "29.8"], "9.9 (easy to moderate)"),
        (["2", "1", "1", "29.9"], "10.0 (moderate)"),
        (["2", "1", "1", "63.4"], "20.0 (moderate)"),
        (["2", "1", "1", "63.5"], "20.1 (challenging)"),
        (["１０", " 4.0 ", "２．０", "20 ％"], "12.2 (moderate)"),
        (
            ["1000000000", "1000000000", "1000000000", "100"],
            "400000000300000030.0 (challenging)",
        ),
    ] {
        assert!(text(values).contains(&format!("Difficulty: {score}\n")), "{values:?}");
    }
}

#[test]
fn anything_else_is_refused_by_name() {
    let refused: [&[&str]; 4] = [
        &["1", "2.5", "-3", "ten", "", "10%", "1000000001"],
        &["0", "1.5", "+4", "1e3"],
        &["0.99", "NaN", "inf", "2,5", ".", "1.2.3", "1.0000000000000000001"],
        &["-1", "100.1", "%", "20%%", "99999999999999999999999999999999999999999"],
    ];
    for (place, texts) in refused.into_iter().enumerate() {
        for text in texts {
            let mut values = ["10", "4", "2", "20"];
            values[place] = text;
            let invalid = format!("invalid value '{text}' for '{}", FLAGS[place]);
            difficulty(values, &[]).assert_refused(&[&invalid, "expected a"]);
        }
    }
}
