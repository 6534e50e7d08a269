//! A 16×16 window of one plane as 256 bits, and the portable way to compute with it.

pub const SIDE: u32 = 16;

/// The operations of a flood. Points that are shifted out of the window are lost.
pub trait Board: Copy {
    fn of(grid: Grid) -> Self;
    fn grid(self) -> Grid;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn east(self) -> Self;
    fn west(self) -> Self;
    fn north(self) -> Self;
    fn south(self) -> Self;
    fn is_empty(self) -> bool;
}

/// The point (a,b) is bit 16b + a.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Grid(pub [u64; 4]);

const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;
const LAST_COLUMN: u64 = FIRST_COLUMN << 15;

impl Grid {
    pub const EMPTY: Grid = Grid([0; 4]);
    pub const ORIGIN: Grid = Grid([1, 0, 0, 0]);
    /// Where `nx` ports apply (a = 0), and where `ny` ports do (b = 0).
    pub const WALLS: [Grid; 2] = [Grid([FIRST_COLUMN; 4]), Grid([0xffff, 0, 0, 0])];
    /// The points from which one step can leave the window.
    pub const EDGE: Grid = Grid([LAST_COLUMN, LAST_COLUMN, LAST_COLUMN, LAST_COLUMN | 0xffff << 48]);

    #[inline(always)]
    pub fn contains(&self, a: u32, b: u32) -> bool {
        (a | b) < SIDE && self.0[b as usize / 4 % 4] >> (b % 4 * SIDE + a) & 1 != 0
    }

    #[inline(always)]
    fn zip(self, other: Grid, combine: impl Fn(u64, u64) -> u64) -> Grid {
        let (Grid([a, b, c, d]), Grid([e, f, g, h])) = (self, other);
        Grid([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

impl Board for Grid {
    #[inline(always)]
    fn of(grid: Grid) -> Grid {
        grid
    }

    #[inline(always)]
    fn grid(self) -> Grid {
        self
    }

    #[inline(always)]
    fn or(self, other: Grid) -> Grid {
        self.zip(other, |mine, theirs| mine | theirs)
    }

    #[inline(always)]
    fn and(self, other: Grid) -> Grid {
        self.zip(other, |mine, theirs| mine & theirs)
    }

    #[inline(always)]
    fn without(self, other: Grid) -> Grid {
        self.zip(other, |mine, theirs| mine & !theirs)
    }

    #[inline(always)]
    fn east(self) -> Grid {
        self.zip(self, |rows, _| rows << 1 & !FIRST_COLUMN)
    }

    #[inline(always)]
    fn west(self) -> Grid {
        self.zip(self, |rows, _| rows >> 1 & !LAST_COLUMN)
    }

    #[inline(always)]
    fn north(self) -> Grid {
        let Grid([a, b, c, _]) = self;
        self.zip(Grid([0, a, b, c]), |rows, below| rows << 16 | below >> 48)
    }

    #[inline(always)]
    fn south(self) -> Grid {
        let Grid([_, b, c, d]) = self;
        self.zip(Grid([b, c, d, 0]), |rows, above| rows >> 16 | above << 48)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let Grid([a, b, c, d]) = self;
        a | b | c | d == 0
    }
}
