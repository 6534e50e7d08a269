use std::collections::{BTreeMap, BTreeSet};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::maze::{Block, Format, Maze, Port, PortSpace, Side, Terminal};

/// The new indices of the E/W, the N/S and the C terminals.
type Renumbering<'a> = [&'a [u16]; 3];

fn renumbered(maze: &Maze, renumbering: Renumbering) -> Maze {
    let rename = |Terminal { side, index }| Terminal::new(side, renumbering[side as usize / 2][usize::from(index)]);
    let ports = maze.ports().iter().map(|port| Port {
        from: rename(port.from),
        to: rename(port.to),
        ..*port
    });
    Maze::new(maze.format(), ports)
}

fn shuffled(maze: &Maze, rng: &mut impl Rng) -> Maze {
    let [east, north, inner] = [2, 0, 0].map(|fixed| {
        let mut indices: Vec<u16> = (0..=(maze.nterm() - 1) as u16).collect();
        indices[fixed..].shuffle(rng);
        indices
    });
    renumbered(maze, [&east, &north, &inner])
}

fn permutations(count: u16) -> Vec<Vec<u16>> {
    let Some(last) = count.checked_sub(1) else {
        return vec![Vec::new()];
    };
    let insertions = |rest: Vec<u16>| (0..=rest.len()).map(move |at| [&rest[..at], &[last], &rest[at..]].concat());
    permutations(last).into_iter().flat_map(insertions).collect()
}

/// The plain canonical form: the least of all renumberings.
fn least_renumbering(maze: &Maze, nterm: u16) -> Maze {
    let all = permutations(nterm);
    let inner = if maze.format() == Format::FourBlock {
        &all[..]
    } else {
        &all[..1]
    };
    let mut mazes = Vec::new();
    for east in all.iter().filter(|east| east[..2] == [0, 1]) {
        for north in &all {
            mazes.extend(inner.iter().map(|inner| renumbered(maze, [east, north, inner])));
        }
    }
    mazes.into_iter().min().unwrap()
}

/// Returns the number of classes.
fn assert_same_classes_as_brute_force(mazes: impl Iterator<Item = Maze>, nterm: u16) -> usize {
    let mut forms = BTreeMap::new();
    for maze in mazes {
        let (plain, canonical) = (least_renumbering(&maze, nterm), maze.canonical().unwrap());
        assert_eq!(
            least_renumbering(&canonical, nterm),
            plain,
            "not a renumbering of {maze}"
        );
        assert_eq!(*forms.entry(plain).or_insert(canonical.clone()), canonical, "{maze}");
    }
    assert_eq!(forms.values().collect::<BTreeSet<_>>().len(), forms.len());
    forms.len()
}

fn assert_canonical(maze: &Maze, rng: &mut impl Rng) -> Maze {
    let canonical = maze.canonical().unwrap();
    assert_eq!(canonical.ports().len(), maze.ports().len());
    assert!(canonical.canonical().unwrap() == canonical, "not idempotent: {maze}");
    assert!(
        shuffled(maze, rng).canonical().unwrap() == canonical,
        "depends on the numbering: {maze}"
    );
    canonical
}

fn port(from: (Side, u16), to: (Side, u16)) -> Port {
    Port {
        block: Block::Normal,
        from: Terminal::new(from.0, from.1),
        to: Terminal::new(to.0, to.1),
    }
}

/// Two-way ports among N terminals.
fn graph(edges: impl IntoIterator<Item = (u16, u16)>) -> Maze {
    let both_ways = |(a, b)| [port((Side::N, a), (Side::N, b)), port((Side::N, b), (Side::N, a))];
    Maze::new(Format::ThreeBlock, edges.into_iter().flat_map(both_ways))
}

fn pairs(count: u16) -> impl Iterator<Item = (u16, u16)> + Clone {
    (0..count).flat_map(|a| (0..a).map(move |b| (a, b)))
}

#[test]
fn small_mazes_fall_into_the_classes_that_brute_force_finds() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let sides = [Side::E, Side::W, Side::N, Side::S, Side::C];
    for (format, nterm, sides) in [(Format::ThreeBlock, 4, &sides[..4]), (Format::FourBlock, 3, &sides[..])] {
        let mut mazes = Vec::new();
        for _ in 0..1500 {
            let ports = (0..rng.random_range(0..7)).map(|_| {
                let [from, to] = [(); 2].map(|()| (*sides.choose(&mut rng).unwrap(), rng.random_range(0..nterm)));
                let block = if format == Format::FourBlock {
                    Block::ALL[rng.random_range(0..4)]
                } else {
                    Block::Normal
                };
                Port {
                    block,
                    ..port(from, to)
                }
            });
            let maze = Maze::new(format, ports);
            mazes.extend([shuffled(&maze, &mut rng), maze]);
        }
        assert!(assert_same_classes_as_brute_force(mazes.into_iter(), nterm) > 500);
    }
}

#[test]
fn there_are_156_graphs_on_six_vertices() {
    let subset = |bits: u32| {
        graph(
            pairs(6)
                .zip(0..)
                .filter(|(_, bit)| bits >> bit & 1 == 1)
                .map(|(pair, _)| pair),
        )
    };
    let forms: BTreeSet<Maze> = (0..1 << 15).map(|bits| subset(bits).canonical().unwrap()).collect();
    assert_eq!(forms.len(), 156);
}

/// Every terminal has one port of each kind, in and out, so refinement alone tells none apart.
#[test]
fn regular_mazes_get_one_form_under_every_renumbering() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let kinds = [
        (Side::N, Side::S),
        (Side::N, Side::C),
        (Side::C, Side::S),
        (Side::C, Side::C),
    ];
    for _ in 0..1500 {
        let (count, mut ports) = (rng.random_range(2..12), Vec::new());
        for _ in 0..rng.random_range(1..5) {
            let (from, to) = *kinds.choose(&mut rng).unwrap();
            let mut targets: Vec<u16> = (0..count).collect();
            targets.shuffle(&mut rng);
            ports.extend(
                targets
                    .into_iter()
                    .zip(0..)
                    .map(|(target, source)| port((from, source), (to, target))),
            );
        }
        assert_canonical(&Maze::new(Format::FourBlock, ports), &mut rng);
    }
}

/// The complement of a union of cycles is connected and regular, with many automorphisms and several orbits.
#[test]
fn complements_of_cycles_are_told_apart_by_their_lengths() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let lengths: [&[u16]; 6] = [
        &[3, 3, 3, 3, 3],
        &[3, 3, 4, 5],
        &[3, 4, 4, 4],
        &[3, 3, 3, 6],
        &[5, 5, 5],
        &[15],
    ];
    let forms = lengths.map(|lengths| {
        let mut next = Vec::new();
        for &length in lengths {
            let first = next.len() as u16;
            next.extend((1..=length).map(|step| first + step % length));
        }
        let maze = graph(pairs(15).filter(|&(a, b)| next[usize::from(a)] != b && next[usize::from(b)] != a));
        (0..10)
            .map(|_| assert_canonical(&shuffled(&maze, &mut rng), &mut rng))
            .max()
    });
    assert_eq!(BTreeSet::from(forms).len(), lengths.len());
}

#[test]
fn the_rook_and_shrikhande_graphs_differ() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let step = |(a, b): (u16, u16)| ((a / 4 + 4 - b / 4) % 4, (a % 4 + 4 - b % 4) % 4);
    let rook = graph(pairs(16).filter(|&pair| matches!(step(pair), (0, _) | (_, 0))));
    let shrikhande = graph(pairs(16).filter(|&pair| matches!(step(pair), (0, 1 | 3) | (1 | 3, 0) | (1, 1) | (3, 3))));
    assert_eq!(rook.ports().len(), shrikhande.ports().len());
    assert_ne!(
        assert_canonical(&rook, &mut rng),
        assert_canonical(&shrikhande, &mut rng)
    );
}

#[test]
fn large_and_symmetric_mazes_are_within_the_budget() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let space = PortSpace::new(24);
    let full = space.maze(space.candidates());
    let ring = graph((0..=u16::MAX).map(|a| (a, a.wrapping_add(1))));
    let star = graph((1..20_000).map(|a| (0, a)));
    let binary_tree = graph((2..256).map(|a| (a / 2, a)));
    for maze in [full, ring, star, binary_tree] {
        assert_canonical(&maze, &mut rng);
    }
}

#[test]
fn a_search_past_the_budget_is_refused() {
    let (complete, _) = super::Graph::of(&graph(pairs(30)));
    assert_eq!(
        super::canonical_order(&complete, &mut super::StepsLeft(10_000)),
        Err(super::OverBudget::Steps)
    );
    assert!(super::canonical_order(&complete, &mut super::StepsLeft(1_000_000)).is_ok());
}
