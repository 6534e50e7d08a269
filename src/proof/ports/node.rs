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
struct LooseEnds {
    touched: u128,
    left: u128,
    entered: u128,
}

impl LooseEnds {
    /// A path need not leave the goal's plane, nor enter the start's.
    const OF_NO_PORTS: LooseEnds = LooseEnds {
        touched: 1 << START.plane | 1 << GOAL.plane,
        left: 1 << GOAL.plane,
        entered: 1 << START.plane,
    };

    fn with(self, transition: Transition) -> LooseEnds {
        let (from, to) = (1 << transition.from, 1 << transition.to);
        LooseEnds {
            touched: self.touched | from | to,
            left: self.left | (from & !to),
            entered: self.entered | (to & !from),
        }
    }

    /// The planes that are touched but not left, or those that are touched but not entered, whichever are more.
    fn lacking(self) -> usize {
        let not_left = (self.touched & !self.left).count_ones();
        let not_entered = (self.touched & !self.entered).count_ones();
        not_left.max(not_entered) as usize
    }
}

impl PortNode {
    /// Lemma 3: a witness lacks nothing, and a port lowers what is lacking by 1 at most. So an open port p stays allowed
    /// only if lacking(F ∪ {p}) < limit − |F|.
    pub fn drop_loose_ends(&mut self, space: &Space) {
        let Some(limit) = space.header.max_ports else { return };
        let with = |ends: LooseEnds, port: PortIndex| ends.with(space.transition(Forward, port));
        let of_forced = self.forced.iter().fold(LooseEnds::OF_NO_PORTS, with);
        let room = limit - self.forced.count();
        // Only for speed: a port also raises what is lacking by 1 at most, so all would stay.
        if of_forced.lacking() + 1 < room {
            return;
        }
        let before = std::mem::replace(&mut self.allowed, self.forced.clone());
        self.allowed
            .extend(before.iter().filter(|&port| with(of_forced, port).lacking() < room));
    }

    /// For Lemma 2: disallows a port, and its orbit under symmetries that must fix the node.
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
