//! Walking a proof's tree.
//!
//! Suppose that some maze of the space is longer than the champion. Call it a *witness* if it has the fewest ports
//! of all such mazes; or, where the root omits the redundant ports, if it has none of those. The root holds a
//! witness. Each record shows that if the node it takes holds one, so does a node that it pushes. So once no node
//! is left, there is no such maze.

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};

use super::format::{self, Claim};
use super::node::{Node, images};
use super::reader::Reader;
use super::rules::{Rule, Walk, turned_round};
use crate::maze::{Block, Port, PortIndex, PortSet, PortSpace, Side};

const MAX_STACKS: u128 = 1 << 16;
const MAX_NODE_MIB: usize = 96;
const MAX_INVARIANT_MIB: usize = 512;

struct Checker {
    space: PortSpace,
    max_ports: Option<usize>,
    /// The champion's length; 0, which no path has, if there is none.
    bound: u64,
    /// The rule of each port, then that of each port turned round.
    rules: [Vec<Rule>; 2],
    /// For each symmetry, the image of each port.
    symmetries: Vec<Vec<PortIndex>>,
    /// For each invariant, the ports under which it is closed.
    invariants: Vec<PortSet>,
    stacks: Vec<Vec<Node>>,
    current: usize,
    pending: usize,
    walks: [Walk; 2],
}

/// Returns the claim if the proof proves it.
pub fn verify(input: impl BufRead) -> Result<Claim> {
    let mut reader = Reader::open(input)?;
    let verdict = check(&mut reader).with_context(|| format!("at byte {}", reader.offset));
    match (verdict, reader.finish()?) {
        (Ok(claim), (8, true)) => Ok(claim),
        (Ok(_), (9.., _)) => bail!("the file is damaged: it goes on after the proof's end"),
        (Ok(_), _) => bail!("the file is cut short or damaged: its checksum is wrong"),
        (Err(flaw), (_, false)) => Err(flaw.context("the file is cut short or damaged: its checksum is wrong")),
        (Err(flaw), (_, true)) => Err(flaw.context("the proof is invalid")),
    }
}

fn check(reader: &mut Reader<impl BufRead>) -> Result<Claim> {
    let claim = reader.claim()?;
    let mut checker = Checker::new(&claim)?;
    while checker.record(reader)? {}
    ensure!(
        checker.pending == 0,
        "the proof ends with unsettled nodes: {}",
        checker.pending
    );
    Ok(claim)
}

impl Checker {
    fn new(claim: &Claim) -> Result<Checker> {
        let space = PortSpace::new(claim.nterm);
        let ports = || (0..space.size() as PortIndex).map(|index| space.port(index));
        let rule = |port: Port| Rule::of(port, claim.nterm);
        let mut checker = Checker {
            space,
            max_ports: claim.max_ports,
            bound: claim.champion.as_ref().map_or(0, |champion| champion.1),
            rules: [
                ports().map(rule).collect(),
                ports().map(turned_round).map(rule).collect(),
            ],
            symmetries: claim
                .symmetries
                .iter()
                .map(|symmetry| images(symmetry, space))
                .collect::<Result<_>>()?,
            invariants: Vec::new(),
            stacks: (0..MAX_STACKS).map(|_| Vec::new()).collect(),
            current: 0,
            pending: 0,
            walks: Default::default(),
        };
        if let Some((maze, length)) = &claim.champion {
            ensure!(
                checker.admits(maze.ports().len()),
                "the champion has more ports than the limit"
            );
            let shortest = checker.walks[0].shortest_path(maze.ports().iter().copied().map(rule), *length)?;
            ensure!(
                shortest == Some(*length),
                "the champion's shortest path does not have {length} steps"
            );
        }
        // Wi→Wj joins the same states as the normal Ei→Ej and the nx Ei→Ej do together, and likewise Si→Sj.
        // Replacing it keeps a maze's length, but adds to its ports.
        let omit = claim.without_redundant_ports;
        ensure!(
            !omit || claim.max_ports.is_none(),
            "no port is redundant under a port limit"
        );
        let redundant = |Port { block, from, to }| {
            block == Block::Normal && from.side == to.side && matches!(from.side, Side::W | Side::S)
        };
        let allowed = PortSet::of(
            space,
            space
                .candidates()
                .filter(|&index| !(omit && redundant(space.port(index)))),
        );
        checker.push_new(Node {
            forced: PortSet::of(space, []),
            allowed,
        })?;
        Ok(checker)
    }

    /// Checks one record. Returns whether more follow.
    fn record(&mut self, reader: &mut Reader<impl BufRead>) -> Result<bool> {
        let head = reader.number()?;
        match (head % format::KINDS, head / format::KINDS) {
            (format::LEAF, number) => self.leaf(number)?,
            (format::SPLIT, count) => self.split(count, reader)?,
            (format::FINITE_LEAF, 0) => self.finite_leaf()?,
            (format::INVARIANT, direction @ 0..2) => self.invariant(direction as usize, reader)?,
            (format::DEFER, stack @ 0..MAX_STACKS) => self.pop().and_then(|node| self.push(stack as usize, node))?,
            (format::SWITCH, stack @ 0..MAX_STACKS) => self.current = stack as usize,
            (format::END, 0) => return Ok(false),
            _ => bail!("no record begins with {head}"),
        }
        Ok(true)
    }

    fn admits(&self, ports: usize) -> bool {
        self.max_ports.is_none_or(|limit| ports <= limit)
    }

    fn push_new(&mut self, mut node: Node) -> Result<()> {
        if let Some(limit) = self.max_ports {
            ensure!(node.forced.count() <= limit, "a split goes on beyond the port limit");
            node.narrow(limit, &self.rules[0]);
        }
        self.push(self.current, node)
    }

    fn push(&mut self, stack: usize, node: Node) -> Result<()> {
        self.stacks[stack].push(node);
        self.pending += 1;
        self.check_memory("pending nodes", 2 * self.pending, MAX_NODE_MIB)
    }

    fn pop(&mut self) -> Result<Node> {
        let stack = &mut self.stacks[self.current];
        let node = stack.pop().context("a record finds no node on the current stack")?;
        stack.shrink_to(if stack.capacity() > 4 * stack.len() + 8 {
            2 * stack.len()
        } else {
            usize::MAX
        });
        self.pending -= 1;
        Ok(node)
    }

    fn check_memory(&self, what: &str, port_sets: usize, most: usize) -> Result<()> {
        let bytes = port_sets * (self.space.size() / 8 + 64);
        ensure!(bytes <= most << 20, "{what} pass the checker's limit of {most} MiB");
        Ok(())
    }

    /// A witness that has the ports before this one either has none of this port's orbit, and belongs to the child;
    /// or a symmetry turns it into another witness of the node, which has this port too.
    fn split(&mut self, count: u128, reader: &mut Reader<impl BufRead>) -> Result<()> {
        let mut rest = self.pop()?;
        for _ in 0..count {
            let code = reader.at_most(2 * self.space.size() - 1, "a port's code")? as PortIndex;
            let (port, mask) = (code / 2, if code % 2 == 1 { reader.number()? } else { 0 });
            let open = rest.allowed.contains(port) && !rest.forced.contains(port);
            ensure!(open, "a split names {}, which is not open", self.name(port));
            let listed = 128 - mask.leading_zeros() as usize;
            ensure!(
                listed <= self.symmetries.len(),
                "a split names a symmetry that the claim lacks"
            );
            let named = (0..listed)
                .filter(|number| mask >> number & 1 == 1)
                .map(|number| &self.symmetries[number][..]);
            let mut child = rest.clone();
            child.remove_orbit(port, &named.collect::<Vec<_>>())?;
            self.push_new(child)?;
            rest.forced.insert(port);
        }
        // What is left are the mazes with all these ports: none at all, or none longer than these ports alone.
        if self.admits(rest.forced.count()) {
            let rules = rest.forced.iter().map(|port| self.rules[0][port as usize]);
            let path = self.walks[0].shortest_path(rules, self.bound)?;
            ensure!(
                path.is_some(),
                "a split's ports and the forced ones give no path within {} steps",
                self.bound
            );
        }
        Ok(())
    }

    fn invariant(&mut self, direction: usize, reader: &mut Reader<impl BufRead>) -> Result<()> {
        let (set, number) = (
            reader.invariant(direction == 1, 2 * self.space.nterm())?,
            self.invariants.len(),
        );
        let separates = set.holds_origin(direction) && !set.holds_origin(1 - direction);
        ensure!(
            separates,
            "invariant {number} does not separate the start from the goal"
        );
        let closed = self
            .space
            .candidates()
            .filter(|&port| set.is_closed_under(self.rules[direction][port as usize]));
        self.invariants.push(PortSet::of(self.space, closed));
        self.check_memory("invariants", self.invariants.len(), MAX_INVARIANT_MIB)
    }

    fn leaf(&mut self, number: u128) -> Result<()> {
        let allowed = self.pop()?.allowed;
        ensure!(
            number < self.invariants.len() as u128,
            "a leaf names invariant {number}, which is not yet stated"
        );
        match allowed
            .iter()
            .find(|&port| !self.invariants[number as usize].contains(port))
        {
            Some(port) => bail!(
                "invariant {number} is not closed under its leaf's port {}",
                self.name(port)
            ),
            None => Ok(()),
        }
    }

    /// Walks forward from the start and backward from the goal, until one of the walks runs out of states.
    fn finite_leaf(&mut self) -> Result<()> {
        let allowed = self.pop()?.allowed;
        for (direction, walk) in self.walks.iter_mut().enumerate() {
            walk.begin(
                direction,
                allowed.iter().map(|port| self.rules[direction][port as usize]),
            );
        }
        loop {
            let direction = usize::from(self.walks[1].states() < self.walks[0].states());
            let grew = self.walks[direction]
                .advance()
                .context("a leaf said to be finite is not seen to be")?;
            ensure!(
                !self.walks[direction].has_reached(1 - direction),
                "a leaf said to be finite has a path"
            );
            if !grew {
                return Ok(());
            }
        }
    }

    fn name(&self, port: PortIndex) -> String {
        let port = self.space.port(port);
        format!("`{}: {port}`", port.block.name())
    }
}

#[cfg(test)]
mod tests;
