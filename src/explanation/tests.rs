use std::cell::Cell;

use super::*;
use crate::machine::Machine;
use crate::machine::Stretch;
use crate::maze::{Maze, State};
use crate::solver::solve::{Solver, shortest_path};
use crate::solver::verdict::{Budget, Verdict};
use crate::solver::{bfs, plain, samples};

fn state(machine: &Machine, point: &Point<Integer>) -> State {
    let [a, b] = point.counters.each_ref().map(|counter| u64::try_from(counter).unwrap());
    machine.state(point.plane, a, b)
}

/// Whether some walk of exactly so many steps joins the states. None if there are too many walks to follow.
fn joins(maze: &Maze, from: State, to: State, steps: u64) -> Option<bool> {
    let mut layer = vec![from];
    for _ in 0..steps {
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
        let Verdict::Path(path) = shortest_path(machine.moves(), Solver::Bfs, Budget::states(40_000)) else {
            return;
        };
        let explanation = Explanation::of(&machine, &path);
        for (list, count) in [(&explanation.rules, &rules), (&explanation.round_trips, &trips)] {
            for (rule, k) in list
                .iter()
                .flat_map(|rule| [0, 1, 2, 7].map(|more| (rule, &rule.least + more)))
            {
                let [from, to] = [&rule.from, &rule.to].map(|family| state(&machine, &family.at(&k)));
                let truth = joins(maze, from, to, rule.steps.at(&k).try_into().unwrap());
                assert_ne!(truth, Some(false), "{rule:?} at {k} in {maze}");
                count.update(|count| count + u32::from(truth.is_some()));
            }
        }
    };
    samples::check_mutants(150, 4, check);
    let records = include_str!("../../docs/records.txt").lines().take(7);
    records.for_each(|record| check(&record.parse().unwrap()));
    assert!(rules.get() > 1000 && trips.get() > 10, "{rules:?} and {trips:?}");
}

#[test]
fn folding_keeps_every_step_and_the_walls_lie_on_the_path() {
    let check = |maze: &Maze| {
        let (machine, budget) = (Machine::of(maze), Budget::states(50_000));
        let Verdict::Path(walked) = bfs::path(machine.moves(), budget) else {
            return;
        };
        let Verdict::Path(leapt) = shortest_path(machine.moves(), Solver::Bfs, budget) else {
            panic!("{maze}")
        };
        let states: Vec<State> = walked.states(&machine).collect();
        let explanations = [&walked, &leapt].map(|path| Explanation::of(&machine, path));
        assert_eq!(explanations[0].path, explanations[1].path, "{maze}");
        let Explanation { path, walls, rules, .. } = &explanations[1];
        assert!(path.unfolded().eq(walked.unfolded()), "{maze}");
        for (wall, next) in walls.iter().zip(&walls[1..]) {
            assert_eq!(
                state(&machine, &next.point),
                states[usize::try_from(&next.step).unwrap()],
                "{maze}"
            );
            if let Some(rule) = wall.rule.map(|number| &rules[number]) {
                let k = rule.k_at(&wall.point).unwrap();
                assert_eq!(
                    (rule.to.at(&k), &wall.step + rule.steps.at(&k)),
                    (next.point.clone(), next.step.clone())
                );
            }
        }
    };
    samples::check_mutants(300, 5, check);
    samples::mazes(8, 100).iter().for_each(check);
}

#[test]
fn a_lap_that_holds_a_loop_stays_folded() {
    let machine = Machine::of(&"W0->E0, W0->N0".parse().unwrap());
    let (mut path, times) = (Path::default(), Natural::from(10u8).pow(30));
    path.extend([Stretch {
        lap: &[0, 0, 0, 1],
        times,
    }]);
    let folded = fold::folded(machine.moves(), &path);
    assert!(folded.stretches().count() < 20 && folded.length() == path.length());
    assert!(crate::machine::compare(folded.stretches(), path.stretches()).is_eq());
}
