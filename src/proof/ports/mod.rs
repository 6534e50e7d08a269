//! Checking a tree of ports.
//!
//! Suppose that some maze of the space is longer than the champion. Call it a *witness* if it has the fewest ports
//! of all such mazes; or, where the root omits the redundant ports, if it has none of those. The root holds a
//! witness. Each record shows that if the node it takes holds one, so does a node that it pushes or makes a lane.
//! So once no node is left, there is no such maze.

mod flood;
mod invariant;
mod node;

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};

use super::format::Direction::{self, Backward, Forward};
use super::format::{CellSet, Tree, port_record as record};
use super::reader::Reader;
use super::space::Space;
use super::transition::Transitions;
use super::walk::Walk;
use crate::maze::{Block, Port, PortIndex, PortSet, Side};
pub use node::PortNode;

const MAX_STACKS: u128 = 1 << 16;
const MAX_NODE_MIB: usize = 96;

pub struct PortTree<'a> {
    pub space: &'a Space,
    /// The champion's length.
    bound: u64,
    stacks: Vec<Vec<PortNode>>,
    current: usize,
    pending: usize,
    lanes: Vec<PortNode>,
    /// For each direction.
    walks: [Walk; 2],
    turned_round: Transitions,
}

impl<'a> PortTree<'a> {
    /// All mazes of the space, perhaps but for those with redundant ports.
    pub fn root(space: &Space) -> PortNode {
        // Wi→Wj joins the same states as the normal Ei→Ej and the nx Ei→Ej do together, and likewise Si→Sj.
        // Replacing it keeps a maze's length, but adds to its ports.
        let is_redundant = |Port { block, from, to }| {
            block == Block::Normal && from.side == to.side && matches!(from.side, Side::W | Side::S)
        };
        let omits_redundant = space.header.tree == Tree::PortsWithoutRedundant;
        let is_allowed = |&port: &PortIndex| !(omits_redundant && is_redundant(space.ports.port(port)));
        let mut root = PortNode {
            forced: PortSet::of(space.ports, []),
            allowed: PortSet::of(space.ports, space.ports.candidates().filter(is_allowed)),
        };
        root.drop_loose_ends(space);
        root
    }

    pub fn new(space: &'a Space, bound: u64, root: PortNode) -> PortTree<'a> {
        PortTree {
            space,
            bound,
            stacks: vec![vec![root]],
            current: 0,
            pending: 1,
            lanes: Vec::new(),
            walks: Default::default(),
            turned_round: Transitions::default(),
        }
    }

    /// Checks records of version 2, and returns the lanes that they leave open.
    pub fn check(mut self, reader: &mut Reader<impl BufRead>) -> Result<Vec<PortNode>> {
        while self.record(reader)? {}
        self.end()?;
        Ok(self.lanes)
    }

    #[cfg(test)]
    pub fn stack(&self) -> &[PortNode] {
        &self.stacks[self.current]
    }

    /// Checks one record of version 2. Returns whether more follow.
    fn record(&mut self, reader: &mut Reader<impl BufRead>) -> Result<bool> {
        let head = reader.number()?;
        match (head % record::KINDS, head / record::KINDS) {
            (record::LEAF, 0) => self.fan_leaf()?,
            (record::INVARIANT, 0) => self.stated_invariant_leaf(Forward, reader)?,
            (record::INVARIANT, 1) => self.stated_invariant_leaf(Backward, reader)?,
            (record::LANE, 0) => {
                let node = self.pop()?;
                self.lanes.push(node);
            }
            (record::END, 0) => return Ok(false),
            _ => self.record_of_both_versions(head, reader)?,
        }
        Ok(true)
    }

    pub fn record_of_both_versions(&mut self, head: u128, reader: &mut Reader<impl BufRead>) -> Result<()> {
        match (head % record::KINDS, head / record::KINDS) {
            (record::SPLIT, count) => self.split(count, reader)?,
            (record::FINITE_LEAF, 0) => self.finite_leaf()?,
            (record::DEFER, stack @ 0..MAX_STACKS) => {
                let node = self.pop()?;
                self.push(stack as usize, node)?;
            }
            (record::SWITCH, stack @ 0..MAX_STACKS) => self.current = stack as usize,
            _ => bail!("no record begins with {head}"),
        }
        Ok(())
    }

    pub fn end(&self) -> Result<()> {
        let pending = self.pending;
        ensure!(pending == 0, "the proof ends with unsettled nodes: {pending}");
        Ok(())
    }

    fn push(&mut self, stack: usize, node: PortNode) -> Result<()> {
        if self.stacks.len() <= stack {
            self.stacks.resize_with(stack + 1, Vec::new);
        }
        self.stacks[stack].push(node);
        self.pending += 1;
        ensure_room(
            self.space,
            "pending nodes",
            2 * (self.pending + self.lanes.len()),
            MAX_NODE_MIB,
        )
    }

    fn pop(&mut self) -> Result<PortNode> {
        let node = self.stacks.get_mut(self.current).and_then(Vec::pop);
        let node = node.context("a record finds no node on the current stack")?;
        // Otherwise a proof could fill one stack after another, and leave each holding its memory.
        let stack = &mut self.stacks[self.current];
        if stack.capacity() > 4 * stack.len() + 8 {
            stack.shrink_to(2 * stack.len());
        }
        self.pending -= 1;
        Ok(node)
    }

    /// Lemma 2. `rest` is the node with the ports so far forced. A witness there lacks the next port's whole orbit, and
    /// so lies in the child; or a symmetry turns it into a witness that has the next port too.
    fn split(&mut self, count: u128, reader: &mut Reader<impl BufRead>) -> Result<()> {
        let space = self.space;
        let mut rest = self.pop()?;
        for _ in 0..count {
            let code = reader.at_most(2 * space.ports.size() - 1, "a port's code")? as PortIndex;
            let port = code / 2;
            let symmetries = if code % 2 == 1 { reader.number()? } else { 0 };
            let is_open = rest.allowed.contains(port) && !rest.forced.contains(port);
            ensure!(is_open, "a split names {}, which is not open", space.name(port));
            ensure!(
                space.admits(rest.forced.count()),
                "a split goes on beyond the port limit"
            );
            let mut child = rest.clone();
            child.remove_orbit(port, &space.symmetries(symmetries)?)?;
            child.drop_loose_ends(space);
            self.push(self.current, child)?;
            rest.forced.insert(port);
        }
        self.ensure_short_or_too_large(&rest.forced)
    }

    /// The end of Lemma 2: no witness has all these ports.
    fn ensure_short_or_too_large(&mut self, ports: &PortSet) -> Result<()> {
        let (space, bound) = (self.space, self.bound);
        if space.admits(ports.count()) {
            let transitions = ports.iter().map(|port| space.transition(Forward, port));
            let path = self.walks[Forward as usize].shortest_path(space.nterm(), transitions, bound)?;
            ensure!(
                path.is_some(),
                "a split's ports and the forced ones give no path within {bound} steps"
            );
        }
        Ok(())
    }

    /// Reads a set that holds one end and misses the other.
    pub fn invariant(&self, direction: Direction, reader: &mut Reader<impl BufRead>) -> Result<CellSet> {
        let set = reader.invariant(direction, 2 * self.space.nterm())?;
        ensure!(
            set.separates_the_ends(),
            "an invariant does not separate the start from the goal"
        );
        Ok(set)
    }

    fn stated_invariant_leaf(&mut self, direction: Direction, reader: &mut Reader<impl BufRead>) -> Result<()> {
        let (set, space) = (self.invariant(direction, reader)?, self.space);
        self.invariant_leaf(|port| set.is_closed_under(space.transition(direction, port)))
    }

    /// "Invariants": the allowed ports have no path if a set that separates the ends is closed under each.
    pub fn invariant_leaf(&mut self, is_closed_under: impl Fn(PortIndex) -> bool) -> Result<()> {
        match self.pop()?.allowed.iter().find(|&port| !is_closed_under(port)) {
            Some(port) => bail!(
                "an invariant is not closed under its leaf's port {}",
                self.space.name(port)
            ),
            None => Ok(()),
        }
    }

    /// Lemma 5: the allowed ports have no path if the flood of some fan misses the start.
    fn fan_leaf(&mut self) -> Result<()> {
        let space = self.space;
        let allowed = self.pop()?.allowed;
        let transitions = allowed.iter().map(|port| space.transition(Backward, port));
        self.turned_round.replace(space.nterm(), transitions);
        for fan in 0..space.header.fans.len() {
            if flood::misses_the_start(space.cells(fan)?, &self.turned_round) {
                return Ok(());
            }
        }
        bail!("no fan shows that a leaf has no path")
    }

    /// The allowed ports have no path if the walk from one end runs out of states before it meets the other.
    fn finite_leaf(&mut self) -> Result<()> {
        let space = self.space;
        let allowed = self.pop()?.allowed;
        for direction in Direction::BOTH {
            let transitions = allowed.iter().map(|port| space.transition(direction, port));
            self.walks[direction as usize].begin(direction.source(), space.nterm(), transitions);
        }
        loop {
            let [forward, backward] = &mut self.walks;
            let (direction, walk) = if backward.states() < forward.states() {
                (Backward, backward)
            } else {
                (Forward, forward)
            };
            let grew = walk.advance().context("a leaf said to be finite is not seen to be")?;
            ensure!(
                !walk.has_reached(direction.target()),
                "a leaf said to be finite has a path"
            );
            if !grew {
                return Ok(());
            }
        }
    }
}

pub fn ensure_room(space: &Space, what: &str, port_sets: usize, most_mib: usize) -> Result<()> {
    let bytes = port_sets * (space.ports.size() / 8 + 64);
    ensure!(
        bytes <= most_mib << 20,
        "{what} pass the checker's limit of {most_mib} MiB"
    );
    Ok(())
}
