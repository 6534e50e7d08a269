//! A maze is a two-counter machine, which is all that solvers and deciders see.
//!
//! Each terminal gets a *plane* of points (a,b) ≥ 0, and each port is a *move* between two planes. In the three-block
//! format (x,y,Ei) is the point (x, y−1) and (x,y,Ni) is (x−1, y); in the four-block format the point is (x,y) itself.
//! The start and the goal are the origins of planes 0 and 1.

mod counter;
mod grouped;
mod length;
mod linear;
mod logarithm;
mod model;
mod moves;
pub mod number;
mod path;
mod point;
mod ports;
mod vast;

pub use counter::Counter;
pub use grouped::Grouped;
pub use length::Length;
pub use linear::Linear;
pub use logarithm::Logarithm;
pub use model::Machine;
pub use moves::{Direction, GOAL, Move, Moves, Op, Plane, START, ZONES, zone};
pub use number::{Integer, Natural};
pub use path::{Path, Stretch, compare};
pub use point::Point;
pub use vast::Vast;
