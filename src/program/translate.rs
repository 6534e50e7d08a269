//! From clauses to a flowchart, for the instructions that the start leads to.
//!
//! The only test is to lower a register. What a test took stays *borrowed* until a clause matches, and is returned
//! with that clause's changes. So a test and the `x-1` that follows it are one statement.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::flowchart::{Address, Effect, Flowchart, Statement, TooLarge};
use super::model::{Clause, HALT, Label, Program, Register};

struct Translator {
    chart: Flowchart,
    entries: FxHashMap<Label, Address>,
    untranslated: Vec<(Label, Address)>,
}

pub fn flowchart(program: &Program) -> Result<Flowchart, TooLarge> {
    let mut translator = Translator {
        chart: Flowchart::new(),
        entries: FxHashMap::from_iter([(HALT, Address::HALT)]),
        untranslated: Vec::new(),
    };
    let values = (0..).zip(program.start.values.iter().copied());
    let load = translator.changes_then_jump(values.collect(), program.start.at)?;
    translator.chart.entry = if program.start.at == HALT {
        // The start is not the goal, so even a run of no instructions takes a step.
        let entry = translator.chart.reserve()?;
        translator.begin_instruction(entry, load);
        entry
    } else {
        translator.chart.add(load)?
    };
    while let Some((label, entry)) = translator.untranslated.pop() {
        let effect = translator.instruction(program.clauses_at(label))?;
        translator.begin_instruction(entry, effect);
    }
    Ok(translator.chart)
}

impl Translator {
    fn begin_instruction(&mut self, entry: Address, effect: Effect) {
        self.chart.code[entry] = Statement { effect, counted: true };
    }

    fn entry(&mut self, label: Label) -> Result<Address, TooLarge> {
        if let Some(&entry) = self.entries.get(&label) {
            return Ok(entry);
        }
        let entry = self.chart.reserve()?;
        self.entries.insert(label, entry);
        self.untranslated.push((label, entry));
        Ok(entry)
    }

    fn instruction(&mut self, clauses: &[Clause]) -> Result<Effect, TooLarge> {
        let mut borrowed: Vec<Register> = Vec::new();
        let mut cases = Vec::new();
        for clause in clauses {
            if clause.zeros.iter().any(|register| borrowed.contains(register)) {
                continue;
            }
            let mut changes: BTreeMap<Register, i64> = clause.changes.iter().copied().collect();
            for &register in &borrowed {
                let change = changes.entry(register).or_default();
                *change = change.saturating_add(1);
            }
            cases.push((&clause.zeros, self.changes_then_jump(changes, clause.next)?));
            match clause.zeros[..] {
                [] => break,
                [register] => borrowed.push(register),
                _ => {}
            }
        }
        let no_match = Effect::Jump { next: Address::STUCK };
        cases.into_iter().try_rfold(no_match, |otherwise, (zeros, then)| {
            self.if_zero(zeros, then, otherwise)
        })
    }

    /// A lone test borrows. Of several, any may be the one that fails, so each returns at once what it took.
    fn if_zero(&mut self, zeros: &[Register], then: Effect, otherwise: Effect) -> Result<Effect, TooLarge> {
        if zeros.is_empty() {
            return Ok(then);
        }
        let mismatch = self.chart.add(otherwise)?;
        zeros.iter().try_rfold(then, |then, &register| {
            let next = match otherwise {
                _ if zeros.len() == 1 => mismatch,
                // The next test would only take it again.
                Effect::Lower { next, .. } if otherwise.register() == Some(register) => next,
                _ => self.chart.add(Effect::Raise {
                    register,
                    next: mismatch,
                })?,
            };
            Ok(Effect::Lower {
                register,
                next,
                if_zero: self.chart.add(then)?,
            })
        })
    }

    /// Lowers before it raises, because one port can do both in that order.
    fn changes_then_jump(&mut self, changes: BTreeMap<Register, i64>, label: Label) -> Result<Effect, TooLarge> {
        let jump = Effect::Jump {
            next: self.entry(label)?,
        };
        let (lowered, raised): (Vec<_>, Vec<_>) = changes.into_iter().partition(|&(_, amount)| amount < 0);
        let mut in_order = lowered.into_iter().chain(raised);
        in_order.try_rfold(jump, |then, (register, amount)| {
            self.chart.change(register, amount, then)
        })
    }
}
