//! Moves with their guards already tested.
//!
//! Each zone of a plane has a fixed list of edges.
//! In a two-way maze each move also has its own four lists, which leave out the way back where it comes first
//! or last. Most states lie in corridors, and then have one edge to try.

use crate::machine::{Move, Moves, Plane, ZONES, zone};
use crate::solver::memory::{OutOfMemory, reserve};

/// The number of four lists of edges. Those of the planes come first.
pub type Exits = u32;

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: Plane,
    /// Where to go on from there.
    pub onward: Exits,
    /// Its move's rank among those that leave the plane.
    pub rank: u32,
    pub da: i16,
    pub db: i16,
}

#[derive(Default)]
pub struct Edges {
    edges: Vec<Edge>,
    /// For each zone, where its list begins and ends.
    exits: Vec<[[u32; 2]; 4]>,
    /// The most moves that leave one plane.
    pub widest: usize,
    pub two_way: bool,
}

impl Edges {
    pub fn of(moves: &Moves) -> Result<Edges, OutOfMemory> {
        let backs = ranks_back(moves)?;
        let mut all = Edges {
            two_way: backs.is_some(),
            widest: 1,
            ..Edges::default()
        };
        reserve(&mut all.edges, 4 * moves.all().len())?;
        reserve(&mut all.exits, moves.planes() + backs.as_ref().map_or(0, Vec::len))?;
        for plane in 0..moves.planes() as Plane {
            all.widest = all.widest.max(moves.places(plane).len());
            let mut lists = [[0; 2]; 4];
            for (list, (a, b)) in lists.iter_mut().zip(ZONES) {
                *list = all.push_zone(moves, plane, a, b);
            }
            all.exits.push(lists);
        }
        for (step, back) in moves.all().iter().zip(backs.into_iter().flatten()) {
            let mut lists = all.exits[step.to as usize];
            for [begin, end] in &mut lists {
                match all.edges[*begin as usize..*end as usize] {
                    [first, ..] if first.rank == back => *begin += 1,
                    [.., last] if last.rank == back => *end -= 1,
                    _ => {}
                }
            }
            all.exits.push(lists);
        }
        Ok(all)
    }

    fn push_zone(&mut self, moves: &Moves, plane: Plane, a: u64, b: u64) -> [u32; 2] {
        let begin = self.edges.len() as u32;
        for (place, rank) in moves.places(plane).zip(0..) {
            let step = moves.all()[place];
            if step.a.allows(a) && step.b.allows(b) {
                let onward = if self.two_way {
                    (moves.planes() + place) as Exits
                } else {
                    step.to
                };
                let (da, db) = (step.a.delta() as i16, step.b.delta() as i16);
                self.edges.push(Edge {
                    to: step.to,
                    onward,
                    rank,
                    da,
                    db,
                });
            }
        }
        [begin, self.edges.len() as u32]
    }

    #[inline(always)]
    pub fn leaving(&self, exits: Exits, a: u64, b: u64) -> &[Edge] {
        let [begin, end] = self.exits[exits as usize][zone(a, b)];
        &self.edges[begin as usize..end as usize]
    }
}

/// For each move the rank of its reverse, if every move has one.
fn ranks_back(moves: &Moves) -> Result<Option<Vec<u32>>, OutOfMemory> {
    let all = moves.all();
    // Most mazes fail at once, and are spared the sorting.
    if !all
        .iter()
        .take(4)
        .all(|step| moves.leaving(step.to).contains(&step.reversed()))
    {
        return Ok(None);
    }
    let (mut sorted, mut backs): (Vec<(Move, u32)>, Vec<u32>) = Default::default();
    reserve(&mut sorted, all.len())?;
    reserve(&mut backs, all.len())?;
    for plane in 0..moves.planes() as Plane {
        sorted.extend(moves.leaving(plane).iter().copied().zip(0..));
        sorted[moves.places(plane)].sort_unstable();
    }
    for step in all {
        let candidates = &sorted[moves.places(step.to)];
        let Ok(found) = candidates.binary_search_by_key(&step.reversed(), |&(other, _)| other) else {
            return Ok(None);
        };
        backs.push(candidates[found].1);
    }
    Ok(Some(backs))
}
