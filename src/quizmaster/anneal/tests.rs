//! Every fast way of measuring a maze, against the plain solver.

use rand::seq::IndexedRandom;

use super::bridge::Bridges;
use super::machine::Machine;
use super::mutate::mutate;
use super::window::{Layout, Window};
use super::*;
use crate::maze::{PortSpace, Side, State};
use crate::solver::plain::{self, Answer};

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn window(planes: Plane, reach: u64) -> Window {
    let mut window = Window::default();
    window.resize(Layout::holding(planes, reach).unwrap());
    window
}

fn plain_length(rules: &[Rule]) -> Option<u64> {
    plain::solve(&maze_of(rules), 200_000).length()
}

fn plain_reach(path: &[State]) -> u64 {
    let larger = |state: &State| match state.terminal.side {
        Side::E => state.x.max(state.y - 1),
        _ => (state.x - 1).max(state.y),
    };
    path.iter().map(larger).max().unwrap()
}

/// Runs that many units in order, and returns their champions with the ledger.
fn hunt(scope: Scope, from: Option<Maze>, units: usize) -> (Vec<Champion>, Ledger) {
    let anneal = Anneal::new(scope, 1, Shard::WHOLE, from, &|| false).unwrap();
    let ((mut ledger, mut queue), mut champions) = (anneal.start(), Vec::new());
    for _ in 0..units {
        let (findings, harvest) = anneal.run(queue.pop_front().unwrap(), &mut (), &Cancel::default());
        champions.extend(findings.best);
        queue.extend(anneal.absorb(&mut ledger, harvest).unwrap());
    }
    (champions, ledger)
}

#[test]
fn rules_and_ports_are_the_same_thing() {
    let space = PortSpace::new(64);
    let maze = space.maze(space.candidates());
    assert_eq!(maze_of(&rules_of(&maze)), maze);
}

#[test]
fn mutants_are_mazes_of_the_search() {
    let (mut rng, mut rules) = (rng(1), Vec::new());
    for nterm in [2, 5, 64] {
        for _ in 0..3000 {
            mutate(&mut rules, 2 * nterm, &mut rng);
            rules.truncate(20);
            assert!(maze_of(&rules).nterm() <= nterm.into());
            assert!(
                rules.iter().all(|&rule| rules_of(&maze_of(&[rule])) == [rule]),
                "{rules:?}"
            );
        }
    }
}

#[test]
fn a_window_is_exact_for_paths_inside_it_and_never_too_short() {
    let (mut inside, mut outside) = (0, 0);
    for (nterm, reach) in [(2, 2), (3, 6), (4, 2), (5, 14)] {
        let mut window = window(2 * nterm, reach);
        for (maze, answer) in plain::straying_mazes(nterm.into(), &mut rng(nterm.into())).take(4000) {
            let rules = rules_of(&maze);
            let backward = window.backward(&rules, 5000).then(|| window.length());
            let solved = window.forward(&rules, 5000).then(|| window.solved(&rules));
            let length = solved.as_ref().map(|solved| solved.length);
            assert_eq!(backward, length, "{maze}");
            match &answer {
                Answer::Path(path) if plain_reach(path) <= reach => {
                    assert_eq!(length, answer.length(), "{maze}");
                    inside += 1;
                }
                Answer::Path(_) => outside += 1,
                Answer::NoPath => assert_eq!(length, None, "{maze}"),
                Answer::Unknown => continue,
            }
            if let Some(solved) = solved {
                let trimmed = plain_length(&solved.rules).expect("the path's ports suffice");
                assert!(
                    (answer.length().unwrap()..=solved.length).contains(&trimmed) && solved.reach <= reach,
                    "{maze}"
                );
            }
        }
    }
    assert!(inside > 1000 && outside > 100, "{inside} inside, {outside} outside");
}

#[test]
fn bridges_are_the_ports_that_mend_a_maze_when_used_once() {
    let (mut rng, mut bridges, mut checked) = (rng(2), Bridges::default(), 0);
    let (mut forward, mut backward, mut judge) = (window(6, 6), window(6, 6), window(6, 6));
    let space = PortSpace::new(3);
    let mut climb = self::rng(3);
    let solvable = plain::straying_mazes(3, &mut climb)
        .take(4000)
        .filter(|(_, answer)| answer.length() > Some(8));
    for (maze, _) in solvable.take(150) {
        let mut rules = rules_of(&maze);
        rules.swap_remove(rng.random_range(0..rules.len()));
        if forward.forward(&rules, 5000) {
            continue;
        }
        backward.backward(&rules, 5000);
        let found = bridges.between(&forward, &backward, 6, 1);
        for added in rules_of(&space.maze(space.candidates())) {
            let mended = [&rules[..], &[added]].concat();
            let bound = found.iter().find(|(_, rule)| *rule == added).map(|&(bound, _)| bound);
            let length = judge.forward(&mended, 5000).then(|| judge.length());
            assert!(
                bound.is_none() || length.is_some() && length <= bound,
                "{}",
                maze_of(&mended)
            );
            // Where the plain solver's path stays inside and uses the port once, the bound is its length.
            if length.is_some()
                && let Answer::Path(path) = plain::solve(&maze_of(&mended), 3000)
                && plain_reach(&path) <= 6
            {
                let without = maze_of(&rules);
                let uses = path
                    .windows(2)
                    .filter(|step| !plain::neighbours(&without, step[0]).contains(&step[1]));
                if uses.count() == 1 {
                    assert_eq!(bound, Some(path.len() as u64 - 1), "{}", maze_of(&mended));
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn a_machine_is_as_long_as_its_maze() {
    let (mut rng, mut long, mut wide) = (rng(4), 0, 0);
    for planes in [4, 8, 10, 12, 16, 128] {
        let mut current = Machine::resembling(&[], planes, &mut rng);
        let mut current_exit = current.best_exit(usize::MAX).0;
        for round in 0..60_000 {
            let mut mutant = current.clone();
            mutant.mutate(current_exit.visited(), &mut rng);
            let max_ports = *[9, usize::MAX].choose(&mut rng).unwrap();
            let exit = mutant.best_exit(max_ports).0;
            if exit.length == 0 || exit.states > 5000 {
                continue;
            }
            if round % 50 == 0 || exit.length > current_exit.length {
                let rules = mutant.rules(&exit);
                let maze = maze_of(&rules);
                assert_eq!(
                    plain::solve(&maze, exit.states as usize).length(),
                    Some(exit.length),
                    "{maze}"
                );
                assert!(
                    rules.len() <= max_ports && maze.nterm() <= usize::from(planes / 2),
                    "{maze}"
                );
                let again = Machine::resembling(&rules_of(&maze), planes, &mut rng)
                    .best_exit(usize::MAX)
                    .0;
                assert!(again.length >= exit.length, "{maze}");
                long += usize::from(exit.length > 100);
                wide += usize::from(exit.states > exit.length + 2);
            }
            if 10 * exit.length >= 8 * current_exit.length {
                (current, current_exit) = (mutant, exit);
            }
        }
    }
    assert!(long > 50 && wide > 50, "{long} long, {wide} wide");
}

#[test]
fn champions_are_exact_within_the_scope_and_without_spare_ports() {
    for (nterm, max_ports) in [(2, None), (3, Some(1)), (3, Some(6)), (4, None), (64, Some(8))] {
        let (champions, ledger) = hunt(
            Scope {
                nterm,
                min_ports: 0,
                max_ports,
                max_len: None,
            },
            None,
            30,
        );
        assert_eq!(
            champions.iter().map(|champion| champion.length.clone()).max(),
            Some(ledger.record().into())
        );
        for Champion { maze, length, .. } in champions {
            let length = u64::try_from(length).unwrap();
            let Answer::Path(path) = plain::solve(&maze, 1_000_000) else {
                panic!("{maze}")
            };
            assert_eq!(path.len() as u64 - 1, length, "{maze}");
            assert!(
                maze.nterm() <= nterm && maze.ports().len() <= max_ports.unwrap_or(usize::MAX),
                "{maze}"
            );
            for &port in maze.ports() {
                let alone = Maze::new(Format::ThreeBlock, [port]);
                assert!(
                    path.windows(2)
                        .any(|step| plain::neighbours(&alone, step[0]).contains(&step[1])),
                    "{maze}"
                );
            }
        }
    }
}

#[test]
fn the_archive_stays_small_and_favours_a_newcomer() {
    let (mut rng, mut archive, mut longest) = (rng(5), Archive::default(), 0);
    for _ in 0..40_000 {
        let rules = (0..rng.random_range(1..30))
            .map(|_| Rule::random(8, &mut rng))
            .collect();
        let length = rng.random_range(1..=1000);
        longest = length.max(longest);
        archive.offer(&Solved {
            rules,
            length,
            reach: 0,
            states: 0,
        });
    }
    assert_eq!(archive.longest(), longest);
    assert!(serde_json::to_string(&archive).unwrap().len() < 1_500_000);
    let mut picks = |archive: &mut Archive, count| -> Vec<Maze> {
        (0..count).map(|_| archive.pick(&mut rng).unwrap().maze).collect()
    };
    let earlier = picks(&mut archive, 20_000);
    assert!(earlier.iter().collect::<std::collections::BTreeSet<_>>().len() > 1000);
    let mut newcomer = archive.pick(&mut self::rng(6)).unwrap().solved();
    newcomer.length = 1100;
    archive.offer(&newcomer);
    let turns = picks(&mut archive, 1000)
        .into_iter()
        .filter(|maze| *maze == maze_of(&newcomer.rules))
        .count();
    assert!(turns > 10, "{turns}");
}
