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

/// A maze that stays undecided.
pub const ENDLESS: &str = include_str!("../../tests/mazes/endless.maze");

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

/// Shows `check` seeded mutants of machines whose paths have hundreds or thousands of steps. A failure is shrunk.
pub fn check_mutants(cases: u32, seed: u8, check: impl Fn(&Maze)) {
    let stage = (1..=3u16, 1..=4u16, 0..6u16).prop_map(|(takes, gives, repeats_on)| Stage {
        takes,
        gives,
        repeats_on,
    });
    let mutation = prop_oneof![
        4 => any::<(Index, Index, [bool; 2])>().prop_map(|(from, to, ends)| Mutation::Shortcut { from, to, ends }),
        3 => any::<(Index, bool)>().prop_map(|(of, whole_stage)| Mutation::Twin { of, whole_stage }),
        1 => any::<Index>().prop_map(Mutation::Remove),
        3 => Just(Mutation::TurnRound),
        2 => Just(Mutation::TwoWay),
        2 => Just(Mutation::FourBlock),
    ];
    let recipe = (
        10..60u16,
        prop::collection::vec([stage.clone(), stage], 1..=3),
        prop::collection::vec(mutation, 0..=4),
    );
    let config = Config {
        cases,
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner = TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
    let checked = runner.run(&recipe, |(first, stages, mutations)| {
        check(
            &mutations
                .iter()
                .fold(long_machine(first, stages.as_flattened()), mutated),
        );
        Ok(())
    });
    checked.unwrap_or_else(|failure| panic!("{failure}"));
}
