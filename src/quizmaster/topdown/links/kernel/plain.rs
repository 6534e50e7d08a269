//! The tests' plain twins of the kernel of links. They walk blocks as the rules describe them.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Link, Links};
use crate::maze::{Block, Maze, Port, Side, Terminal};

pub fn links_of(maze: &Maze) -> Links {
    let ports = maze.ports().iter().filter(|port| port.from != port.to);
    closure(ports.map(|&port| Link::of(port)).collect())
}

pub fn closure(mut links: Links) -> Links {
    loop {
        let before = links;
        for (one, other) in before
            .iter()
            .flat_map(|one| before.iter().map(move |other| (one, other)))
        {
            if one.owner == other.owner && one.to() == other.from() && one.from() != other.to() {
                links.insert(Link::new(one.owner, one.from(), other.to()));
            }
        }
        if links == before {
            return links;
        }
    }
}

/// The fewest links that are not `free` of an alternating path in which x and y stay at most `side`.
pub fn cheapest(free: &Links, allowed: &Links, side: u64) -> Option<usize> {
    let ports: Vec<Port> = allowed.iter().map(Link::port).collect();
    let ends = |index| {
        [
            (1, 1, Terminal::new(Side::W, index)),
            (0, 1, Terminal::new(Side::E, index)),
        ]
    };
    let (mut costs, mut queue) = (FxHashMap::default(), VecDeque::from(ends(0).map(|entry| (entry, 0))));
    while let Some((entry @ (x, y, terminal), cost)) = queue.pop_front() {
        if ends(1).contains(&entry) {
            return Some(cost);
        }
        if x > side || y > side || costs.insert(entry, cost).is_some() {
            continue;
        }
        for &port in ports
            .iter()
            .filter(|port| port.block == Block::at(x, y) && port.from == terminal)
        {
            let (x, y) = match port.to.side {
                Side::E => (x + 1, y),
                Side::W => (x - 1, y),
                Side::N => (x, y + 1),
                _ => (x, y - 1),
            };
            if free.contains(Link::of(port)) {
                queue.push_front(((x, y, port.to.across()), cost));
            } else {
                queue.push_back(((x, y, port.to.across()), cost + 1));
            }
        }
    }
    None
}

pub fn has_path(links: &Links, side: u64) -> bool {
    cheapest(links, links, side).is_some()
}
