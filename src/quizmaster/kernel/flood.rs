//! Breadth-first search within the window, backward from the goal, a whole layer at a time.
//!
//! A layer has two boards for each terminal index i: plane Ei, then plane Ni. Seen from inside a
//! normal block, every port joins equal points, so a layer is: shift the E and N terminals into the
//! block, join along the ports, shift back out. The ports from one terminal are a row of 4·nterm
//! bits, so the join looks up a ready union for each four bits, however many ports there are.

use super::board::{Board, Grid};
use crate::maze::PortSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The length of the shortest path that stays within the window.
    Start(u32),
    /// All states that lead to the goal are inside the window, and the start is not among them.
    Finite,
    Unknown,
}

pub struct Flood {
    nterm: usize,
    /// The states at each distance from the goal, as of the last run.
    layers: Vec<[Grid; 2]>,
}

impl Flood {
    pub fn new(nterm: usize) -> Flood {
        Flood {
            nterm,
            layers: vec![[Grid::EMPTY; 2]; nterm],
        }
    }

    pub fn layer(&self, distance: u32) -> &[Grid] {
        self.layers[distance as usize * self.nterm..][..self.nterm].as_flattened()
    }

    #[inline(always)]
    pub fn run<B: Board>(&mut self, maze: &PortSet, max_length: u32) -> Reach {
        match self.nterm {
            2 => self.unrolled::<B, 2>(maze, max_length),
            3 => self.unrolled::<B, 3>(maze, max_length),
            4 => self.unrolled::<B, 4>(maze, max_length),
            n => {
                let empty = B::of(Grid::EMPTY);
                let (mut seen, mut unions) = (vec![[empty; 2]; n], vec![[empty; 16]; n]);
                self.spread(maze, max_length, &mut seen, &mut unions, &mut vec![[empty; 2]; n * n])
            }
        }
    }

    #[inline(always)]
    fn unrolled<B: Board, const N: usize>(&mut self, maze: &PortSet, max_length: u32) -> Reach {
        let empty = B::of(Grid::EMPTY);
        let mut walls = [[[empty; 2]; N]; N];
        self.spread(
            maze,
            max_length,
            &mut [[empty; 2]; N],
            &mut [[empty; 16]; N],
            walls.as_flattened_mut(),
        )
    }

    /// No closure touches a board here: it would be compiled without the caller's vector instructions.
    #[inline(always)]
    fn spread<B: Board>(
        &mut self,
        maze: &PortSet,
        max_length: u32,
        seen: &mut [[B; 2]],
        unions: &mut [[B; 16]],
        walls: &mut [[B; 2]],
    ) -> Reach {
        let n = seen.len();
        let empty = B::of(Grid::EMPTY);
        let words = &maze.words()[..(18 * n * n).div_ceil(64)];
        for (pair, applies) in walls.iter_mut().enumerate() {
            for (axis, applies) in applies.iter_mut().enumerate() {
                let port = (16 + axis) * n * n + pair;
                let present = (words[port / 64] >> (port % 64) & 1).wrapping_neg();
                *applies = B::of(Grid::WALLS[axis]).and(B::of(Grid([present; 4])));
            }
        }
        self.layers[1][0] = Grid::ORIGIN;
        seen[1][0] = B::of(Grid::ORIGIN);
        for distance in 1..=max_length {
            let done = distance as usize * n;
            if self.layers.len() < done + n {
                self.layers.resize(done + n, [Grid::EMPTY; 2]);
            }
            let (last, next) = self.layers[done - n..][..2 * n].split_at_mut(n);
            for (group, union) in unions.iter_mut().enumerate() {
                let [a, b, c, d]: [B; 4] = [
                    inside(last, 4 * group),
                    inside(last, 4 * group + 1),
                    inside(last, 4 * group + 2),
                    inside(last, 4 * group + 3),
                ];
                let (low, high) = ([empty, a, b, a.or(b)], [empty, c, d, c.or(d)]);
                for bits in 1..16 {
                    union[bits] = low[bits % 4].or(high[bits / 4]);
                }
            }
            let mut any = empty;
            for index in 0..n {
                let mut found = [
                    joined(words, unions, index).east().or(joined(words, unions, n + index)),
                    joined(words, unions, 2 * n + index)
                        .north()
                        .or(joined(words, unions, 3 * n + index)),
                ];
                for axis in 0..2 {
                    for to in 0..n {
                        if to != index {
                            found[axis] = found[axis].or(B::of(last[to][axis]).and(walls[index * n + to][axis]));
                        }
                    }
                    let new = found[axis].without(seen[index][axis]);
                    seen[index][axis] = seen[index][axis].or(new);
                    next[index][axis] = new.grid();
                    any = any.or(new);
                }
            }
            if next[0][0].contains(0, 0) {
                return Reach::Start(distance);
            }
            if any.is_empty() {
                for planes in seen {
                    any = any.or(planes[0]).or(planes[1]);
                }
                return if any.and(B::of(Grid::EDGE)).is_empty() {
                    Reach::Finite
                } else {
                    Reach::Unknown
                };
            }
        }
        Reach::Unknown
    }
}

/// The normal blocks whose terminal of this number is in the layer.
#[inline(always)]
fn inside<B: Board>(layer: &[[Grid; 2]], terminal: usize) -> B {
    let planes = &layer[terminal % layer.len()];
    match terminal / layer.len() {
        0 => B::of(planes[0]).west(),
        1 => B::of(planes[0]),
        2 => B::of(planes[1]).south(),
        _ => B::of(planes[1]),
    }
}

/// The normal blocks in which a port leads from this terminal into the layer.
#[inline(always)]
fn joined<B: Board>(words: &[u64], unions: &[[B; 16]], terminal: usize) -> B {
    let mut blocks = B::of(Grid::EMPTY);
    for (group, union) in unions.iter().enumerate() {
        let nibble = terminal * unions.len() + group;
        blocks = blocks.or(union[(words[nibble / 16] >> (nibble % 16 * 4) & 15) as usize]);
    }
    blocks
}
