//! Renumbering terminals and reversing, which change no path's length.

use super::{Maze, Port, Side, Terminal};

/// Terminals that face each other share their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Numbering {
    EastWest,
    NorthSouth,
    Inner,
}

impl Numbering {
    pub fn of(side: Side) -> Numbering {
        match side {
            Side::E | Side::W => Numbering::EastWest,
            Side::N | Side::S => Numbering::NorthSouth,
            Side::C => Numbering::Inner,
        }
    }

    /// The indices below this one belong to the start and the goal, and stay.
    pub fn first_free(self) -> u16 {
        if self == Numbering::EastWest { 2 } else { 0 }
    }
}

impl Maze {
    /// Renumbers the terminals by their first appearance in print order.
    pub fn normalized(&self) -> Maze {
        self.numbered_in_order_of(self.ports().iter().flat_map(|port| [port.from, port.to]))
    }

    /// Turns every port round, and lets the start and the goal trade places.
    pub fn reversed(&self) -> Maze {
        let traded = |Terminal { side, index }| {
            let is_an_end = index < Numbering::of(side).first_free();
            Terminal::new(side, if is_an_end { 1 - index } else { index })
        };
        let ports = self.ports().iter().map(|port| Port {
            from: traded(port.to),
            to: traded(port.from),
            ..*port
        });
        Maze::new(self.format(), ports)
    }

    /// Gives each terminal the lowest index that is free when it first appears. All must appear.
    pub(super) fn numbered_in_order_of(&self, terminals: impl Iterator<Item = Terminal>) -> Maze {
        let mut new_indices = vec![[None; 3]; self.nterm()];
        let mut taken = [0; 3];
        for terminal in terminals {
            let numbering = Numbering::of(terminal.side);
            new_indices[usize::from(terminal.index)][numbering as usize].get_or_insert_with(|| {
                if terminal.index < numbering.first_free() {
                    return terminal.index;
                }
                taken[numbering as usize] += 1;
                numbering.first_free() + (taken[numbering as usize] - 1_u32) as u16
            });
        }
        let renumber = |Terminal { side, index }| {
            let new_index = new_indices[usize::from(index)][Numbering::of(side) as usize];
            Terminal::new(side, new_index.expect("every terminal has appeared"))
        };
        let ports = self.ports().iter().map(|port| Port {
            from: renumber(port.from),
            to: renumber(port.to),
            ..*port
        });
        Maze::new(self.format(), ports)
    }
}
