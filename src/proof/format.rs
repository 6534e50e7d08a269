//! What a proof file holds.

use crate::maze::Maze;

/// The first line of a file is this, the version and a line feed.
pub const SIGNATURE: &str = "repeated-maze proof ";
pub const VERSION: u8 = b'1';

/// A record opens with the number `argument·KINDS + kind`.
pub const KINDS: u128 = 8;
pub const LEAF: u128 = 0;
pub const SPLIT: u128 = 1;
pub const FINITE_LEAF: u128 = 2;
pub const INVARIANT: u128 = 3;
pub const DEFER: u128 = 4;
pub const SWITCH: u128 = 5;
pub const END: u128 = 6;

/// No solvable maze of the space is longer than the champion; without one, none is solvable.
#[derive(Clone, Debug)]
pub struct Claim {
    pub nterm: usize,
    pub max_ports: Option<usize>,
    /// The root allows no W→W and no S→S port. Legal only without a port limit.
    pub without_redundant_ports: bool,
    /// At most 128, so that a split names any of them in one mask.
    pub symmetries: Vec<Symmetry>,
    pub champion: Option<(Maze, u64)>,
}

/// New indices for the E/W and for the N/S terminals. `ew` swaps 0 and 1 if `reversed`, and otherwise keeps them.
#[derive(Clone, Debug)]
pub struct Symmetry {
    pub ew: Vec<u16>,
    pub ns: Vec<u16>,
    /// Every port is turned round.
    pub reversed: bool,
}

/// A set of states. A counter's class is its value below `threshold`; from there, values `modulus` apart share one.
#[derive(Clone, Debug)]
pub struct CellSet {
    /// It holds the goal and is closed under ports turned round.
    pub backward: bool,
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

    pub fn add(&mut self, byte: u8) {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
}
