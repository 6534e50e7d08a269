//! A Busy Beaver game: one tile of one-way ports is repeated over an endless quarter plane.
//!
//! The library reads and prints a maze, solves it, and verifies a proof of a maximum. `spec.md` has the rules and the
//! text of a maze. What is documented here keeps working in later releases.
//!
//! ```
//! use repeated_maze::{DEFAULT_MAX_STATES, Maze, Verdict};
//!
//! let maze: Maze = "W0->S0, S1->W1; ny: N0->N1".parse()?;
//! assert_eq!(maze.to_string(), "normal: W0->S0, S1->W1; nx: (none); ny: N0->N1");
//! match maze.solve(DEFAULT_MAX_STATES) {
//!     Verdict::Path { length, .. } => assert_eq!(length.to_u64(), Some(3)),
//!     other => panic!("{other:?}"),
//! }
//!
//! let proof = std::fs::File::open("tests/samples/v1.proof")?;
//! let maximum = repeated_maze::verify(std::io::BufReader::new(proof))?;
//! assert_eq!((maximum.nterm, maximum.max_ports), (2, Some(4)));
//! assert_eq!(maximum.champion.map(|(_, length)| length.to_string()), Some("5".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cli;
mod explanation;
mod machine;
mod maze;
mod program;
mod proof;
mod quizmaster;
mod solver;

use std::fmt;
use std::io::BufRead;
use std::str::FromStr;

use solver::verdict::{self, Budget};

/// The limit on states that the `solve` command has by default.
pub const DEFAULT_MAX_STATES: u64 = solver::solve::DEFAULT_MAX_STATES;

/// A set of ports for each type of block. It is read by `parse` and printed, on one line, by `Display`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze(maze::Maze);

/// A whole number of any size. `Display` gives every digit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(machine::Natural);

/// What is known of a maze's shortest path on the endless grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is a path.
    #[non_exhaustive]
    Path {
        /// The steps of the shortest.
        length: Number,
    },
    /// It is proved that there is none.
    #[non_exhaustive]
    NoPath {},
    /// A limit came first.
    #[non_exhaustive]
    Undecided {
        /// There is no path of up to this many steps.
        depth: u64,
    },
}

/// What is known of a maze's shortest path, however long it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// There is a path.
    #[non_exhaustive]
    Path {
        /// The steps of the shortest.
        length: Length,
    },
    /// It is proved that there is none.
    #[non_exhaustive]
    NoPath {
        /// The argument. Its wording may change between releases.
        reason: String,
    },
    /// A limit came first.
    #[non_exhaustive]
    Undecided {
        /// No path is shorter than this.
        bound: Length,
        /// The limit that was hit.
        limit: Limit,
    },
}

/// A count of steps. `Display` gives every digit, or for a vast one its logarithm, as in `about 10^(1.61702e5)`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(machine::Length);

/// What left a maze undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The limit on states.
    States,
    /// An allocation failed.
    Memory,
    /// Even the exponent of any path's length has more than 100,000 digits.
    Digits,
}

/// What a proof has shown: no maze of this space has a longer shortest path than the champion.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Maximum {
    /// The terminals on a side.
    pub nterm: usize,
    /// The limit on the number of ports, if there is one.
    pub max_ports: Option<usize>,
    /// A longest maze and its length; none if no maze of the space has a path.
    pub champion: Option<(Maze, Number)>,
}

/// Why a maze or a proof was refused. `Display` names the cause and the place.
#[derive(Debug)]
pub struct Error(anyhow::Error);

impl Maze {
    /// Finds the length of the shortest path, or proves that there is none. Each method may visit `max_states` states.
    /// A length of more than 100,000 digits is undecided here; [`Maze::answer`] gives it.
    pub fn solve(&self, max_states: u64) -> Verdict {
        let machine = machine::Machine::of(&self.0);
        match solver::solve::shortest_length(machine.moves(), Budget::states(max_states)) {
            verdict::Verdict::Path(length) => Verdict::Path { length: Number(length) },
            verdict::Verdict::NoPath(_) => Verdict::NoPath {},
            verdict::Verdict::Undecided { depth, .. } => Verdict::Undecided { depth },
        }
    }

    /// Like [`Maze::solve`], for lengths of any size. One of more than `max_digits` digits is given by its logarithm.
    ///
    /// ```
    /// use repeated_maze::{Answer, DEFAULT_MAX_STATES, Limit, Maze};
    ///
    /// let maze: Maze = std::fs::read_to_string("tests/mazes/patternless-8.maze")?.parse()?;
    /// let Answer::Path { length, .. } = maze.answer(DEFAULT_MAX_STATES, 100) else { panic!() };
    /// assert_eq!((length.to_string().as_str(), length.exact()), ("about 10^(1.52783e2)", None));
    /// assert!(matches!(maze.answer(100, 100), Answer::Undecided { limit: Limit::States, .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn answer(&self, max_states: u64, max_digits: usize) -> Answer {
        let machine = machine::Machine::of(&self.0);
        let report = solver::solve::solve(machine.moves(), Budget::states(max_states), max_digits, None);
        match report.verdict {
            verdict::Verdict::Path(found) => Answer::Path {
                length: Length(found.length),
            },
            verdict::Verdict::NoPath(proof) => Answer::NoPath {
                reason: cli::certificate::reason(&proof),
            },
            verdict::Verdict::Undecided { limit, .. } => Answer::Undecided {
                bound: Length(report.bound.within(max_digits)),
                limit: match limit {
                    verdict::Limit::States | verdict::Limit::Stopped => Limit::States,
                    verdict::Limit::Memory => Limit::Memory,
                    verdict::Limit::Digits => Limit::Digits,
                },
            },
        }
    }
}

/// Checks a proof of any version, as `search --topdown --proof` writes it, on all cores. The parts that shards wrote
/// follow one another, in any order.
pub fn verify(proof: impl BufRead) -> Result<Maximum, Error> {
    let claim = proof::verify(proof).map_err(Error)?;
    Ok(Maximum {
        nterm: claim.nterm,
        max_ports: claim.max_ports,
        champion: claim.champion.map(|(maze, length)| (Maze(maze), Number(length.into()))),
    })
}

impl Number {
    /// The value, if it is below 2⁶⁴.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl Length {
    /// Every digit, unless it is vast.
    pub fn exact(&self) -> Option<Number> {
        self.0.exact().cloned().map(Number)
    }

    /// Its logarithm to base 10 with six digits, as in `1.40041e19728`. That may be too large for a float.
    pub fn log10(&self) -> String {
        self.0.logarithm().to_string()
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Maze, Error> {
        text.parse().map(Maze).map_err(|error| Error(error.into()))
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Error {}

/// For the binary and the benchmarks. Anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub mod cli {
        pub use crate::cli::*;
    }
    pub use crate::machine::{GOAL, Move, START};
    pub use crate::maze::{PortSet, PortSpace};
    pub use crate::quizmaster::PackedStack;
    pub use crate::quizmaster::kernel::{Instructions, Kernel, Reach};
}
