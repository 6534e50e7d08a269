//! The baseline of `solve`: a textbook breadth-first search over a hash map of states, for four-block mazes.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::hash::BuildHasher;
use std::io::{self, Write};

type Terminal = (char, u16);
type State = (u32, u32, Terminal);

/// For normal, nx, ny and zero, the targets of each terminal.
fn blocks<H: BuildHasher + Default>(printed: &str) -> Vec<HashMap<Terminal, Vec<Terminal>, H>> {
    let terminal = |text: &str| (text.chars().next().unwrap(), text[1..].parse().unwrap());
    let block = |section: &str| {
        let mut targets: HashMap<Terminal, Vec<Terminal>, H> = HashMap::default();
        for (from, to) in section.split([' ', ',']).filter_map(|port| port.split_once("->")) {
            targets.entry(terminal(from)).or_default().push(terminal(to));
        }
        targets
    };
    printed.split(';').map(block).collect()
}

fn across((x, y, (side, index)): State) -> Option<State> {
    match side {
        'E' => Some((x + 1, y, ('W', index))),
        'W' => Some((x.checked_sub(1)?, y, ('E', index))),
        'N' => Some((x, y + 1, ('S', index))),
        'S' => Some((x, y.checked_sub(1)?, ('N', index))),
        _ => None,
    }
}

/// Writes the path of a solvable maze, given as `solve` prints it, and returns its length.
pub fn solve<H: BuildHasher + Default>(printed: &str, out: &mut impl Write) -> io::Result<usize> {
    let blocks = blocks::<H>(printed);
    let (start, goal) = ((0, 0, ('W', 0)), (0, 0, ('W', 1)));
    let mut parents: HashMap<State, State, H> = HashMap::from_iter([(start, start)]);
    let mut queue = VecDeque::from([start]);
    while let Some(state @ (x, y, terminal)) = queue.pop_front().filter(|&state| state != goal) {
        let targets = blocks[usize::from(x == 0) + 2 * usize::from(y == 0)].get(&terminal);
        for next in targets
            .into_iter()
            .flatten()
            .map(|&target| (x, y, target))
            .chain(across(state))
        {
            if let Entry::Vacant(unseen) = parents.entry(next) {
                unseen.insert(state);
                queue.push_back(next);
            }
        }
    }
    let path: Vec<State> = std::iter::successors(Some(goal), |at| (*at != start).then(|| parents[at])).collect();
    for (x, y, (side, index)) in path.iter().rev() {
        write!(out, "({x},{y},{side}{index}) -> ")?;
    }
    Ok(path.len() - 1)
}
