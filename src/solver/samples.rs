//! Mazes for the tests: random ones of every kind, and long machines with their mutants.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::plain;
use crate::maze::{Block, Format, Maze, Port, Side, Terminal};

pub fn two_way(maze: &Maze) -> Maze {
    let both = |&port: &Port| {
        [
            port,
            Port {
                from: port.to,
                to: port.from,
                ..port
            },
        ]
    };
    Maze::new(maze.format(), maze.ports().iter().flat_map(both))
}

fn four_block(nterm: u16, ports: usize, rng: &mut impl Rng) -> Maze {
    let sides = [Side::E, Side::W, Side::N, Side::S, Side::C];
    let port = |_| {
        let [from, to] = [(); 2].map(|()| Terminal::new(*sides.choose(rng).unwrap(), rng.random_range(0..nterm)));
        Port {
            block: *Block::ALL.choose(rng).unwrap(),
            from,
            to,
        }
    };
    Maze::new(Format::FourBlock, (0..ports).map(port))
}

/// Mazes of every kind, `rounds` of each.
pub fn mazes(seed: u64, rounds: usize) -> Vec<Maze> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut mazes = Vec::new();
    for _ in 0..rounds {
        let nterm = rng.random_range(2..=6);
        let ports = rng.random_range(nterm..=3 * nterm);
        mazes.push(plain::random_maze(nterm, 2 * ports, &mut rng));
        mazes.push(two_way(&plain::random_maze(nterm, ports, &mut rng)));
        mazes.push(four_block(nterm as u16, 8 * ports, &mut rng));
        mazes.push(two_way(&four_block(nterm as u16, 3 * ports, &mut rng)));
    }
    for nterm in [3, 5] {
        mazes.extend(
            plain::straying_mazes(nterm, &mut rng)
                .step_by(8)
                .take(rounds)
                .map(|(maze, _)| maze),
        );
    }
    mazes
}

/// Only a repeat shows that it has no path.
pub const ENDLESS: &str = include_str!("../../tests/mazes/endless.maze");
/// It stays undecided.
pub const COLLATZ_LIKE: &str = include_str!("../../tests/mazes/collatz-like.maze");
const PATTERNLESS: [&str; 2] = [
    include_str!("../../tests/mazes/patternless-7.maze"),
    include_str!("../../tests/mazes/patternless-8.maze"),
];

/// A loop that trades `takes` of one counter for `gives` of the other, until the first is spent.
#[derive(Clone, Copy, Debug)]
struct Stage {
    takes: u16,
    gives: u16,
    /// With this remainder the machine goes back to the stage before.
    repeats_on: u16,
}

#[derive(Clone, Copy, Debug)]
enum Mutation {
    /// A port between two of the maze's terminals.
    Shortcut {
        from: Index,
        to: Index,
        ends: [bool; 2],
    },
    /// Second terminals with the same ports, for one terminal or a whole stage. They make short and long ties.
    Twin {
        of: Index,
        whole_stage: bool,
    },
    Remove(Index),
    /// A port of a wall leads to another terminal of its side.
    WallPort {
        which: Index,
        to: Index,
    },
    TurnRound,
    TwoWay,
    FourBlock,
}

/// A machine that puts `first` into a, runs the stages, and empties a.
fn long_machine(first: u16, stages: &[Stage]) -> Maze {
    let loading = (0..first).map(|done| format!("W{}->E{}", if done == 0 { 0 } else { 500 + done }, 501 + done));
    let mut ports = [Vec::from_iter(loading), Vec::new(), Vec::new()];
    ports[0].push(format!("W{}->W10", 500 + first));
    for (
        number,
        &Stage {
            takes,
            gives,
            repeats_on,
        },
    ) in (0..).zip(stages)
    {
        let [fall, fall_near, rise, rise_near] = [["E", "W", "N", "S"], ["N", "S", "E", "W"]][usize::from(number % 2)];
        // The terminals of a stage begin at `base`; the one before leads to `base + 9` on the other side.
        let base = 10 * (number + 1);
        ports[0].push(format!("{rise_near}{}->{fall_near}{base}", base + 9));
        for remainder in 0..takes {
            let (here, is_last) = (base + remainder, remainder + 1 == takes);
            let next = if is_last {
                format!("{rise}{base}")
            } else {
                format!("{fall_near}{}", here + 1)
            };
            ports[0].push(format!("{fall}{here}->{next}"));
            let exit = if number > 0 && remainder > 0 && remainder == repeats_on {
                base - 1
            } else {
                base + 19
            };
            ports[1 + usize::from(number % 2)].push(format!("{fall}{here}->{fall}{exit}"));
        }
        ports[0].extend((base..base + gives - 1).map(|here| format!("{rise_near}{here}->{rise}{}", here + 1)));
        ports[0].push(format!("{rise_near}{}->{fall_near}{base}", base + gives - 1));
    }
    let last = 10 * (stages.len() + 1);
    let [normal, nx, ny] = ports.map(|ports| ports.join(", "));
    let drain = format!("S{}->W{last}, E{last}->W{last}; nx: E{last}->E1", last + 9);
    format!("normal: {normal}, {drain}, {nx}; ny: {ny}").parse().unwrap()
}

fn mutated(maze: Maze, mutation: &Mutation) -> Maze {
    let (format, ports) = (maze.format(), maze.ports());
    let with = |more: Vec<Port>| Maze::new(format, ports.iter().copied().chain(more));
    let ends = [0, 1].map(|index| Terminal::new(Side::E, index));
    let renamed = |port: &Port, rename: &dyn Fn(Terminal) -> Terminal| Port {
        from: rename(port.from),
        to: rename(port.to),
        ..*port
    };
    match *mutation {
        Mutation::Shortcut { from, to, ends } => {
            let end = |terminal: Terminal, across: bool| if across { terminal.across() } else { terminal };
            let (from, to) = (end(from.get(ports).from, ends[0]), end(to.get(ports).to, ends[1]));
            with(vec![Port {
                block: Block::Normal,
                from,
                to,
            }])
        }
        Mutation::Twin { of, whole_stage } => {
            let original = of.get(ports).to.canonical();
            let in_stage = |end: Terminal| whole_stage && end.index / 10 == original.index / 10 && end.index % 10 < 9;
            let is_copied = |end: Terminal| end.canonical() == original || in_stage(end);
            let shift = maze.nterm() as u16;
            let twin = |end: Terminal| Terminal {
                index: end.index + shift * u16::from(is_copied(end)),
                ..end
            };
            with(ports.iter().map(|port| renamed(port, &twin)).collect())
        }
        Mutation::Remove(which) => Maze::new(format, ports.iter().copied().filter(|port| port != which.get(ports))),
        Mutation::WallPort { which, to } => {
            let in_walls = Vec::from_iter(ports.iter().filter(|port| port.block != Block::Normal));
            let Some(&&old) = (!in_walls.is_empty()).then(|| which.get(&in_walls)) else {
                return maze;
            };
            let targets = Vec::from_iter(in_walls.iter().filter(|port| port.block == old.block));
            let changed = |&port: &Port| {
                if port == old {
                    Port {
                        to: to.get(&targets).to,
                        ..old
                    }
                } else {
                    port
                }
            };
            Maze::new(format, ports.iter().map(changed))
        }
        Mutation::TurnRound => {
            let swap = |end: Terminal| {
                if ends.contains(&end.canonical()) {
                    Terminal {
                        index: 1 - end.index,
                        ..end
                    }
                } else {
                    end
                }
            };
            Maze::new(
                format,
                ports.iter().map(|port| {
                    renamed(
                        &Port {
                            from: port.to,
                            to: port.from,
                            ..*port
                        },
                        &swap,
                    )
                }),
            )
        }
        Mutation::TwoWay => two_way(&maze),
        Mutation::FourBlock if format == Format::FourBlock => maze,
        Mutation::FourBlock => {
            let way_in_and_out: Maze = "nx: S998->E0, E1->S999; zero: W0->N998, N999->W1".parse().unwrap();
            Maze::new(Format::FourBlock, ports.iter().chain(way_in_and_out.ports()).copied())
        }
    }
}

/// While `prime` divides x, it is traded for `factor`.
#[derive(Clone, Copy, Debug)]
struct Trade {
    prime: u16,
    factor: u16,
}

/// A register machine packed into x. It starts from 2^`exponent`, makes the trades in turn, and empties x.
fn packed_machine(exponent: u16, trades: &[Trade]) -> Maze {
    let (mut normal, mut nx, mut ny) = (vec!["W0->E2".to_owned()], Vec::new(), Vec::new());
    // A loop from `first` on that lowers a by `takes` and raises b by one, or lowers b by one and raises a by `gives`.
    let to_b = |first: u16, takes: u16| {
        let lowering = (first..first + takes - 1).map(|here| format!("E{here}->W{}", here + 1));
        lowering.chain([format!("E{}->N{first}, S{first}->W{first}", first + takes - 1)])
    };
    let to_a = |first: u16, gives: u16| {
        let raising = (first..first + gives - 1).map(|here| format!("W{here}->E{}", here + 1));
        raising.chain([format!("N{first}->E{first}, W{}->S{first}", first + gives - 1)])
    };
    normal.extend((2..1 + (1 << exponent)).map(|here| format!("W{here}->E{}", here + 1)));
    normal.push(format!("W{}->W100", 1 + (1 << exponent)));
    for (base, &Trade { prime, factor }) in (100..).step_by(60).zip(trades) {
        let (multiplying, restoring, adding) = (base + 10, base + 40, base + 50);
        normal.extend(
            to_b(base, prime)
                .chain(to_a(multiplying, factor))
                .chain(to_a(restoring, prime)),
        );
        nx.push(format!("E{base}->E{}", base + 9));
        normal.push(format!("W{}->S{multiplying}", base + 9));
        nx.extend((1..prime).map(|remainder| format!("E{}->E{}", base + remainder, adding + remainder)));
        normal.extend((1..prime).map(|left| format!("W{}->E{}", adding + left, adding + left - 1)));
        normal.push(format!("W{adding}->S{restoring}"));
        for (emptied, next) in [(multiplying, base), (restoring, base + 60)] {
            ny.push(format!("N{emptied}->N{}", emptied + 1));
            normal.push(format!("S{}->W{next}", emptied + 1));
        }
    }
    let last = 100 + 60 * trades.len();
    let [normal, nx, ny] = [normal, nx, ny].map(|ports| ports.join(", "));
    format!("normal: {normal}, E{last}->W{last}; nx: E{last}->E1, {nx}; ny: {ny}")
        .parse()
        .unwrap()
}

/// Before it empties x, it moves x to y and back again and again, `fall` lower each time.
fn with_countdown(maze: &Maze, fall: u16) -> Maze {
    let exit = maze
        .ports()
        .iter()
        .find(|port| port.block == Block::Nx && port.to.index == 1)
        .unwrap()
        .from
        .index;
    let lowering = (0..fall).map(|done| format!("E{}->W{}", exit + done, exit + done + 1));
    let spent = (0..fall).map(|done| format!("E{}->E1", exit + done));
    let (lowering, spent, moving) = (
        Vec::from_iter(lowering).join(", "),
        Vec::from_iter(spent).join(", "),
        exit + fall,
    );
    let (back, turn) = (moving + 1, moving + 2);
    let countdown = format!(
        "{lowering}, E{moving}->N{moving}, S{moving}->W{moving}, W{turn}->S{back}, N{back}->E{back}, W{back}->S{back}, \
        S{turn}->W{exit}; nx: {spent}, E{moving}->E{turn}; ny: N{back}->N{turn}"
    );
    let kept = maze
        .ports()
        .iter()
        .filter(|port| port.from != Terminal::new(Side::E, exit));
    Maze::new(
        maze.format(),
        kept.chain(countdown.parse::<Maze>().unwrap().ports()).copied(),
    )
}

/// Both mazes, between one start and one goal.
fn side_by_side(one: &Maze, other: &Maze) -> Maze {
    let shift = one.nterm().max(other.nterm()) as u16;
    let moved = |maze: &Maze, shift: u16| {
        let end = |end: Terminal| Terminal {
            index: end.index + shift,
            ..end
        };
        let ends: Maze = format!("W0->W{shift}, W{}->W1", shift + 1).parse().unwrap();
        let ports = maze.ports().iter().map(|&port| Port {
            from: end(port.from),
            to: end(port.to),
            ..port
        });
        Vec::from_iter(ports.chain(ends.ports().iter().copied()))
    };
    Maze::new(Format::ThreeBlock, [moved(one, 2), moved(other, 2 + shift)].concat())
}

/// Shows `check` seeded mutants of machines whose paths have hundreds or thousands of steps. A failure is shrunk.
pub fn check_mutants(cases: u32, seed: u8, check: impl Fn(&Maze)) {
    let stage = (1..=3u16, 1..=4u16, 0..6u16).prop_map(|(takes, gives, repeats_on)| Stage {
        takes,
        gives,
        repeats_on,
    });
    let machine = (10..60u16, prop::collection::vec([stage.clone(), stage], 1..=3));
    let machine = machine.prop_map(|(first, stages)| long_machine(first, stages.as_flattened()));
    check_mutants_of(machine, 0, cases, seed, check);
}

/// Likewise for machines that meet hundreds of walls far from the start, with a pattern or without.
pub fn check_giant_mutants(cases: u32, seed: u8, check: impl Fn(&Maze)) {
    let trade = |prime, factors| prop::sample::select(factors).prop_map(move |factor| Trade { prime, factor });
    let trades = (
        trade(2, &[9, 27][..]),
        trade(3, &[8, 16][..]),
        trade(2, &[3, 9, 15][..]),
        trade(3, &[2, 4, 8, 20][..]),
        trade(2, &[1, 3, 5, 9, 15][..]),
        prop_oneof![trade(3, &[1, 2, 4, 5, 6][..]), trade(5, &[1, 2, 3, 6][..])],
    );
    let packed =
        (3..=6u16, trades).prop_map(|(exponent, trades)| packed_machine(exponent, &<[Trade; 6]>::from(trades)));
    let countdown = (trade(2, &[7, 9, 13][..]), 5..30u16);
    let countdown = countdown.prop_map(|(trade, fall)| with_countdown(&packed_machine(4, &[trade]), fall));
    let patternless = prop::sample::select(&PATTERNLESS[..]).prop_map(|text| text.parse::<Maze>().unwrap());
    let one = prop_oneof![5 => packed, 1 => countdown, 5 => patternless].boxed();
    let two = (one.clone(), one.clone()).prop_map(|(one, other)| side_by_side(&one, &other));
    check_mutants_of(prop_oneof![4 => one, 1 => two], 8, cases, seed, check);
}

fn check_mutants_of(
    machine: impl Strategy<Value = Maze>,
    wall_ports: u32,
    cases: u32,
    seed: u8,
    check: impl Fn(&Maze),
) {
    let mutation = prop_oneof![
        4 => any::<(Index, Index, [bool; 2])>().prop_map(|(from, to, ends)| Mutation::Shortcut { from, to, ends }),
        3 => any::<(Index, bool)>().prop_map(|(of, whole_stage)| Mutation::Twin { of, whole_stage }),
        1 => any::<Index>().prop_map(Mutation::Remove),
        3 => Just(Mutation::TurnRound),
        2 => Just(Mutation::TwoWay),
        2 => Just(Mutation::FourBlock),
        wall_ports => any::<(Index, Index)>().prop_map(|(which, to)| Mutation::WallPort { which, to }),
    ];
    let config = Config {
        cases,
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner = TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
    let checked = runner.run(
        &(machine, prop::collection::vec(mutation, 0..=4)),
        |(machine, mutations)| {
            check(&mutations.iter().fold(machine, mutated));
            Ok(())
        },
    );
    checked.unwrap_or_else(|failure| panic!("{failure}"));
}
