//! Product machines: loops that multiply the counter by a fraction, joined by wall ports.
//!
//! A loop has `take` planes that each take one from its source counter, and `give` planes that each give one to the
//! other counter, in the order of Bresenham's line. Entered at its giving plane c with n in the source, it meets the
//! wall at its taking plane r, having given m, where give·n + c = take·m + r.

use crate::maze::{Block, Format, Maze, Port, Side, Terminal};

pub const PRIMES: [i32; 3] = [2, 3, 5];
/// The way into the goal's plane, and the port there that empties the counter.
const EXIT_PORTS: usize = 2;

/// One for each of `PRIMES`.
pub type Exponents = [i32; PRIMES.len()];

/// The fraction top/bottom, in lowest terms and made of `PRIMES`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub top: i32,
    pub bottom: i32,
    pub exponents: Exponents,
}

impl Ratio {
    /// None if the two have a common factor.
    pub fn new(top: i32, bottom: i32) -> Option<Ratio> {
        let count = |number: i32, prime: i32| (1..).take_while(|&power| number % prime.pow(power) == 0).count() as i32;
        let coprime = PRIMES.iter().all(|prime| top % prime != 0 || bottom % prime != 0);
        coprime.then(|| Ratio {
            top,
            bottom,
            exponents: PRIMES.map(|prime| count(top, prime) - count(bottom, prime)),
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    /// What a lap gives, over what it takes.
    pub ratio: Ratio,
    /// The side of its taking planes: E if it empties a, and N if it empties b.
    pub source: Side,
    /// The number of its first wall; it has one for each taking plane.
    pub first_wall: usize,
}

/// A giving plane, to which a wall port can lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub of_loop: u8,
    pub plane: u8,
}

/// A place where a run meets the wall, and so needs a wall port to go on.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub side: Side,
    pub port: Option<Entry>,
}

/// The wall whose port is no port: its entry is the start, where both counters are zero.
pub const START: usize = 0;

#[derive(Clone, Debug)]
pub struct ProductMachine {
    pub loops: Vec<Loop>,
    pub walls: Vec<Wall>,
}

/// What a machine uses, the goal's plane and the way there included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub e_planes: usize,
    pub n_planes: usize,
    pub ports: usize,
    /// The walls that have no port yet.
    pub open_walls: usize,
}

impl Size {
    pub const WITHOUT_LOOPS: Size = Size {
        e_planes: 1,
        n_planes: 0,
        // The start's entry is counted as a port when it is chosen, and is none.
        ports: EXIT_PORTS - 1,
        open_walls: 1,
    };

    pub fn nterm(self) -> usize {
        self.e_planes.max(self.n_planes)
    }

    pub fn with_wall_port(self) -> Size {
        Size {
            ports: self.ports + 1,
            open_walls: self.open_walls - 1,
            ..self
        }
    }

    pub fn with_loop(self, ratio: Ratio, source: Side) -> Size {
        let (take, give) = (ratio.bottom as usize, ratio.top as usize);
        let (e_planes, n_planes) = if source == Side::E { (take, give) } else { (give, take) };
        Size {
            e_planes: self.e_planes + e_planes,
            n_planes: self.n_planes + n_planes,
            ports: self.ports + take + give,
            open_walls: self.open_walls + take,
        }
    }

    /// The goal's plane can empty only a, so an exit that leaves b full takes a plane and a port more.
    pub fn with_exit(self, wall: Side) -> Size {
        let more = usize::from(wall == Side::E);
        Size {
            n_planes: self.n_planes + more,
            ports: self.ports + more,
            ..self
        }
    }
}

pub fn other(side: Side) -> Side {
    if side == Side::E { Side::N } else { Side::E }
}

impl ProductMachine {
    pub fn without_loops() -> ProductMachine {
        ProductMachine {
            loops: Vec::new(),
            walls: vec![Wall {
                side: Side::E,
                port: None,
            }],
        }
    }

    pub fn add_loop(&mut self, ratio: Ratio, source: Side) {
        self.loops.push(Loop {
            ratio,
            source,
            first_wall: self.walls.len(),
        });
        let wall = Wall {
            side: source,
            port: None,
        };
        self.walls.extend((0..ratio.bottom).map(|_| wall));
    }

    pub fn keep_loops(&mut self, count: usize) {
        if let Some(first_dropped) = self.loops.get(count) {
            self.walls.truncate(first_dropped.first_wall);
            self.loops.truncate(count);
        }
    }

    /// The maze that runs this machine, and goes to the goal when it first meets the wall `exit`.
    pub fn maze(&self, exit: usize) -> Maze {
        let start = self.walls[START].port.expect("a machine that has run has a start");
        let (start_plane, goal) = (Terminal::new(Side::E, 0), Terminal::new(Side::E, 1));
        let (mut e_indices, mut n_indices) = (2.., 0..);
        let mut new_plane = |side| {
            let indices = if side == Side::E {
                &mut e_indices
            } else {
                &mut n_indices
            };
            Terminal::new(side, indices.next().expect("indices do not run out"))
        };
        // A port takes from a counter by leaving from its E or N terminal, and gives by arriving at one.
        let normal = |from, to| Port {
            block: Block::Normal,
            from,
            to,
        };
        let (mut ports, mut taking, mut giving) = (Vec::new(), vec![start_plane], Vec::new());
        for (each, of_loop) in self.loops.iter().zip(0..) {
            let (take, give) = (each.ratio.bottom as usize, each.ratio.top as usize);
            taking.extend((0..take).map(|_| new_plane(each.source)));
            let givers = (0..give as u8).map(|plane| match (Entry { of_loop, plane }) == start {
                true => start_plane,
                false => new_plane(other(each.source)),
            });
            let (takers, givers) = (&taking[each.first_wall..], Vec::from_iter(givers));
            // In the order of what is owed: a plane takes while less than a whole gift is owed.
            let arrivals = Vec::from_iter(takers.iter().map(|plane| plane.across()).chain(givers.iter().copied()));
            ports.extend((0..take).map(|owed| normal(takers[owed], arrivals[owed + give])));
            ports.extend((0..give).map(|owed| normal(givers[owed].across(), arrivals[owed])));
            giving.push(givers);
        }
        for (wall, &from) in self.walls.iter().zip(&taking).skip(START + 1) {
            ports.extend(wall.port.map(|entry| Port {
                block: if wall.side == Side::E { Block::Nx } else { Block::Ny },
                from,
                to: giving[usize::from(entry.of_loop)][usize::from(entry.plane)],
            }));
        }
        // The way out is always open, but arrives only if the counter that it does not empty is zero.
        let drain = if taking[exit].side == Side::N {
            goal
        } else {
            new_plane(Side::N)
        };
        ports.extend([normal(taking[exit].across(), drain), normal(drain, drain.across())]);
        ports.extend((drain != goal).then(|| normal(drain.across(), goal.across())));
        Maze::new(Format::ThreeBlock, ports)
    }
}
