//! Colour refinement: cells of vertices are split until the members of each have the same links into every cell.
//!
//! A cell is a range of places, named by its first. Which cells arise, and where, depends on the shape of the graph
//! alone; only the order within a cell depends on what the vertices are called.

use std::collections::VecDeque;

use super::graph::{Graph, Vertex, places};
use super::limits::{OverBudget, StepsLeft};

type Cell = u32;

#[derive(Clone)]
pub struct Partition {
    order: Vec<Vertex>,
    /// By vertex.
    places: Vec<u32>,
    /// By vertex.
    cells: Vec<Cell>,
    /// By cell.
    sizes: Vec<u32>,
}

/// The cells that others have yet to be split by.
struct Splitters {
    queue: VecDeque<Cell>,
    waiting: Vec<bool>,
}

impl Splitters {
    fn new(vertex_count: usize) -> Self {
        Splitters {
            queue: VecDeque::new(),
            waiting: vec![false; vertex_count],
        }
    }

    fn push(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.waiting[cell as usize], true) {
            self.queue.push_back(cell);
        }
    }

    fn pop(&mut self) -> Option<Cell> {
        self.queue
            .pop_front()
            .inspect(|&cell| self.waiting[cell as usize] = false)
    }
}

/// A vertex and the value by which it is to be told from the others of its cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    cell: Cell,
    value: u64,
    vertex: Vertex,
}

impl Partition {
    pub fn refined(graph: &Graph, budget: &mut StepsLeft) -> Result<Partition, OverBudget> {
        let count = graph.vertex_count();
        let order: Vec<Vertex> = (0..count as Vertex).collect();
        let mut partition = Partition {
            places: places(&order),
            order,
            cells: vec![0; count],
            sizes: vec![count as u32; count],
        };
        let mut marks: Vec<Mark> = graph
            .colours
            .iter()
            .zip(0..)
            .map(|(&value, vertex)| Mark { cell: 0, value, vertex })
            .collect();
        let mut splitters = Splitters::new(count);
        if count > 0 {
            splitters.push(0);
        }
        partition.split(&mut marks, &mut splitters);
        partition.refine(graph, splitters, budget)
    }

    /// The refined partition in which `vertex` has a cell of its own.
    pub fn singling_out(&self, vertex: Vertex, graph: &Graph, budget: &mut StepsLeft) -> Result<Partition, OverBudget> {
        budget.spend(self.order.len())?;
        let (mut partition, mut splitters) = (self.clone(), Splitters::new(self.order.len()));
        partition.split(
            &mut [Mark {
                cell: self.cell_of(vertex),
                value: 0,
                vertex,
            }],
            &mut splitters,
        );
        partition.refine(graph, splitters, budget)
    }

    pub fn order(&self) -> &[Vertex] {
        &self.order
    }

    pub fn cell_of(&self, vertex: Vertex) -> Cell {
        self.cells[vertex as usize]
    }

    pub fn is_alone(&self, vertex: Vertex) -> bool {
        self.sizes[self.cell_of(vertex) as usize] == 1
    }

    /// The members of the last of the largest cells, unless every vertex is alone.
    pub fn largest_cell(&self) -> Option<&[Vertex]> {
        let cells = self.order.iter().map(|&vertex| self.members(self.cell_of(vertex)));
        cells
            .max_by_key(|members| members.len())
            .filter(|members| members.len() > 1)
    }

    fn members(&self, cell: Cell) -> &[Vertex] {
        &self.order[cell as usize..][..self.sizes[cell as usize] as usize]
    }

    fn refine(mut self, graph: &Graph, mut splitters: Splitters, budget: &mut StepsLeft) -> Result<Self, OverBudget> {
        let mut sums: Vec<Option<u64>> = vec![None; self.order.len()];
        let (mut touched, mut marks) = (Vec::new(), Vec::new());
        while let Some(splitter) = splitters.pop() {
            for &member in self.members(splitter) {
                let links = &graph.links[member as usize];
                budget.spend(1 + links.len())?;
                for link in links {
                    let sum = sums[link.other as usize].get_or_insert_with(|| {
                        touched.push(link.other);
                        0
                    });
                    *sum = sum.wrapping_add(weight(link.ports));
                }
            }
            marks.clear();
            marks.extend(touched.drain(..).filter_map(|vertex| {
                Some(Mark {
                    cell: self.cell_of(vertex),
                    value: sums[vertex as usize].take()?,
                    vertex,
                })
            }));
            self.split(&mut marks, &mut splitters);
        }
        Ok(self)
    }

    /// In each cell the unmarked vertices stay in front, untouched, and the marked ones follow in cells by value.
    fn split(&mut self, marks: &mut [Mark], splitters: &mut Splitters) {
        marks.sort_unstable();
        for marks in marks.chunk_by(|a, b| a.cell == b.cell) {
            let cell = marks[0].cell;
            self.sizes[cell as usize] -= marks.len() as u32;
            let mut place = cell + self.sizes[cell as usize];
            let mut largest = cell;
            for alike in marks.chunk_by(|a, b| a.value == b.value) {
                let part = place;
                self.sizes[part as usize] = alike.len() as u32;
                for mark in alike {
                    self.put(mark.vertex, place, part);
                    place += 1;
                }
                if self.sizes[part as usize] > self.sizes[largest as usize] {
                    largest = part;
                }
            }
            // Once the whole cell has served, the links into its largest part follow from those into the others.
            let spared = if splitters.waiting[cell as usize] {
                cell
            } else {
                largest
            };
            let mut part = cell;
            while part < place {
                if part != spared {
                    splitters.push(part);
                }
                part += self.sizes[part as usize];
            }
        }
    }

    fn put(&mut self, vertex: Vertex, place: u32, cell: Cell) {
        let (old_place, displaced) = (self.places[vertex as usize], self.order[place as usize]);
        self.order.swap(old_place as usize, place as usize);
        self.places[displaced as usize] = old_place;
        self.places[vertex as usize] = place;
        self.cells[vertex as usize] = cell;
    }
}

/// A sum of weights stands for a multiset of links. Sums that collide only leave more to the search; single links
/// never collide, because this mixing is one-to-one.
fn weight(ports: u32) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = u64::from(ports).wrapping_mul(ODD);
    (mixed ^ mixed >> 32).wrapping_mul(ODD)
}
