//! The task of searching one node, and what a thread keeps for it. `brancher` and `short` have the rules.

use super::deciders::Flooder;
use super::kernel::{Forced, Link, Links, Narrow, Trail};
use super::records::Records;
use super::symmetries::Symmetries;
use crate::maze::{PortSet, PortSpace};
use crate::quizmaster::findings::Findings;
use crate::quizmaster::kernel::{Instructions, Kernel};
use crate::quizmaster::strategy::Cancel;

/// The windows in which paths are looked for, in tiles of 4×4 blocks along a side.
pub const WINDOWS: [usize; 4] = [1, 2, 4, 16];
const WIDEST: usize = 4 * WINDOWS[WINDOWS.len() - 1];

#[derive(Clone, Copy, Debug)]
pub struct LinkNode {
    /// Closed.
    pub forced: Links,
    /// Narrowed.
    pub allowed: Links,
}

#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// The length to beat.
    pub bound: u64,
    /// Mazes of this length or more are listed, whatever the bound.
    pub min_len: Option<u64>,
    /// The search ends at a maze of this length, or after this many nodes.
    pub enough: u64,
    pub max_nodes: u64,
    /// Nodes with no more open links than this are left as lanes.
    pub open_in_lane: Option<u32>,
    /// What a champion is labelled with.
    pub unit: u64,
    pub cancel: &'a Cancel,
}

impl Task<'_> {
    pub fn new(bound: u64, cancel: &Cancel) -> Task<'_> {
        Task {
            bound,
            min_len: None,
            enough: u64::MAX,
            max_nodes: u64::MAX,
            open_in_lane: None,
            unit: 0,
            cancel,
        }
    }

    /// The greatest length that is of no interest.
    pub fn too_short(&self) -> u64 {
        self.min_len.map_or(self.bound, |min_len| self.bound.min(min_len - 1))
    }
}

pub struct TaskResult {
    /// The task's, or the length of a better maze.
    pub bound: u64,
    pub findings: Findings,
    pub lanes: Vec<LinkNode>,
    pub records: Vec<u8>,
}

/// A thread's tables and scratch space.
pub struct Brancher {
    pub space: PortSpace,
    pub kernel: Instructions,
    pub trail: Trail,
    pub scratch: Scratch,
    pub records: Records,
    pub symmetries: Symmetries,
    pub flooder: Flooder,
    /// The unforced links of the latest path.
    pub unforced: Vec<Link>,
    /// For the nodes on the way down, the links that were tried there, and what forcing each gives.
    pub tried: Vec<Link>,
    pub outcomes: Vec<Forced>,
}

/// One task under way.
pub struct DepthFirst<'a> {
    pub tools: &'a mut Brancher,
    pub task: Task<'a>,
    pub findings: Findings,
    pub lanes: Vec<LinkNode>,
}

pub struct Scratch {
    /// By b and a, terminals on a block's own W and S sides. Between two counts there are none.
    pub touched: Box<[[u16; WIDEST + 1]; WIDEST + 1]>,
    pub kernel: Kernel,
    pub maze: PortSet,
}

impl Brancher {
    pub fn new(space: PortSpace, kernel: Instructions) -> Brancher {
        Brancher {
            space,
            kernel,
            trail: Trail::default(),
            scratch: Scratch {
                touched: Box::new([[0; WIDEST + 1]; WIDEST + 1]),
                kernel: Kernel::new(space, kernel),
                maze: PortSet::of(space, []),
            },
            records: Records::new(space),
            symmetries: Symmetries::new(space),
            flooder: Flooder::default(),
            unforced: Vec::new(),
            tried: Vec::new(),
            outcomes: Vec::new(),
        }
    }

    pub fn root(&self) -> LinkNode {
        let links = self.space.candidates().map(|index| Link::of(self.space.port(index)));
        LinkNode {
            forced: Links::default(),
            allowed: links.collect(),
        }
    }

    /// What remains allowed, and how much of that is not forced.
    pub fn narrow(&self, allowed: &Links, dropped: &Links, forced: &Links) -> (Links, u32) {
        self.kernel.run(Narrow {
            allowed,
            dropped,
            forced,
        })
    }
}

impl DepthFirst<'_> {
    /// Counts a node, unless the task has ended.
    pub fn enter_node(&mut self) -> bool {
        let Task {
            bound,
            enough,
            max_nodes,
            cancel,
            ..
        } = self.task;
        let goes_on = bound < enough && self.findings.mazes < max_nodes && !cancel.is_set();
        self.findings.mazes += u64::from(goes_on);
        goes_on
    }
}
