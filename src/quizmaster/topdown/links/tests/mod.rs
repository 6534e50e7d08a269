mod damage;
mod soundness;

use super::kernel::plain::links_of;
use super::*;
use crate::maze::{Maze, PortSpace};
use crate::proof::format::{Header, Tree};
use crate::quizmaster::symmetry;

fn header(nterm: usize) -> Header {
    Header {
        nterm,
        max_ports: None,
        tree: Tree::Links,
        symmetries: symmetry::listed(nterm as u16),
        fans: FANS.into(),
    }
}

fn brancher(nterm: usize) -> Brancher {
    Brancher::new(PortSpace::new(nterm), Instructions::fastest())
}

/// The tree below a node, or below the root, with lanes of so many open links if any.
fn tree(nterm: usize, node: Option<LinkNode>, bound: u64, open_in_lane: Option<u32>) -> TaskResult {
    let (mut brancher, cancel) = (brancher(nterm), Cancel::default());
    let task = Task {
        open_in_lane,
        ..Task::new(bound, &cancel)
    };
    brancher.search(node.unwrap_or(brancher.root()), task)
}

fn records_of(nterm: usize) -> Vec<Maze> {
    let lines = include_str!("../../../../../docs/records.txt").lines();
    let lines = lines.filter(|line| line.contains(&format!("# nterm {nterm},")));
    lines.map(|line| line.parse().unwrap()).collect()
}

#[test]
fn pruning_with_24_at_nterm_2_finds_a_maze_of_25() {
    let best = tree(2, None, 24, None).findings.best.unwrap();
    assert_eq!(best.length, 25u8.into());
    assert_eq!(crate::solver::plain::solve(&best.maze, 10_000).length(), Some(25));
    assert_eq!(tree(2, None, 25, None).findings.best, None);
}

#[test]
fn the_portable_kernel_makes_the_same_tree() {
    let (mut portable, cancel) = (
        Brancher::new(PortSpace::new(2), Instructions::Portable),
        Cancel::default(),
    );
    let records = portable.search(portable.root(), Task::new(24, &cancel)).records;
    assert!(records == tree(2, None, 24, None).records);
}

#[test]
fn every_lane_has_one_turn() {
    for lanes in [1, 2, 6, 345, 1000, 46_923] {
        let stride = Prelude::stride(lanes);
        let mut numbers: Vec<u64> = (0..lanes).map(|turn| turn * stride % lanes).collect();
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq(0..lanes));
    }
}

/// No fan settles a maze with a path, so one can stand for an undecided maze.
#[test]
fn an_unsettled_node_splits_until_its_forced_links_are_unsettled() {
    let links = |text: &str| links_of(&text.parse().unwrap());
    let (part, whole) = (links("W0->S0, S1->W1"), links("W0->S0, S1->W1; ny: N0->N1"));
    let last = brancher(2).link_that_unsettles(&part, &whole);
    assert_eq!(last.map(|link| link.port().to_string()).as_deref(), Some("N0->N1"));
    assert_eq!(
        brancher(2).link_that_unsettles(&whole, &(whole | links("E1->E0"))),
        None
    );
}
