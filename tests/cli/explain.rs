//! `explain`, end to end.

use dashu_int::IBig;
use serde_json::{Value, json};

use crate::common::{run, run_fed};
use crate::doubler;

fn record(nterm: u32) -> &'static str {
    let mut lines = include_str!("../../docs/records.txt").lines();
    lines.find(|line| line.contains(&format!("# nterm {nterm},"))).unwrap()
}

/// The slope and the constant of `3k+2`, `k`, or `0`.
fn linear(text: &str) -> (IBig, IBig) {
    let number = |text: &str, default: u8| {
        if text.is_empty() {
            default.into()
        } else {
            text.parse().unwrap()
        }
    };
    text.split_once('k')
        .map_or_else(|| (IBig::ZERO, number(text, 0)), |(p, q)| (number(p, 1), number(q, 0)))
}

/// The words of the lines under a heading.
fn section<'a>(out: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    let lines = out.lines().skip_while(|line| !line.starts_with(heading)).skip(1);
    let words = |line: &'a str| {
        line.split([' ', '(', ')', ','])
            .filter(|word| !word.is_empty())
            .collect()
    };
    lines.take_while(|line| !line.is_empty()).map(words).collect()
}

/// The step, x, y and terminal.
type Wall<'a> = (IBig, IBig, IBig, &'a str);

/// A rule's words are `x y terminal -> x y terminal in s steps for k >= least`.
fn applied<'a>(rule: &[&'a str], (step, x, y, terminal): &Wall) -> Option<Wall<'a>> {
    let at = |word: usize, k: &IBig| linear(rule[word]).0 * k + linear(rule[word]).1;
    let ((slope, constant), value) = if rule[0] == "0" {
        (linear(rule[1]), y)
    } else {
        (linear(rule[0]), x)
    };
    let k = (value - constant) / slope;
    let fits = (&at(0, &k), &at(1, &k), rule[2]) == (x, y, terminal) && k >= rule[13].parse().unwrap();
    fits.then(|| (step + at(8, &k), at(4, &k), at(5, &k), rule[6]))
}

/// The walls that the rules lead through. Each rule's words begin with `skipped` others.
fn follow<'a>(rules: &[Vec<&'a str>], skipped: usize, from: &Wall<'a>) -> Vec<Wall<'a>> {
    let next = |wall: &Wall| rules.iter().find_map(|rule| applied(&rule[skipped..], wall));
    std::iter::successors(Some(from.clone()), next).take(1000).collect()
}

#[test]
fn the_printed_rules_alone_give_every_wall_and_the_length_of_a_record() {
    for nterm in 5..=7 {
        let out = run(&["explain", record(nterm), "--all"]).ok().out;
        let number = |word: &str| word.parse::<IBig>().unwrap();
        let walls = section(&out, "Walls met");
        let walls: Vec<Wall> = walls
            .iter()
            .map(|row| (number(row[0]), number(row[1]), number(row[2]), row[3]))
            .collect();
        let stated_start = out.rsplit_once("From step ").unwrap().1.split(' ').next().unwrap();
        let first = walls.iter().position(|wall| wall.0 == number(stated_start)).unwrap();
        assert!(first < 4, "{out}");
        let followed = follow(&section(&out, "Rules from"), 1, &walls[first]);
        assert_eq!(followed, walls[first..]);
        let goal = followed.last().unwrap();
        assert!(record(nterm).ends_with(&format!("length {}", goal.0)) && goal.3 == "E1");

        let trips = section(&out, "Round trips");
        let home = followed.iter().skip(2).find(|wall| wall.3 == trips[0][2]).unwrap();
        assert_eq!(follow(&trips, 0, home).last(), Some(goal));
    }
}

/// `docs/results.md` says so.
#[test]
fn the_smallest_open_maze_follows_the_collatz_permutation() {
    let maze = include_str!("../mazes/collatz-permutation.maze");
    let out = run(&["explain", maze, "--max-states", "1e4"]).out;
    let after_first_step = (IBig::ONE, IBig::ONE, IBig::ZERO, "N3");
    let walls = follow(&section(&out, "Rules from"), 1, &after_first_step);
    let numbers = walls.iter().filter_map(|(_, x, _, terminal)| match *terminal {
        "N0" => Some(2 * x + 6),
        "N3" => Some(2 * x + 9),
        _ => None,
    });
    let permuted = |n: &IBig| match n % 3u8 {
        0 => Some(2 * n / 3),
        1 => Some((4 * n - 1) / 3),
        _ => Some((4 * n + 1) / 3),
    };
    let orbit = std::iter::successors(Some(IBig::from(8)), permuted);
    assert_eq!(Vec::<IBig>::from_iter(numbers), Vec::from_iter(orbit.skip(1).take(500)));
}

#[test]
fn the_stretches_unfold_to_the_path_that_solve_prints() {
    let four_block = "ny: W2->C0->W3; zero: W0->E2, E3->W1";
    for maze in [record(2), record(4), record(5), four_block, &doubler::maze(11, "")] {
        let explained = run(&["explain", maze, "--json"]).ok().json();
        let mut path = vec![explained["stretches"][0]["states"][0].clone()];
        for stretch in explained["stretches"].as_array().unwrap() {
            let states = stretch["states"].as_array().unwrap();
            assert_eq!(states.first(), path.last());
            let at = |state: &Value, axis: usize| state[axis].as_i64().unwrap();
            let motion = [0, 1].map(|axis| at(&states[states.len() - 1], axis) - at(&states[0], axis));
            for lap in 0..stretch["times"].as_i64().unwrap() {
                let shifted =
                    |state: &Value| json!([at(state, 0) + lap * motion[0], at(state, 1) + lap * motion[1], state[2]]);
                path.extend(states[1..].iter().map(shifted));
            }
        }
        let solved = run(&["solve", maze, "--json"]).ok().json();
        assert!(
            solved["path"] == json!(path) && solved["length"] == explained["length"],
            "{maze}"
        );
    }
}

#[test]
fn json_has_rules_as_pairs_and_long_numbers_as_strings() {
    let explained = run(&["explain", &doubler::maze(60, ""), "--json"]).ok().json();
    let rule = json!({"from": [[0, 0], [1, 0], "E2"], "to": [[1, 0], [0, 0], "N4"], "steps": [2, 0], "least": 1});
    assert_eq!(explained["rules"][0], rule);
    let stretches = explained["stretches"].as_array().unwrap();
    assert_eq!(stretches[stretches.len() - 2]["times"], (1u64 << 60).to_string());
}

#[test]
fn a_long_list_shows_its_ends_unless_all_is_asked_for() {
    let maze = doubler::maze(60, "");
    let [short, whole] = [&[][..], &["--all"]].map(|flag| run(&[&["explain", &maze], flag].concat()).ok().out);
    assert!(short.lines().count() < 70 && short.contains("--all lists them"));
    assert!(section(&whole, "Walls met").len() > 120 && !whole.contains("..."));
    assert_eq!(section(&short, "Walls met").last(), section(&whole, "Walls met").last());
}

#[test]
fn its_output_can_be_pasted_back() {
    for flags in [&[][..], &["--json"]] {
        let out = run(&[&["explain", record(6)], flags].concat()).ok().out;
        assert_eq!(
            run_fed(&[&["explain", "-"], flags].concat(), out.as_bytes()).ok().out,
            out
        );
    }
}

#[test]
fn without_a_path_it_answers_as_solve_does() {
    let undecided = doubler::undecided("");
    for args in [&["W0->E0"][..], &[&undecided, "--max-states", "1e4"]] {
        let [solved, explained] = ["solve", "explain"].map(|command| run(&[&[command], args].concat()));
        assert!(explained.out.starts_with(&solved.out), "{}", explained.out);
        assert_eq!((explained.status, explained.err), (solved.status, solved.err));
    }
    let json = run(&["explain", "W0->E0", "--json"]).ok().json();
    assert!(json["verdict"] == "no-path" && json["rules"].is_null() && json["stretches"].is_null());
}
