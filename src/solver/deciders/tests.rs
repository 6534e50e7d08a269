use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::maze::{Block, Format, Maze, Port, PortIndex, PortSpace, Side, Terminal};
use crate::solver::plain::{self, Answer};

fn settle(moves: &Moves) -> Option<Invariant> {
    (0..RUNGS).find_map(|rung| attempt(moves, rung))
}

/// Mazes of several climbs, so that no one family of paths fills the sample.
fn straying(count: usize, seed: u64, mut visit: impl FnMut(PortSpace, Maze, Answer)) {
    const CLIMB: usize = 2500;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for climb in 0..count.div_ceil(CLIMB) {
        let nterm = 2 + climb % 3;
        for (maze, answer) in plain::straying_mazes(nterm, &mut rng).take(CLIMB) {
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
            let claim = settle(&Moves::of(&maze));
            assert!(claim.is_none(), "{maze} has a path, yet {}", claim.unwrap().reason());
            (solvable, longest) = (solvable + 1, longest.max(length));
        }
    });
    (solvable, longest)
}

#[test]
fn solvable_mazes_get_no_invariant() {
    let (solvable, longest) = no_rung_denies_a_path(10_000, 1);
    assert!(solvable > 2000 && longest >= 15, "a weak sample: {solvable} solvable, the longest {longest}");
}

#[test]
#[ignore = "takes minutes"]
fn a_million_solvable_mazes_get_no_invariant() {
    let (solvable, longest) = no_rung_denies_a_path(2_500_000, 2);
    println!("{solvable} solvable mazes, the longest of {longest} steps");
    assert!(solvable >= 1_000_000);
}

#[test]
fn the_ports_that_an_invariant_survives_make_a_maze_that_its_rung_settles() {
    let (mut seen, mut found) = (0, [0; RUNGS]);
    straying(7500, 3, |space, maze, answer| {
        seen += 1;
        if answer.length().is_some() || seen % 16 != 0 {
            return;
        }
        let ports = indices(space, &maze);
        let moves = Moves::in_space(space, ports.iter().copied());
        for (rung, invariant) in (0..RUNGS).filter_map(|rung| Some((rung, attempt(&moves, rung)?))) {
            let mask: Vec<_> =
                space.candidates().filter(|&port| invariant.survives(Move::in_space(space, port))).collect();
            assert!(ports.iter().all(|port| mask.contains(port)), "rung {rung} is not closed for {maze}");
            let widest = space.maze(mask.iter().copied());
            assert_eq!(plain::solve(&widest, 300).length(), None, "rung {rung} for {maze}");
            assert!(attempt(&Moves::in_space(space, mask), rung).is_some(), "rung {rung} is not monotone: {maze}");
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
        let ports = (0..32).map(|count| Port { block: Block::ALL[count % 4], from: terminal(), to: terminal() });
        let maze = Maze::new(Format::FourBlock, ports);
        let (has_path, claim) = (plain::solve(&maze, 1000).length().is_some(), settle(&Moves::of(&maze)));
        assert!(!(has_path && claim.is_some()), "{maze}");
        solvable += usize::from(has_path);
        settled += usize::from(claim.is_some());
    }
    assert!(solvable > 50 && settled > 50, "{solvable} solvable, {settled} settled");
}
