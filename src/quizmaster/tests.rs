use std::collections::BTreeSet;
use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::symmetry::Symmetries;
use super::*;
use crate::machine::Length;
use crate::maze::{Maze, PortIndex};
use crate::solver::plain;

const TOPDOWN: Method = Method::Topdown { min_len: None };

/// Keeps the last checkpoint.
struct Keeper(String);

impl Watcher for Keeper {
    fn tick(&mut self, _: &dyn RunningSearch) -> anyhow::Result<ControlFlow<()>> {
        Ok(ControlFlow::Continue(()))
    }

    fn end(&mut self, running: &dyn RunningSearch) {
        self.0 = running.checkpoint();
    }
}

fn search(method: Method, nterm: usize, min_ports: usize, max_ports: usize) -> SearchSpec {
    let scope = Scope {
        nterm,
        min_ports,
        max_ports: Some(max_ports),
        max_len: None,
    };
    SearchSpec {
        division: method.division(&scope),
        method,
        scope,
        shard: Shard::WHOLE,
        bfs: false,
    }
}

fn until(search: &SearchSpec, max_len: u64) -> SearchSpec {
    SearchSpec {
        scope: Scope {
            max_len: Some(max_len.into()),
            ..search.scope.clone()
        },
        ..search.clone()
    }
}

fn resumed(search: &SearchSpec, threads: usize, max_mazes: Option<u64>, text: Option<&str>) -> (Findings, String) {
    let (resume, mut keeper) = (text.map(|text| Checkpoint::parse(text).unwrap()), Keeper(String::new()));
    let limits = Limits { threads, max_mazes };
    (
        run(
            search,
            RunOptions {
                limits,
                solver: SolverLimits::default(),
                resume,
                segments: None,
            },
            &mut keeper,
            &|| false,
        )
        .unwrap()
        .0,
        keeper.0,
    )
}

fn whole(search: &SearchSpec) -> Findings {
    resumed(search, 2, None, None).0
}

fn champion(findings: Findings) -> Option<(Maze, u64)> {
    findings
        .best
        .map(|best| (best.maze, best.length.exact().unwrap().try_into().unwrap()))
}

fn combinations(of: &[PortIndex], size: usize) -> Vec<Vec<PortIndex>> {
    if size == 0 {
        return vec![vec![]];
    }
    let starting_at = |at: usize| {
        combinations(&of[at + 1..], size - 1)
            .into_iter()
            .map(move |rest| (at, rest))
    };
    (0..of.len())
        .flat_map(starting_at)
        .map(|(at, rest)| [vec![of[at]], rest].concat())
        .collect()
}

/// Every solvable maze in the order of the contract. No path of so few ports needs many states.
fn unpruned(scope: &Scope) -> Vec<(Maze, u64)> {
    let candidates: Vec<PortIndex> = scope.space().candidates().collect();
    let mazes = scope
        .sizes(candidates.len())
        .flat_map(|size| combinations(&candidates, size));
    let solved = |maze: Maze| Some((maze.clone(), plain::solve(&maze, 60).length()?));
    mazes
        .map(|ports| scope.space().maze(ports))
        .filter_map(solved)
        .collect()
}

#[test]
fn exhaustive_search_finds_what_unpruned_enumeration_does() {
    for (nterm, min_ports, max_ports) in [
        (2, 0, 0),
        (2, 0, 4),
        (2, 2, 3),
        (2, 4, 4),
        (3, 0, 3),
        (3, 2, 2),
        (5, 1, 2),
    ] {
        let search = search(Method::Exhaustive, nterm, min_ports, max_ports);
        let solvable = unpruned(&search.scope);
        let first_of = |length| solvable.iter().find(|maze| maze.1 >= length).cloned();
        let longest = solvable.iter().map(|maze| maze.1).max().unwrap_or(0);
        assert_eq!(champion(whole(&search)), first_of(longest), "{}", search.command());
        for max_len in 1..longest {
            assert_eq!(
                champion(whole(&until(&search, max_len))),
                first_of(max_len),
                "{}",
                search.command()
            );
        }
    }
}

#[test]
fn top_down_search_finds_the_maxima_of_exhaustive_search() {
    let spaces = [(2, 0..=6), (3, 1..=4), (4, 2..=4), (5, 3..=3), (9, 2..=2)];
    for (nterm, max_ports) in spaces
        .into_iter()
        .flat_map(|(nterm, limits)| limits.map(move |limit| (nterm, limit)))
    {
        let [slow, fast] = [Method::Exhaustive, TOPDOWN].map(|way| whole(&search(way, nterm, 0, max_ports)));
        assert_eq!((slow.holdouts.count(), fast.holdouts.count()), (0, 0));
        let (slow, fast) = (champion(slow), champion(fast));
        assert_eq!(
            slow.map(|best| best.1),
            fast.as_ref().map(|best| best.1),
            "nterm {nterm}, {max_ports} ports"
        );
        if let Some((maze, length)) = fast {
            assert!(maze.ports().len() <= max_ports);
            assert_eq!(plain::solve(&maze, usize::MAX).length(), Some(length));
        }
    }
}

fn list(nterm: usize, max_ports: usize, min_len: u64) -> Vec<(Maze, u64)> {
    let min_len = Some(min_len);
    let found = whole(&search(Method::Topdown { min_len }, nterm, 0, max_ports));
    assert_eq!(found.holdouts.count(), 0);
    found.list.iter().map(|(maze, length)| (maze.clone(), length)).collect()
}

/// The first in print order of all its images, without the canonical form.
fn first_image(maze: &Maze, symmetries: &[crate::proof::Symmetry]) -> Maze {
    let image = |symmetry| {
        Maze::new(
            maze.format(),
            maze.ports().iter().map(|&port| symmetry::image(symmetry, port)),
        )
    };
    symmetries.iter().map(image).fold(maze.clone(), Maze::min)
}

#[test]
fn a_list_holds_each_class_that_plain_enumeration_finds_once() {
    for (nterm, max_ports) in [(2, 4), (3, 3)] {
        let lengths = FxHashMap::from_iter(unpruned(&search(TOPDOWN, nterm, 0, max_ports).scope));
        let symmetries = symmetry::listed(nterm as u16);
        let has_spare_port = |maze: &Maze| {
            let without = |port| {
                Maze::new(
                    maze.format(),
                    maze.ports().iter().copied().filter(|&other| other != port),
                )
            };
            maze.ports()
                .iter()
                .any(|&port| lengths.get(&without(port)) == lengths.get(maze))
        };
        let classes = lengths.iter().filter(|(maze, _)| !has_spare_port(maze));
        let classes = BTreeSet::from_iter(classes.map(|(maze, &length)| (first_image(maze, &symmetries), length)));
        assert!(classes.len() > 20, "{}", classes.len());
        for min_len in 1..=6 {
            let listed = list(nterm, max_ports, min_len);
            assert!(listed.is_sorted_by_key(|&(_, length)| std::cmp::Reverse(length)));
            let mut listed = Vec::from_iter(
                listed
                    .iter()
                    .map(|(maze, length)| (first_image(maze, &symmetries), *length)),
            );
            listed.sort();
            let expected = classes.iter().filter(|class| class.1 >= min_len).cloned();
            assert_eq!(listed, Vec::from_iter(expected), "nterm {nterm}, from {min_len}");
        }
    }
}

/// The two trees share no rule, and the one on ports is held to plain enumeration above.
#[test]
fn the_search_on_links_lists_what_the_search_on_ports_does() {
    let on_links = list(2, 99, 16);
    let few_ports = Vec::from_iter(on_links.iter().filter(|(maze, _)| maze.ports().len() <= 8).cloned());
    assert!(few_ports.len() > 20 && few_ports.len() < on_links.len());
    assert_eq!(few_ports, list(2, 8, 16));
    let longest = on_links.into_iter().filter(|&(_, length)| length >= 21);
    assert_eq!(Vec::from_iter(longest), list(2, 99, 21));
}

#[test]
fn symmetry_pruning_keeps_exactly_one_maze_of_each_orbit() {
    let space = crate::maze::PortSpace::new(3);
    let (symmetries, candidates) = (Symmetries::new(space), Vec::from_iter(space.candidates()));
    let mut seen = FxHashSet::default();
    for pair in combinations(&candidates, 2) {
        assert_eq!(
            symmetries.leave_first(&pair),
            !seen.contains(&space.maze(pair.clone())),
            "{pair:?}"
        );
        let maze = space.maze(pair);
        for symmetry in symmetry::listed(3) {
            seen.insert(Maze::new(
                maze.format(),
                maze.ports().iter().map(|&port| symmetry::image(&symmetry, port)),
            ));
        }
    }
}

fn one_of_each() -> [(SearchSpec, u64); 5] {
    [
        (search(Method::Exhaustive, 2, 0, 6), 20_000),
        (search(Method::Random { seed: 5 }, 3, 6, 20), 30_000),
        (search(TOPDOWN, 2, 0, 7), 90_000),
        (search(Method::Anneal { seed: 5, from: None }, 3, 0, 20), 30_000),
        (search(Method::Towers, 10, 0, 40), 200_000),
    ]
}

#[test]
fn threads_and_interruptions_change_nothing() {
    for (search, mazes) in one_of_each() {
        let expected = resumed(&search, 1, Some(mazes), None);
        assert!(
            expected.0.best.is_some() && (mazes..2 * mazes).contains(&expected.0.mazes),
            "{:?}",
            expected.0
        );
        assert!(
            resumed(&search, 5, Some(mazes), None) == expected,
            "{}",
            search.command()
        );
        let mut state = resumed(&search, 2, Some(1), None);
        for (threads, limit) in [(3, mazes / 50), (1, mazes / 2), (2, mazes), (2, mazes)] {
            state = resumed(&search, threads, Some(limit), Some(&state.1));
        }
        assert!(state == expected, "{}", search.command());
    }
}

#[test]
fn merged_shards_find_what_the_whole_search_does() {
    let (exhaustive, topdown) = (search(Method::Exhaustive, 2, 0, 5), search(TOPDOWN, 2, 0, 6));
    let random = until(&search(Method::Random { seed: 1 }, 2, 6, 12), 8);
    let links = search(TOPDOWN, 2, 0, 60);
    let stopping = [until(&exhaustive, 6), until(&topdown, 14), until(&links, 21), random];
    for search in stopping
        .into_iter()
        .chain([exhaustive, topdown, links, search(Method::Towers, 8, 0, 40)])
    {
        let expected = whole(&search);
        for count in [2, 5] {
            let shards = (0..count).rev().map(|index| {
                whole(&SearchSpec {
                    shard: Shard { index, count },
                    ..search.clone()
                })
            });
            let merged = Findings::merged(&search.scope, shards.collect());
            assert_eq!(merged.best, expected.best, "{}", search.command());
            if search.method == Method::Exhaustive && search.scope.max_len.is_none() {
                assert_eq!(merged.mazes, expected.mazes);
            }
        }
    }
}

#[test]
fn every_changed_or_cut_checkpoint_is_refused() {
    let (_, text) = resumed(&search(TOPDOWN, 2, 0, 5), 1, Some(1), None);
    let text = text.trim_end();
    assert!(Checkpoint::parse(text).is_ok());
    let (header_end, summary_end) = (text.find('\n').unwrap(), text.rfind('\n').unwrap());
    for at in 0..text.len() {
        let other = if &text[at..=at] == "7" { "8" } else { "7" };
        let (cut, changed) = (&text[..at], [&text[..at], other, &text[at + 1..]].concat());
        let refusal = |text: &str| Checkpoint::parse(text).err().expect(text).to_string();
        let cause_of_cut = match at {
            _ if at < header_end => "header",
            _ if at <= summary_end + 1 => "three lines",
            _ => "checksum",
        };
        assert!(refusal(cut).contains(cause_of_cut), "cut at {at}: {}", refusal(cut));
        let cause_of_change = match at {
            _ if text[..at].ends_with(r#""version":"#) => "version 7",
            _ if (header_end - 18..header_end - 2).contains(&at) => "checksum",
            _ if at <= header_end => "header",
            _ if at == summary_end => "three lines",
            _ => "checksum",
        };
        assert!(
            refusal(&changed).contains(cause_of_change),
            "changed at {at}: {}",
            refusal(&changed)
        );
    }
}

#[test]
fn a_checkpoint_keeps_lengths_of_any_size() {
    let mut search = search(Method::Random { seed: 1 }, 2, 0, 5);
    let length = crate::machine::Natural::from(10u8).pow(40) + 1u8;
    search.scope.max_len = Some(Length::from(&length * 2u8).within(9));
    let maze = search.scope.space().maze([1]);
    let findings = Findings {
        mazes: 3,
        holdouts: Holdouts::new(2, vec![maze.clone()], [(maze.clone(), 200)].into()),
        best: Some(Champion {
            maze,
            length: length.into(),
            unit: 7,
        }),
        ..Findings::default()
    };
    let saved = Checkpoint::parse(&checkpoint::to_text(&search, &findings, Ending::Stopped, &())).unwrap();
    assert_eq!((saved.search, saved.findings, saved.version), (search, findings, 4));
}
