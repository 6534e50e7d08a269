//! The champions in the docs, and hunts that start from a maze.

use crate::common::{Run, run};
use crate::doubler;

fn hunt_from(nterm: usize, maze: &str, flags: &[&str]) -> Run {
    run(&[
        &[
            "search",
            &nterm.to_string(),
            "--anneal",
            "1",
            "--length-only",
            "--json",
            "--from",
            maze,
        ],
        flags,
    ]
    .concat())
}

fn length(run: Run) -> u64 {
    run.ok().json()["length"].as_u64().unwrap()
}

#[test]
fn every_record_has_its_stated_length() {
    let lines: Vec<&str> = include_str!("../../docs/records.txt").lines().collect();
    assert_eq!(lines.len(), 9);
    for (line, nterm) in lines.into_iter().zip(2..) {
        let solved = run(&["solve", line, "--length-only", "--json"]).ok().json();
        assert!(solved["nterm"].as_u64().unwrap() <= nterm, "{line}");
        assert_eq!(
            line,
            format!(
                "{}  # nterm {nterm}, length {}",
                solved["maze"].as_str().unwrap(),
                solved["length"]
            )
        );
    }
}

#[test]
fn every_champion_of_a_proved_maximum_is_as_stated() {
    let rows = include_str!("../../docs/results.md")
        .lines()
        .filter(|line| line.contains("| `normal: "));
    let rows: Vec<Vec<&str>> = rows
        .map(|row| row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect())
        .collect();
    assert!(!rows.is_empty());
    for row in rows {
        let [nterm, ports, steps] = [1, 2, 3].map(|cell| row[cell].parse::<u64>().unwrap());
        let solved = run(&["solve", row[4], "--json"]).ok().json();
        let found = (
            solved["nterm"].as_u64(),
            row[4].matches("->").count() as u64,
            solved["length"].as_u64(),
        );
        assert_eq!(found, (Some(nterm), ports, Some(steps)), "{row:?}");
    }
}

#[test]
fn a_hunt_reaches_the_proved_maximum_and_passes_a_published_record_tenfold() {
    for (nterm, goal) in [("2", 25), ("8", 7110)] {
        let limits = ["--max-len", &goal.to_string(), "--max-mazes", "20000000"];
        assert!(
            length(run(&[
                &["search", nterm, "--anneal", "1", "--length-only", "--json"],
                &limits[..]
            ]
            .concat()))
                >= goal
        );
    }
}

#[test]
fn a_hunt_is_never_worse_than_its_start_however_large() {
    for stages in [2, 9, 15] {
        let start = doubler::maze(stages, "");
        assert_eq!(
            length(hunt_from(64, &start, &["--max-mazes", "1"])),
            doubler::length(stages)
        );
        assert!(length(hunt_from(64, &start, &["--max-mazes", "3000"])) >= doubler::length(stages));
    }
}

#[test]
fn a_hunt_improves_a_start_of_smaller_nterm() {
    let goal = 2 * doubler::length(9);
    let limits = ["--max-len", &goal.to_string(), "--max-mazes", "100000"];
    assert!(length(hunt_from(45, &doubler::maze(9, ""), &limits)) >= goal);
}

#[test]
fn a_start_loses_its_spare_ports() {
    let best = hunt_from(2, "W0->S0, S0->W1, N1->N0", &["--max-len", "2"]).ok().json();
    assert_eq!(best["maze"], "normal: W0->S0, S0->W1; nx: (none); ny: (none)");
}

#[test]
fn an_unfit_start_is_refused() {
    let limit = ["--max-mazes", "1"];
    hunt_from(2, "zero: W0->W1", &limit).assert_refused(&["--from", "searches are three-block"]);
    hunt_from(2, "W0->W2, W2->W1", &limit).assert_refused(&["nterm 3", "nterm 2"]);
    hunt_from(2, "W0->S0, S0->W1", &["--max-aport", "1"]).assert_refused(&["2 ports", "--max-aport is 1"]);
    hunt_from(2, "W0->E0", &limit).assert_refused(&["--from", "no path"]);
}

#[test]
fn a_hunt_without_ports_ends() {
    assert!(
        run(&["search", "2", "--anneal", "1", "--max-aport", "0"])
            .ok()
            .out
            .contains("No maze")
    );
}
