//! The limits on finding a canonical form.

use std::fmt;

/// In steps, each a visit to one vertex or one link.
pub const MAX_STEPS: usize = 200_000_000;
/// The search holds a piece's vertices once for each level of its tree. This bounds its memory and its stack.
pub const MAX_HELD_VERTICES: usize = 2_000_000;

#[derive(Debug, PartialEq)]
pub enum OverBudget {
    Steps,
    Memory,
}

pub struct StepsLeft(pub usize);

impl StepsLeft {
    pub fn spend(&mut self, steps: usize) -> Result<(), OverBudget> {
        self.0 = self.0.checked_sub(steps).ok_or(OverBudget::Steps)?;
        Ok(())
    }
}

impl fmt::Display for OverBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (limit, unit) = match self {
            OverBudget::Steps => (MAX_STEPS, "steps"),
            OverBudget::Memory => (MAX_HELD_VERTICES, "terminals held at once"),
        };
        write!(
            f,
            "too many terminals look alike; ordering them exceeds the budget of {} million {unit}",
            limit / 1_000_000
        )
    }
}

impl std::error::Error for OverBudget {}
