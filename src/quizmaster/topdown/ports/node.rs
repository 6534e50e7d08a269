//! The nodes of the search on ports, and how they wait.

use serde::{Deserialize, Serialize};

use crate::maze::{PortSet, PortSpace};

/// All mazes that have the forced ports, and only allowed ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PortNode {
    pub allowed: PortSet,
    pub forced: PortSet,
    /// Those that fix both sets, a bit for each.
    pub symmetries: u128,
}

/// A stack of nodes, each as its difference from the one below. They are near relatives, so it is
/// small whatever the nterm.
///
/// A node is a row of words: allowed, forced, then symmetries, low half first. An entry is a place
/// in that row, from 1, and the bits that change there. Place 0 ends the node.
#[derive(Clone, Serialize, Deserialize)]
pub struct PackedStack(Box<[(u32, u64)]>);

impl PortNode {
    fn words(&self) -> impl Iterator<Item = u64> {
        let sets = self.allowed.words().iter().chain(self.forced.words()).copied();
        sets.chain([self.symmetries as u64, (self.symmetries >> 64) as u64])
    }
}

impl PackedStack {
    pub fn new(stack: &[PortNode]) -> PackedStack {
        let mut entries = Vec::new();
        let mut below = vec![0; stack.first().map_or(0, |node| node.words().count())];
        for node in stack {
            for ((word, old), place) in node.words().zip(&mut below).zip(1..) {
                entries.extend((word != *old).then_some((place, word ^ *old)));
                *old = word;
            }
            entries.push((0, 0));
        }
        PackedStack(entries.into())
    }

    pub fn nodes(&self, space: PortSpace) -> Vec<PortNode> {
        let width = space.size().div_ceil(64);
        let (mut row, mut stack) = (vec![0; 2 * width + 2], Vec::new());
        for &(place, change) in &self.0 {
            if place > 0 {
                row[place as usize - 1] ^= change;
                continue;
            }
            let [allowed, forced] = [0, width].map(|start| PortSet::from_words(&row[start..start + width]));
            let symmetries = u128::from(row[2 * width]) | u128::from(row[2 * width + 1]) << 64;
            stack.push(PortNode {
                allowed,
                forced,
                symmetries,
            });
        }
        stack
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn packing_loses_nothing() {
        let (space, mut rng) = (PortSpace::new(5), ChaCha8Rng::seed_from_u64(4));
        let mut node = |share| {
            let [allowed, forced] =
                [0; 2].map(|_| PortSet::of(space, space.candidates().filter(|_| rng.random_bool(share))));
            PortNode {
                allowed,
                forced,
                symmetries: rng.random::<u128>() >> rng.random_range(0..128),
            }
        };
        let mut stack = Vec::from([0.0, 0.01, 0.5, 0.01, 1.0].map(&mut node));
        stack.push(stack[4].clone());
        assert_eq!(PackedStack::new(&stack).nodes(space), stack);
    }
}
