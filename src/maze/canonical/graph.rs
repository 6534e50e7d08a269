//! A maze as a coloured graph, which forgets the indices and nothing else.

use rustc_hash::FxHashMap;

use crate::maze::normalize::Numbering;
use crate::maze::{Maze, Terminal};

pub type Vertex = u32;

/// All ports between two vertices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub other: Vertex,
    /// A bit for each block, direction, and choice between the two facing sides at either end.
    pub ports: u32,
}

#[derive(Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Graph {
    /// Only vertices of one colour may change places.
    pub colours: Vec<u64>,
    /// For each vertex, its links to others.
    pub links: Vec<Vec<Edge>>,
}

impl Graph {
    /// Also returns a terminal for each vertex.
    pub fn of(maze: &Maze) -> (Graph, Vec<Terminal>) {
        let (mut graph, mut terminals, mut vertices) = (Graph::default(), Vec::new(), FxHashMap::default());
        for port in maze.ports() {
            let [from, to] = [port.from, port.to].map(|terminal| {
                *vertices.entry(terminal.canonical()).or_insert_with(|| {
                    let numbering = Numbering::of(terminal.side);
                    let fixed_index = terminal.index.min(numbering.first_free());
                    graph
                        .colours
                        .push((numbering as u64) << 48 | u64::from(fixed_index) << 32);
                    graph.links.push(Vec::new());
                    terminals.push(terminal);
                    terminals.len() - 1
                })
            });
            let outward = 1 << (4 * port.block as u32 + 2 * (port.from.side as u32 % 2) + port.to.side as u32 % 2);
            if from == to {
                graph.colours[from] |= u64::from(outward);
            } else {
                graph.links[from].push(Edge {
                    other: to as Vertex,
                    ports: outward,
                });
                graph.links[to].push(Edge {
                    other: from as Vertex,
                    ports: outward << 16,
                });
            }
        }
        for links in &mut graph.links {
            links.sort_unstable();
            let join = |same: &[Edge]| Edge {
                ports: same.iter().map(|link| link.ports).sum(),
                ..same[0]
            };
            *links = links.chunk_by(|a, b| a.other == b.other).map(join).collect();
        }
        (graph, terminals)
    }

    pub fn vertex_count(&self) -> usize {
        self.colours.len()
    }

    /// The work of one pass over the graph.
    pub fn size(&self) -> usize {
        self.links.iter().map(|links| 1 + links.len()).sum()
    }

    /// The same graph with the vertex `order[i]` renamed to i.
    pub fn reordered(&self, order: &[Vertex]) -> Graph {
        let places = places(order);
        let renamed = |&vertex: &Vertex| {
            let rename = |link: &Edge| Edge {
                other: places[link.other as usize],
                ..*link
            };
            let mut links: Vec<Edge> = self.links[vertex as usize].iter().map(rename).collect();
            links.sort_unstable();
            (self.colours[vertex as usize], links)
        };
        let (colours, links) = order.iter().map(renamed).unzip();
        Graph { colours, links }
    }

    /// The connected pieces among the vertices that get a new colour, each with what its vertices are called here.
    pub fn pieces(&self, new_colour: impl Fn(Vertex) -> Option<u32>) -> Vec<(Graph, Vec<Vertex>)> {
        let mut names: Vec<Option<Vertex>> = vec![None; self.vertex_count()];
        let mut pieces = Vec::new();
        for first in 0..self.vertex_count() as Vertex {
            if names[first as usize].is_some() || new_colour(first).is_none() {
                continue;
            }
            names[first as usize] = Some(0);
            let (mut piece, mut members) = (Graph::default(), vec![first]);
            while let Some(&vertex) = members.get(piece.vertex_count()) {
                let kept = self.links[vertex as usize]
                    .iter()
                    .filter(|link| new_colour(link.other).is_some());
                let rename = |link: &Edge| {
                    let other = *names[link.other as usize].get_or_insert_with(|| {
                        members.push(link.other);
                        members.len() as Vertex - 1
                    });
                    Edge { other, ..*link }
                };
                piece.links.push(kept.map(rename).collect());
                piece.colours.extend(new_colour(vertex).map(u64::from));
            }
            pieces.push((piece, members));
        }
        pieces
    }
}

/// Where each vertex stands in `order`.
pub fn places(order: &[Vertex]) -> Vec<u32> {
    let mut places = vec![0; order.len()];
    for (&vertex, place) in order.iter().zip(0..) {
        places[vertex as usize] = place;
    }
    places
}
