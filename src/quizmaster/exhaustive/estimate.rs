//! Where in the order of combinations the time goes.
//!
//! Pruning leaves most of the work among the first prefixes, so counting combinations is no guide. Instead the pruned
//! tree is walked level by level, each level thinned to an even sample whose members stand for those left out.

use super::combinations::Combinations;
use crate::maze::PortIndex;
use crate::quizmaster::sample::{Sample, thinned};
use crate::quizmaster::strategy::Cancel;

/// Prefixes to test in all, at most: some hundredths of a second.
const BUDGET: usize = 1_000_000;
/// With fewer prefixes on a level a sample says little. Such a search is far too large to end.
const LEAST_SAMPLE: usize = 4;
/// Solving a maze takes about as long as testing this many prefixes.
const COST_OF_SOLVING: f64 = 20.0;

pub struct Estimate {
    costs: Vec<Cost>,
}

/// The work on the children of a prefix, and of all those that it stands for.
struct Cost {
    size: usize,
    prefix: Vec<PortIndex>,
    amount: f64,
}

impl Estimate {
    pub fn of(tree: &Combinations, cancel: &Cancel) -> Option<Estimate> {
        let levels: usize = tree.sizes.clone().sum();
        let per_level = BUDGET / levels.max(1) / tree.after(&[]).len();
        if per_level < LEAST_SAMPLE {
            return None;
        }
        let mut costs = Vec::new();
        for size in tree.sizes.clone() {
            let mut level = vec![Sample {
                node: Vec::new(),
                weight: 1.0,
            }];
            for to_add in (0..size).rev() {
                let mut children = Vec::new();
                for Sample { node: prefix, weight } in level {
                    if cancel.is_set() {
                        return None;
                    }
                    let later = tree.after(&prefix);
                    let (tried, mut child, mut solved) = (&later[..later.len() - to_add], prefix.clone(), 0.0);
                    for &port in tried {
                        child.push(port);
                        match tree.admits(&child, size) {
                            true if to_add == 0 => solved += 1.0,
                            true => children.push(Sample {
                                node: child.clone(),
                                weight,
                            }),
                            false => {}
                        }
                        child.pop();
                    }
                    let amount = weight * (tried.len() as f64 + COST_OF_SOLVING * solved);
                    costs.push(Cost { size, prefix, amount });
                }
                level = thinned(children, per_level, |prefix| tree.extensions(prefix, to_add));
            }
        }
        Some(Estimate { costs })
    }

    /// The share of the work that comes before the mazes of `size` ports that begin with `prefix`.
    pub fn share_before(&self, size: usize, prefix: &[PortIndex]) -> f64 {
        let earlier = self
            .costs
            .iter()
            .filter(|cost| (cost.size, &*cost.prefix) < (size, prefix));
        let total: f64 = self.costs.iter().map(|cost| cost.amount).sum();
        earlier.fold(0.0, |sum, cost| sum + cost.amount) / total.max(1.0)
    }
}
