//! A node of a proof, and the two arguments that take mazes out of one without solving them.

use anyhow::{Result, ensure};

use super::format::Symmetry;
use super::rules::{Rule, turned_round};
use crate::maze::{Port, PortIndex, PortSet, PortSpace, Side, Terminal};

/// The mazes that have all the forced ports and only allowed ones.
#[derive(Clone)]
pub struct Node {
    pub forced: PortSet,
    pub allowed: PortSet,
}

impl Node {
    /// Disallows the ports that no maze within the limit can have if its path uses all of its ports. Such a path
    /// leaves each plane that it touches, but the goal's, for another; and enters each, but the start's, from
    /// another. One port does that for one plane of either kind at most.
    pub fn narrow(&mut self, max_ports: usize, rules: &[Rule]) {
        let with = |[touched, left, entered]: [u128; 3], port: PortIndex| {
            let (from, to) = (1 << rules[port as usize].from, 1 << rules[port as usize].to);
            [touched | from | to, left | from & !to, entered | to & !from]
        };
        let lacking =
            |[touched, left, entered]: [u128; 3]| (touched & !left).count_ones().max((touched & !entered).count_ones());
        let (planes, room) = (
            self.forced.iter().fold([0b11, 0b10, 0b01], with),
            max_ports - self.forced.count(),
        );
        // Nor does one port add more than one of either kind, so with more room nothing would change.
        if lacking(planes) as usize + 1 >= room {
            let before = std::mem::replace(&mut self.allowed, self.forced.clone());
            self.allowed.extend(
                before
                    .iter()
                    .filter(|&port| (lacking(with(planes, port)) as usize) < room),
            );
        }
    }

    /// Disallows a port, and its orbit under symmetries that must fix the node.
    pub fn remove_orbit(&mut self, port: PortIndex, symmetries: &[&[PortIndex]]) -> Result<()> {
        for images in symmetries {
            let fixes = |ports: &PortSet| ports.iter().all(|port| ports.contains(images[port as usize]));
            ensure!(
                fixes(&self.forced) && fixes(&self.allowed),
                "a symmetry does not fix the node that it splits"
            );
        }
        let (mut next, mut orbit) = (Some(port), Vec::new());
        while let Some(member) = next {
            if self.allowed.contains(member) {
                self.allowed.remove(member);
                orbit.extend(symmetries.iter().map(|images| images[member as usize]));
            }
            next = orbit.pop();
        }
        Ok(())
    }
}

/// The image of each port. Renumbering terminals keeps every path; turning all ports round reverses every path,
/// and swapping E/W 0 and 1 then puts its ends back in place.
pub fn images(symmetry: &Symmetry, space: PortSpace) -> Result<Vec<PortIndex>> {
    let permutes = |indices: &[u16]| (0..space.nterm() as u16).all(|index| indices.contains(&index));
    ensure!(
        permutes(&symmetry.ew) && permutes(&symmetry.ns),
        "a symmetry gives two terminals one index"
    );
    let ends = if symmetry.reversed { [1, 0] } else { [0, 1] };
    ensure!(symmetry.ew[..2] == ends, "a symmetry moves the start or the goal");
    let rename = |Terminal { side, index }| {
        let indices = if matches!(side, Side::E | Side::W) {
            &symmetry.ew
        } else {
            &symmetry.ns
        };
        Terminal {
            side,
            index: indices[usize::from(index)],
        }
    };
    let renamed = |port: Port| Port {
        from: rename(port.from),
        to: rename(port.to),
        ..port
    };
    let image = |port: Port| space.index(renamed(if symmetry.reversed { turned_round(port) } else { port }));
    Ok((0..space.size() as PortIndex)
        .map(|index| image(space.port(index)))
        .collect())
}
