//! A node of a tree of ports, and the two arguments that take mazes out of one without solving them.

use anyhow::{Result, ensure};

use crate::maze::{PortIndex, PortSet};
use crate::proof::format::Direction::Forward;
use crate::proof::space::Space;
use crate::proof::transition::{GOAL, START, Transition};

/// The mazes that have all the forced ports and only allowed ones.
#[derive(Clone)]
pub struct PortNode {
    pub forced: PortSet,
    pub allowed: PortSet,
}

/// Sets of planes, a bit for each: those that some ports touch, leave for another, and enter from another.
#[derive(Clone, Copy)]
struct Planes {
    touched: u128,
    left: u128,
    entered: u128,
}

impl Planes {
    /// A path need not leave the goal's plane, nor enter the start's.
    const OF_NO_PORTS: Planes = Planes {
        touched: 1 << START.plane | 1 << GOAL.plane,
        left: 1 << GOAL.plane,
        entered: 1 << START.plane,
    };

    fn with(self, transition: Transition) -> Planes {
        let (from, to) = (1 << transition.from, 1 << transition.to);
        Planes {
            touched: self.touched | from | to,
            left: self.left | (from & !to),
            entered: self.entered | (to & !from),
        }
    }

    fn lacking(self) -> usize {
        let not_left = (self.touched & !self.left).count_ones();
        let not_entered = (self.touched & !self.entered).count_ones();
        not_left.max(not_entered) as usize
    }
}

impl PortNode {
    /// Disallows the ports that no maze within the limit can have if its path uses all of its ports. Such a path
    /// leaves each plane that it touches, but the goal's, for another; and enters each, but the start's, from
    /// another. One port does that for one plane of either kind at most.
    pub fn narrow(&mut self, space: &Space) {
        let Some(limit) = space.header.max_ports else { return };
        let with = |planes: Planes, port: PortIndex| planes.with(space.transition(Forward, port));
        let planes = self.forced.iter().fold(Planes::OF_NO_PORTS, with);
        let room = limit - self.forced.count();
        // Nor does one port add more than one of either kind, so with more room nothing would change.
        if planes.lacking() + 1 >= room {
            let before = std::mem::replace(&mut self.allowed, self.forced.clone());
            let fits = |&port: &PortIndex| with(planes, port).lacking() < room;
            self.allowed.extend(before.iter().filter(fits));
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
