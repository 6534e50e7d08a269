//! `solve`, end to end.

use std::io::Read;
use std::process::Child;

use crate::common::{self, Run, piped, run_shell, signal, signalled, with_args};
use crate::doubler;
use dashu_int::UBig;
use serde_json::{Value, json};

const SHORT: &str = "normal: W0->E1, E1->S1, S0->W1; nx: (none); ny: N1->N0";
const FOUR_BLOCK: &str = "normal: (none); nx: (none); ny: W2->C0, C0->W3; zero: E3->W1, W0->E2";

impl Run {
    /// What follows the two `Maze:` lines.
    fn verdict(&self) -> &str {
        self.out
            .splitn(3, '\n')
            .nth(2)
            .unwrap_or_else(|| panic!("no verdict: {}", self.err))
    }

    fn assert_undecided(&self, hint: &str) {
        assert_eq!(self.status, Some(3), "{}", self.err);
        assert!(
            self.verdict().starts_with("Undecided: no path of up to "),
            "{}",
            self.verdict()
        );
        let last = self.last_note();
        assert!(last.starts_with("Stopped: ") && last.contains(hint), "{last}");
    }
}

fn solve(args: &[&str]) -> Run {
    common::run(&[&["solve"], args].concat())
}

fn spawn(args: &[&str]) -> Child {
    piped(with_args(&["solve"]).args(args))
}

fn json_of(args: &[&str]) -> Value {
    let run = solve(&[args, &["--json"]].concat());
    assert_eq!(run.out.lines().count(), 1);
    run.json()
}

#[test]
fn prints_a_path_and_its_ports() {
    let plain = format!(
        "Maze:\n{}\nPath:\n(0,1,E0) -> (1,1,E1) -> (1,0,N1) -> (1,0,N0) -> (0,1,E1)\n\nPath length: 4\n",
        "normal: E1->S1, W0->E1, S0->W1; nx: (none); ny: N1->N0"
    );
    let details = "Path details (4 steps):
  #0   (0,1,E0) --[W0->E1 @ normal(1,1)]--> (1,1,E1)
  #1   (1,1,E1) --[E1->S1 @ normal(1,1)]--> (1,0,N1)
  #2   (1,0,N1) --[N1->N0 @ ny(1,0)]--> (1,0,N0)
  #3   (1,0,N0) --[S0->W1 @ normal(1,1)]--> (0,1,E1)
";
    for solver in [&[][..], &["--bfs"]] {
        let run = solve(&[solver, &[SHORT]].concat());
        assert_eq!((run.status, run.out, run.err), (Some(0), plain.clone(), String::new()));
        assert_eq!(solve(&[solver, &[SHORT, "-v"]].concat()).out, plain.clone() + details);
    }
}

#[test]
fn a_wall_is_a_step_in_the_four_block_format() {
    let expected = "Path:
(0,0,W0) -> (0,0,E2) -> (1,0,W2) -> (1,0,C0) -> (1,0,W3) -> (0,0,E3) -> (0,0,W1)

Path length: 6
Path details (6 steps):
  #0   (0,0,W0) --[W0->E2 @ zero(0,0)]--> (0,0,E2)
  #1   (0,0,E2) --[wall]--> (1,0,W2)
  #2   (1,0,W2) --[W2->C0 @ ny(1,0)]--> (1,0,C0)
  #3   (1,0,C0) --[C0->W3 @ ny(1,0)]--> (1,0,W3)
  #4   (1,0,W3) --[wall]--> (0,0,E3)
  #5   (0,0,E3) --[E3->W1 @ zero(0,0)]--> (0,0,W1)
";
    assert_eq!(
        solve(&[FOUR_BLOCK, "-v"]).out,
        format!("Maze:\n{FOUR_BLOCK}\n{expected}")
    );
}

#[test]
fn long_paths_are_printed_whole() {
    let maze = doubler::maze(14, &doubler::diagonals(1, 3));
    let run = solve(&[&maze]);
    let states: Vec<&str> = run.out.lines().nth(3).unwrap().split(" -> ").collect();
    assert_eq!(states.len() as u64, doubler::length(14) + 1);
    assert_eq!((states[0], states[states.len() - 1]), ("(0,1,E0)", "(0,1,E1)"));
    assert!(states.contains(&"(16384,1,E58)"));
    assert_eq!(
        solve(&[&maze, "--length-only"]).verdict(),
        format!("Path length: {}\n", doubler::length(14))
    );
}

#[test]
fn a_path_longer_than_the_limit_on_states_is_left_out() {
    let run = solve(&[&doubler::maze(12, ""), "--max-states", "30000"]).ok();
    assert_eq!(run.verdict(), format!("Path length: {}\n", doubler::length(12)));
    assert!(
        run.err.contains("too long to print") && run.err.ends_with("' --max-states 30000\n"),
        "{}",
        run.err
    );
    let run = solve(&[&doubler::maze(12, ""), "--max-states", "0"]).ok();
    assert!(run.verdict().starts_with("Path:\n") && run.err.contains("repeated-maze explain 'normal: "));
}

#[test]
fn lengths_have_any_size() {
    let length = (UBig::from(8u8) << 3000) + 4u32 * 3000 - 5u8;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("maze.txt").display().to_string();
    std::fs::write(&file, doubler::maze(3000, "")).unwrap();
    assert_eq!(solve(&[&file]).verdict(), format!("Path length: {length}\n"));
    assert_eq!(json_of(&[&file])["length"], length.to_string());
    assert_eq!(json_of(&[&doubler::maze(49, "")])["length"], doubler::length(49));
    assert_eq!(
        json_of(&[&doubler::maze(50, "")])["length"],
        doubler::length(50).to_string()
    );
}

#[test]
fn no_path_names_its_argument() {
    for (maze, argument) in [
        ("normal: W0->S0", "that the start reaches, which are finite (2 in all)"),
        ("normal: W0->E0", "lead to the goal"),
        ("normal: W0->E2, W2->E0, E0->W3, E3->W4, E4->W3; nx: E3->E1", "residues"),
        (
            "normal: W0->N0, S0->E0, W0->W2, E2->S2, N2->W2, W3->S3, N3->W4, W4->S4, N4->W4, E4->W4, W4->W1; nx: E2->E3",
            "linear bounds",
        ),
    ] {
        let run = solve(&[maze]);
        assert_eq!((run.status, run.verdict()), (Some(0), "No path found\n"), "{maze}");
        assert!(
            run.err.starts_with("Proved: ") && run.err.contains(argument),
            "{maze}: {}",
            run.err
        );
    }
}

#[test]
fn a_large_maze_is_proved_while_the_search_grows() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("maze.txt").display().to_string();
    let chain: String = (2..30_000).map(|index| format!("W{index}->E{}\n", index + 1)).collect();
    std::fs::write(&file, chain + "W0->E2, W30000->E2, W40000->W1, E40000->W40000").unwrap();
    // Without a limit on states there is no last attempt to fall back on.
    let run = solve(&[&file, "--max-states", "0", "--time-limit", "60"]);
    assert_eq!(run.verdict(), "No path found\n");
    assert!(run.err.contains("Proved: residues"), "{}", run.err);
}

#[test]
fn getting_stuck_after_a_long_run_is_a_proof_in_either_direction() {
    // The counter ends at 2⁴⁰, and is now drained 17 at a time, a period that no decider knows.
    let drain: String = (190..205).map(|index| format!("E{index}->W{}, ", index + 1)).collect();
    let forward = doubler::maze(40, &(drain + "E205->W162")).replace("E162->W162", "E162->W190");
    let backward = forward
        .replace("W0->E2,", "W1->E2,")
        .replace("->E1;", "->E0;")
        .replace("->", "<-");
    for (maze, set) in [(forward, "the start reaches"), (backward, "lead to the goal")] {
        let run = solve(&[&maze]);
        assert_eq!(run.verdict(), "No path found\n");
        assert!(
            run.err.contains(&format!("{set}: with loops leapt over")),
            "{}",
            run.err
        );
    }
}

#[test]
fn the_state_limit_gives_the_exact_depth() {
    // It has one state at each depth.
    let maze = "normal: W0->E2, W2->E3, W3->E4, E4->W5, E5->W6, E6->W1";
    for mode in [&[][..], &["--bfs"], &["--length-only"]] {
        let run = solve(&[mode, &[maze, "--max-states", "6"]].concat());
        run.assert_undecided("--max-states");
        assert_eq!(run.verdict(), "Undecided: no path of up to 5 steps\n");
        assert!(
            solve(&[mode, &[maze, "--max-states", "7"]].concat())
                .out
                .ends_with("Path length: 6\n")
        );
    }
}

#[test]
fn the_time_limit_ends_a_search() {
    solve(&[&doubler::undecided(""), "--max-states", "0", "--time-limit", "0.1"]).assert_undecided("--time-limit");
}

#[test]
fn json_has_each_verdict() {
    let path = json!([[0, 1, "E0"], [1, 1, "E1"], [1, 0, "N1"], [1, 0, "N0"], [0, 1, "E1"]]);
    let maze = "normal: E1->S1, W0->E1, S0->W1; nx: (none); ny: N1->N0";
    let mut expected = json!({"maze": maze, "nterm": 2, "verdict": "path", "length": 4, "path": path});
    assert_eq!(json_of(&[SHORT]), expected);
    expected["path"] = Value::Null;
    assert_eq!(json_of(&[SHORT, "--length-only"]), expected);
    assert_eq!(
        json_of(&[SHORT, "--max-states", "3"]),
        json!({"maze": maze, "nterm": 2, "verdict": "undecided", "length": null, "path": null, "depth": 2,
            "stopped": "max-states", "states": 3, "log10_depth": "3.01030e-1"})
    );
    let none = json_of(&["normal: W0->E0"]);
    assert_eq!(
        [&none["verdict"], &none["length"], &none["path"]],
        [&json!("no-path"), &Value::Null, &Value::Null]
    );
    assert!(none["reason"].as_str().unwrap().contains("not among"));
    assert_eq!(json_of(&[FOUR_BLOCK])["path"][3], json!([1, 0, "C0"]));
}

#[test]
fn html_holds_the_result_and_leaves_the_output_alone() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    assert_eq!(
        solve(&[SHORT, "--html", page.to_str().unwrap()]).out,
        solve(&[SHORT]).out
    );
    assert!(
        std::fs::read_to_string(&page)
            .unwrap()
            .contains(r#"[1,0,"N1"],[1,0,"N0"],[0,1,"E1"]],"times":1}]"#)
    );
}

#[test]
fn html_holds_a_giant_folded() {
    let folder = tempfile::tempdir().unwrap();
    let (page, maze) = (folder.path().join("page.html"), doubler::maze(40, ""));
    assert_eq!(
        solve(&[&maze, "--html", page.to_str().unwrap()]).out,
        solve(&[&maze]).out
    );
    let expected = format!(
        r#""length":{},"stretches":[{{"states":[[0,1,"E0"],"#,
        doubler::length(40)
    );
    assert!(std::fs::read_to_string(&page).unwrap().contains(&expected));
}

#[test]
fn html_does_not_replace_the_maze_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("maze.txt").display().to_string();
    std::fs::write(&file, SHORT).unwrap();
    solve(&[&file, "--html", &file]).assert_refused(&["the input is the same file"]);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), SHORT);
}

#[test]
fn bad_usage_is_refused_by_name() {
    let undecided = doubler::undecided("");
    for (args, named) in [
        (&[SHORT, "--max-states", "-1"][..], "--max-states"),
        (&[SHORT, "--max-states", "many"], "--max-states"),
        (&[SHORT, "--time-limit", "0"], "--time-limit"),
        (&[SHORT, "--fast"], "--fast"),
        (&["normal:", "W0-"], "quotes"),
        (
            &[&undecided, "--max-states", "0", "--html", "no/such/folder/page.html"],
            "--html",
        ),
    ] {
        let run = solve(args);
        assert_eq!((run.status, run.out.as_str()), (Some(1), ""), "{named}");
        assert!(run.err.contains(named), "{}", run.err);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for format in ["-v", "--json"] {
        let mut child = spawn(&[&doubler::maze(14, ""), format]);
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let run = Run::from(child.wait_with_output().unwrap());
        assert_eq!((run.status, run.err.as_str()), (Some(0), ""));
    }
}

#[cfg(unix)]
#[test]
fn progress_is_shown_and_a_signal_gives_a_verdict() {
    for name in ["INT", "TERM"] {
        let command = with_args(&["solve", &doubler::undecided(""), "--max-states", "0", "--length-only"]);
        let run = signalled(command, "Progress: depth ", name);
        assert!(run.err.lines().next().unwrap().ends_with(" MB"), "{}", run.err);
        run.assert_undecided("Ctrl-C");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_printing_of_a_long_path() {
    let mut child = spawn(&[&doubler::maze(17, ""), "-v"]);
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();
    signal(&child, "INT");
    let run = Run::from(child.wait_with_output().unwrap());
    assert!(run.status == Some(1) && run.err.contains("cut short"), "{}", run.err);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_allocation_is_undecided() {
    // The set of states and the trail: each is the first not to fit in one of these.
    for (maze, kilobytes) in [
        (doubler::undecided(&doubler::diagonals(20, 10)), 50_000),
        (doubler::undecided(doubler::FLOOD), 40_000),
    ] {
        let script = format!("ulimit -v {kilobytes} && exec repeated-maze solve '{maze}' --max-states 0");
        run_shell(".".as_ref(), &script).assert_undecided("out of memory");
    }
}

#[test]
fn no_limit_on_states_prints_a_path_of_more_than_ten_billion_steps() {
    let maze = doubler::maze(40, "");
    for limit in ["0", "1e18"] {
        let run = solve(&[&maze, "--max-states", limit]).ok();
        assert_eq!(run.out, solve(&[&maze, "--length-only"]).out);
        assert!(run.err.contains("too long to print"), "{}", run.err);
        assert!(solve(&[&maze, "--max-states", limit, "--json"]).ok().json()["path"].is_null());
    }
}
