//! The champions in the docs, and hunts that start from a maze.

use dashu_int::UBig;
use tempfile::tempdir;

use crate::common::{Run, run, run_in, run_shell};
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

fn length(run: Run) -> UBig {
    run.ok().json()["length"].to_string().trim_matches('"').parse().unwrap()
}

#[test]
fn every_record_has_its_stated_length_and_they_rise() {
    let lines = include_str!("../../docs/records.txt").lines();
    assert_eq!(lines.clone().count(), 15);
    let mut highest = 0.0;
    let mut to_beat = 0.0;
    for (line, nterm) in lines.zip(2..) {
        let solve = run(&["solve", line, "--length-only"]).ok();
        let (maze, length) = solve.out.trim_end()["Maze:\n".len()..]
            .split_once("\nPath length: ")
            .unwrap();
        assert_eq!(line, format!("{maze}  # nterm {nterm}, length {length}"));
        let rounded = run(&["solve", line, "--max-digits", "1", "--json"]).ok().json();
        let log10: f64 = rounded["log10"].as_str().unwrap().parse().unwrap();
        assert!(rounded["nterm"].as_u64().unwrap() <= nterm && log10 > to_beat, "{maze}");
        highest = log10.max(highest);
        // The solver's default limit bounds the hunts of nterm 10 to 12, so each of these need only pass nterm 9.
        if !matches!(nterm, 10 | 11) {
            to_beat = highest;
        }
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
    for (nterm, goal) in [("2", 25u32), ("8", 7110)] {
        let limits = ["--max-len", &goal.to_string(), "--max-mazes", "20000000"];
        assert!(
            length(run(&[
                &["search", nterm, "--anneal", "1", "--length-only", "--json"],
                &limits[..]
            ]
            .concat()))
                >= goal.into()
        );
    }
}

#[test]
fn forecasts_lead_a_hunt_to_thousands_of_digits_and_what_passes_its_limit_is_held_out() {
    let folder = tempdir().unwrap();
    let hunt = "search 12 --anneal 1 --max-digits 3000 --max-mazes 5e5 --holdouts open --json";
    let hunt = run_in(folder.path(), hunt);
    assert!(hunt.last_note().contains("raise --max-digits"), "{}", hunt.err);
    let best = length(hunt);
    assert!((2500..=3000).contains(&best.to_string().len()), "{best}");
    let open = std::fs::read_to_string(folder.path().join("open")).unwrap();
    let first = run(&["solve", open.lines().next().unwrap(), "--json"]);
    assert!(length(first) > UBig::from(10u8).pow(3000));
}

#[test]
fn spare_terminals_do_not_hinder_a_hunt_with_few_ports() {
    let hunt = "search 64 --anneal 1 --max-aport 21 --max-len 1e12 --max-mazes 2e6 --json";
    assert!(length(run(&hunt.split(' ').collect::<Vec<_>>())) >= UBig::from(10u8).pow(12));
}

/// The files stand for what users have stored. They never change.
#[test]
fn stored_hunts_resume() {
    for (sample, saved_length) in [
        (
            include_str!("../samples/checkpoint-v2-anneal.jsonl"),
            "1101587027430117",
        ),
        (include_str!("../samples/checkpoint-v3-anneal.jsonl"), "496398"),
        (
            include_str!("../samples/checkpoint-v4-anneal.jsonl"),
            "52847797334058792477914",
        ),
    ] {
        let folder = tempdir().unwrap();
        std::fs::write(folder.path().join("c"), sample).unwrap();
        let saved = length(run_shell(folder.path(), "repeated-maze merge c --json"));
        assert_eq!(saved.to_string(), saved_length);
        let resumed = run_shell(
            folder.path(),
            "repeated-maze search 10 --anneal 1 --max-len 1e40 --checkpoint c --json",
        );
        assert!(resumed.err.starts_with("Resuming "), "{}", resumed.err);
        assert!(length(resumed) >= UBig::from(10u8).pow(40));
    }
}

/// A checkpoint holds the numbers of its streams, not their draws, so a `rand` that samples otherwise changes its search.
#[test]
fn a_seed_draws_what_it_always_has() {
    for (search, maze) in [
        (
            "3 --random 1 --max-aport 12 --max-mazes 20000",
            "normal: E0->S2, E1->W0, E2->S2, W0->S1, W1->E0, W1->N1, W2->W0, W2->W1, N1->W2, S1->E0, S2->E2; \
             nx: (none); ny: (none)",
        ),
        (
            "6 --anneal 1 --max-mazes 50000",
            "normal: E1->W1, E3->N5, W0->E5, W2->E4, W4->S3, W5->E2, N1->E0, N3->S4, N4->S1, S0->W3, S2->S0, S4->E1, \
             S5->N2; nx: E3->E2; ny: N1->N5, N3->N2",
        ),
    ] {
        let search = format!("search {search} --length-only --json");
        assert_eq!(run(&Vec::from_iter(search.split(' '))).ok().json()["maze"], maze);
    }
}

#[test]
fn a_giant_is_the_same_on_any_threads_and_solve_confirms_it() {
    let folder = tempdir().unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let hunt =
            format!("repeated-maze search 10 --anneal 1 --max-len 1e40 --max-mazes 2e7 --threads {threads} --json");
        run_shell(folder.path(), &hunt).ok()
    });
    assert_eq!(one.out, three.out);
    let one = one.json();
    assert!(length(three) >= UBig::from(10u8).pow(40));
    let solved = run(&["solve", one["maze"].as_str().unwrap(), "--json"]).ok().json();
    assert_eq!(solved["length"], one["length"]);
}

#[test]
fn a_hunt_from_a_giant_resumes_without_solving_it_again() {
    let folder = tempdir().unwrap();
    let giant = include_str!("../../docs/records.txt")
        .lines()
        .find(|line| line.contains("# nterm 9,"))
        .unwrap();
    std::fs::write(folder.path().join("giant"), giant).unwrap();
    let hunt = |limit| {
        let hunt = format!("repeated-maze search 9 --anneal 1 --from giant --checkpoint c --json {limit}");
        length(run_shell(folder.path(), &hunt))
    };
    let saved = hunt("--max-mazes 1");
    assert!(giant.ends_with(&format!("length {saved}")));
    assert!(hunt("--time-limit 0.000001") >= saved);
}

#[test]
fn a_hunt_is_never_worse_than_its_start_however_large() {
    for stages in [2, 9, 15] {
        let start = doubler::maze(stages, "");
        assert_eq!(
            length(hunt_from(64, &start, &["--max-mazes", "1"])),
            doubler::length(stages).into()
        );
        assert!(length(hunt_from(64, &start, &["--max-mazes", "3000"])) >= doubler::length(stages).into());
    }
}

#[test]
fn a_hunt_improves_a_start_of_smaller_nterm() {
    let goal = 2 * doubler::length(9);
    let limits = ["--max-len", &goal.to_string(), "--max-mazes", "100000"];
    assert!(length(hunt_from(45, &doubler::maze(9, ""), &limits)) >= goal.into());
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
fn a_start_must_be_within_the_limits_of_the_hunt() {
    let giant = doubler::maze(15, "");
    let hunt = |flag, value| hunt_from(64, &giant, &["--max-mazes", "1", flag, value]);
    hunt("--max-states", "10").assert_refused(&["--from", "raise --max-states"]);
    hunt("--max-digits", "3").assert_refused(&["--from", "raise --max-digits"]);
    assert_eq!(length(hunt("--max-states", "0")), doubler::length(15).into());
}

#[test]
fn a_hunt_keeps_to_its_digits_and_lists_what_ran_longer() {
    let folder = tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line);
    let hunt = run("search 13 --anneal 1 --max-digits 12 --max-mazes 1e5 --holdouts open --checkpoint c --json").ok();
    let open = std::fs::read_to_string(folder.path().join("open")).unwrap();
    let (count, json) = (open.lines().count(), hunt.json());
    assert_eq!((&json["undecided"], &json["seed"]), (&count.into(), &1.into()));
    let last = hunt.last_note();
    assert!(
        last.contains(&format!("{count} mazes undecided")) && last.contains("--towers"),
        "{last}"
    );
    run("merge c --holdouts merged").ok();
    assert_eq!(std::fs::read_to_string(folder.path().join("merged")).unwrap(), open);

    let best = length(hunt);
    assert!(best < UBig::from(10u8).pow(12));
    let sample = Vec::from_iter(open.lines().step_by(1 + count / 40)).join("\n");
    std::fs::write(folder.path().join("sample"), sample).unwrap();
    let solved = run("solve --each sample --max-states 1e5").out;
    let lengths = solved
        .lines()
        .filter_map(|line| line.split_once("# length ")?.1.parse().ok());
    let lengths: Vec<UBig> = lengths.collect();
    assert!(
        lengths.len() >= 3 && lengths.iter().all(|length| *length > best),
        "{solved}"
    );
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
