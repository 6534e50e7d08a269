//! Changes to a maze that keep its length: renumbering the terminals, and turning every port round
//! while start and goal trade places.

use crate::maze::{Port, PortIndex, PortSet, PortSpace, Side, Terminal};
use crate::proof::Symmetry;

/// Up to here the whole group fits a `SymmetrySet`.
const MAX_NTERM_LISTED: u16 = 4;

/// Some of the listed symmetries, a bit for each.
pub type SymmetrySet = u128;

pub struct Symmetries {
    /// For each listed symmetry, the image of each port.
    images: Vec<Box<[PortIndex]>>,
}

/// All orders of 0..n that leave the first `fixed` alone, the identity first.
fn permutations(n: u16, fixed: usize) -> Vec<Vec<u16>> {
    let mut orders = vec![Vec::from_iter(0..n)];
    for last in fixed..usize::from(n) {
        let swaps = (fixed..last).flat_map(|other| orders.iter().map(move |order| swapped(order, other, last)));
        orders.extend(swaps.collect::<Vec<_>>());
    }
    orders
}

fn swapped(order: &[u16], one: usize, other: usize) -> Vec<u16> {
    let mut order = order.to_vec();
    order.swap(one, other);
    order
}

/// The whole group but the identity where it is small; otherwise generators of it.
pub fn listed(n: u16) -> Vec<Symmetry> {
    let renumbering = |ew: &[u16], ns: &[u16]| Symmetry {
        ew: ew.to_vec(),
        ns: ns.to_vec(),
        reversed: false,
    };
    let reversal = |ew: &[u16], ns: &[u16]| Symmetry {
        ew: swapped(ew, 0, 1),
        ns: ns.to_vec(),
        reversed: true,
    };
    if n <= MAX_NTERM_LISTED {
        let (ew, ns) = (permutations(n, 2), permutations(n, 0));
        let pairs = ew.iter().flat_map(|ew| ns.iter().map(move |ns| (ew, ns)));
        return pairs
            .flat_map(|(ew, ns)| [renumbering(ew, ns), reversal(ew, ns)])
            .skip(1)
            .collect();
    }
    let same = Vec::from_iter(0..n);
    let neighbours = |first: usize| (first + 1..same.len()).map(|index| swapped(&same, index - 1, index));
    let swaps = neighbours(2)
        .map(|ew| renumbering(&ew, &same))
        .chain(neighbours(0).map(|ns| renumbering(&same, &ns)));
    swaps.chain([reversal(&same, &same)]).collect()
}

pub fn image(symmetry: &Symmetry, Port { block, from, to }: Port) -> Port {
    let renumber = |Terminal { side, index }: Terminal| {
        let order = if matches!(side, Side::E | Side::W) {
            &symmetry.ew
        } else {
            &symmetry.ns
        };
        Terminal::new(side, order[usize::from(index)])
    };
    let (from, to) = if symmetry.reversed { (to, from) } else { (from, to) };
    Port {
        block,
        from: renumber(from),
        to: renumber(to),
    }
}

impl Symmetries {
    pub fn new(space: PortSpace) -> Symmetries {
        let list = listed(space.nterm() as u16);
        let ports: Vec<Port> = (0..space.size() as PortIndex).map(|index| space.port(index)).collect();
        let images = list
            .iter()
            .map(|symmetry| ports.iter().map(|&port| space.index(image(symmetry, port))).collect());
        Symmetries {
            images: images.collect(),
        }
    }

    pub fn all(&self) -> SymmetrySet {
        (1 << self.images.len()) - 1
    }

    fn chosen(&self, choice: SymmetrySet) -> impl Iterator<Item = (SymmetrySet, &[PortIndex])> {
        let rests = std::iter::successors(Some(choice), |rest| Some(rest & rest.wrapping_sub(1)));
        let places = rests.take_while(|&rest| rest != 0).map(SymmetrySet::trailing_zeros);
        places.map(|place| (1 << place, &*self.images[place as usize]))
    }

    /// Those of `choice` that map `ports` onto themselves.
    pub fn fixing(&self, choice: SymmetrySet, ports: &[PortIndex]) -> SymmetrySet {
        let fixes = |image: &[PortIndex]| ports.iter().all(|&port| ports.contains(&image[port as usize]));
        self.chosen(choice)
            .filter(|(_, image)| fixes(image))
            .map(|(bit, _)| bit)
            .sum()
    }

    /// Takes out of `set`, which `choice` fixes, everything that `choice` can make of `port`.
    pub fn remove_orbit(&self, choice: SymmetrySet, port: PortIndex, set: &mut PortSet) {
        set.remove(port);
        if choice == 0 {
            return;
        }
        let mut pending = vec![port];
        while let Some(port) = pending.pop() {
            for (_, image) in self.chosen(choice) {
                let next = image[port as usize];
                if set.contains(next) {
                    set.remove(next);
                    pending.push(next);
                }
            }
        }
    }

    /// False if some symmetry gives `sorted` an earlier place in print order. The same then holds
    /// with any later ports added.
    pub fn leave_first(&self, sorted: &[PortIndex]) -> bool {
        self.images.iter().all(|image| {
            let images = sorted.iter().map(|&port| image[port as usize]);
            let (least, first) = (images.clone().min(), sorted.first().copied());
            least > first
                || least == first && {
                    let mut images: Vec<PortIndex> = images.collect();
                    images.sort_unstable();
                    *images >= *sorted
                }
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::maze::{Format, Maze};
    use crate::solver::plain;

    #[test]
    fn small_groups_are_listed_whole() {
        for (nterm, order) in [(2, 4), (3, 12), (4, 96)] {
            let distinct: FxHashSet<_> = Symmetries::new(PortSpace::new(nterm)).images.into_iter().collect();
            assert_eq!(distinct.len(), order - 1);
        }
    }

    #[test]
    fn every_symmetry_keeps_the_length() {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        for nterm in [2, 3, 4, 6] {
            let solved = plain::straying_mazes(nterm, &mut rng).filter(|(_, answer)| answer.length().is_some());
            for (maze, answer) in solved.take(100).step_by(5) {
                for symmetry in listed(nterm as u16) {
                    let twin = Maze::new(
                        Format::ThreeBlock,
                        maze.ports().iter().map(|&port| image(&symmetry, port)),
                    );
                    assert_eq!(
                        plain::solve(&twin, usize::MAX).length(),
                        answer.length(),
                        "{maze} {symmetry:?}"
                    );
                }
            }
        }
    }
}
