//! The symmetries of a maze, as they act on links.

use super::kernel::{Link, Links};
use crate::maze::PortSpace;
use crate::quizmaster::symmetry::{self, SymmetrySet};

/// For each listed symmetry, the image of each link by owner and slots.
pub struct Symmetries(Vec<[[[Link; 16]; 16]; 2]>);

impl Symmetries {
    pub fn new(space: PortSpace) -> Symmetries {
        let table = |symmetry| {
            let mut images = [[[Link::of(space.port(0)); 16]; 16]; 2];
            for port in space.candidates().map(|index| space.port(index)) {
                let link = Link::of(port);
                images[link.owner as usize][link.from()][link.to()] = Link::of(symmetry::image(symmetry, port));
            }
            images
        };
        Symmetries(symmetry::listed(space.nterm() as u16).iter().map(table).collect())
    }

    pub fn all(&self) -> SymmetrySet {
        (1 << self.0.len()) - 1
    }

    fn chosen(&self, choice: SymmetrySet) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |number| choice >> number & 1 == 1)
    }

    fn image(&self, number: usize, link: Link) -> Link {
        self.0[number][link.owner as usize][link.from()][link.to()]
    }

    /// Those of `choice` that map the links onto themselves.
    #[inline]
    pub fn fixing(&self, choice: SymmetrySet, links: &Links) -> SymmetrySet {
        if choice == 0 {
            return 0;
        }
        let fixes = |&number: &usize| links.iter().all(|link| links.contains(self.image(number, link)));
        self.chosen(choice).filter(fixes).map(|number| 1 << number).sum()
    }

    /// The link and its images. `choice` is a group but for the identity.
    pub fn orbit(&self, choice: SymmetrySet, link: Link) -> Links {
        let mut orbit = Links::default();
        orbit.insert(link);
        if choice != 0 {
            self.chosen(choice)
                .for_each(|number| orbit.insert(self.image(number, link)));
        }
        orbit
    }
}
