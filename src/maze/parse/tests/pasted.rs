//! Results amid other text.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::random_maze;
use crate::maze::Maze;
use crate::maze::parse::{self, PrintedLogarithm, Stated};

const CLEAN: &str = "normal: W0->S0, S1->W12; nx: (none); ny: N0->N1, N1->N10";

fn read(text: &str) -> Result<String, String> {
    let maze = text.replace('@', CLEAN).parse::<Maze>();
    maze.map(|maze| maze.to_string()).map_err(|error| error.to_string())
}

#[test]
fn what_stands_around_one_result_is_ignored() {
    for text in [
        "$ solve 'W0->W1'\nMaze:\n@\nPath length: 3\n$ ",
        "PS C:\\> run\r\n  normal: W0->W1\r\nMaze: @\r\n\r\nNormal block port table:\r\n  E0 . *\r\nnx block ports:",
        "██ 9%\r\u{1b}[2K^CMaze:\n@\n- a list\n",
        "Maze: a game that I like\n```\nW0->W1\n```\nMaze:\n\n@\n\nW0 is the start.",
        "'Tis a record.\nMaze:\n@\n\nnormal: W0->W1\n",
        "$ norm\nOriginal: W0->W1\nNormalized: @\n2026-01-02 done",
        "Maze:\n@\nNote: W0->S0 comes first",
        "Maze:\n@\n-----\n",
        "Maze:\nMaze: @",
        "New best: length 3, @\nW0->S0, S1->W12; ny: N0->N1->N10\nNew best: length 3, @",
        "Maze:\n@\nNone is longer.",
        "$\nMaze:\nW0\n->S0 # first\n\nS1->W12\n\nny: N0->N1,\n\nN1->N10\n$",
        "$ a\n{\"level\":1}\n{\"maze\":null,\"nterm\":2}\n{\"maze\":\"@\",\"nterm\":13}\n$ ",
        "$ a | jq -cS\n{\"length\":3,\"maze\":\"@\",\"nterm\":13}\n",
        "ほら\nＭａｚｅ：\n@\nどう？",
    ] {
        assert_eq!(read(text).as_deref(), Ok(CLEAN), "{text:?}");
    }
}

#[test]
fn a_fenced_maze_is_read() {
    for text in [
        "```\n@\n```",
        "Run `this`:\n```sh\ncargo run\n```\non\n````text\r\n# mine\r\n@\r\n````\nThanks",
        "~~~\n@\nPath length: 3\n~~~\n",
        "see ```@``` here",
        "```normal: W0->S0,\nS1->W12; ny: N0->N1->N10```",
        "```json\n{\n \"maze\": \"@\"\n}\n```",
    ] {
        assert_eq!(read(text).as_deref(), Ok(CLEAN), "{text:?}");
    }
}

#[test]
fn a_slip_or_a_second_result_is_refused_with_its_place() {
    for (text, place, problem) in [
        ("$\nMaze:\nW0->S0,\nS1->>W1\n$", "line 4, column 3", "`->>`"),
        ("$\nMaze:\nW0->S0,\nX1->W1\n$", "line 4, column 1", "`X1`"),
        ("$\nMaze:\nW0->S0;\nnz: N0->N1\n$", "line 4, column 1", "`nz`"),
        ("$\nMaze:\nW0->S0\nny N0->N1\n$", "line 4, column 4", "`:` after `ny`"),
        ("$\nMaze:\nW0->S0, S1->\n$", "line 3, column 13", "a terminal"),
        ("$\nMaze:\n@\n$\nMaze:\n@", "line 5, column 1", "a second maze"),
        ("$\nMaze:\n@\n{\"maze\":\"@\"}", "line 4, column 1", "a second maze"),
        ("$\n{\"maze\":\"@\",\"nte\n$", "line 2, column 1", "`--json`"),
        ("```\nW0->X1\n```", "line 2, column 5", "`X1`"),
        ("```\nW0->W1\nand so on\n```", "line 3, column 1", "`and`"),
        ("```\n@\n```\n```\n@\n```", "line 5, column 1", "a second maze"),
        ("$\nMaze:\n--More--\n@\n", "line 3, column 1", "`--`"),
        ("$ cat maze\n@\n", "line 1, column 1", "`$`"),
    ] {
        let refusal = read(text).expect_err(text);
        assert!(
            refusal.starts_with(place) && refusal.contains(problem),
            "{text:?}: {refusal}"
        );
    }
}

#[test]
fn a_result_that_a_terminal_wrapped_is_read_whole_or_refused() {
    for maze in [CLEAN, "normal: (none); nx: E10->C11; ny: (none); zero: E3->W1, W0->E2"] {
        for (at, line_end) in (1..maze.len()).flat_map(|at| [(at, "\n"), (at, "\r\n")]) {
            let text = format!("$ run\nMaze:\n{}{line_end}{}\nPath:\n", &maze[..at], &maze[at..]);
            let splits_a_word = maze[at - 1..=at].bytes().all(|byte| !b" ,;".contains(&byte));
            match read(&text) {
                Ok(read) => assert_eq!(read, maze, "{text:?}"),
                Err(refusal) => assert!(splits_a_word, "{text:?}: {refusal}"),
            }
        }
    }
}

#[test]
fn what_plainly_is_something_else_is_ignored() {
    for after in [
        "\nI also tried W0->E1 there, with no luck.",
        "\nW0->S0 comes first.",
        "$ repeated-maze solve W0-E1",
        "$ cat other\nnormal: W0->E1\nnx: (none)\nny:\n  N0->N1",
        "New best: length 1, normal: W0->W1; nx: (none); ny: (none)",
        "--More--\nPath length: 3\nW0->W1",
        "$ echo $?\n0",
        "\nNormal block port table (8 terminals):\nny block ports: N0->N1\nPath: (0,1,E0)",
    ] {
        assert_eq!(
            read(&format!("$\nMaze:\n@\n{after}")).as_deref(),
            Ok(CLEAN),
            "{after:?}"
        );
    }
}

#[test]
fn an_odd_line_within_the_maze_is_refused_with_its_place() {
    for (begun, rest) in [
        ("normal: W0->S0,", "S 1->W1"),
        ("normal: W0->S0,", "--More--\nS1->W1; nx: (none); ny: N0->N1"),
        ("normal: W0->S0,", "Progress: 40%\nS1->W1,"),
        ("normal: W0->S0", "Progress: 40% S1->W1"),
        ("normal: W0->S0;", "my: N0->N1"),
        ("normal: W0->S0;", "ny; N0->N1 # last"),
        ("normal: W0->S0;", "> ny: N0->\n> N1,\n> N1->N2"),
        ("@", "zer0: (none)"),
        (
            "@,",
            "New best: length 1, normal: W0->W1; nx: (none); ny: (none)\nN2->N3",
        ),
        ("@", "Page 2\n7\nPath length: 3"),
    ] {
        let refusal = read(&format!("$\nMaze:\n{begun}\n{rest}\n")).expect_err(rest);
        assert!(refusal.starts_with("line 4, "), "{rest:?}: {refusal}");
    }
    for text in [
        "New best: length 3, normal: W0->S0,\nS1->W1",
        "New best: length 3, @\n, N1->N2",
        "Maze:\nProgress: 4% W0->S0,\nS1->W1",
    ] {
        assert!(read(text).unwrap_err().contains("seems to begin"), "{text:?}");
    }
}

/// What the lines spell if every character of them counts, as one text or with the wrapping undone.
fn spelled(lines: &[String]) -> [Option<Maze>; 2] {
    ["\n", ""].map(|joint| parse::sections::read(parse::Scanner::new(&lines.join(joint))).ok())
}

#[test]
fn a_slip_in_a_wrapped_result_never_leaves_a_part_of_the_maze() {
    const STRAY: [&str; 10] = [
        "",
        "--More--",
        "Page 2 of 3",
        "Progress: 40%",
        "^C",
        ":",
        "-----",
        "$ ",
        "I tried W0->E1, too.",
        "New best: length 1, normal: W0->W1; nx: (none); ny: (none)",
    ];
    const PREFIXES: [&str; 10] = ["- ", "> ", "+", "* ", "• ", "| ", "^C", "$ ", "// ", "\""];
    let changes = Vec::from_iter((' '..='~').filter(|c| !c.is_ascii_digit()).chain(['\n', '路']));
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let [mut same, mut other, mut refused] = [0; 3];
    for _ in 0..60_000 {
        let maze = random_maze(&mut rng);
        let (odds, only_at_blanks) = (*[0.03, 0.2, 0.7].choose(&mut rng).unwrap(), rng.random_bool(0.5));
        let mut lines = vec![String::new()];
        for c in maze.to_string().chars() {
            if (c == ' ' || !only_at_blanks) && rng.random_bool(odds) {
                lines.push(String::new());
            }
            lines.last_mut().unwrap().push(c);
        }
        lines.retain(|line| !line.is_empty());
        // Most harm is done near the end, where no later line gives the slip away.
        let at = rng.random_range(0..lines.len()).max(rng.random_range(0..lines.len()));
        let is_the_last_digit = at + 1 == lines.len() && lines[at].parse::<u8>().is_ok() && lines[at].len() == 1;
        match rng.random_range(0..3) {
            0 => lines.insert(at, STRAY.choose(&mut rng).unwrap().to_string()),
            1 => lines[at].insert_str(0, PREFIXES.choose(&mut rng).unwrap()),
            // Once changed, it is a stray line after a whole maze, and only the stated length can tell.
            _ if is_the_last_digit => continue,
            _ => {
                let (place, change) = (rng.random_range(0..lines[at].len()), changes.choose(&mut rng).unwrap());
                lines[at].replace_range(place..=place, &change.to_string());
            }
        }
        let text = format!("$ cat best\nMaze:\n{}\nPath length: 3\n$ ", lines.join("\n"));
        match text.parse::<Maze>() {
            Ok(read) if read == maze => same += 1,
            Ok(read) => {
                assert!(spelled(&lines).contains(&Some(read.clone())), "{text}\n{read}");
                other += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(
        same > 500 && other > 100 && refused > 30_000,
        "{same} {other} {refused}"
    );
}

#[test]
fn a_stated_verdict_is_read_back() {
    let length = |digits: &str| Some(Stated::Length(digits.into()));
    let vast = Some(Stated::Vast(PrintedLogarithm {
        digits: 140_041,
        exponent: 19_728,
    }));
    for (text, stated) in [
        (
            "$\nMaze:\n@\nPath:\n(0,1,E0) -> (0,\n1,E1)\n\nPath length: 12\n$ echo $?\n0",
            length("12"),
        ),
        ("Maze:\r\n@\r\nPath length: 1234\r\n5678\r\n9\r\n", length("123456789")),
        ("@\nNo path found", Some(Stated::NoPath)),
        ("@\nUndecided: no path of up to 9 steps", Some(Stated::Undecided)),
        (
            "Tower search: nterm=14 max_len=0\n@\nPath length: about 10^(1.40041e19728)",
            vast.clone(),
        ),
        ("@  # length about 10^(1.40041e19728)", vast.clone()),
        (
            r#"{"maze":"@","verdict":"path","length":null,"log10":"1.40041e19728"}"#,
            vast,
        ),
        (
            r#"{"maze":"@","length":"9007199254740993"}"#,
            length("9007199254740993"),
        ),
        (r#"{"maze":"@","length":7}"#, length("7")),
        (
            r#"{"maze":"@","verdict":"no-path","length":null}"#,
            Some(Stated::NoPath),
        ),
        ("@  # nterm 5, length 18,079, 12 ports", length("18079")),
        ("@  # Length: 007.", length("7")),
        ("@  # no path", Some(Stated::NoPath)),
        ("@  # length 1.6e23", None),
        ("@  # beats the old length 20", None),
        ("Normalized: @", None),
    ] {
        assert_eq!(
            parse::read(&text.replace('@', CLEAN)).unwrap().stated,
            stated,
            "{text:?}"
        );
    }
}

#[test]
fn logarithms_may_differ_by_one_in_the_last_digit() {
    let read = |text| PrintedLogarithm::read(parse::Scanner::new(text)).unwrap();
    let is_near = |one, other| read(one).is_near(read(other));
    assert!(is_near("1.40041e19728", "1.40042e19728") && is_near("1.00000e6", "9.99999e5"));
    assert!(!is_near("1.40041e5", "1.40043e5") && !is_near("1.40041e5", "1.40041e6"));
    assert_eq!(read("1.00401e7").to_string(), "1.00401e7");
}

#[test]
fn a_list_is_read_from_its_fences() {
    let numbers = |text: &str| {
        let list = parse::list(&text.replace('@', CLEAN)).map_err(|error| error.to_string())?;
        Ok::<_, String>(Vec::from_iter(list.iter().map(|&(number, _)| number)))
    };
    assert_eq!(numbers("```\n@\n\n@ # length 3\n```\n"), Ok(vec![2, 4]));
    assert_eq!(
        numbers("Run\r\n```sh\r\nmake\r\n```\r\n~~~text\r\n# mine\r\n@\r\n~~~\r\nor\r\n```@\r\n@```!"),
        Ok(vec![7, 10, 11])
    );
    assert_eq!(numbers("@\n```\n@\n```\nMaze: @"), Ok(vec![1, 3, 5]));
    assert!(
        numbers("Mine:\n```\n@\nW0->X1\n```")
            .unwrap_err()
            .starts_with("line 4, column 5")
    );
}
