use std::cell::Cell;

use super::*;
use crate::machine::{Stretch, compare};
use crate::maze::{Maze, State};
use crate::solver::solve::{PathWish, Solver, follow, solve};
use crate::solver::verdict::{Budget, Verdict};
use crate::solver::{bfs, plain, samples};

fn state(machine: &Machine, point: &Point<Integer>) -> State {
    let [a, b] = point.counters.each_ref().map(|counter| u64::try_from(counter).unwrap());
    machine.state(point.plane, a, b)
}

fn written(point: &Point<Counter>) -> Point<Integer> {
    point.clone().map(|counter| counter.written_out().into())
}

/// The path, or else how far one way leads.
fn route(machine: &Machine, max_states: u64) -> Option<Route> {
    let budget = Budget::states(max_states);
    let wish = PathWish {
        solver: Solver::Bfs,
        suits: &|_| true,
        kept_episodes: usize::MAX,
    };
    match solve(machine.moves(), budget, 10_000, Some(wish)).verdict {
        Verdict::Path(found) => found.route,
        verdict => follow(machine.moves(), &verdict, Budget::states(2000), usize::MAX),
    }
}

/// Whether some walk of exactly so many steps joins the states. None if there are too many walks to follow.
fn joins(maze: &Maze, from: State, to: State, steps: u64) -> Option<bool> {
    let mut layer = vec![from];
    for _ in 0..Some(steps).filter(|&steps| steps < 3000)? {
        layer = layer.iter().flat_map(|&state| plain::neighbours(maze, state)).collect();
        layer.sort_unstable_by_key(|state| (state.x, state.y, state.terminal));
        layer.dedup();
        if layer.len() > 40 {
            return None;
        }
    }
    Some(layer.contains(&to))
}

#[test]
fn every_rule_is_true_when_run_step_by_step() {
    let (rules, trips) = (Cell::new(0), Cell::new(0));
    let check = |maze: &Maze| {
        let machine = Machine::of(maze);
        let Some(route) = route(&machine, 40_000) else { return };
        let explanation = Explanation::of(&machine, &route).unwrap();
        for (list, count) in [(&explanation.rules, &rules), (&explanation.round_trips, &trips)] {
            for (rule, k) in list
                .iter()
                .flat_map(|rule| [0, 1, 2, 7].map(|more| (rule, &rule.least + more)))
            {
                let Ok(steps) = u32::try_from(rule.steps.at(&k)) else {
                    continue;
                };
                let [from, to] = [&rule.from, &rule.to].map(|family| state(&machine, &family.at(&k)));
                let truth = joins(maze, from, to, steps.into());
                assert_ne!(truth, Some(false), "{rule:?} at {k} in {maze}");
                count.update(|count| count + u32::from(truth.is_some()));
            }
        }
    };
    samples::check_mutants(150, 4, check);
    samples::check_giant_mutants(60, 4, check);
    assert!(rules.get() > 2000 && trips.get() > 100, "{rules:?} and {trips:?}");
}

#[test]
fn folding_keeps_every_step_and_the_walls_lie_on_the_path() {
    let (paths, ruled_walls) = (Cell::new(0), Cell::new(0));
    let check = |maze: &Maze| {
        let machine = Machine::of(maze);
        let Verdict::Path(walked) = bfs::path(machine.moves(), Budget::states(50_000)) else {
            return;
        };
        let route = route(&machine, 50_000).unwrap();
        let whole = folded(machine.moves(), walked.stretches());
        let mut streamed = Path::default();
        folded_in_pieces(machine.moves(), route.stretches()).for_each(|piece| streamed.extend(piece.stretches()));
        assert!(whole == streamed && whole.unfolded().eq(walked.unfolded()), "{maze}");
        let states: Vec<State> = walked.states(&machine).collect();
        for wall in Explanation::of(&machine, &route).unwrap().walls.starting_at(0) {
            let step = usize::try_from(wall.step.unwrap()).unwrap();
            assert_eq!(state(&machine, &written(&wall.point)), states[step], "{maze}");
            ruled_walls.update(|count| count + u32::from(matches!(wall.onward, Onward::Rule(_))));
        }
        paths.update(|count| count + 1);
    };
    samples::check_mutants(300, 5, check);
    samples::mazes(8, 100).iter().for_each(check);
    assert!(
        paths.get() > 200 && ruled_walls.get() > 300,
        "{paths:?} and {ruled_walls:?}"
    );
}

#[test]
fn each_wall_leads_to_the_next_as_it_says_and_is_the_same_from_either_end() {
    let (ruled_walls, repeats) = (Cell::new(0), Cell::new(0));
    let check = |maze: &Maze| {
        let machine = Machine::of(maze);
        let Some(route) = route(&machine, 40_000) else { return };
        let mut counters = route.episodes.iter().flat_map(|episode| &episode.to.counters);
        if counters.any(|counter| counter.logarithm().bits() > 5000) {
            return;
        }
        let explanation = Explanation::of(&machine, &route).unwrap();
        let place = |wall: &Wall| (written(&wall.point), wall.step.clone().map(Integer::from));
        let applied = |(point, step): (Point<Integer>, Option<Integer>), &rule: &usize| {
            let rule = &explanation.rules[rule];
            let k = rule.k_at(&point).unwrap_or_else(|| panic!("{maze}"));
            (rule.to.at(&k), step.map(|step| step + rule.steps.at(&k)))
        };
        let walls = Vec::from_iter(explanation.walls.starting_at(0));
        for (wall, next) in walls.iter().zip(walls.iter().skip(1)) {
            let (rules, count) = match wall.onward {
                Onward::Rule(rule) => (vec![rule], &ruled_walls),
                Onward::Repeat(repeat) => match &explanation.repeats[repeat] {
                    Repeat {
                        rules,
                        passes: Some(Length::Exact(passes)),
                        ..
                    } if *passes < 5000u16.into() => (rules.repeat(passes.try_into().unwrap()), &repeats),
                    _ => continue,
                },
                _ => continue,
            };
            let ((point, step), (next_point, next_step)) = (rules.iter().fold(place(wall), applied), place(next));
            assert!(
                point == next_point && (next_step.is_none() || step == next_step),
                "{maze}"
            );
            count.update(|count| count + 1);
        }
        let near_the_end = walls.len().saturating_sub(5);
        assert!(
            explanation
                .walls
                .starting_at(near_the_end)
                .map(|wall| place(&wall))
                .eq(walls[near_the_end..].iter().map(place)),
            "{maze}"
        );
    };
    samples::check_giant_mutants(400, 6, check);
    assert!(
        ruled_walls.get() > 10_000 && repeats.get() >= 12,
        "{ruled_walls:?} and {repeats:?}"
    );
}

#[test]
fn a_lap_that_holds_a_loop_stays_folded() {
    let machine = Machine::of(&"W0->E0, W0->N0".parse().unwrap());
    let (mut path, times) = (Path::default(), Natural::from(10u8).pow(30));
    path.extend([Stretch {
        lap: &[0, 0, 0, 1],
        times,
    }]);
    let folded = folded(machine.moves(), path.stretches());
    assert!(folded.stretches().count() < 20 && folded.length() == path.length());
    assert!(compare(folded.stretches(), path.stretches()).is_eq());
}
