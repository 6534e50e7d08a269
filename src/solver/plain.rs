//! The tests' plain solver: it walks blocks as the rules describe them and knows nothing of moves.

use std::collections::VecDeque;

use rand::Rng;
use rustc_hash::FxHashMap;

use crate::maze::{Block, Format, Maze, PortSpace, Side, State, Terminal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Path(Vec<State>),
    NoPath,
    Unknown,
}

impl Answer {
    pub fn length(&self) -> Option<u64> {
        match self {
            Answer::Path(states) => Some(states.len() as u64 - 1),
            _ => None,
        }
    }
}

fn across(State { x, y, terminal }: State) -> Option<State> {
    let (x, y) = match terminal.side {
        Side::E => (x + 1, y),
        Side::W => (x.checked_sub(1)?, y),
        Side::N => (x, y + 1),
        Side::S => (x, y.checked_sub(1)?),
        Side::C => return None,
    };
    Some(State {
        x,
        y,
        terminal: Terminal::new(terminal.side.facing(), terminal.index),
    })
}

pub fn neighbours(maze: &Maze, state: State) -> Vec<State> {
    let through_ports = |at: State| {
        let here = move |port: &&crate::maze::Port| port.block == Block::at(at.x, at.y) && port.from == at.terminal;
        maze.ports().iter().filter(here).map(move |port| State {
            terminal: port.to,
            ..at
        })
    };
    let canonical = |at: State| {
        if matches!(at.terminal.side, Side::W | Side::S) {
            across(at).unwrap()
        } else {
            at
        }
    };
    match maze.format() {
        Format::ThreeBlock => through_ports(state)
            .chain(through_ports(across(state).unwrap()))
            .map(canonical)
            .collect(),
        Format::FourBlock => through_ports(state).chain(across(state)).collect(),
    }
}

pub fn solve(maze: &Maze, max_states: usize) -> Answer {
    let [start, goal] = [0, 1].map(|index| match maze.format() {
        Format::ThreeBlock => State {
            x: 0,
            y: 1,
            terminal: Terminal::new(Side::E, index),
        },
        Format::FourBlock => State {
            x: 0,
            y: 0,
            terminal: Terminal::new(Side::W, index),
        },
    });
    let mut parents = FxHashMap::from_iter([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while !parents.contains_key(&goal) {
        let Some(state) = queue.pop_front() else {
            return Answer::NoPath;
        };
        if parents.len() > max_states {
            return Answer::Unknown;
        }
        for next in neighbours(maze, state) {
            parents.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some(state)
            });
        }
    }
    let mut states: Vec<State> = std::iter::successors(Some(goal), |state| parents[state]).collect();
    states.reverse();
    Answer::Path(states)
}

pub fn random_maze(nterm: usize, ports: usize, rng: &mut impl Rng) -> Maze {
    let space = PortSpace::new(nterm);
    space.maze(PortSpace::draw(&space.candidates().collect::<Vec<_>>(), ports, rng))
}

/// Every maze that a climb toward long paths tries, solvable or not. Random mazes stay near the origin; these stray.
pub fn straying_mazes(nterm: usize, rng: &mut impl Rng) -> impl Iterator<Item = (Maze, Answer)> {
    let space = PortSpace::new(nterm);
    let candidates: Vec<u32> = space.candidates().collect();
    let (mut current, mut current_length) = (Vec::new(), 0);
    std::iter::repeat_with(move || {
        let mut ports = current.clone();
        while !ports.is_empty() && (ports.len() > 5 * nterm || rng.random_bool(0.5)) {
            ports.swap_remove(rng.random_range(0..ports.len()));
        }
        let added = rng.random_range(1..=3);
        ports.extend(PortSpace::draw(&candidates, added, rng));
        let maze = space.maze(ports.iter().copied());
        let answer = solve(&maze, 3000);
        if let Some(length) = answer.length()
            && rng.random::<f64>() < (length as f64 / current_length as f64).powi(8)
        {
            (current, current_length) = (ports, length);
        }
        (maze, answer)
    })
}
