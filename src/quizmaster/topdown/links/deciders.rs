//! Showing that links have no alternating path, by flooding the cells of a fan. A cell is a set of blocks here.

use std::ops::Range;
use std::sync::OnceLock;

use super::kernel::{GOAL_SLOT, Layout, Links, Owner, START_SLOT, TERMINALS, slots_of};
use crate::machine::Direction;
use crate::maze::Side;
use crate::solver::deciders::{Fan, FanCells};

const fn fan(steepest: usize, threshold: usize, modulus: usize) -> Fan {
    Fan {
        steepest,
        threshold,
        modulus,
    }
}

/// A proof names them by their place here.
pub const FANS: [Fan; 22] = [
    fan(0, 3, 1),
    fan(0, 2, 2),
    fan(1, 3, 1),
    fan(2, 4, 1),
    fan(0, 2, 3),
    fan(2, 4, 2),
    fan(3, 5, 1),
    fan(2, 4, 3),
    fan(3, 5, 2),
    fan(2, 6, 4),
    fan(2, 6, 5),
    fan(3, 6, 6),
    fan(3, 8, 12),
    fan(2, 6, 7),
    fan(2, 6, 9),
    fan(2, 6, 10),
    fan(2, 12, 6),
    fan(4, 10, 8),
    fan(4, 10, 6),
    fan(3, 8, 5),
    fan(4, 14, 12),
    fan(5, 12, 6),
];

/// The first fans have 4×4 cells, so the kernel floods them.
pub const LAYOUTS: [Layout; 2] = [Layout::SATURATED, Layout::PARITY];

static GRAPHS: [OnceLock<Graph>; FANS.len()] = [const { OnceLock::new() }; FANS.len()];

struct Cell {
    /// The slots that face `nx` or `ny`.
    at_wall: u16,
    edges: Range<u32>,
}

struct Graph {
    cells: Vec<Cell>,
    /// A neighbour, and the slots by which it is entered.
    edges: Vec<(u32, u16)>,
}

impl Graph {
    fn new(fan: Fan) -> Graph {
        let (cells, mut edges) = (FanCells::new(fan), Vec::<(u32, u16)>::new());
        let cell = |cell: u32| {
            let first = edges.len();
            for side in Side::OUTER {
                for &neighbour in cells.neighbours(cell, side) {
                    match edges[first..].iter_mut().find(|edge| edge.0 == neighbour) {
                        Some((_, slots)) => *slots |= slots_of(side.facing()),
                        None => edges.push((neighbour, slots_of(side.facing()))),
                    }
                }
            }
            let [at_nx, at_ny] = cells.zero(cell).map(u16::from);
            Cell {
                at_wall: (at_nx * slots_of(Side::W)) | (at_ny * slots_of(Side::S)),
                edges: first as u32..edges.len() as u32,
            }
        };
        let cells = (0..cells.count() as u32).map(cell).collect();
        Graph { cells, edges }
    }
}

/// For each side and each set of its terminals, the slots to which their links lead.
struct Unions([[u16; 8]; 4]);

impl Unions {
    fn new(rows: &[u16; 16], direction: Direction) -> Unions {
        let mut turned = [0; 16];
        let rows = match direction {
            Direction::Forward => rows,
            Direction::Backward => {
                for from in TERMINALS {
                    for (to, sources) in turned.iter_mut().enumerate() {
                        *sources |= if rows[from] & 1 << to != 0 { 1 << from } else { 0 };
                    }
                }
                &turned
            }
        };
        Unions([0, 4, 8, 12].map(|first| {
            let [x, y, z] = [rows[first], rows[first + 1], rows[first + 2]];
            [0, x, y, x | y, z, x | z, y | z, x | y | z]
        }))
    }

    #[inline(always)]
    fn of(&self, slots: u16) -> u16 {
        let side = |side: usize| self.0[side][usize::from(slots >> (4 * side) & 7)];
        side(0) | side(1) | side(2) | side(3)
    }
}

#[derive(Default)]
pub struct Flooder {
    /// For each cell, the slots by which it is entered, and those of them that were followed up.
    entered: Vec<(u16, u16)>,
    queue: Vec<u32>,
}

impl Flooder {
    /// The first of these fans whose flood shows that there is no path. The direction changes only the cost.
    pub fn first_to_refute(&mut self, links: &Links, mut fans: Range<usize>, direction: Direction) -> Option<usize> {
        let normal = Unions::new(links.rows(Owner::Normal), direction);
        let walls = Unions::new(links.rows(Owner::Walls), direction);
        let ends = match direction {
            Direction::Forward => [1 << START_SLOT, 1 << GOAL_SLOT],
            Direction::Backward => [1 << GOAL_SLOT, 1 << START_SLOT],
        };
        fans.find(|&fan| !self.reaches(GRAPHS[fan].get_or_init(|| Graph::new(FANS[fan])), &normal, &walls, ends))
    }

    fn reaches(&mut self, graph: &Graph, normal: &Unions, walls: &Unions, [source, target]: [u16; 2]) -> bool {
        self.entered.clear();
        self.entered.resize(graph.cells.len(), (0, 0));
        // No cell waits twice, so a ring of this size will do.
        let ring = (graph.cells.len() + 1).next_power_of_two();
        if self.queue.len() < ring {
            self.queue.resize(ring, 0);
        }
        let (entered, queue) = (&mut self.entered[..], &mut self.queue[..ring]);
        let (mut head, mut tail) = (0, 1);
        (queue[0], entered[0].0) = (0, source | walls.of(source));
        while head != tail {
            let number = queue[head & (ring - 1)] as usize;
            head += 1;
            let cell = &graph.cells[number];
            let mut entries = entered[number].0;
            let mut exits = normal.of(entries);
            while let turned_back @ 1.. = walls.of(exits & cell.at_wall) & !entries {
                entries |= turned_back;
                exits = normal.of(entries);
            }
            entered[number] = (entries, entries);
            if number == 0 && (entries | exits) & target != 0 {
                return true;
            }
            let facing = (exits & 0x0f0f) << 4 | (exits & 0xf0f0) >> 4;
            for &(neighbour, slots) in &graph.edges[cell.edges.start as usize..cell.edges.end as usize] {
                let (all, followed) = &mut entered[neighbour as usize];
                let was_waiting = *all != *followed;
                *all |= facing & slots;
                // Without a branch, which could not be predicted.
                queue[tail & (ring - 1)] = neighbour;
                tail += usize::from(!was_waiting & (*all != *followed));
            }
        }
        false
    }
}
