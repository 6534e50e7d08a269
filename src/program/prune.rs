//! Dropping what no halting run does. A run that would have gone there is stuck instead.

use super::flowchart::{Action, Flowchart, NodeId};

impl Flowchart {
    /// Drops the nodes with no way to halt, and skips the jumps that are not counted.
    pub fn drop_dead_ends(&mut self) {
        let mut edges = self.edges();
        edges.sort_unstable_by_key(|&(_, to)| to);
        let mut replacement = self.per_node(NodeId::STUCK);
        let mut unvisited: Vec<NodeId> = self.ids().filter(|&id| self.nodes[id].action == Action::Halt).collect();
        unvisited.iter().for_each(|&id| replacement[id] = id);
        while let Some(id) = unvisited.pop() {
            let entering = edges[edges.partition_point(|&(_, to)| to < id)..].iter();
            for &(from, _) in entering.take_while(|&&(_, to)| to == id) {
                if replacement[from] == NodeId::STUCK {
                    let node = self.nodes[from];
                    let is_skipped = matches!(node.action, Action::Jump { .. }) && !node.counted;
                    replacement[from] = if is_skipped { replacement[id] } else { from };
                    unvisited.push(from);
                }
            }
        }
        for id in self.ids() {
            let action = &mut self.nodes[id].action;
            if replacement[id] != id {
                *action = Action::Stuck;
            }
            action.targets_mut().for_each(|target| *target = replacement[*target]);
        }
        self.entry = replacement[self.entry];
    }

    /// Follows which of two counters can be zero at each node, and drops the branches that this rules out.
    pub fn drop_impossible_branches(&mut self) {
        // A situation has a bit for each counter that is above zero.
        let mut occurs = self.per_node([false; 4]);
        let mut unvisited = vec![(self.entry, 0)];
        while let Some((id, situation)) = unvisited.pop() {
            if std::mem::replace(&mut occurs[id][situation], true) {
                continue;
            }
            match self.nodes[id].action {
                Action::Raise { register, next } => unvisited.push((next, situation | 1 << register)),
                Action::Lower { register, if_zero, .. } if situation & 1 << register == 0 => {
                    unvisited.push((if_zero, situation));
                }
                Action::Lower { register, next, .. } => {
                    unvisited.extend([(next, situation), (next, situation & !(1 << register))]);
                }
                Action::Jump { next } => unvisited.push((next, situation)),
                Action::Halt | Action::Stuck => {}
            }
        }
        for id in self.ids() {
            let action = &mut self.nodes[id].action;
            if let Action::Lower { register, if_zero, .. } = action {
                let is_zero = |situation: usize| situation & 1 << *register == 0;
                let mut situations = (0..4).filter(|&situation| occurs[id][situation]);
                if situations.clone().all(is_zero) {
                    *action = Action::Jump { next: *if_zero };
                } else if !situations.any(is_zero) {
                    *if_zero = NodeId::STUCK;
                }
            }
        }
    }
}
