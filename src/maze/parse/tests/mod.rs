mod pasted;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::maze::{Block, Format, Maze, Port, Side, Terminal};

const CLEAN: &str = "normal: W0->S0, S1->W1; nx: (none); ny: N0->N1";

fn printed(text: &str) -> String {
    text.parse::<Maze>()
        .unwrap_or_else(|error| panic!("{text:?}: {error}"))
        .to_string()
}

fn refusal(text: &str) -> String {
    text.parse::<Maze>().expect_err(text).to_string()
}

fn random_maze(rng: &mut impl Rng) -> Maze {
    let format = *[Format::ThreeBlock, Format::FourBlock].choose(rng).unwrap();
    let largest = *[1, 12, u16::MAX].choose(rng).unwrap();
    let ports = (0..rng.random_range(0..12)).map(|_| {
        let block = *format.blocks().choose(rng).unwrap();
        let sides: &[Side] = match (format, block) {
            (Format::FourBlock, _) => &[Side::E, Side::W, Side::N, Side::S, Side::C],
            (_, Block::Nx) => &[Side::E],
            (_, Block::Ny) => &[Side::N],
            _ => &Side::OUTER,
        };
        let [from, to] = [(); 2].map(|()| Terminal::new(*sides.choose(rng).unwrap(), rng.random_range(0..=largest)));
        Port { block, from, to }
    });
    Maze::new(format, ports)
}

#[test]
fn printing_then_parsing_is_the_identity() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..5000 {
        let maze = random_maze(&mut rng);
        assert_eq!(maze.to_string().parse::<Maze>().unwrap(), maze);
    }
}

#[test]
fn typed_forms_read_as_the_clean_one() {
    for text in [
        "W0->S0,S1->W1;ny:N0->N1",
        "NY : n0 => n1 ;; Normal:w0-->s0 ,, W1 <- S1,;",
        "normal:\r  W0→S0\r\n\tW1←S1\u{2028}nx: ( None )\nny:\n  N0->N1\n  N0->N1\n",
        "normal: W0->\nS0, S1\n->W1, nx:\nny: N00->N01",
        "\u{feff}ｎｏｒｍａｌ：　Ｗ０ー＞Ｓ０、Ｓ１－＞Ｗ１；\u{a0}ｎｙ：Ｎ０−＞Ｎ１　＃ 迷路",
        "# zero: C0->W1\nW0->S0 # ; nx: E0->E1\nS1->W1; ny: N0->N1  # undecided",
        "'W0->S0, S1->W1 # it's short\nny: N0->N1'\n",
        "# saved\n“W0->S0, S1->W1; ny: N0->N1” # \"short\"",
    ] {
        assert_eq!(printed(text), CLEAN, "{text:?}");
    }
}

#[test]
fn chains_take_any_arrows() {
    let expected = "normal: E0->N1, W0->E0, W1->S2, N1->E0, S2->W1, S2->N1; nx: (none); ny: (none)";
    assert_eq!(printed("W0->E0-N1<-S2<->W1"), expected);
}

#[test]
fn a_zero_section_or_an_inner_terminal_means_four_blocks() {
    assert_eq!(
        printed("nx: S0->W1; zero:"),
        "normal: (none); nx: S0->W1; ny: (none); zero: (none)"
    );
    assert_eq!(
        printed("nx: S0->W1; ny: c0->E0"),
        "normal: (none); nx: S0->W1; ny: C0->E0; zero: (none)"
    );
}

#[test]
fn saved_output_reads_as_its_maze() {
    for text in [
        "Maze:\n@\nPath:\n(0,1,E0) -> (1,0,N0) ->\n(1,0,N1) -> (0,1,E1)\n\nPath length: 3\n",
        "Maze:\n@\nPath details (1 steps):\n  #0   (0,1,E0) --[W0->W1 @ normal(1,1)]--> (0,1,E1)",
        "Progress: depth 9\nMaze:\n@\nStopped: see --max-states\nUndecided: no path of up to 9 steps",
        "Maze: @\nNo path found\nProved: W0->S0 leads nowhere",
        "Top-down search: nterm=2 max_len=0 bfs=0\nNew best: 1 normal: W0->W1\n\n=== Best result ===\nMaze:\n@",
        "Original: normal: W0->S1, S0->W1; nx: (none); ny: N1->N0\nNormalized: @",
        "Original: @",
        "Progress: 9 s\n^CSearched 9 mazes\nwarning: nothing is proved\n^CMaze:\n@",
        "New best: 3\n{\"original\":\"normal: W0->W1\",\"maze\":\"@\",\"path\":[[0,1,\"E0\"]]}\nLower bound: 3",
        "{\n  \"maze\": \"@\"\n}\n",
    ] {
        assert_eq!(printed(&text.replacen('@', CLEAN, 1)), CLEAN, "{text:?}");
    }
}

#[test]
fn refusals_give_the_place_the_text_and_what_was_expected() {
    for (text, message) in [
        (
            "W0->E0, X0->W1",
            "line 1, column 9, in `X0->W1`: expected a terminal such as W0",
        ),
        ("\u{feff}W0->W1x", "line 1, column 5, in `W0->W1x`: expected a terminal"),
        (
            "W0->W1\r\n\r\nＥ１->,",
            "line 3, column 5, in `Ｅ１->`: expected a terminal",
        ),
        ("W0->W1\rE1->\nnx:", "line 2, column 5, in `E1->`: expected a terminal"),
        (
            "E1->\nE0->E1",
            "line 1, column 5, in `E1->`: a line ends next to an arrow",
        ),
        (
            "E0->E1\n->W1",
            "line 1, column 7, in `E0->E1`: a line ends next to an arrow",
        ),
        (
            "W0 W1",
            "line 1, column 4, in `W0 W1`: expected an arrow such as `->`, found `W1`",
        ),
        (
            "W0>W1",
            "line 1, column 3, in `W0>W1`: expected an arrow: `->`, `<-`, or `-` for both ways, found `>`",
        ),
        (
            "W0->W1 E0->E1",
            "line 1, column 8, in `W0->W1 E0->E1`: expected `,`, `;` or the end of the line",
        ),
        (
            "W0->W65536",
            "line 1, column 5, in `W0->W65536`: expected an index of at most 65535",
        ),
        (
            "W0->W1; E0->E1",
            "line 1, column 9, in `E0->E1`: expected `normal:`, `nx:`, `ny:` or `zero:` after `;`",
        ),
        (
            "nz: E0->E1",
            "line 1, column 1, in `nz: E0->E1`: expected `normal:`, `nx:`, `ny:` or `zero:`, found `nz`",
        ),
        ("nx E0->E1", "line 1, column 4, in `nx E0->E1`: expected `:` after `nx`"),
        (
            "ny: N0->E1",
            "line 1, column 9, in `ny: N0->E1`: expected an N terminal, found E1",
        ),
        (
            "nx: none\nE0->E1",
            "line 2, column 1, in `E0->E1`: expected `normal:`, `nx:`, `ny:` or `zero:` after `none`",
        ),
        ("W0->W1, none", "line 1, column 9, in `none`: expected ports or `none`"),
        (
            "'W0->W1",
            "line 1, column 1, in `'W0->W1`: expected this quote to close",
        ),
        (
            "W0->\u{1b}[2J",
            "line 1, column 5, in `W0->\\u{1b}[2J`: expected a terminal",
        ),
    ] {
        assert!(refusal(text).starts_with(message), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn nothing_is_dropped_or_merged() {
    for (text, message) in [
        ("", "empty"),
        (" # nothing\n", "empty"),
        ("''", "empty"),
        (";,", "empty"),
        ("Maze:\nNo path found", "empty"),
        ("Search: nterm=2\nNo maze with a valid path found.", "holds no maze"),
        ("(0,1,E0) -> (0,1,E1)", "holds no maze"),
        ("{\"maze\":null}", "holds no maze"),
        ("{\"maze\":\"W0->W1\"", "EOF"),
        ("{\"maze\":\"W0->X1\"}", "found `X1`"),
        ("W0->W1\nnormal: W0->E0", "a second `normal` section"),
        ("Maze:\nW0->W1\nMaze:\nnx: E0->E1", "a second maze"),
        ("Original: W0->W1\nOriginal: W0->E0", "a second maze"),
        ("{\"maze\":\"W0->W1\"}\n{\"maze\":\"W0->E0\"}", "a second maze"),
        ("W0->W1\nPath length: 1\nE0->E1", "expected the end of the saved output"),
        ("W0->W1\nPath length: 1, E0->E1", "line 2"),
        ("W0->W1\nPath:\n(0,1,E0) -> (0,1,E1), E0->E1", "line 3"),
        ("W0->W1\n(E0, E1)", "line 2"),
        ("'W0->W1', E0->E1", "quote"),
    ] {
        assert!(refusal(text).contains(message), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn a_stray_character_is_refused_wherever_it_stands() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..3000 {
        let mut text = random_maze(&mut rng).to_string();
        text.insert(
            rng.random_range(0..=text.len()),
            *['q', '.', '/', '!', '[', '路', '\0'].choose(&mut rng).unwrap(),
        );
        assert!(refusal(&text).starts_with("line 1, column "));
    }
}

#[test]
fn no_text_makes_the_parser_panic() {
    let pieces = "W0|e1|Ｎ２|C|65536|->|-|<|→|,|;|:| |\n|\r|#|'|\"|“|\u{feff}|路|\0|normal:|nx|zero:|none|(|)|Maze:|\
                  Path:|(0,1,E0)|Original:|Normalized:|Proved:|{|}|{\"maze\":\"|\"}|\\|W0->W1|\n|,";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut accepted = 0;
    for _ in 0..200_000 {
        let text: String = (0..rng.random_range(0..9))
            .map(|_| *pieces.choose(&mut rng).unwrap())
            .collect();
        match text.parse::<Maze>() {
            Ok(maze) => {
                accepted += 1;
                assert_eq!(maze.to_string().parse::<Maze>().unwrap(), maze);
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{text:?}"),
        }
    }
    assert!(accepted > 1000);
}
