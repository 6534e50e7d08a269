//! Moves with their guards already tested.
//!
//! A guard only asks whether a counter is zero, so a plane has four zones, each with a fixed list of edges.

use super::{OutOfMemory, reserve};
use crate::solver::moves::{Move, Moves, Plane};

/// The `back` of an edge in a maze that is not two-way.
pub const NO_WAY_BACK: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: Plane,
    /// Its move's rank among those that leave the plane.
    pub rank: u32,
    /// The rank of the move that undoes it.
    pub back: u32,
    pub da: i16,
    pub db: i16,
}

#[derive(Default)]
pub struct Edges {
    edges: Vec<Edge>,
    /// Where each zone's edges begin and end.
    zones: Vec<[u32; 2]>,
    /// The most moves that leave one plane.
    pub widest: usize,
    pub two_way: bool,
}

impl Edges {
    pub fn of(moves: &Moves) -> Result<Edges, OutOfMemory> {
        let backs = ranks_back(moves)?;
        let mut all = Edges { two_way: backs.is_some(), widest: 1, ..Edges::default() };
        reserve(&mut all.edges, 4 * moves.all().len())?;
        reserve(&mut all.zones, 4 * moves.planes())?;
        for plane in 0..moves.planes() as Plane {
            let places = moves.leaving(plane);
            all.widest = all.widest.max(places.len());
            for (a, b) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let begin = all.edges.len() as u32;
                for (place, rank) in places.clone().zip(0..) {
                    let step = moves.all()[place];
                    if step.a.allows(a) && step.b.allows(b) {
                        let back = backs.as_ref().map_or(NO_WAY_BACK, |backs| backs[place]);
                        let (da, db) = (step.a.delta() as i16, step.b.delta() as i16);
                        all.edges.push(Edge { to: step.to, rank, back, da, db });
                    }
                }
                all.zones.push([begin, all.edges.len() as u32]);
            }
        }
        Ok(all)
    }

    #[inline(always)]
    pub fn leaving(&self, plane: Plane, a: u64, b: u64) -> &[Edge] {
        let [begin, end] = self.zones[4 * plane as usize + 2 * usize::from(a != 0) + usize::from(b != 0)];
        &self.edges[begin as usize..end as usize]
    }
}

/// For each move the rank of its reverse, if every move has one.
fn ranks_back(moves: &Moves) -> Result<Option<Vec<u32>>, OutOfMemory> {
    let all = moves.all();
    // Most mazes fail at once, and are spared the sorting.
    if !all.iter().take(4).all(|step| all[moves.leaving(step.to)].contains(&step.reversed())) {
        return Ok(None);
    }
    let (mut sorted, mut backs): (Vec<(Move, u32)>, Vec<u32>) = Default::default();
    reserve(&mut sorted, all.len())?;
    reserve(&mut backs, all.len())?;
    for plane in 0..moves.planes() as Plane {
        sorted.extend(all[moves.leaving(plane)].iter().copied().zip(0..));
        sorted[moves.leaving(plane)].sort_unstable();
    }
    for step in all {
        let candidates = &sorted[moves.leaving(step.to)];
        let Ok(found) = candidates.binary_search_by_key(&step.reversed(), |&(other, _)| other) else { return Ok(None) };
        backs.push(candidates[found].1);
    }
    Ok(Some(backs))
}
