//! From clauses to a flowchart, for the instructions that the start leads to.
//!
//! The only test is to lower a register. What a test took stays *borrowed* until a clause matches, and is returned
//! with that clause's changes. So a test and the `x-1` that follows it are one statement, and what the tests of one
//! clause found out spares those of the next.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::constants::MAX_SMALL;
use super::flowchart::{Address, Effect, Flowchart, TooLarge};
use super::model::{Clause, Condition, HALT, Label, Register, StartState, clauses_at};

/// Branches times clauses can be far more than the statements. No program that fits a maze comes near this.
const MAX_COMPARISONS: usize = 200_000_000;

/// What tests have taken from a register.
#[derive(Clone, Copy, PartialEq)]
struct Loan {
    register: Register,
    amount: u64,
    /// A test found the register empty after that.
    is_all: bool,
}

/// One outcome of an instruction's tests so far.
#[derive(Clone)]
struct Branch {
    /// The statement that is to go on from here.
    at: Address,
    /// In the order of the tests.
    loans: Vec<Loan>,
}

struct Translator {
    builder: Builder,
    entries: FxHashMap<Label, Address>,
    untranslated: Vec<(Label, Address)>,
    comparisons_left: usize,
}

pub fn flowchart(clauses: &[Clause], start: &StartState) -> Result<Flowchart, TooLarge> {
    let mut translator = Translator {
        builder: Builder::on(Flowchart::new()),
        entries: FxHashMap::from_iter([(HALT, Address::HALT)]),
        untranslated: Vec::new(),
        comparisons_left: MAX_COMPARISONS,
    };
    let chart = &mut translator.builder.chart;
    let entry = chart.reserve()?;
    chart.entry = entry;
    // The start is not the goal, so even a run of no instructions takes a step.
    chart.code[entry].counted = start.at == HALT;
    let next = translator.entry(start.at)?;
    translator.change(&Branch::new(entry), &start.values, next)?;
    while let Some((label, entry)) = translator.untranslated.pop() {
        translator.instruction(entry, clauses_at(clauses, label))?;
    }
    Ok(translator.builder.chart)
}

impl Translator {
    fn entry(&mut self, label: Label) -> Result<Address, TooLarge> {
        if let Some(&entry) = self.entries.get(&label) {
            return Ok(entry);
        }
        let entry = self.builder.chart.reserve()?;
        self.builder.chart.code[entry].counted = true;
        self.entries.insert(label, entry);
        self.untranslated.push((label, entry));
        Ok(entry)
    }

    /// The tests of a clause are built once, for all branches that need them. A branch with no clause left is stuck.
    fn instruction(&mut self, entry: Address, clauses: &[Clause]) -> Result<(), TooLarge> {
        let mut waiting = BTreeMap::from_iter((!clauses.is_empty()).then(|| (0, vec![Branch::new(entry)])));
        while let Some((index, branches)) = waiting.pop_first() {
            let joined = self.join(branches)?;
            for failed in self.test(joined, &clauses[index])? {
                let Some(next) = self.first_possible(&failed, clauses, index + 1)? else {
                    continue;
                };
                let Clause {
                    conditions, changes, ..
                } = &clauses[next];
                let is_cheap = changes.iter().all(|(_, amount)| amount.unsigned_abs() <= MAX_SMALL);
                if is_cheap && conditions.iter().all(|&condition| failed.meets(condition)) {
                    self.apply(failed, &clauses[next])?;
                } else {
                    waiting.entry(next).or_default().push(failed);
                }
            }
        }
        Ok(())
    }

    fn first_possible(&mut self, branch: &Branch, clauses: &[Clause], from: usize) -> Result<Option<usize>, TooLarge> {
        for (index, clause) in clauses.iter().enumerate().skip(from) {
            self.compare(branch, clause.conditions.len())?;
            if !clause.conditions.iter().any(|&condition| branch.rules_out(condition)) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Counts the work of looking up so many registers among a branch's loans.
    fn compare(&mut self, branch: &Branch, registers: usize) -> Result<(), TooLarge> {
        let comparisons = (registers + 1) * (branch.loans.len() + 1);
        self.comparisons_left = self.comparisons_left.checked_sub(comparisons).ok_or(TooLarge)?;
        Ok(())
    }

    /// One branch for several, with the loans that all of them have. Each returns the rest.
    fn join(&mut self, mut branches: Vec<Branch>) -> Result<Branch, TooLarge> {
        if branches.len() == 1 {
            return Ok(branches.remove(0));
        }
        let mut loans = branches[0].loans.clone();
        for branch in &branches {
            self.compare(branch, loans.len())?;
            for loan in &mut loans {
                let other = branch.loan(loan.register);
                loan.is_all &= other == *loan;
                loan.amount = loan.amount.min(other.amount);
            }
            loans.retain(|loan| loan.is_all || loan.amount > 0);
        }
        let at = self.builder.chart.reserve()?;
        for mut branch in branches {
            loans
                .iter()
                .for_each(|kept| branch.loan_mut(kept.register).amount -= kept.amount);
            self.change(&branch, &[], at)?;
        }
        Ok(Branch { at, loans })
    }

    /// Builds the tests that the branch leaves open, and then the clause's changes. Returns the branches that fail.
    fn test(&mut self, mut branch: Branch, clause: &Clause) -> Result<Vec<Branch>, TooLarge> {
        let mut failures = Vec::new();
        for &condition in &clause.conditions {
            while !branch.meets(condition) {
                self.compare(&branch, 1)?;
                let missing = condition.least - branch.loan(condition.register).amount;
                let amount = if missing > MAX_SMALL { missing } else { 1 };
                let [enough, less] = self.borrow(branch, condition.register, amount)?;
                let [passed, failed] = if missing > 0 { [enough, less] } else { [less, enough] };
                failures.push(failed);
                branch = passed;
            }
        }
        self.apply(branch, clause)?;
        Ok(failures)
    }

    /// The branches in which the register holds this much more, and in which it does not.
    fn borrow(&mut self, branch: Branch, register: Register, amount: u64) -> Result<[Branch; 2], TooLarge> {
        let chart = &mut self.builder.chart;
        let (next, if_less) = (chart.reserve()?, chart.reserve()?);
        chart.code[branch.at].effect = match amount {
            1 => Effect::Lower {
                register,
                next,
                if_zero: if_less,
            },
            _ => Effect::Subtract {
                register,
                amount,
                next,
                if_less,
            },
        };
        let [mut enough, mut less] = [next, if_less].map(|at| Branch {
            at,
            loans: branch.loans.clone(),
        });
        enough.loan_mut(register).amount += amount;
        less.loan_mut(register).is_all = amount == 1;
        Ok([enough, less])
    }

    fn apply(&mut self, mut branch: Branch, clause: &Clause) -> Result<(), TooLarge> {
        if clause.next == HALT && clause.changes.is_empty() {
            branch.loans.clear();
        }
        let next = self.entry(clause.next)?;
        self.change(&branch, &clause.changes, next)
    }

    /// Ends a branch: returns its loans, the latest first, makes the changes, and goes to `next`.
    fn change(&mut self, branch: &Branch, changes: &[(Register, i64)], next: Address) -> Result<(), TooLarge> {
        self.compare(branch, changes.len())?;
        let is_unchanged = |loan: &&Loan| changes.iter().all(|&(register, _)| register != loan.register);
        let unchanged = branch
            .loans
            .iter()
            .rev()
            .filter(is_unchanged)
            .map(|loan| (loan.register, 0));
        let with_loan = |(register, amount)| (register, i128::from(amount) + i128::from(branch.loan(register).amount));
        let mut sums: Vec<(Register, i128)> = unchanged.chain(changes.iter().copied()).map(with_loan).collect();
        // A port can lower and then raise. A large constant is cheapest while other registers are still zero.
        sums.sort_by_key(|&(_, sum)| (sum >= 0, Reverse(sum.max(MAX_SMALL.into()))));
        let effect = sums
            .into_iter()
            .try_rfold(Effect::Jump { next }, |then, (register, sum)| {
                let (builder, amount, if_less) = (&mut self.builder, sum.unsigned_abs() as u64, Address::STUCK);
                match (sum >= 0, amount <= MAX_SMALL) {
                    (true, true) => builder.raise(register, amount, then),
                    (false, true) => builder.lower(register, amount, then, if_less),
                    (true, false) => builder.add(then).map(|next| Effect::Add { register, amount, next }),
                    (false, false) => builder.add(then).map(|next| Effect::Subtract {
                        register,
                        amount,
                        next,
                        if_less,
                    }),
                }
            })?;
        self.builder.set(branch.at, effect)
    }
}

impl Branch {
    fn new(at: Address) -> Branch {
        Branch { at, loans: Vec::new() }
    }

    fn loan(&self, register: Register) -> Loan {
        let loan = self.loans.iter().find(|loan| loan.register == register);
        loan.copied().unwrap_or(Loan {
            register,
            amount: 0,
            is_all: false,
        })
    }

    fn loan_mut(&mut self, register: Register) -> &mut Loan {
        let index = self.loans.iter().position(|loan| loan.register == register);
        let index = index.unwrap_or_else(|| {
            self.loans.push(self.loan(register));
            self.loans.len() - 1
        });
        &mut self.loans[index]
    }

    fn meets(&self, Condition { register, least, exact }: Condition) -> bool {
        let Loan { amount, is_all, .. } = self.loan(register);
        if exact {
            is_all && amount == least
        } else {
            amount >= least
        }
    }

    fn rules_out(&self, Condition { register, least, exact }: Condition) -> bool {
        let Loan { amount, is_all, .. } = self.loan(register);
        (is_all && amount < least) || (exact && amount > least)
    }
}
