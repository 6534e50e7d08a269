//! Adding statements to a flowchart, so that two ways with the same work left share it.

use rustc_hash::FxHashMap;

use super::flowchart::{Address, Effect, Flowchart, TooLarge};
use super::model::Register;

pub struct Builder {
    pub chart: Flowchart,
    added: FxHashMap<Effect, Address>,
}

impl Builder {
    pub fn on(chart: Flowchart) -> Builder {
        let added = chart.addresses().map(|at| (chart.code[at].effect, at)).collect();
        Builder { chart, added }
    }

    /// A statement that does `effect`; a mere jump needs none.
    pub fn add(&mut self, effect: Effect) -> Result<Address, TooLarge> {
        if let Effect::Jump { next } = effect {
            return Ok(next);
        }
        if let Some(&at) = self.added.get(&effect) {
            return Ok(at);
        }
        let at = self.chart.push(effect)?;
        self.added.insert(effect, at);
        Ok(at)
    }

    /// Gives a statement its effect. A counted one does the work itself, since a jump would cost it a plane.
    pub fn set(&mut self, at: Address, effect: Effect) -> Result<(), TooLarge> {
        self.chart.code[at].effect = match self.chart.code[at].counted {
            true => effect,
            false => Effect::Jump {
                next: self.add(effect)?,
            },
        };
        Ok(())
    }

    /// The effect that raises a register `times` times and goes on with `then`.
    pub fn raise(&mut self, register: Register, times: u64, then: Effect) -> Result<Effect, TooLarge> {
        (0..times).try_fold(then, |then, _| {
            let next = self.add(then)?;
            Ok(Effect::Raise { register, next })
        })
    }

    /// The effect that lowers a register `times` times and goes on with `then`. If it holds less, it keeps its value.
    pub fn lower(
        &mut self,
        register: Register,
        times: u64,
        then: Effect,
        if_less: Address,
    ) -> Result<Effect, TooLarge> {
        let mut on_zero = vec![if_less];
        for taken in 1..times as usize {
            let next = on_zero[taken - 1];
            on_zero.push(self.add(Effect::Raise { register, next })?);
        }
        on_zero
            .into_iter()
            .take(times as usize)
            .try_rfold(then, |then, if_zero| {
                let next = self.add(then)?;
                Ok(Effect::Lower {
                    register,
                    next,
                    if_zero,
                })
            })
    }
}
