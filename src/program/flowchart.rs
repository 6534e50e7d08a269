//! A program as a graph of single raises and tests.

use std::ops::{Index, IndexMut};

use super::{MAX_NTERM, Register, TooLarge};

/// A plane serves at most two nodes, and packing builds up to twice the nodes that it keeps.
const MAX_NODES: usize = 2 * 2 * (2 * MAX_NTERM);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    pub const STUCK: NodeId = NodeId(0);
    pub const HALT: NodeId = NodeId(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Raise {
        register: Register,
        next: NodeId,
    },
    Lower {
        register: Register,
        next: NodeId,
        if_zero: NodeId,
    },
    Jump {
        next: NodeId,
    },
    Halt,
    Stuck,
}

impl Action {
    pub fn register(self) -> Option<Register> {
        match self {
            Action::Raise { register, .. } | Action::Lower { register, .. } => Some(register),
            _ => None,
        }
    }

    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        let targets = match self {
            Action::Lower { next, if_zero, .. } => [Some(next), Some(if_zero)],
            Action::Raise { next, .. } | Action::Jump { next } => [Some(next), None],
            Action::Halt | Action::Stuck => [None, None],
        };
        targets.into_iter().flatten()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub action: Action,
    /// An instruction begins here, so the path must take a step for it.
    pub counted: bool,
}

/// A value for each node.
#[derive(Clone, Debug)]
pub struct PerNode<T>(Vec<T>);

#[derive(Clone, Debug)]
pub struct Flowchart {
    pub nodes: PerNode<Node>,
    pub entry: NodeId,
}

impl Flowchart {
    pub fn new() -> Flowchart {
        let ends = [Action::Stuck, Action::Halt].map(|action| Node { action, counted: false });
        Flowchart {
            nodes: PerNode(ends.into()),
            entry: NodeId::STUCK,
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.0.len() as u32).map(NodeId)
    }

    pub fn per_node<T: Clone>(&self, value: T) -> PerNode<T> {
        PerNode(vec![value; self.nodes.0.len()])
    }

    /// Every pair of a node and one that may follow it.
    pub fn edges(&self) -> Vec<(NodeId, NodeId)> {
        let mut edges = Vec::new();
        for id in self.ids() {
            let mut action = self.nodes[id].action;
            edges.extend(action.targets_mut().map(|target| (id, *target)));
        }
        edges
    }

    /// A node that does `action`; a mere jump needs none.
    pub fn add(&mut self, action: Action) -> Result<NodeId, TooLarge> {
        match action {
            Action::Jump { next } => Ok(next),
            _ if self.nodes.0.len() == MAX_NODES => Err(TooLarge),
            _ => {
                self.nodes.0.push(Node { action, counted: false });
                Ok(NodeId(self.nodes.0.len() as u32 - 1))
            }
        }
    }

    /// A node whose action is set later, so that a loop can lead back to it.
    pub fn reserve(&mut self) -> Result<NodeId, TooLarge> {
        self.add(Action::Stuck)
    }

    /// The action that adds `amount` to a register and goes on with `then`. Below zero it is stuck.
    pub fn change(&mut self, register: Register, amount: i64, then: Action) -> Result<Action, TooLarge> {
        (0..amount.unsigned_abs()).try_fold(then, |then, _| {
            let (next, if_zero) = (self.add(then)?, NodeId::STUCK);
            Ok(if amount > 0 {
                Action::Raise { register, next }
            } else {
                Action::Lower {
                    register,
                    next,
                    if_zero,
                }
            })
        })
    }

    pub fn renamed(&self, name: impl Fn(Register) -> Register) -> Flowchart {
        let mut chart = self.clone();
        for node in &mut chart.nodes.0 {
            if let Action::Raise { register, .. } | Action::Lower { register, .. } = &mut node.action {
                *register = name(*register);
            }
        }
        chart
    }
}

impl<T> Index<NodeId> for PerNode<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        &self.0[id.0 as usize]
    }
}

impl<T> IndexMut<NodeId> for PerNode<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.0[id.0 as usize]
    }
}
