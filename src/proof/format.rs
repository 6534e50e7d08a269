//! What a proof file holds.

use crate::maze::Maze;

/// The first line of a file is this, the version and a line feed.
pub const SIGNATURE: &str = "repeated-maze proof ";

/// The records of a tree of ports. Each opens with the number `argument·KINDS + kind`.
pub mod port_record {
    pub const KINDS: u128 = 8;
    /// In version 1 it names an invariant. In version 2 one of the fans settles it.
    pub const LEAF: u128 = 0;
    pub const SPLIT: u128 = 1;
    pub const FINITE_LEAF: u128 = 2;
    /// In version 2 it is also a leaf.
    pub const INVARIANT: u128 = 3;
    pub const DEFER: u128 = 4;
    pub const SWITCH: u128 = 5;
    pub const END: u128 = 6;
    pub const LANE: u128 = 7;
}

/// The records of a tree of links. Each opens with one byte.
pub mod link_record {
    /// Up to here, the byte is the index of the link on which to split.
    pub const LAST_SPLIT: u8 = 161;
    pub const SYMMETRIC_SPLIT: u8 = 162;
    pub const PORT_SPLIT: u8 = 163;
    pub const DROP: u8 = 164;
    pub const DROP_IN_REGION: u8 = 165;
    pub const NEAR_LEAF: u8 = 166;
    pub const COUNTED_LEAF: u8 = 167;
    pub const SOLVED_LEAF: u8 = 168;
    pub const EMPTY_LEAF: u8 = 169;
    pub const LANE: u8 = 170;
    pub const END: u8 = 171;
    /// From here on: this, plus twice the number of a fan, plus 1 if the flood runs backward.
    pub const FIRST_FAN_LEAF: u8 = 192;
}

/// No solvable maze of the space is longer than the champion; without one, none is solvable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub nterm: usize,
    pub max_ports: Option<usize>,
    pub champion: Option<(Maze, u64)>,
}

/// What the nodes of a proof force and allow, and so what its root is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tree {
    Ports = 0,
    /// The root allows no W→W and no S→S port.
    PortsWithoutRedundant = 1,
    Links = 2,
}

/// All that the records of a proof refer to.
#[derive(Clone, Debug)]
pub struct Header {
    pub nterm: usize,
    pub max_ports: Option<usize>,
    pub tree: Tree,
    /// At most 128, so that a split names any of them in one mask.
    pub symmetries: Vec<Symmetry>,
    /// Version 1 has none.
    pub fans: Vec<Fan>,
}

/// What sets one file of a proof in version 2 apart from the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Part `number` of `count`, from 1. Only messages use them.
    pub number: usize,
    pub count: usize,
    pub champion: Option<(Maze, u64)>,
    pub segments: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From the start, along the ports.
    Forward = 0,
    /// From the goal, along the ports turned round.
    Backward = 1,
}

/// New indices for the E/W and for the N/S terminals. `ew` swaps 0 and 1 if `reversed`, and otherwise keeps them.
#[derive(Clone, Debug)]
pub struct Symmetry {
    pub ew: Vec<u16>,
    pub ns: Vec<u16>,
    /// Every port is turned round.
    pub reversed: bool,
}

/// Two points share a cell if they agree on a and b modulo `modulus`, and on these forms clamped to ±`threshold`:
/// a, b, and pa − qb for all coprime p and q from 1 to `steepest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fan {
    pub steepest: usize,
    pub threshold: usize,
    pub modulus: usize,
}

/// A set of states. A counter's class is its value below `threshold`; from there, values `modulus` apart share one.
#[derive(Clone, Debug)]
pub struct CellSet {
    pub direction: Direction,
    pub threshold: usize,
    pub modulus: usize,
    /// The coefficients of each form αa + βb.
    pub forms: Vec<[i64; 2]>,
    /// By plane, then class of a, then class of b: nothing if the set has no state there, or else an upper bound,
    /// if any, on each form.
    pub cells: Vec<Option<Vec<Option<i64>>>>,
}

/// 64-bit FNV-1a. It tells damage from a false argument; no conclusion rests on it.
#[derive(Clone, Copy)]
pub struct Checksum(pub u64);

impl Checksum {
    pub const EMPTY: Checksum = Checksum(0xcbf2_9ce4_8422_2325);
    pub const BYTES: u64 = 8;

    pub fn add(&mut self, byte: u8) {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
}
