//! Dropping what no halting run does. A run that would have gone there is stuck instead.

use super::flowchart::{Address, Effect, Flowchart};

impl Flowchart {
    /// Drops the statements with no way to halt, and skips the jumps that are not counted.
    pub fn drop_dead_ends(&mut self) {
        let mut edges = self.edges();
        edges.sort_unstable_by_key(|&(_, to)| to);
        let mut replacement = self.per_statement(Address::STUCK);
        let mut unvisited: Vec<Address> = self
            .addresses()
            .filter(|&at| self.code[at].effect == Effect::Halt)
            .collect();
        unvisited.iter().for_each(|&at| replacement[at] = at);
        while let Some(at) = unvisited.pop() {
            let entering = edges[edges.partition_point(|&(_, to)| to < at)..].iter();
            for &(from, _) in entering.take_while(|&&(_, to)| to == at) {
                if replacement[from] == Address::STUCK {
                    let statement = self.code[from];
                    let is_skipped = matches!(statement.effect, Effect::Jump { .. }) && !statement.counted;
                    replacement[from] = if is_skipped { replacement[at] } else { from };
                    unvisited.push(from);
                }
            }
        }
        for at in self.addresses() {
            let effect = &mut self.code[at].effect;
            if replacement[at] != at {
                *effect = Effect::Stuck;
            }
            effect.targets_mut().for_each(|target| *target = replacement[*target]);
        }
        self.entry = replacement[self.entry];
    }

    /// Follows which of two counters can be zero at each statement, and drops the branches that this rules out.
    pub fn drop_impossible_branches(&mut self) {
        // A situation has a bit for each counter that is above zero.
        let mut occurs = self.per_statement([false; 4]);
        let mut unvisited = vec![(self.entry, 0)];
        while let Some((at, situation)) = unvisited.pop() {
            if std::mem::replace(&mut occurs[at][situation], true) {
                continue;
            }
            match self.code[at].effect {
                Effect::Raise { register, next } => unvisited.push((next, situation | 1 << register)),
                Effect::Lower { register, if_zero, .. } if situation & 1 << register == 0 => {
                    unvisited.push((if_zero, situation));
                }
                Effect::Lower { register, next, .. } => {
                    unvisited.extend([(next, situation), (next, situation & !(1 << register))]);
                }
                Effect::Jump { next } => unvisited.push((next, situation)),
                Effect::Halt | Effect::Stuck => {}
                Effect::Add { .. } | Effect::Subtract { .. } => unreachable!("constants are spelled out first"),
            }
        }
        for at in self.addresses() {
            let effect = &mut self.code[at].effect;
            if let Effect::Lower { register, if_zero, .. } = effect {
                let is_zero = |situation: usize| situation & 1 << *register == 0;
                let mut situations = (0..4).filter(|&situation| occurs[at][situation]);
                if situations.clone().all(is_zero) {
                    *effect = Effect::Jump { next: *if_zero };
                } else if !situations.any(is_zero) {
                    *if_zero = Address::STUCK;
                }
            }
        }
    }
}
