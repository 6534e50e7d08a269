//! `solve --each` and `norm --each`.

use std::fs;

use crate::common::{command, run, run_fed, run_shell, signalled};
use crate::doubler;

const LIST: &str = "\u{feff}# two mazes\r\nw0->w1  # short\r\n\r\n  W0->E5, W5->S3\r\n";
const VERDICTS: &str = "normal: W0->W1; nx: (none); ny: (none)  # length 1
normal: W0->E5, W5->S3; nx: (none); ny: (none)  # no path
";

fn undecided_line() -> String {
    one_line(&doubler::undecided(""))
}

fn one_line(maze: &str) -> String {
    run(&["norm", maze, "--json"]).ok().json()["maze"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn the_verdicts_are_a_list_again() {
    for list in [LIST, VERDICTS] {
        assert_eq!(run_fed(&["solve", "--each", "-"], list.as_bytes()).ok().out, VERDICTS);
    }
    assert_eq!(run_fed(&["solve", "--each", "-"], b"").ok().out, "");
}

#[test]
fn lines_keep_their_order_and_are_those_of_single_runs() {
    let mazes: Vec<String> = (0..40).map(|number| doubler::maze(1 + number * 37 % 50, "")).collect();
    let single = |maze: &String| run(&["solve", maze, "--length-only", "--json"]).ok().out;
    let expected: String = mazes.iter().map(single).collect();
    for threads in ["1", "5"] {
        let listed = run_fed(
            &["solve", "--each", "-", "--json", "--threads", threads],
            mazes.join("\n").as_bytes(),
        );
        assert_eq!(listed.ok().out, expected);
    }
}

#[test]
fn limits_apply_to_each_maze() {
    let list = format!("{}\n{}\n", undecided_line(), doubler::maze(9, ""));
    for limits in [
        &["--max-states", "1e4"][..],
        &["--max-states", "0", "--time-limit", "0.5"],
    ] {
        let run = run_fed(
            &[&["solve", "--each", "-", "--threads", "1"], limits].concat(),
            list.as_bytes(),
        );
        let verdicts: Vec<&str> = run.out.lines().map(|line| line.split_once("  # ").unwrap().1).collect();
        assert_eq!(verdicts, ["undecided", &format!("length {}", doubler::length(9))]);
        assert!(
            run.status == Some(3) && run.last_note().starts_with("Stopped: 1 of 2"),
            "{}",
            run.err
        );
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_marks_the_rest_undecided() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("list"),
        format!("W0->W1\n{}\nW0->W1\n", undecided_line()),
    )
    .unwrap();
    let solving = command(folder.path(), "solve --each list --max-states 0 --threads 1");
    let run = signalled(solving, "Progress: 1 of 3", "INT");
    let verdicts: Vec<&str> = run.out.lines().map(|line| line.split_once("  # ").unwrap().1).collect();
    assert_eq!(
        (run.status, verdicts),
        (Some(3), vec!["length 1", "undecided", "undecided"])
    );
}

#[test]
fn bad_lists_and_flags_are_refused_by_name() {
    for command in ["solve", "norm"] {
        run_fed(&[command, "--each", "-"], b"W0->W1\n\nW0->X1\n").assert_refused(&["line 3, column 5", "X1"]);
        run_fed(&[command, "-"], VERDICTS.as_bytes()).assert_refused(&["line 2", "--each"]);
        run(&[command, "--each", "no-such-list.txt"]).assert_refused(&["cannot read the list no-such-list.txt"]);
    }
    run_fed(&["norm", "3", "--each", "-"], LIST.as_bytes()).assert_refused(&["line 4", "E5", "nterm 3"]);
    run(&["solve", "--each", "-", "-v"]).assert_refused(&["--each", "--verbose"]);
    run(&["solve", "--each", "-", "--html", "page.html"]).assert_refused(&["--each", "--html"]);
    run(&["solve", "W0->W1", "--threads", "2"]).assert_refused(&["--each"]);
}

#[test]
fn norm_renumbers_each_line() {
    let expected = "normal: W0->W1; nx: (none); ny: (none)\nnormal: W0->E2, W2->S0; nx: (none); ny: (none)\n";
    for flags in [&[][..], &["--canonical"]] {
        assert_eq!(
            run_fed(&[&["norm", "--each", "-"], flags].concat(), LIST.as_bytes())
                .ok()
                .out,
            expected
        );
    }
    let objects = run_fed(&["norm", "--each", "-", "--json"], LIST.as_bytes()).ok().out;
    assert_eq!(
        objects.lines().nth(1),
        run(&["norm", "6", "W0->E5, W5->S3", "--json"]).ok().out.lines().next()
    );
}

#[test]
fn norm_needs_no_nterm() {
    assert_eq!(
        run(&["norm", "W0->E5"]).ok().out,
        run(&["norm", "6", "W0->E5"]).ok().out
    );
    run(&["norm", "6"]).assert_refused(&["the maze is missing"]);
}

#[test]
fn a_list_in_a_fence_is_read() {
    let post = format!("My two:\n```text\n{VERDICTS}```\nWho has more?\n");
    assert_eq!(run_fed(&["solve", "--each", "-"], post.as_bytes()).ok().out, VERDICTS);
}

#[test]
fn a_command_without_lists_does_not_advise_each() {
    for args in [&["explain", "-"][..], &["search", "6", "--anneal", "1", "--from", "-"]] {
        let run = run_fed(args, VERDICTS.as_bytes());
        run.assert_refused(&["line 2", "a file of its own"]);
        assert!(!run.err.contains("--each"), "{}", run.err);
    }
}

#[test]
fn check_names_every_line_that_differs() {
    let check = |list: &str| {
        run_fed(
            &["solve", "--each", "-", "--check", "--max-states", "1e4"],
            list.as_bytes(),
        )
    };
    let json = run_fed(&["solve", "--each", "-", "--json"], LIST.as_bytes()).out;
    let rounded = format!(
        "{} # nterm 9, length about 10^({:.5e})",
        one_line(&doubler::maze(5, "")),
        (doubler::length(5) as f64).log10()
    );
    assert_eq!(check(VERDICTS).ok().out, VERDICTS);
    for list in [VERDICTS, &json, &rounded] {
        assert!(check(list).ok().last_note().starts_with("Checked: "), "{list}");
    }

    let run = check(&format!(
        "W0->W1 # length 2\n\nW0->W1 # length 1\nW0->W1 # no path\nW0->E1\n{} # length 7\nW0->W1 # length about 10^(1.00000e9)",
        undecided_line()
    ));
    let named = Vec::from_iter(run.err.lines().filter(|line| line.starts_with("line ")));
    let expected = [
        "line 1 states `length 2`, but the verdict is `length 1`",
        "line 4 states `no path`, but the verdict is `length 1`",
        "line 6 states `length 7`, but the verdict is `undecided`",
        "line 7 states `length about 10^(1.00000e9)`, but the verdict is `length 1`",
    ];
    assert_eq!(
        (run.status, run.out.lines().count(), named),
        (Some(1), 6, expected.to_vec())
    );
    assert!(
        run.err.contains("the first is line 5") && run.last_note().contains("4 of 5"),
        "{}",
        run.err
    );

    check("W0->W1\n").assert_refused(&["nothing to check"]);
    run_fed(&["solve", "--each", "-"], b"W0->W1 # length 2").ok();
    run_fed(&["solve", "-", "--check"], b"W0->W1").assert_refused(&["--each"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_lack_of_memory_leaves_a_line_undecided_and_the_list_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let hungry = one_line(&doubler::undecided(&doubler::diagonals(20, 10)));
    fs::write(
        folder.path().join("list"),
        format!("{hungry}\n{hungry}\n{hungry}\nW0->W1\n"),
    )
    .unwrap();
    let script = "ulimit -v 40000 && exec repeated-maze solve --each list --threads 2 --max-states 0 --json";
    let run = run_shell(folder.path(), script);
    assert_eq!(
        (run.status, run.out.matches(r#""stopped":"memory""#).count()),
        (Some(3), 3),
        "{}",
        run.err
    );
    assert!(run.out.ends_with("\"length\":1,\"path\":null}\n"), "{}", run.out);
}
