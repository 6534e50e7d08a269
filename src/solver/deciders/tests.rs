use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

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
    let fan = Fan {
        steepest: 1,
        threshold: 2,
        modulus: 1,
    };
    for (maze, argument) in [
        (
            "W0->E2, W2->N0, S0->W0, W0->E1, E1->S1, N1->W1",
            Argument::Residues(classes(2, 2)),
        ),
        (
            "W0->E2, W2->N0, S0->W0, W0->E1, E1->S1, N1->W1, W1->E1",
            Argument::Fan(fan),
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

#[test]
fn linear_bounds_settle_a_maze_that_keeps_to_a_wedge() {
    let machine = Machine::of(
        &"W0->E2, W2->N0, S0->W0, W0->E1, E1->S1, N1->W1, W1->E1"
            .parse()
            .unwrap(),
    );
    assert!(COARSE_BOUNDS.find(machine.moves()).is_some());
}

/// The lemma on a fan's window, tried on a window three times as wide, for the solver's cells and the checker's.
#[test]
fn a_wider_window_shows_no_further_cell_or_step() {
    let small = |fan: &Fan| fan_cells::window(*fan) <= 100;
    for fan in fans().into_iter().filter(small) {
        let (s, t, m) = (fan.steepest as i64, fan.threshold as i64, fan.modulus as i64);
        let coprime = |p: i64, q: i64| (2..=p.max(q)).all(|divisor| p % divisor != 0 || q % divisor != 0);
        let pairs = (0..=s).flat_map(|p| (0..=s).map(move |q| (p, q)));
        let forms: Vec<_> = pairs.filter(|&(p, q)| coprime(p, q)).chain([(1, 0), (0, 1)]).collect();
        let key = |a: i64, b: i64| {
            let clamped = forms.iter().map(|(p, q)| (p * a - q * b).clamp(-t, t));
            clamped.chain([a % m, b % m]).collect::<Vec<_>>()
        };
        let (mut cells, mut steps) = (FxHashSet::default(), FxHashSet::default());
        let side = 3 * fan_cells::window(fan) as i64;
        for (a, b) in (0..side).flat_map(|a| (0..side).map(move |b| (a, b))) {
            steps.extend([(key(a, b), Side::E, key(a + 1, b)), (key(a, b), Side::N, key(a, b + 1))]);
            cells.insert(key(a, b));
        }
        let expected = (cells.len(), 2 * steps.len());
        let own = FanCells::new(fan);
        let own_steps =
            (0..own.count() as u32).flat_map(|cell| Side::OUTER.map(|side| own.neighbours(cell, side).len()));
        assert_eq!((own.count(), own_steps.sum()), expected, "{fan:?}");
        let checker = crate::proof::inner::Cells::of_fan(fan).0;
        let checker_steps = checker
            .iter()
            .flat_map(|cell| Side::OUTER.map(|side| cell.neighbours(side).len()));
        assert_eq!((checker.len(), checker_steps.sum()), expected, "{fan:?}");
    }
}
