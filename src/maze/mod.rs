//! Mazes as data: terminals, ports, and their text.

mod canonical;
mod model;
mod normalize;
pub mod parse;
mod port;
mod port_set;
mod space;

pub use model::{Format, Maze, State};
pub use parse::{ParseError, PrintedLogarithm, Reading, Scanner, Stated};
pub use port::{Block, Port, Side, Terminal};
pub use port_set::PortSet;
pub use space::{MAX_SEARCH_NTERM, PortIndex, PortSpace};
