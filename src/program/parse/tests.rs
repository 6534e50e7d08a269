use crate::program::model::{Program, StartState};

const RULES: &str = "f (0, y, 0) = f (3, y, 2)\nf (x, _, 2) = (x-1, _+2, 1)";
const INSTRUCTIONS: &str = "0+B_1-A*";
const FRACTIONS: &str = "[5/6, 49/2, 3/5, 40/7, 3/1]";

fn program(text: &str) -> Program {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn the_way_a_program_is_typed_or_saved_changes_nothing() {
    for (clean, typed) in [
        (
            RULES,
            "\u{feff}-- a\r\n\r\nf :: (Int, Int, Int) -> (Int, Int, Int)\r\nf(0,y,0)=f(3,y,2) -- b :: c\r\n\tf (x, _, 2) = (x - 1, _ + 2, 1)\r\n",
        ),
        (
            RULES,
            "go' (n_1, _, 2) = go' (n_1−1, _+2, 1); go' (0, y, 0) = go' (３，y+0，2);",
        ),
        (INSTRUCTIONS, "\u{feff}# a\r\n 0+b _\r\n1-a* -- Start: at A\r\n\r\n"),
        (INSTRUCTIONS, "`０＋Ｂ＿１－Ａ＊`"),
        (FRACTIONS, "5/6 49/2\t3/5  40/7 3"),
        (
            FRACTIONS,
            "\u{feff}# BB(17)\r\n5/6 -- first\r\n49 / 2,\r\n\r\n3/5;40/7,3,\r\n",
        ),
        (FRACTIONS, "'( 10/12, ４９／２、3/5, 440/77, 3 )' # not in lowest terms"),
        (FRACTIONS, "{\n5/6,\n49/2, 3/5, 40/7, 3000009/1000003\n}\n"),
        ("[3/1, 1/3]", "3 -- a whole number first\n1/3"),
    ] {
        assert_eq!(program(typed).clauses, program(clean).clauses, "{typed}");
    }
}

#[test]
fn a_start_comes_from_a_comment_or_replaces_it() {
    let start = |values: &[i64], at| StartState {
        values: (0..).zip(values.iter().copied()).collect(),
        at,
    };
    let mut rules = program(&format!("-- Start: (0, 1, 0). Goal: (0, 0, 1).\n{RULES}"));
    assert_eq!(rules.start, start(&[0, 1], 0));
    for (text, expected) in [("(4, 5)", start(&[4, 5], 0)), (" 4,5,2 ", start(&[4, 5], 2))] {
        rules.start_from(text).unwrap();
        assert_eq!(rules.start, expected);
    }
    for (text, problem) in [
        ("4", "found 1"),
        ("1,2,3,4", "found 4"),
        ("(1,2", "expected `,` or `)`"),
        ("1,2)", "found `)`"),
        ("1 2", "expected a comma or the end, found `2`"),
        ("-1,2", "found `-`"),
        ("", "found the end of the text"),
    ] {
        let refusal = rules.start_from(text).unwrap_err().to_string();
        assert!(refusal.contains(problem), "{text}: {refusal}");
    }
    assert_eq!(program("0+B_1-A* -- start: (7)").start, start(&[7], 0));
}

#[test]
fn fractran_starts_at_two_or_at_a_product() {
    let mut fractions = program("[5/6, 1/7]");
    assert_eq!(fractions.start.values, [(2, 1)]);
    for (text, [two, three, seven]) in [
        ("1", [0, 0, 0]),
        ("2^100*3^7", [100, 7, 0]),
        (" (12 ** 3 × 14 * 1000003^5) ", [7, 3, 1]),
        ("1267650600228229401496703205376", [100, 0, 0]),
    ] {
        fractions.start_from(text).unwrap();
        assert_eq!(fractions.start.values, [(2, two), (3, three), (7, seven)], "{text}");
    }
    for (text, problem) in [
        ("0", "a number above 0"),
        ("-2", "a number above 0"),
        ("2*", "found the end of the text"),
        ("2,0", "expected `*` or the end"),
        ("2^-1", "expected an exponent"),
        ("2^2^2", "found `^`"),
        ("4^9223372036854775807", "the exponent of 2 passes the limit"),
        (&"1".repeat(10_001), "limit of 10,000 characters"),
    ] {
        let refusal = fractions.start_from(text).unwrap_err().to_string();
        assert!(refusal.contains(problem), "{text}: {refusal}");
    }
}

#[test]
fn a_comment_that_plainly_gives_the_start_is_used() {
    for (text, comment, flag) in [
        (RULES, "-- Start: 2, 0", "2,0"),
        (RULES, "-- Starts at (2, 0) and halts", "2,0"),
        (RULES, "# Start: (2, 0)", "2,0"),
        (RULES, "# START = 2,0,2.", "2,0,2"),
        (RULES, "-- starting from 2, 0\r", "2,0"),
        ("f (x, 0) = f (x, 1)", "-- Start: 2, 0", "2"),
        (INSTRUCTIONS, "-- Start: 5", "5"),
        (FRACTIONS, "# Start: 2^5*3", "96"),
        (FRACTIONS, "-- Starts at 8", "8"),
    ] {
        let (commented, mut flagged) = (program(&format!("{comment}\n{text}")), program(text));
        flagged.start_from(flag).unwrap();
        assert_eq!(commented.start, flagged.start, "{comment}");
        assert!(commented.unused_starts.is_empty(), "{comment}");
    }
}

#[test]
fn any_other_comment_about_a_start_draws_a_warning() {
    for (above, below, lines) in [
        ("-- Start: 2, 0, 0, 0", "", &[1][..]),
        ("-- Start: 2 0", "", &[1]),
        ("-- Start: 2, 0.5", "", &[1]),
        ("-- Start: x = 2, y = 0", "", &[1]),
        ("-- The run starts with the registers at [2, 0]", "", &[1]),
        ("-- Initial values: 2, 0", "", &[1]),
        ("-- 初期値：２、０", "", &[1]),
        ("", "-- Starts at (2, 0)", &[4]),
        ("-- Starts at (2, 0)", "-- Start: 3, 0", &[1, 4]),
        ("-- Start: (0, 0)", "-- Starts at (2, 0)", &[4]),
        (
            "-- Start: (0, 0)",
            "-- Phase 0: y := 0 (the converter starts at y=1)",
            &[],
        ),
        ("-- Start by emptying register 1", "-- and then restart at 2", &[]),
    ] {
        let mut commented = program(&format!("{above}\n{RULES}\n{below}"));
        assert!(
            commented.start.values.iter().all(|&(_, value)| value == 0),
            "{above}{below}"
        );
        let warnings: Vec<String> = commented.unused_starts.iter().map(ToString::to_string).collect();
        assert_eq!(warnings.len(), lines.len(), "{above}{below}");
        for (warning, line) in warnings.iter().zip(lines) {
            assert!(warning.starts_with(&format!("line {line},")), "{warning}");
        }
        commented.start_from("1, 1").unwrap();
        assert!(commented.unused_starts.is_empty());
    }
    // The number may be an instruction's.
    assert_eq!(program("-- Starts at 2\nf (x, 2) = f (x, 1)").unused_starts.len(), 1);
}

#[test]
fn a_jump_to_nowhere_is_a_warning() {
    assert!(program(RULES).stray_jump.is_none());
    let warning = program("f (x, 0) = f (x, 2)\nf (x, 2) = f (x, 7)")
        .stray_jump
        .unwrap()
        .to_string();
    assert!(warning.starts_with("line 2, column 18") && warning.contains("unknown target 7"));
}

#[test]
fn a_slip_is_refused_with_its_place_and_what_was_expected() {
    for (text, line, column, problem) in [
        ("", 1, 1, "expected a rule such as"),
        ("-- only\nf :: Int", 2, 9, "found the end of the text"),
        (
            "0+B_1-AC",
            1,
            8,
            "unknown target `C`: expected `*` or an instruction up to the last, which is B",
        ),
        ("0+B_1-A", 1, 8, "expected a target for the case of zero"),
        ("0+AA", 1, 4, "expected `_`"),
        ("0+A\n0+*", 2, 1, "expected `_`"),
        ("0+A_", 1, 5, "expected an instruction such as"),
        ("1RB1LB_1LA1RZ", 1, 2, "expected `+` or `-`"),
        ("4294967296+*", 1, 1, "limit of 2^32"),
        ("0+* -- Start: (0, 1)", 1, 15, "no register 1"),
        (
            "f (x, 0) = f (x, y, 1)",
            1,
            14,
            "expected 2 slots, as the first rule has on its left, found 3",
        ),
        ("f (x, 0) = f (x, 2)\r\nf (2) = f (1)", 2, 3, "expected 2 slots"),
        (
            "f (x, 0) = f (z, 1)",
            1,
            15,
            "(the left side does not bind that name), found `z`",
        ),
        (
            "f (0, 0) = f (x, 1)",
            1,
            15,
            "expected a number (the left side does not bind",
        ),
        ("f (x, y, 0) = f (y, x, 1)", 1, 18, "belongs to another slot"),
        ("f (x, 0) = f (0, 1)", 1, 15, "only a register that matched a number"),
        ("f (0, 0) = f (-1, 1)", 1, 15, "expected a name or a number"),
        ("f (x, x, 0) = f (x, x, 1)", 1, 7, "a name that no other register has"),
        ("f (x+1, 0) = f (x, 1)", 1, 5, "expected `,` or `)`"),
        ("f (x, 0) = f (x*2, 1)", 1, 16, "expected `,` or `)`"),
        ("f (x, 0) = f (x+y, 1)", 1, 17, "expected a number to add"),
        ("f (x, n) = f (x, 1)", 1, 7, "the number of an instruction"),
        ("f (x, 0) = g (x, 1)", 1, 12, "the function of the first rule, `f`"),
        (
            "f (x, 0) = f (x, 2)\ng (x, 2) = (x, 1)",
            2,
            1,
            "the function of the first rule",
        ),
        ("f (x, 0) -> f (x, 1)", 1, 10, "expected `=`"),
        ("f (x, 0) = f (x, 1) + 1", 1, 21, "expected the end of the line"),
        ("f (x, 0) = f (x+9223372036854775808, 1)", 1, 17, "limit of 2^63"),
        ("module Main where", 1, 1, "expected a rule such as"),
        ("-- Start: (x, 0)\nf (x, 0) = f (x, 1)", 1, 12, "a number to start from"),
        (
            "-- Start: (1, 2, 0)\nf (x, 0) = f (x, 1)",
            1,
            11,
            "expected a start of 2 numbers",
        ),
        ("-- Start: (1)\n-- Start: (2)\n0+*", 2, 11, "found a second"),
        ("[]", 1, 2, "expected a fraction"),
        ("[3/2, 0/5]", 1, 7, "of whole numbers above 0, found `0`"),
        ("3/0", 1, 3, "above 0"),
        ("-3/2", 1, 1, "above 0, found `-`"),
        ("3/2 -1/5", 1, 5, "above 0"),
        ("[3/-2]", 1, 4, "above 0"),
        ("[1,024/3]", 1, 4, "found `024`"),
        ("[1.5]", 1, 3, "expected another fraction or `]`"),
        ("[3/2,, 5]", 1, 6, "expected another fraction or `]`"),
        ("[3/2, 5/3)", 1, 10, "expected another fraction or `]`"),
        ("3/2 5/3]", 1, 8, "expected another fraction or the end"),
        ("3/4/2025", 1, 4, "expected another fraction or the end"),
        ("[3/2] 107", 1, 7, "expected the end of the program"),
        ("[3/2]\n[5/3]", 2, 1, "expected the end of the program"),
        ("Fenrir\n[3/2]", 1, 1, "or fractions such as"),
        (
            "[3/2, 65537/3]",
            1,
            7,
            "the fraction 65537/3 is too large: its prime factors",
        ),
        (
            "3/9223372036854775808",
            1,
            1,
            "the fraction 3/9223372036854775808 is too large",
        ),
        (&"3/2\n".repeat(10_001), 10_001, 1, "limit of 10,000 fractions"),
        (&["0+*"; 27].join("_"), 1, 105, "limit of 26 instructions"),
        (
            &format!("f ({}0)", "_,".repeat(1_000)),
            1,
            2_004,
            "limit of 1,000 slots",
        ),
        (&"f(0)=(1)\n".repeat(300_001), 300_001, 1, "limit of 300,000 rules"),
    ] {
        let message = text.parse::<Program>().map(drop).unwrap_err().to_string();
        let place = message.split([',', ':']).take(2).collect::<String>();
        assert_eq!(place, format!("line {line} column {column}"), "{message}");
        assert!(message.contains(problem), "{message}");
    }
}
