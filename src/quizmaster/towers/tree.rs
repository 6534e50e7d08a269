//! Going through product machines: each is run until it meets a wall without a port, and has a child for each port
//! that could stand there. So no machine has a part that its run does not use.

use std::sync::LazyLock;

use super::product::{Entry, ProductMachine, Ratio, Size, other};
use super::run::{ONE, Position, Runner};
use crate::maze::Maze;

/// What a loop may take or give in a lap.
const AMOUNTS: [i32; 8] = [9, 8, 6, 5, 4, 3, 2, 1];
const MAX_USUAL_AMOUNT: i32 = 4;
/// A fraction that a loop does not cancel must be left in thirds or in quarters.
const CARRIED_PARTS: [i32; 2] = [3, 4];

/// Large loops first, since they leave the smallest trees.
static RATIOS: LazyLock<Vec<Ratio>> = LazyLock::new(|| {
    let pairs = AMOUNTS
        .iter()
        .flat_map(|&top| AMOUNTS.map(|bottom| Ratio::new(top, bottom)));
    let mut ratios = Vec::from_iter(pairs.flatten());
    ratios.sort_by_key(|ratio| -(ratio.top + ratio.bottom));
    ratios
});

/// All machines within some bounds that start from one value of X.
#[derive(Clone, Copy, Debug)]
pub struct Tree {
    pub nterm: usize,
    /// The most *liberties* that a machine may take: a loop with a large amount, a wall port into a loop that does not
    /// cancel the fraction of X, or one to another plane than the fraction calls for.
    pub liberties: u8,
    start: Ratio,
}

impl Tree {
    /// About how many machines it has, by a fit to the trees of `nterm` 11 to 16.
    pub fn machines(self) -> f64 {
        let of_all_starts = 2.2e5 * 4.3f64.powi(self.nterm as i32 - 11) * [1.0, 7.5, 27.0][usize::from(self.liberties)];
        of_all_starts / f64::from(2 * self.start.bottom.pow(2))
    }

    /// One for each X that leaves the counter at zero, the simplest first.
    pub fn all(nterm: usize, liberties: u8) -> impl Iterator<Item = Tree> {
        let starts = RATIOS.iter().rev().filter(|start| start.top <= start.bottom);
        starts.map(move |&start| Tree {
            nterm,
            liberties,
            start,
        })
    }
}

/// A machine that has been run to a wall without a port.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    size: Size,
    liberties_left: u8,
}

/// A port for that wall.
#[derive(Clone, Copy)]
struct Choice {
    entry: Entry,
    /// The place in `RATIOS` of the loop that it leads to, if that is new.
    new_loop: Option<u8>,
    liberties_left: u8,
}

/// A node on the way from the root, and how far its children have been gone through.
struct Level {
    node: Node,
    loops: usize,
    /// Its own are those of `Walk::choices` from here to the next level's.
    first_choice: usize,
    choices_tried: usize,
}

/// Stands on one machine of a tree, and moves through them depth first.
pub struct Walk {
    tree: Tree,
    max_ports: usize,
    machine: ProductMachine,
    /// From the root to the machine that it stands on.
    levels: Vec<Level>,
    choices: Vec<Choice>,
    runner: Runner,
    /// The machines that were run.
    pub runs: u64,
}

impl Walk {
    /// Stands on the machine that `path` leads to, if there is one.
    pub fn at(tree: Tree, path: &[usize], max_ports: usize) -> Option<Walk> {
        let mut walk = Walk {
            tree,
            max_ports,
            machine: ProductMachine::without_loops(),
            levels: Vec::new(),
            choices: Vec::new(),
            runner: Runner::default(),
            runs: 0,
        };
        walk.stand_on(Node {
            position: Position::start(tree.start),
            size: Size::WITHOUT_LOOPS,
            liberties_left: tree.liberties,
        });
        for &number in path {
            walk.levels.last_mut()?.choices_tried = number;
            let child = walk.next_choice().and_then(|choice| walk.child(choice))?;
            walk.stand_on(child);
        }
        walk.runs = 0;
        Some(walk)
    }

    pub fn path(&self) -> Vec<usize> {
        let above = &self.levels[..self.depth()];
        above.iter().map(|level| level.choices_tried - 1).collect()
    }

    /// Moves to the next machine with a depth above `top` and up to `bottom`, as long as there is one below the
    /// present machine's ancestor of depth `top`.
    pub fn advance(&mut self, top: usize, bottom: usize) -> bool {
        loop {
            if self.depth() < bottom
                && let Some(choice) = self.next_choice()
            {
                if let Some(child) = self.child(choice) {
                    self.stand_on(child);
                    return true;
                }
            } else if self.depth() > top {
                let left = self.levels.pop().expect("it is below the root");
                self.machine.walls[left.node.position.place.wall].port = None;
                self.choices.truncate(left.first_choice);
            } else {
                return false;
            }
        }
    }

    /// How high the run has come, if the bounds leave room for an exit here.
    pub fn height(&self) -> Option<f64> {
        let position = &self.level().node.position;
        (self.depth() > 0 && self.fits(self.size())).then(|| position.height())
    }

    /// With an exit at the wall where the run stands.
    pub fn size(&self) -> Size {
        let Node { position, size, .. } = &self.level().node;
        size.with_exit(self.machine.walls[position.place.wall].side)
    }

    pub fn maze(&self) -> Maze {
        self.machine.maze(self.level().node.position.place.wall)
    }

    #[cfg(test)]
    pub fn machine_and_position(&self) -> (&ProductMachine, &Position) {
        (&self.machine, &self.level().node.position)
    }

    fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    fn level(&self) -> &Level {
        &self.levels[self.depth()]
    }

    fn fits(&self, size: Size) -> bool {
        size.nterm() <= self.tree.nterm && size.ports <= self.max_ports && size.open_walls > 0
    }

    fn next_choice(&mut self) -> Option<Choice> {
        let level = self.levels.last_mut()?;
        level.choices_tried += 1;
        self.choices.get(level.first_choice + level.choices_tried - 1).copied()
    }

    /// Gives the machine this port in place of the last one tried, and runs it.
    fn child(&mut self, choice: Choice) -> Option<Node> {
        let Level { node, loops, .. } = *self.level();
        self.machine.keep_loops(loops);
        let wall = &mut self.machine.walls[node.position.place.wall];
        wall.port = Some(choice.entry);
        let (source, mut size) = (other(wall.side), node.size.with_wall_port());
        if let Some(place) = choice.new_loop {
            let ratio = RATIOS[usize::from(place)];
            self.machine.add_loop(ratio, source);
            size = size.with_loop(ratio, source);
        }
        self.runs += 1;
        Some(Node {
            position: self.runner.run(node.position, &self.machine)?,
            size,
            liberties_left: choice.liberties_left,
        })
    }

    fn stand_on(&mut self, node: Node) {
        let loops = self.machine.loops.len();
        self.levels.push(Level {
            node,
            loops,
            first_choice: self.choices.len(),
            choices_tried: 0,
        });
        let source = other(self.machine.walls[node.position.place.wall].side);
        let size = node.size.with_wall_port();
        for of_loop in 0..loops {
            let old = self.machine.loops[of_loop];
            if old.source == source && self.fits(size) {
                self.offer(&node, old.ratio, of_loop, None);
            }
        }
        if size.nterm() < self.tree.nterm {
            for (&ratio, place) in RATIOS.iter().zip(0..) {
                if self.fits(size.with_loop(ratio, source)) {
                    self.offer(&node, ratio, loops, Some(place));
                }
            }
        }
    }

    /// Lists the ports into one loop.
    fn offer(&mut self, node: &Node, ratio: Ratio, of_loop: usize, new_loop: Option<u8>) {
        let owed = ratio.top * node.position.place.offset;
        let is_large = new_loop.is_some() && ratio.top.max(ratio.bottom) > MAX_USUAL_AMOUNT;
        let liberties = u8::from(is_large) + u8::from(owed % ONE != 0);
        if liberties > node.liberties_left || CARRIED_PARTS.iter().all(|parts| parts * owed % ONE != 0) {
            return;
        }
        // This keeps the offset above 0 and up to 1, so that X can start from 1.
        let usual_plane = (owed - 1) / ONE;
        self.choices.extend((0..ratio.top).filter_map(|plane| {
            Some(Choice {
                entry: Entry {
                    of_loop: of_loop as u8,
                    plane: plane as u8,
                },
                new_loop,
                liberties_left: (node.liberties_left).checked_sub(liberties + u8::from(plane != usual_plane))?,
            })
        }));
    }
}
