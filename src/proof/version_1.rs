//! Version 1: one tree of ports, whose leaves name invariants that were stated before, and one checksum.

use std::io::{BufRead, Read};

use anyhow::{Context, Result, ensure};

use super::format::{Claim, Direction, SIGNATURE, Tree, port_record as record};
use super::ports::{PortTree, ensure_room};
use super::reader::Reader;
use super::space::Space;
use crate::maze::PortSet;

const MAX_INVARIANT_MIB: usize = 512;

/// `rest` is what follows the first line. The checksum covers that too.
pub fn check(rest: impl BufRead) -> Result<Claim> {
    let line = format!("{SIGNATURE}1\n");
    Reader::new(line.as_bytes().chain(rest), 0).check_all(|reader| {
        line.bytes().try_for_each(|_| reader.byte().map(drop))?;
        let space = Space::new(reader.header()?)?;
        ensure!(space.header.tree != Tree::Links, "version 1 has no tree of links");
        let champion = reader.champion(space.ports)?;
        let mut tree = PortTree::new(&space, space.bound(&champion)?, PortTree::root(&space));
        let mut invariants = NumberedInvariants::default();
        while invariants.record(&mut tree, reader)? {}
        tree.end()?;
        Ok(space.claim(champion))
    })
}

/// For each invariant, the ports under which it is closed.
#[derive(Default)]
pub struct NumberedInvariants(Vec<PortSet>);

impl NumberedInvariants {
    /// Checks one record. Returns whether more follow.
    pub fn record(&mut self, tree: &mut PortTree, reader: &mut Reader<impl BufRead>) -> Result<bool> {
        let head = reader.number()?;
        match (head % record::KINDS, head / record::KINDS) {
            (record::LEAF, number) => self.leaf(tree, number)?,
            (record::INVARIANT, 0) => self.state(tree, Direction::Forward, reader)?,
            (record::INVARIANT, 1) => self.state(tree, Direction::Backward, reader)?,
            (record::END, 0) => return Ok(false),
            _ => tree.record_of_both_versions(head, reader)?,
        }
        Ok(true)
    }

    fn state(&mut self, tree: &PortTree, direction: Direction, reader: &mut Reader<impl BufRead>) -> Result<()> {
        let (set, space) = (tree.invariant(direction, reader)?, tree.space);
        let harmless = space
            .ports
            .candidates()
            .filter(|&port| set.is_closed_under(space.transition(direction, port)));
        self.0.push(PortSet::of(space.ports, harmless));
        ensure_room(space, "invariants", self.0.len(), MAX_INVARIANT_MIB)
    }

    fn leaf(&self, tree: &mut PortTree, number: u128) -> Result<()> {
        let harmless = usize::try_from(number).ok().and_then(|number| self.0.get(number));
        let harmless = harmless.with_context(|| format!("a leaf names invariant {number}, which is not yet stated"))?;
        tree.invariant_leaf(|port| harmless.contains(port))
    }
}
