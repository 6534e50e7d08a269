use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::maze::PortSpace;
use crate::quizmaster::kernel::Instructions;
use crate::solver::plain::straying_mazes;

fn all_links() -> Vec<Link> {
    let space = PortSpace::new(3);
    space.candidates().map(|index| Link::of(space.port(index))).collect()
}

/// Closed forced links that stray from the origin, and allowed ones around them.
fn nodes(count: usize, mut visit: impl FnMut(Instructions, Links, Links)) {
    let (mut climb, mut rng) = (ChaCha8Rng::seed_from_u64(1), ChaCha8Rng::seed_from_u64(2));
    let all = all_links();
    for (maze, _) in straying_mazes(3, &mut climb).step_by(8).take(count) {
        let (forced, share) = (plain::links_of(&maze), [0.0, 0.02, 0.1, 0.9][rng.random_range(0..4)]);
        let allowed = forced | all.iter().copied().filter(|_| rng.random_bool(share)).collect();
        for kernel in [Instructions::Portable, Instructions::fastest()] {
            visit(kernel, forced, allowed);
        }
    }
}

fn with(mut links: Links, link: Link) -> Links {
    links.insert(link);
    links
}

#[test]
fn a_link_gives_its_port_back() {
    let space = PortSpace::new(3);
    assert!(
        space
            .candidates()
            .map(|index| space.port(index))
            .all(|port| Link::of(port).port() == port)
    );
    assert_eq!(all_links().into_iter().collect::<Links>().count(), 144);
}

#[test]
fn closing_forcing_and_narrowing_follow_their_definitions() {
    nodes(60, |kernel, forced, allowed| {
        assert_eq!(kernel.run(Close(&allowed)), plain::closure(allowed));
        let before = kernel.run(FloodForced(&forced, Blocks::MAX));
        let mut kept = Links::default();
        for link in allowed.iter() {
            let closed = plain::closure(with(forced, link));
            assert_eq!(
                kernel.run(Force(&before, link)),
                kernel.run(FloodForced(&closed, Blocks::MAX))
            );
            if (closed - allowed).is_empty() {
                kept.insert(link);
            }
        }
        let everything = all_links().into_iter().collect();
        let narrow = Narrow {
            allowed: &everything,
            dropped: &(everything - allowed),
            forced: &forced,
        };
        assert_eq!(kernel.run(narrow), (kept, (kept - forced).count()));
    });
}

#[test]
fn the_completing_links_are_those_that_give_a_path_when_used_once() {
    let mut completing = 0;
    nodes(120, |kernel, forced, _| {
        for (blocks, side) in [(Blocks::MAX, 4), (0x0033, 2)] {
            let flood = kernel.run(FloodForced(&forced, blocks));
            assert_eq!(flood.has_near_path(), plain::has_path(&forced, side));
            for link in all_links().into_iter().filter(|_| !flood.has_near_path()) {
                let cost = plain::cheapest(&forced, &with(forced, link), side);
                assert_eq!(flood.completing.contains(link), cost == Some(1), "{link:?} {forced:?}");
                completing += usize::from(cost == Some(1));
            }
        }
    });
    assert!(completing > 500, "{completing}");
}

#[test]
fn a_route_takes_the_fewest_unforced_links() {
    let (mut trail, mut first_found_in) = (Trail::default(), [0; 4]);
    nodes(1500, |kernel, forced, allowed| {
        let flood = kernel.run(FloodForced(&forced, Blocks::MAX));
        let found = [1, 2, 3].map(|tiles| {
            let side = 4 * tiles as u64;
            let has_path = kernel.run(RouteSearch::whole(&forced, tiles, &mut trail));
            assert_eq!(has_path, plain::has_path(&forced, side));
            assert!(!has_path || plain::has_path(&trail.steps.iter().map(|step| step.link).collect(), side));
            if flood.has_near_path() {
                return true;
            }
            let found = kernel.run(RouteSearch::cheapest(&flood, &allowed, tiles, &mut trail));
            let unforced = trail
                .steps
                .iter()
                .map(|step| step.link)
                .filter(|&link| !forced.contains(link));
            assert_eq!(
                found.then(|| unforced.clone().count()),
                plain::cheapest(&forced, &allowed, side)
            );
            assert!(!found || plain::has_path(&(forced | unforced.collect()), side));
            found
        });
        first_found_in[found.iter().position(|&found| found).unwrap_or(3)] += 1;
    });
    assert!(
        [0, 1, 3].iter().all(|&window| first_found_in[window] > 10),
        "{first_found_in:?}"
    );
}
