//! Closing nodes whose forced links have a path, or would have with one more.
//!
//! A maze that has a path among at most L + 1 states has one of at most L steps. Where the links leave a path more
//! states than that, the node splits on real ports until it does not, or until the path is wired and can be measured.

use super::kernel::{
    Blocks, Close, FloodForced, Force, Forced, LAST_COLUMN, Link, Links, RouteSearch, Step, TERMINALS, bits, slots_of,
};
use super::task::{DepthFirst, Scratch, WINDOWS};
use crate::machine::Machine;
use crate::maze::{Maze, PortSpace, Side};
use crate::proof::format::link_record as record;
use crate::quizmaster::findings::Champion;
use crate::quizmaster::kernel::Reach;
use crate::solver::bfs;
use crate::solver::verdict::{Budget, Verdict};

/// The near blocks, those that paths use most first.
const NEAREST_FIRST: [u32; 16] = [0, 1, 4, 5, 2, 8, 6, 9, 10, 3, 7, 12, 13, 11, 14, 15];

/// A node that also forces and bans ports.
#[derive(Clone, Copy)]
struct WiredNode {
    forced: Forced,
    allowed: Links,
    ports: Links,
    banned: Links,
}

fn sides_around(blocks: Blocks) -> u32 {
    let shared = (blocks & blocks >> 1 & !LAST_COLUMN).count_ones() + (blocks & blocks >> 4).count_ones();
    4 * blocks.count_ones() - shared
}

/// The slots between the ends of a link, within these links.
fn middles(link: Link, within: &Links) -> u16 {
    let rows = within.rows(link.owner);
    bits(rows[link.from()]).fold(0, |slots, slot| slots | (rows[slot] >> link.to() & 1) << slot)
}

impl WiredNode {
    /// `wired` is the closure of the forced ports.
    fn middles(&self, link: Link, wired: &Links) -> u16 {
        middles(link, if wired.contains(link) { wired } else { &self.allowed })
    }

    /// The states that a maze of the node can need to follow the path.
    fn states_along(&self, path: &[Step], wired: &Links, Scratch { touched, .. }: &mut Scratch) -> u64 {
        let mut count = 0;
        for &Step { link, a, b } in path {
            let slots = self.middles(link, wired) | 1 << link.from() | 1 << link.to();
            let (a, b) = (usize::from(a), usize::from(b));
            for (a, b, slots) in [
                (a, b, slots & (slots_of(Side::W) | slots_of(Side::S))),
                (a + 1, b, (slots & slots_of(Side::E)) << 4),
                (a, b + 1, (slots & slots_of(Side::N)) << 4),
            ] {
                count += (slots & !touched[b][a]).count_ones();
                touched[b][a] |= slots;
            }
        }
        for (a, b) in path.iter().map(|step| (usize::from(step.a), usize::from(step.b))) {
            (touched[b][a], touched[b][a + 1], touched[b + 1][a]) = (0, 0, 0);
        }
        count.into()
    }

    /// Of the links that the ports do not wire yet, the one with most middle terminals over all its uses.
    fn loosest_link(&self, path: &[Step], wired: &Links) -> Option<Link> {
        let links = || path.iter().map(|step| step.link);
        let weight = |&link: &Link| {
            let uses = links().filter(|&other| other == link).count() as u32;
            uses * middles(link, &self.allowed).count_ones()
        };
        links().filter(|&link| !wired.contains(link)).max_by_key(weight)
    }

    /// The first unforced port of a way along the link that takes the fewest.
    fn port_toward(&self, link: Link, wired: &Links) -> Link {
        let usable = self.allowed - self.banned;
        let usable = usable.rows(link.owner);
        let sources = |rows: &[u16; 16], ends: u16| {
            let leads_there = |&slot: &usize| rows[slot] & ends != 0;
            TERMINALS
                .into_iter()
                .filter(leads_there)
                .fold(ends, |slots, slot| slots | 1 << slot)
        };
        let wired = wired.rows(link.owner);
        let reached = wired[link.from()] | 1 << link.from();
        let mut near_end = sources(wired, 1 << link.to());
        for _ in TERMINALS {
            if let Some(from) = bits(reached).find(|&slot| usable[slot] & near_end != 0) {
                return Link::new(link.owner, from, (usable[from] & near_end).trailing_zeros() as usize);
            }
            near_end = sources(wired, sources(usable, near_end));
        }
        unreachable!("an allowed link has a way of usable ports")
    }
}

impl DepthFirst<'_> {
    fn has_few_states(&self, blocks: Blocks) -> bool {
        u64::from(sides_around(blocks)) * self.tools.space.nterm() as u64 <= self.task.too_short() + 1
    }

    /// What a node allows once it has lost the links that complete a short path. `rest` is that without all the
    /// completing links; if they touch too many blocks, only those of a smaller region go.
    pub fn drop_completing(&mut self, forced: &Forced, allowed: &Links, rest: (Links, u32)) -> (Links, u32) {
        if (forced.completing & *allowed).is_empty() {
            return rest;
        }
        let touched = forced.blocks_from_start() | forced.blocks_to_goal();
        if self.has_few_states(touched) {
            self.tools.records.drop_completing(Blocks::MAX);
            return rest;
        }
        let mut region = touched;
        for block in NEAREST_FIRST.into_iter().rev() {
            region &= !(1 << block);
            if self.has_few_states(region) {
                break;
            }
        }
        let mut dropped = Links::default();
        if region != 0 {
            dropped = self.tools.kernel.run(FloodForced(&forced.links, region)).completing;
            self.tools.records.drop_completing(region);
        }
        self.tools.narrow(allowed, &dropped, &forced.links)
    }

    /// Settles a node whose forced links have a path. `allowed` need not be narrowed.
    pub fn settle_short(&mut self, forced: &Forced, allowed: Links) {
        self.find_path(forced);
        if forced.has_near_path() {
            let blocks = self.tools.trail.steps.iter().map(|step| 1 << (4 * step.b + step.a));
            let region = blocks.fold(0, |region, block| region | block);
            if self.has_few_states(region) {
                return self.tools.records.near_leaf(region);
            }
        }
        let none = Links::default();
        let node = WiredNode {
            forced: *forced,
            allowed: self.tools.narrow(&allowed, &none, &forced.links).0,
            ports: none,
            banned: none,
        };
        self.settle_wiring(node, &self.tools.trail.steps.clone());
    }

    /// Leaves a path of the forced links, which have one, in the trail.
    fn find_path(&mut self, forced: &Forced) {
        let tools = &mut *self.tools;
        let mut windows = WINDOWS.into_iter().skip(usize::from(!forced.has_near_path()));
        let found = windows.any(|tiles| {
            tools
                .kernel
                .run(RouteSearch::whole(&forced.links, tiles, &mut tools.trail))
        });
        assert!(found, "the forced links have a path");
    }

    fn settle_wiring(&mut self, node: WiredNode, path: &[Step]) {
        if !(node.forced.links - node.allowed).is_empty() {
            return self.tools.records.plain(record::EMPTY_LEAF);
        }
        let wired = self.tools.kernel.run(Close(&node.ports));
        if node.states_along(path, &wired, &mut self.tools.scratch) <= self.task.too_short() + 1 {
            return self.tools.records.counted_leaf(path.iter().rev().map(|step| step.link));
        }
        let port = match node.loosest_link(path, &wired) {
            Some(link) => Some(node.port_toward(link, &wired)),
            None => self.measure(&node),
        };
        let Some(port) = port else {
            return self.tools.records.plain(record::SOLVED_LEAF);
        };
        self.tools.records.port_split(port);
        let (mut with, mut without) = (node, node);
        with.ports.insert(port);
        with.forced = self.tools.kernel.run(Force(&node.forced, port));
        without.banned.insert(port);
        if self.enter_node() {
            let with = self.without_unwired_links(with);
            let better = self.better_path(&with, path, &node.forced);
            self.settle_wiring(with, better.as_deref().unwrap_or(path));
        }
        if self.enter_node() {
            self.settle_wiring(self.without_unwired_links(without), path);
        }
    }

    /// Links that a new port has forced may give a path that touches fewer states.
    fn better_path(&mut self, node: &WiredNode, path: &[Step], before: &Forced) -> Option<Vec<Step>> {
        if node.forced.links == before.links {
            return None;
        }
        self.find_path(&node.forced);
        let tools = &mut *self.tools;
        let wired = tools.kernel.run(Close(&node.ports));
        let [old, new] = [path, &tools.trail.steps].map(|path| node.states_along(path, &wired, &mut tools.scratch));
        (new < old).then(|| tools.trail.steps.clone())
    }

    /// Every port is a link too, so a maze's links are chains of allowed links that are not banned as ports.
    fn without_unwired_links(&self, mut node: WiredNode) -> WiredNode {
        let mut unwired = Links::default();
        loop {
            node.allowed = self.tools.narrow(&node.allowed, &unwired, &node.forced.links).0;
            unwired = node.allowed - self.tools.kernel.run(Close(&(node.allowed - node.banned)));
            if unwired.is_empty() {
                return node;
            }
        }
    }

    /// Solves the forced ports, which have a path, and keeps them if they are the best so far or belong in the list.
    /// No other maze of the node is longer, but one may still be long enough for the list. Then it returns a port to
    /// split on.
    fn measure(&mut self, node: &WiredNode) -> Option<Link> {
        let space = self.tools.space;
        let Scratch { kernel, maze, .. } = &mut self.tools.scratch;
        maze.clear();
        maze.extend(node.ports.iter().map(|port| space.index(port.port())));
        if let Reach::Start(_) = kernel.reach(maze, self.task.too_short() as u32) {
            return None;
        }
        let (taken, length) = shortest_path(space, &node.ports);
        if length > self.task.bound {
            self.task.bound = length;
            self.findings.best = Some(Champion {
                maze: taken.clone(),
                length: length.into(),
                unit: self.task.unit,
            });
        }
        self.task.min_len.filter(|&min_len| length >= min_len)?;
        let (shortcut, least) = shortest_path(space, &(node.allowed - node.banned));
        if least < length {
            let mut ports = shortcut.ports().iter().map(|&port| Link::of(port));
            return ports.find(|&port| !node.ports.contains(port));
        }
        // All mazes of the node are equally long, so any port beyond these is spare.
        self.findings.list.offer(&taken, length);
        None
    }
}

/// The ports that a shortest path takes, and its length. There must be one.
fn shortest_path(space: PortSpace, ports: &Links) -> (Maze, u64) {
    let machine = Machine::in_space(space, ports.iter().map(|port| space.index(port.port())));
    let Verdict::Path(path) = bfs::path(machine.moves(), Budget::states(u64::MAX)) else {
        unreachable!("the ports wire a path")
    };
    let taken = space.maze(path.ports(&machine).map(|port| space.index(port)));
    (taken, path.unfolded().count() as u64)
}
