//! Whole hunts, a unit at a time.

use super::packed::moves_of;
use super::*;
use crate::machine::{Machine, Natural};
use crate::solver::memory::OutOfMemory;
use crate::solver::solve::{DEFAULT_MAX_STATES, Solver, shortest_path};
use crate::solver::verdict::{Budget, Verdict};

pub fn scope(nterm: usize, max_ports: Option<usize>) -> Scope {
    Scope {
        nterm,
        min_ports: 0,
        max_ports,
        max_len: None,
    }
}

pub fn job<'a>(scope: &'a Scope, cancel: &'a Cancel) -> Job<'a> {
    let rng = ChaCha8Rng::seed_from_u64(1);
    Job {
        scope,
        limits: SolverLimits::default(),
        work_left: u64::MAX,
        mazes: 0,
        rng,
        cancel,
        record: Record::default(),
        champion: Ok(None),
        holdouts: BTreeMap::new(),
    }
}

fn anneal(scope: Scope) -> Anneal {
    Anneal::new(scope, 1, Shard::WHOLE, SolverLimits::default(), None, &|| false).unwrap()
}

/// Runs that many units in order, and returns their champions.
fn hunt(anneal: &Anneal, (ledger, queue): &mut (Ledger, VecDeque<Unit>), units: usize) -> Vec<Champion> {
    let mut champions = Vec::new();
    for _ in 0..units {
        let (findings, outcome) = anneal.run(queue.pop_front().unwrap(), &mut (), &Cancel::default());
        champions.extend(findings.best);
        queue.extend(anneal.absorb(ledger, outcome).unwrap());
    }
    champions
}

#[test]
fn champions_are_exact_within_the_scope_and_without_spare_ports() {
    for (nterm, max_ports) in [
        (2, None),
        (3, Some(1)),
        (3, Some(6)),
        (4, None),
        (9, None),
        (64, Some(8)),
    ] {
        let anneal = anneal(scope(nterm, max_ports));
        let mut work = anneal.start();
        let champions = hunt(&anneal, &mut work, 20);
        let records = champions
            .iter()
            .map(|champion| Record::of(champion.length.exact().unwrap()));
        assert_eq!(records.max(), Some(work.0.record()));
        for Champion { maze, length, .. } in champions {
            let machine = Machine::of(&maze);
            let Verdict::Path(path) = shortest_path(machine.moves(), Solver::Bfs, Budget::states(DEFAULT_MAX_STATES))
            else {
                panic!("{maze}")
            };
            assert_eq!(
                (path.length().into(), &Maze::new(maze.format(), path.ports(&machine))),
                (length, &maze)
            );
            assert!(
                maze.nterm() <= nterm && maze.ports().len() <= max_ports.unwrap_or(usize::MAX),
                "{maze}"
            );
        }
    }
}

#[test]
fn a_saved_hunt_goes_on_as_it_would_have() {
    let anneal = anneal(scope(12, None));
    let mut work = anneal.start();
    hunt(&anneal, &mut work, 60);
    assert!(work.1.iter().any(|unit| matches!(unit.task, Task::Try(_))));
    let mut resumed = serde_json::from_str(&serde_json::to_string(&work).unwrap()).unwrap();
    assert_eq!(hunt(&anneal, &mut resumed, 30), hunt(&anneal, &mut work, 30));
    assert_eq!(
        serde_json::to_string(&resumed).unwrap(),
        serde_json::to_string(&work).unwrap()
    );
}

#[test]
fn a_length_that_is_not_confirmed_hides_no_shorter_one() {
    let (scope, cancel) = (scope(2, None), Cancel::default());
    let mut job = job(&scope, &cancel);
    let [pathless, short] = ["W0->E0", "W0->S0, S0->W1"].map(|text| moves_of(&text.parse().unwrap()));
    assert!(!job.admits(&pathless, &9u8.into()) && !job.admits(&short, &9u8.into()));
    assert!(job.admits(&short, &2u8.into()));
    assert_eq!(job.record, Record::of(&2u8.into()));
    assert_eq!(job.champion.unwrap(), Some((short, 2u8.into())));
}

#[test]
fn a_record_is_beaten_by_what_is_longer_in_its_leading_bits() {
    let lengths = [0, 1, 127, 128, 129, 5000].map(|shift| [2u8, 3].map(|factor| Natural::from(factor) << shift));
    for one in lengths.as_flattened() {
        for other in lengths.as_flattened() {
            assert_eq!(Record::of(one).is_beaten_by(other), other > one);
        }
        assert_eq!(Record::of(one).is_beaten_by(&(one + 1u8)), *one <= u128::MAX.into());
        assert_eq!(Record::of(one).bits(), breeding::bits(one));
    }
}

#[test]
fn a_lack_of_memory_ends_the_job_and_the_hunt() {
    let (anneal, cancel) = (anneal(scope(2, None)), Cancel::default());
    let mut job = job(&anneal.scope, &cancel);
    job.unless_out_of_memory::<Natural>(Err(OutOfMemory));
    assert!(!job.goes_on() && job.champion.is_err());
    let error = anneal
        .absorb(&mut anneal.start().0, Outcome::OutOfMemory)
        .err()
        .unwrap();
    assert!(error.to_string().starts_with("not enough memory"));
}
