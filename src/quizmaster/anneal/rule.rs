//! Ports in the form that is easiest to mutate and to run.
//!
//! Each plane owns one counter: an E plane owns a, an N plane owns b. A port may take one from its
//! source's counter and may give one to its target's; or it is a wall port, which tests for zero.

use rand::Rng;

use crate::maze::{Block, Format, Maze, Port, Side, Terminal};

/// Ei is plane 2i and Ni is plane 2i + 1, so the lowest bit names the plane's counter.
pub type Plane = u8;
pub const START: Plane = 0;
pub const GOAL: Plane = 2;

pub fn counter(plane: Plane) -> usize {
    usize::from(plane & 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    Keep,
    Give,
    Take,
    Pass,
    /// Only between planes that own the same counter.
    IfZero,
}

impl Action {
    pub const ALL: [Action; 5] = [Action::Keep, Action::Give, Action::Take, Action::Pass, Action::IfZero];

    pub fn new(takes: bool, gives: bool) -> Action {
        Action::ALL[2 * usize::from(takes) + usize::from(gives)]
    }

    pub fn takes(self) -> bool {
        matches!(self, Action::Take | Action::Pass)
    }

    pub fn gives(self) -> bool {
        matches!(self, Action::Give | Action::Pass)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    pub from: Plane,
    pub to: Plane,
    pub action: Action,
}

impl Rule {
    pub fn random(planes: Plane, rng: &mut impl Rng) -> Rule {
        let (from, to) = (rng.random_range(0..planes), rng.random_range(0..planes));
        Rule {
            from,
            to,
            action: Action::Keep,
        }
        .with_random_action(rng)
    }

    pub fn with_random_action(self, rng: &mut impl Rng) -> Rule {
        let choices: u8 = if counter(self.from) == counter(self.to) { 6 } else { 4 };
        Rule {
            action: Action::ALL[usize::from(rng.random_range(0..choices).min(4))],
            ..self
        }
    }

    /// No wall joins E to N; there the test is dropped.
    pub fn made_legal(self) -> Rule {
        let illegal = self.action == Action::IfZero && counter(self.from) != counter(self.to);
        if illegal {
            Rule {
                action: Action::Keep,
                ..self
            }
        } else {
            self
        }
    }

    pub fn reversed(self) -> Rule {
        let action = match self.action {
            Action::Give => Action::Take,
            Action::Take => Action::Give,
            symmetric => symmetric,
        };
        Rule {
            from: self.to,
            to: self.from,
            action,
        }
    }

    pub fn of(port: Port) -> Rule {
        let plane = |end: Terminal| 2 * end.index as Plane + Plane::from(end.canonical().side == Side::N);
        let far = |end: Terminal| end == end.canonical();
        let action = match port.block {
            Block::Normal => Action::new(far(port.from), far(port.to)),
            _ => Action::IfZero,
        };
        Rule {
            from: plane(port.from),
            to: plane(port.to),
            action,
        }
    }

    fn port(self) -> Port {
        let wall = self.action == Action::IfZero;
        let end = |plane: Plane, far: bool| {
            let side = [Side::E, Side::N][counter(plane)];
            Terminal::new(if far || wall { side } else { side.facing() }, u16::from(plane / 2))
        };
        let block = if wall {
            [Block::Nx, Block::Ny][counter(self.from)]
        } else {
            Block::Normal
        };
        Port {
            block,
            from: end(self.from, self.action.takes()),
            to: end(self.to, self.action.gives()),
        }
    }
}

pub fn rules_of(maze: &Maze) -> Vec<Rule> {
    maze.ports().iter().map(|&port| Rule::of(port)).collect()
}

pub fn maze_of(rules: &[Rule]) -> Maze {
    Maze::new(Format::ThreeBlock, rules.iter().map(|rule| rule.port()))
}

/// One bit for each plane that the rules name, with the start and the goal.
pub fn named_planes(rules: &[Rule]) -> u128 {
    rules.iter().fold(1 << START | 1 << GOAL, |named, rule| {
        named | 1 << rule.from | 1 << rule.to
    })
}

/// One of the planes in a set that is not empty.
pub fn random_plane(mut set: u128, rng: &mut impl Rng) -> Plane {
    for _ in 0..rng.random_range(0..set.count_ones()) {
        set &= set - 1;
    }
    set.trailing_zeros() as Plane
}

pub fn first_planes(count: Plane) -> u128 {
    u128::MAX >> (128 - count)
}
