//! The lemmas of `docs/proofs.md`, tried on real mazes with the plain solver.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::deciders::{FANS, Flooder, LAYOUTS};
use super::super::kernel::plain::{has_path, links_of};
use super::super::kernel::{Link, Links, Refute, RouteSearch, Trail};
use super::super::records::Records;
use super::{header, records_of, tree};
use crate::machine::Direction;
use crate::maze::{Format, Maze, Port, PortSpace};
use crate::proof::format::link_record as record;
use crate::proof::inner::{LinkNode, LinkTree, Reader, Space};
use crate::quizmaster::kernel::Instructions;
use crate::quizmaster::symmetry;
use crate::solver::plain::{self, Answer};

/// Mazes of many climbs, so that no one family of paths fills the sample.
fn straying(nterm: usize, count: usize, seed: u64) -> impl Iterator<Item = (Maze, Answer)> {
    let climb = move |climb| {
        let mut rng = ChaCha8Rng::seed_from_u64(1000 * seed + climb as u64);
        plain::straying_mazes(nterm, &mut rng)
            .take(count.min(2500))
            .collect::<Vec<_>>()
    };
    (0..count.div_ceil(2500)).flat_map(climb)
}

#[test]
fn a_maze_has_a_path_exactly_when_its_links_have_an_alternating_one() {
    let mut counts = [0; 2];
    for (maze, answer) in straying(2, 2500, 1).chain(straying(3, 2500, 1)) {
        if answer != Answer::Unknown {
            assert_eq!(has_path(&links_of(&maze), 100), answer.length().is_some(), "{maze}");
            counts[usize::from(answer.length().is_some())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}

/// Returns how many of the mazes were solvable.
fn no_fan_denies_a_path(count: usize, seed: u64) -> usize {
    let (mut flooder, mut solvable) = (Flooder::default(), 0);
    for (maze, _) in straying(3, count, seed).filter(|(_, answer)| answer.length().is_some()) {
        let links = links_of(&maze);
        let direction = [Direction::Forward, Direction::Backward][solvable % 2];
        assert_eq!(
            flooder.first_to_refute(&links, 0..FANS.len(), direction),
            None,
            "{maze}"
        );
        solvable += 1;
    }
    solvable
}

#[test]
fn no_fan_calls_the_links_of_a_solvable_maze_pathless() {
    assert!(no_fan_denies_a_path(5000, 2) > 1000);
}

#[test]
#[ignore = "takes minutes"]
fn of_a_million_mazes_no_fan_calls_a_solvable_one_pathless() {
    let solvable = no_fan_denies_a_path(1_000_000, 3);
    println!("{solvable} solvable mazes");
    assert!(solvable > 200_000);
}

/// A node of the checker with these links.
fn node(forced: &Links, allowed: &Links) -> LinkNode {
    let mut node = LinkNode::default();
    forced.iter().for_each(|link| node.forced.insert(link.port()));
    allowed.iter().for_each(|link| node.allowed.insert(link.port()));
    node
}

/// What the checker makes of one record, or its refusal.
fn checked(space: &Space, bound: u64, node: LinkNode, record: &[u8]) -> Result<Vec<LinkNode>, String> {
    let mut tree = LinkTree::new(space, bound, node);
    let verdict = tree.record(&mut Reader::new(record, 0));
    verdict.map(|_| tree.stack().into()).map_err(|flaw| flaw.to_string())
}

#[test]
fn the_kernel_the_search_and_the_checker_agree_on_fans() {
    let (space, mut flooder, mut refuted) = (Space::new(header(3)).unwrap(), Flooder::default(), [0; 8]);
    for (maze, _) in straying(3, 2500, 4).step_by(2) {
        let links = links_of(&maze);
        for (fan, refuted) in refuted.iter_mut().enumerate() {
            let refutes = flooder
                .first_to_refute(&links, fan..fan + 1, Direction::Forward)
                .is_some();
            assert_eq!(
                flooder
                    .first_to_refute(&links, fan..fan + 1, Direction::Backward)
                    .is_some(),
                refutes
            );
            for backward in [0, 1] {
                let leaf = [record::FIRST_FAN_LEAF + 2 * fan as u8 + backward];
                assert_eq!(
                    checked(&space, 0, node(&links, &links), &leaf).is_ok(),
                    refutes,
                    "{maze}"
                );
            }
            for kernel in [Instructions::Portable, Instructions::fastest()] {
                let verdict = LAYOUTS
                    .get(fan)
                    .map(|layout| kernel.run(Refute(&links, layout)).is_ok());
                assert!(verdict.is_none_or(|verdict| verdict == refutes), "{maze}");
            }
            *refuted += usize::from(refutes);
        }
    }
    assert!(
        refuted[0] > 100 && refuted[1..].iter().all(|&count| count > refuted[0] / 2),
        "{refuted:?}"
    );
}

#[test]
fn the_checker_narrows_as_lemma_7_says() {
    let (space, mut rng, mut dropped) = (PortSpace::new(3), ChaCha8Rng::seed_from_u64(7), 0);
    let ports: Vec<Port> = space.candidates().map(|index| space.port(index)).collect();
    for _ in 0..40 {
        let forced = links_of(&plain::random_maze(3, 8, &mut rng));
        let allowed: Links = ports
            .iter()
            .filter(|_| rng.random_bool(0.9))
            .map(|&port| Link::of(port))
            .collect();
        let before = node(&forced, &allowed);
        let mut after = before.allowed;
        after.narrow(&before.forced);
        for &link in &ports {
            let at_most = |from, to| from == to || before.forced.contains(Port { from, to, ..link });
            let is_implied = |other: &&Port| {
                other.block == link.block && at_most(other.from, link.from) && at_most(link.to, other.to)
            };
            let stays = ports
                .iter()
                .filter(is_implied)
                .all(|&other| before.allowed.contains(other));
            assert_eq!(after.contains(link), stays);
            dropped += usize::from(before.allowed.contains(link) && !stays);
        }
    }
    assert!(dropped > 200, "{dropped}");
}

fn holds(node: &LinkNode, space: PortSpace, maze: &Maze, links: &Links) -> bool {
    let fits = |port: Port| {
        let (is_link, is_port) = (links.contains(Link::of(port)), maze.ports().contains(&port));
        let link_fits = if is_link {
            node.allowed.contains(port)
        } else {
            !node.forced.contains(port)
        };
        let port_fits = if is_port {
            !node.banned_ports.contains(port)
        } else {
            !node.forced_ports.contains(port)
        };
        link_fits && port_fits
    };
    space.candidates().all(|index| fits(space.port(index)))
}

/// With a bound just below a maze's length, no record may take it out of a node.
#[test]
fn no_count_is_below_the_length_of_a_maze_of_its_node_plus_one() {
    let (space, mut rng) = (Space::new(header(3)).unwrap(), ChaCha8Rng::seed_from_u64(5));
    let (mut records, mut trail) = (Records::new(space.ports), Trail::default());
    let (mut tight, mut near, mut drops) = (0, 0, 0);
    let known = records_of(3)
        .into_iter()
        .map(|maze| (maze.clone(), plain::solve(&maze, 1 << 20)));
    for (maze, answer) in straying(3, 7500, 5).chain(known) {
        let Some(length) = answer.length() else { continue };
        let links = links_of(&maze);
        let mut leaf = node(&links, &links);
        for &port in maze.ports().iter().filter(|_| rng.random()) {
            leaf.forced_ports.insert(port);
        }
        assert!(Instructions::fastest().run(RouteSearch::whole(&links, 16, &mut trail)));
        records.counted_leaf(trail.steps.iter().rev().map(|step| step.link));
        let counted = records.take();
        let refusal = checked(&space, length - 1, leaf, &counted).err();
        assert!(refusal.is_some_and(|refusal| refusal.contains("too many")), "{maze}");
        tight += usize::from(checked(&space, length, leaf, &counted).is_ok());

        // A region that lacks the path is refused too, but that tests no count.
        let [low, high] = (1 | rng.random::<u16>() | rng.random::<u16>()).to_le_bytes();
        let refusal = checked(&space, length - 1, leaf, &[record::NEAR_LEAF, low, high]).err();
        near += usize::from(refusal.unwrap_or_else(|| panic!("{maze}")).contains("too many"));

        let [low, high] = (1 | rng.random::<u16>() & rng.random::<u16>()).to_le_bytes();
        let some: Links = links.iter().filter(|_| rng.random_bool(0.8)).collect();
        if let Ok(rest) = checked(
            &space,
            length - 1,
            node(&some, &links),
            &[record::DROP_IN_REGION, low, high],
        ) {
            assert!(holds(&rest[0], space.ports, &maze, &links), "{maze}");
            drops += 1;
        }
    }
    assert!(
        tight > 200 && near > 200 && drops > 200,
        "{tight} tight, {near} near, {drops} drops"
    );
}

#[derive(Clone)]
struct Followed {
    maze: Maze,
    links: Links,
    length: Option<u64>,
}

impl Followed {
    fn new(maze: Maze, length: Option<u64>) -> Followed {
        let links = links_of(&maze);
        Followed { maze, links, length }
    }

    fn images(&self, space: &Space) -> Vec<Followed> {
        let image = |symmetry| {
            let ports = self.maze.ports().iter().map(|&port| symmetry::image(symmetry, port));
            Followed::new(Maze::new(Format::ThreeBlock, ports), self.length)
        };
        space.header.symmetries.iter().map(image).collect()
    }
}

/// Checks the records, and follows each maze, up to symmetry, to a record that is true of it or to a lane.
/// Returns the lanes with their mazes, and the first byte of the record that took each other maze.
fn follow(
    space: &Space,
    bound: u64,
    root: LinkNode,
    mut records: &[u8],
    mazes: Vec<Followed>,
) -> (Vec<(LinkNode, Vec<Followed>)>, Vec<u8>) {
    let (mut tree, mut stack) = (LinkTree::new(space, bound, root), vec![mazes]);
    let (mut lanes, mut endings) = (Vec::new(), Vec::new());
    while let Some(mazes) = stack.pop() {
        let (head, node, depth) = (records[0], *tree.stack().last().unwrap(), stack.len());
        assert!(tree.record(&mut Reader::new(&mut records, 0)).unwrap());
        if head == record::LANE {
            lanes.push((node, mazes));
            continue;
        }
        stack.resize(tree.stack().len(), Vec::new());
        let children = &tree.stack()[depth..];
        for maze in mazes {
            let images = if head == record::SYMMETRIC_SPLIT {
                maze.images(space)
            } else {
                Vec::new()
            };
            let child_with = |one: Followed| {
                let child = children
                    .iter()
                    .position(|child| holds(child, space.ports, &one.maze, &one.links))?;
                Some((child, one))
            };
            if let Some((child, image)) = [maze.clone()].into_iter().chain(images).find_map(child_with) {
                stack[depth + child].push(image);
                continue;
            }
            let is_true = match head {
                record::FIRST_FAN_LEAF.. => maze.length.is_none(),
                record::DROP..=record::SOLVED_LEAF => maze.length.is_some_and(|length| length <= bound),
                _ => false,
            };
            assert!(is_true, "record {head} loses {}", maze.maze);
            endings.push(head);
        }
    }
    (lanes, endings)
}

#[test]
fn every_maze_of_nterm_2_reaches_a_leaf_that_is_true_of_it() {
    let (space, mut rng) = (Space::new(header(2)).unwrap(), ChaCha8Rng::seed_from_u64(6));
    let random = (0..1000).map(|draw| plain::random_maze(2, 4 + draw % 20, &mut rng));
    let random = random
        .chain(records_of(2))
        .map(|maze| (maze.clone(), plain::solve(&maze, 3000)));
    let mazes = random.chain(straying(2, 5000, 6));
    let mazes = mazes
        .map(|(maze, answer)| Followed::new(maze, answer.length()))
        .collect();
    // The smallest lanes, so that symmetry is used all the way down.
    let done = tree(2, None, 25, Some(0));
    let (lanes, mut endings) = follow(&space, 25, LinkTree::root(&space).unwrap(), &done.records, mazes);
    for ((root, mazes), lane) in lanes.into_iter().zip(done.lanes) {
        endings.extend(follow(&space, 25, root, &tree(2, Some(lane), 25, None).records, mazes).1);
    }
    assert_eq!(endings.len(), 6000 + records_of(2).len());
    for head in (record::DROP..=record::SOLVED_LEAF).chain([record::FIRST_FAN_LEAF]) {
        assert!(endings.contains(&head), "no maze ends at {head}");
    }
}

#[test]
fn the_known_long_mazes_of_nterm_3_are_found_again_in_their_lanes() {
    let space = Space::new(header(3)).unwrap();
    let solved = |maze: Maze| Followed::new(maze.clone(), plain::solve(&maze, 1 << 20).length());
    let mut mazes: Vec<Followed> = records_of(3).into_iter().map(solved).collect();
    let best_with_eight_ports = "E0->W1, E1->N0, E2->S1, W0->E2, W2->S0, N1->S2, N2->W2, S0->E0";
    mazes.push(solved(best_with_eight_ports.parse().unwrap()));
    let count = mazes.len();
    let prelude = tree(3, None, 100, Some(88));
    let (lanes, endings) = follow(&space, 100, LinkTree::root(&space).unwrap(), &prelude.records, mazes);
    let mut ended = endings.len();
    for ((root, mazes), lane) in lanes.into_iter().zip(prelude.lanes) {
        let Some(longest) = mazes.iter().filter_map(|maze| maze.length).max() else {
            continue;
        };
        let done = tree(3, Some(lane), (longest - 1).max(100), None);
        assert!(done.bound >= longest);
        ended += follow(&space, done.bound, root, &done.records, mazes).1.len();
    }
    assert_eq!(ended, count);
}
