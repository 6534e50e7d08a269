//! Checking a tree of links. A maze has the *link* x⇒y if its ports lead from x to y within one block.
//!
//! Here a *witness* is any maze that is longer than the champion. Each record shows that if the node it takes holds
//! one, so does a node that it pushes or makes a lane. Most rest on one count: a maze with a path among k states has
//! a path of fewer than k steps.

mod flood;
mod node;
mod relation;

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashSet;

use super::fan::Cells;
use super::format::Direction::{self, Backward, Forward};
use super::format::link_record as record;
use super::reader::Reader;
use super::space::Space;
use super::transition::{GOAL, START, Transition};
use super::walk::Walk;
use crate::maze::{Port, PortIndex, Side};
use flood::Flood;
pub use node::LinkNode;
use relation::{MAX_NTERM, Relation, members};

const MAX_LANES: usize = 1 << 19;
const MAX_PATH_LINKS: usize = 1 << 16;

/// A set of the blocks near the start: the one at the point (a,b) is bit `NEAR·b + a`.
type Region = u16;
const NEAR: usize = 4;

fn region(reader: &mut Reader<impl BufRead>) -> Result<Region> {
    Ok(Region::from_le_bytes([reader.byte()?, reader.byte()?]))
}

pub struct LinkTree<'a> {
    space: &'a Space,
    /// The champion's length.
    bound: u64,
    /// Each split closes an open link or port of the node, so this stays short.
    stack: Vec<LinkNode>,
    lanes: Vec<LinkNode>,
    /// The link of each index.
    links: Vec<Port>,
    near: Cells,
    forward: Flood,
    backward: Flood,
}

impl<'a> LinkTree<'a> {
    pub fn root(space: &Space) -> Result<LinkNode> {
        ensure!(
            space.nterm() <= MAX_NTERM,
            "a tree of links passes the checker's limit of nterm {MAX_NTERM}"
        );
        let mut root = LinkNode::default();
        for index in space.ports.candidates() {
            root.allowed.insert(space.ports.port(index));
        }
        Ok(root)
    }

    pub fn new(space: &'a Space, bound: u64, root: LinkNode) -> LinkTree<'a> {
        let indices = 0..space.ports.size() as PortIndex;
        LinkTree {
            space,
            bound,
            stack: vec![root],
            lanes: Vec::new(),
            links: indices.map(|index| space.ports.port(index)).collect(),
            near: Cells::of_square(NEAR),
            forward: Flood::default(),
            backward: Flood::default(),
        }
    }

    /// Checks records, and returns the lanes that they leave open.
    pub fn check(mut self, reader: &mut Reader<impl BufRead>) -> Result<Vec<LinkNode>> {
        while self.record(reader)? {}
        let pending = self.stack.len();
        ensure!(pending == 0, "the proof ends with unsettled nodes: {pending}");
        Ok(self.lanes)
    }

    #[cfg(test)]
    pub fn stack(&self) -> &[LinkNode] {
        &self.stack
    }

    /// Checks one record. Returns whether more follow.
    pub fn record(&mut self, reader: &mut Reader<impl BufRead>) -> Result<bool> {
        let head = reader.byte()?;
        if head == record::END {
            return Ok(false);
        }
        let node = self.stack.pop().context("a record finds no node")?;
        match head {
            ..=record::LAST_SPLIT => self.split(node, head, 0)?,
            record::SYMMETRIC_SPLIT => self.split(node, reader.byte()?, reader.number()?)?,
            record::PORT_SPLIT => self.port_split(node, reader.byte()?)?,
            record::DROP => self.drop_completing(node, Region::MAX)?,
            record::DROP_IN_REGION => self.drop_completing(node, region(reader)?)?,
            record::NEAR_LEAF => self.near_leaf(node, region(reader)?)?,
            record::COUNTED_LEAF => self.counted_leaf(node, reader)?,
            record::SOLVED_LEAF => self.solved_leaf(node)?,
            record::EMPTY_LEAF => empty_leaf(node)?,
            record::LANE if self.lanes.len() < MAX_LANES => self.lanes.push(node),
            record::LANE => bail!("the lanes pass the checker's limit of {MAX_LANES}"),
            record::FIRST_FAN_LEAF.. => {
                let code = usize::from(head - record::FIRST_FAN_LEAF);
                self.fan_leaf(node, code / 2, Direction::BOTH[code % 2])?;
            }
            _ => bail!("no record begins with {head}"),
        }
        Ok(true)
    }

    fn link(&self, index: u8) -> Result<Port> {
        let link = self.links.get(usize::from(index));
        link.copied().with_context(|| format!("no link has the index {index}"))
    }

    /// Lemma 8: a witness with an image of the link is the image of another witness, which has the link itself.
    fn split(&mut self, node: LinkNode, index: u8, symmetries: u128) -> Result<()> {
        let link = self.link(index)?;
        let is_open = node.allowed.contains(link) && !node.forced.contains(link);
        ensure!(
            is_open,
            "a split names {}, which is not open",
            self.space.name(index.into())
        );
        let mut orbit = Relation::default();
        orbit.insert(link);
        for images in self.space.symmetries(symmetries)? {
            node.ensure_fixed_by(images, self.space.ports)?;
            orbit.insert(self.links[images[usize::from(index)] as usize]);
        }
        self.stack.extend([node.without_links(&orbit), node.with_link(link)]);
        Ok(())
    }

    /// Lemma 8: a maze has the port or lacks it.
    fn port_split(&mut self, node: LinkNode, index: u8) -> Result<()> {
        let port = self.link(index)?;
        let is_open = node.allowed.contains(port) && !node.forced_ports.contains(port);
        ensure!(
            is_open && !node.banned_ports.contains(port),
            "a split names {}, which is not open",
            self.space.name(index.into())
        );
        self.stack.extend([node.without_port(port), node.with_port(port)]);
        Ok(())
    }

    /// Lemma 10: no witness has a link from where the forced links get to, to where they go on to the goal.
    fn drop_completing(&mut self, node: LinkNode, region: Region) -> Result<()> {
        let is_open = |block: usize| region >> block & 1 == 1;
        self.forward.run(&self.near, is_open, &node.forced, Forward);
        self.backward.run(&self.near, is_open, &node.forced, Backward);
        let (from_start, to_goal) = (&self.forward.entered, &self.backward.entered);
        self.ensure_few_states_around(|block| from_start[block] | to_goal[block] != 0)?;
        let mut completing = Relation::default();
        for (&entries, &exits) in from_start.iter().zip(to_goal) {
            for entry in members(entries) {
                completing.0[entry] |= exits;
            }
        }
        self.stack.push(node.without_links(&completing));
        Ok(())
    }

    /// Lemma 10: every maze of the node has a path among the few blocks that the forced links touch.
    fn near_leaf(&mut self, node: LinkNode, region: Region) -> Result<()> {
        let is_open = |block: usize| region >> block & 1 == 1;
        let has_path = self.forward.run(&self.near, is_open, &node.forced, Forward);
        ensure!(has_path, "a leaf's forced links have no path in its region");
        self.ensure_few_states_around(|block| self.forward.entered[block] != 0)
    }

    /// Counts the states on the sides of some near blocks.
    fn ensure_few_states_around(&self, is_touched: impl Fn(usize) -> bool) -> Result<()> {
        let mut sides = 0;
        for block in (0..NEAR * NEAR).filter(|&block| is_touched(block)) {
            sides += 4;
            for side in [Side::E, Side::N] {
                let neighbours = self.near.0[block].neighbours(side);
                sides -= neighbours.iter().filter(|&&other| is_touched(other)).count();
            }
        }
        self.ensure_few_states(sides * self.space.nterm())
    }

    fn ensure_few_states(&self, states: usize) -> Result<()> {
        let bound = self.bound;
        ensure!(
            states as u64 <= bound + 1,
            "a path may touch {states} states, too many for {bound} steps"
        );
        Ok(())
    }

    /// Lemma 11: follows a path of forced links, and counts the states that a maze of the node can need for it.
    fn counted_leaf(&self, node: LinkNode, reader: &mut Reader<impl BufRead>) -> Result<()> {
        let nterm = self.space.nterm();
        let wired = node.forced_ports.closure();
        let mut state = START;
        let mut states = FxHashSet::with_capacity_and_hasher(128, Default::default());
        states.insert(state);
        for _ in 0..reader.at_most(MAX_PATH_LINKS, "the number of a path's links")? {
            let index = reader.byte()?;
            let link = self.link(index)?;
            ensure!(
                node.forced.contains(link),
                "a path takes {}, which is not forced",
                self.space.name(index.into())
            );
            let before = state;
            for to in node.middles(link, &wired, nterm).chain([link.to]) {
                let reached = Transition::of(Port { to, ..link }, nterm).apply(before);
                state = reached.context("a path takes a link that does not begin where it stands")?;
                states.insert(state);
            }
        }
        ensure!(state == GOAL, "a path does not end at the goal");
        self.ensure_few_states(states.len())
    }

    /// Every maze of the node has the short path of the forced ports.
    fn solved_leaf(&self, node: LinkNode) -> Result<()> {
        let (nterm, bound) = (self.space.nterm(), self.bound);
        let ports = self.links.iter().filter(|&&port| node.forced_ports.contains(port));
        let transitions = ports.map(|&port| Transition::of(port, nterm));
        let path = Walk::default().shortest_path(nterm, transitions, bound)?;
        ensure!(
            path.is_some(),
            "a leaf's forced ports give no path within {bound} steps"
        );
        Ok(())
    }

    /// Lemma 9: no maze of the node has a path if the flood of the allowed links misses the other end.
    fn fan_leaf(&mut self, node: LinkNode, fan: usize, direction: Direction) -> Result<()> {
        let reaches = self
            .forward
            .run(self.space.cells(fan)?, |_| true, &node.allowed, direction);
        ensure!(!reaches, "fan {fan} does not show that a leaf has no path");
        Ok(())
    }
}

/// No maze has a link that is forced and not allowed.
fn empty_leaf(node: LinkNode) -> Result<()> {
    let is_empty = !node.forced.is_within(&node.allowed);
    ensure!(is_empty, "a leaf said to be empty allows all its forced links");
    Ok(())
}
