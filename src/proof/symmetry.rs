//! Changes to a maze that keep its length and its number of ports.

use anyhow::{Result, ensure};

use super::format::{Direction, Symmetry};
use crate::maze::{Port, PortIndex, PortSpace, Side, Terminal};

/// Lemma 1: the image of each port. Renumbering terminals keeps every path; turning all ports round reverses every
/// path, and swapping E/W 0 and 1 then puts its ends back in place.
pub fn images(symmetry: &Symmetry, space: PortSpace) -> Result<Vec<PortIndex>> {
    let permutes = |indices: &[u16]| (0..space.nterm() as u16).all(|index| indices.contains(&index));
    ensure!(
        permutes(&symmetry.ew) && permutes(&symmetry.ns),
        "a symmetry gives two terminals one index"
    );
    let (ends, direction) = if symmetry.reversed {
        ([1, 0], Direction::Backward)
    } else {
        ([0, 1], Direction::Forward)
    };
    ensure!(symmetry.ew[..2] == ends, "a symmetry moves the start or the goal");
    let renumbered = |Terminal { side, index }| match side {
        Side::E | Side::W => Terminal::new(side, symmetry.ew[usize::from(index)]),
        _ => Terminal::new(side, symmetry.ns[usize::from(index)]),
    };
    let image = |index: PortIndex| {
        let port = direction.orient(space.port(index));
        space.index(Port {
            block: port.block,
            from: renumbered(port.from),
            to: renumbered(port.to),
        })
    };
    Ok((0..space.size() as PortIndex).map(image).collect())
}
