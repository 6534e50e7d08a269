//! Product machines against plain ways to run them, and the units against the trees.

use super::product::{PRIMES, ProductMachine, START};
use super::run::ONE;
use super::*;
use crate::machine::{Length, Natural};
use crate::solver::plain;

fn towers(nterm: usize, max_ports: Option<usize>, shard: Shard) -> Towers {
    let scope = Scope {
        nterm,
        min_ports: 0,
        max_ports,
        max_len: None,
    };
    Towers::new(scope, shard, u64::MAX)
}

/// Shows `check` every machine that has room for an exit, with its height.
fn each_machine(nterm: usize, liberties: u8, max_ports: usize, mut check: impl FnMut(&Walk, f64)) {
    for tree in Tree::all(nterm, liberties) {
        let mut walk = Walk::at(tree, &[], max_ports).unwrap();
        while walk.advance(0, usize::MAX) {
            walk.height().into_iter().for_each(|height| check(&walk, height));
        }
    }
}

/// The first wall without a port, and the counter there, loop by loop.
fn run_plainly(machine: &ProductMachine) -> (usize, Natural) {
    let (mut wall, mut counter) = (START, Natural::ZERO);
    while let Some(entry) = machine.walls[wall].port {
        let next = machine.loops[usize::from(entry.of_loop)];
        let owed = counter * next.ratio.top as u32 + entry.plane;
        let take = next.ratio.bottom as u32;
        (wall, counter) = (next.first_wall + (&owed % take) as usize, owed / take);
    }
    (wall, counter)
}

#[test]
fn exponents_give_the_wall_and_the_counter_of_a_plain_run() {
    let (mut checked, mut far) = (0, 0);
    for (nterm, liberties, least_height) in [(8, 2, -9.0), (11, 1, 8.0), (13, 0, 60.0)] {
        each_machine(nterm, liberties, usize::MAX, |walk, height| {
            if !(least_height..20_000.0).contains(&height) {
                return;
            }
            let (machine, position) = walk.machine_and_position();
            let (wall, counter) = run_plainly(machine);
            let (mut top, mut bottom) = (Natural::from(ONE as u32), Natural::ONE);
            for (place, prime) in PRIMES.into_iter().enumerate() {
                let exponent = position.exponent(place);
                let part = if exponent < 0 { &mut bottom } else { &mut top };
                *part *= Natural::from(prime as u32).pow(exponent.unsigned_abs() as usize);
            }
            let product = (counter * ONE as u32 + position.place.offset as u32) * bottom;
            assert_eq!((wall, product), (position.place.wall, top), "{}", walk.maze());
            checked += 1;
            far += usize::from(height > 1000.0);
        });
    }
    assert!(checked > 20_000 && far >= 2, "{checked}, {far}");
}

#[test]
fn a_maze_has_the_size_and_about_the_length_of_its_machine() {
    let (mut seen, mut short, mut long) = (0, 0, 0);
    each_machine(12, 0, usize::MAX, |walk, height| {
        seen += 1;
        if seen % 499 != 0 && height < 50.0 {
            return;
        }
        let (maze, size) = (walk.maze(), walk.size());
        assert_eq!((maze.nterm(), maze.ports().len()), (size.nterm(), size.ports));
        let length = confirm::length(&maze, SolverLimits::default(), &Cancel::default());
        let length = length.unwrap().unwrap_or_else(|| panic!("{maze}"));
        let two_to = |bits: f64| Length::from(Natural::ONE << bits.max(0.0) as usize);
        assert!(
            two_to(height - 1.0) <= length && length < two_to(height + SLACK_BITS as f64),
            "{maze}"
        );
        if height < 4.0 {
            let plain = plain::solve(&maze, 100_000).length().map(Natural::from);
            assert_eq!(plain.map(Length::from), Some(length), "{maze}");
        }
        short += usize::from(height < 4.0);
        long += usize::from(height >= 50.0);
    });
    assert!(short > 100 && long > 10, "{short}, {long}");
}

#[test]
fn a_limit_on_ports_leaves_just_the_machines_within_it() {
    let mazes = |max_ports, kept| {
        let mut mazes = Vec::new();
        each_machine(7, 1, max_ports, |walk, _| mazes.push(walk.maze()));
        mazes.retain(|maze| maze.ports().len() <= kept);
        mazes
    };
    assert!(mazes(14, 14).len() > 100);
    assert_eq!(mazes(14, usize::MAX), mazes(usize::MAX, 14));
}

#[test]
fn the_units_of_all_shards_hold_each_machine_once() {
    let whole = towers(9, None, Shard::WHOLE);
    let mut expected = 0;
    for &tree in &whole.trees {
        let mut walk = Walk::at(tree, &[], usize::MAX).unwrap();
        while walk.advance(0, usize::MAX) {
            expected += 1;
        }
    }
    let (mut numbers, mut machines) = (Vec::new(), 0);
    for index in 0..3 {
        let shard = towers(9, None, Shard { index, count: 3 });
        let (mut ledger, mut queue) = shard.start();
        while let Some(unit) = queue.pop_front() {
            let (mut walk, depth) = shard.walk(&unit).unwrap();
            machines += 1;
            while unit.path.len() == depth && walk.advance(depth, usize::MAX) {
                machines += 1;
            }
            numbers.push(unit.number);
            queue.extend(shard.deal(&mut ledger));
        }
    }
    numbers.sort_unstable();
    assert!(numbers.iter().copied().eq(1..=numbers.len() as u64));
    assert_eq!(machines, expected);
}

#[test]
fn a_search_without_room_for_a_machine_has_no_units() {
    for max_ports in 0..4 {
        assert!(towers(64, Some(max_ports), Shard::WHOLE).start().1.is_empty());
    }
}
