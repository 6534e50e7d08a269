use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::machine::Machine;
use crate::maze::{Block, Format, Maze, Port, PortIndex, PortSpace, Side, Terminal};
use crate::solver::plain::{self, Answer};

fn certificate(maze: &Maze) -> Option<Certificate> {
    settle(Machine::of(maze).moves()).map(|invariant| invariant.certificate())
}

/// Mazes of several climbs, so that no one family of paths fills the sample.
fn straying(count: usize, seed: u64, mut visit: impl FnMut(PortSpace, Maze, Answer)) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let climbs = (count / 2500).min(12);
    for nterm in [2, 3, 4].into_iter().cycle().take(climbs) {
        for (maze, answer) in plain::straying_mazes(nterm, &mut rng).take(count.div_ceil(climbs)) {
            visit(PortSpace::new(nterm), maze, answer);
        }
    }
}

fn indices(space: PortSpace, maze: &Maze) -> Vec<PortIndex> {
    maze.ports().iter().map(|&port| space.index(port)).collect()
}

/// Returns how many of the mazes were solvable, and the longest path among them.
fn no_rung_denies_a_path(count: usize, seed: u64) -> (usize, u64) {
    let (mut solvable, mut longest) = (0, 0);
    straying(count, seed, |_, maze, answer| {
        if let Some(length) = answer.length() {
            assert_eq!(certificate(&maze), None, "{maze} has a path");
            (solvable, longest) = (solvable + 1, longest.max(length));
        }
    });
    (solvable, longest)
}

#[test]
fn solvable_mazes_get_no_invariant() {
    let (solvable, longest) = no_rung_denies_a_path(10_000, 1);
    assert!(
        solvable > 2000 && longest >= 15,
        "a weak sample: {solvable} solvable, the longest {longest}"
    );
}

#[test]
#[ignore = "takes minutes"]
fn of_a_million_mazes_no_solvable_one_gets_an_invariant() {
    let (solvable, longest) = no_rung_denies_a_path(1_000_000, 2);
    println!("{solvable} solvable mazes, the longest of {longest} steps");
    assert!(solvable > 200_000 && longest >= 50, "a weak sample");
}

#[test]
fn the_record_mazes_get_no_invariant() {
    let records = include_str!("../../../docs/records.txt")
        .lines()
        .filter(|line| line.starts_with("normal:"));
    let claims: Vec<_> = records.map(|line| certificate(&line.parse().unwrap())).collect();
    assert!(!claims.is_empty() && claims.iter().all(Option::is_none), "{claims:?}");
}

#[test]
fn each_argument_settles_a_maze_that_wanders_both_ways() {
    let classes = |threshold, modulus| Classes { threshold, modulus };
    for (maze, argument) in [
        (
            "W0->E2, W2->N0, S0->W0, W0->E1, E1->S1, N1->W1",
            Argument::Residues(classes(2, 2)),
        ),
        (
            "W0->E2, W2->N0, S0->W0, W0->E1, E1->S1, N1->W1, W1->E1",
            Argument::LinearBounds(classes(1, 1)),
        ),
        (
            "E0->S2, E1->W0, W0->N0, W2->E0, N1->E2, N2->S1, S0->N1, S1->W1",
            Argument::Residues(classes(6, 10)),
        ),
    ] {
        assert_eq!(certificate(&maze.parse().unwrap()).expect(maze).argument, argument);
    }
}

#[test]
fn the_ports_that_an_invariant_survives_make_a_maze_that_its_rung_settles() {
    let (mut seen, mut found) = (0, vec![0; LADDER.len()]);
    straying(7500, 3, |space, maze, answer| {
        seen += 1;
        if answer.length().is_some() || seen % 16 != 0 {
            return;
        }
        let ports = indices(space, &maze);
        let machine = Machine::in_space(space, ports.iter().copied());
        for (rung, invariant) in
            (0..LADDER.len()).filter_map(|rung| Some((rung, LADDER[rung].attempt(machine.moves())?)))
        {
            let mask: Vec<_> = space
                .candidates()
                .filter(|&port| invariant.survives(Move::in_space(space, port)))
                .collect();
            assert!(
                ports.iter().all(|port| mask.contains(port)),
                "rung {rung} is not closed for {maze}"
            );
            let widest = space.maze(mask.iter().copied());
            assert_eq!(plain::solve(&widest, 300).length(), None, "rung {rung} for {maze}");
            assert!(
                LADDER[rung].attempt(Machine::in_space(space, mask).moves()).is_some(),
                "rung {rung} is not monotone: {maze}"
            );
            found[rung] += 1;
        }
    });
    assert!(found.iter().all(|&count| count > 20), "{found:?}");
}

#[test]
fn four_block_mazes_are_decided_soundly() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let (mut solvable, mut settled) = (0, 0);
    for _ in 0..600 {
        let mut terminal = || {
            let side = [Side::E, Side::W, Side::N, Side::S, Side::C][rng.random_range(0..5)];
            Terminal::new(side, rng.random_range(0..2))
        };
        let ports = (0..32).map(|count| Port {
            block: Block::ALL[count % 4],
            from: terminal(),
            to: terminal(),
        });
        let maze = Maze::new(Format::FourBlock, ports);
        let (has_path, claim) = (plain::solve(&maze, 1000).length().is_some(), certificate(&maze));
        assert!(!(has_path && claim.is_some()), "{maze}");
        solvable += usize::from(has_path);
        settled += usize::from(claim.is_some());
    }
    assert!(solvable > 50 && settled > 50, "{solvable} solvable, {settled} settled");
}
