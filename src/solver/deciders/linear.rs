//! Linear bounds.
//!
//! Each cell (plane, class of a, class of b) keeps an upper bound on each of some forms αa + βb, and stands for
//! those of its states that obey them all. Sound because every step keeps the bounds true of every state reached:
//! a move adds exactly α·da + β·db to a form; it is barred from a cell only when no state of that cell obeys the
//! new bounds; a bound is lowered only to a value that the form cannot exceed among those that do; and raising a
//! bound only adds states. So if the goal's cell is never entered, the goal is never reached.
//!
//! A bound that passes a fixed ceiling becomes infinite, which makes the computation end. Every step is monotone,
//! so the result is the least fixed point, whatever the order of the work.

use std::sync::OnceLock;

use super::certificate::Argument;
use super::classes::Classes;
use super::decider::{Decider, StateSet};
use super::worklist::Worklist;
use crate::machine::{GOAL, Move, Moves, Op, Plane, START};
use crate::proof::format::CellSet;

const INFINITE: i16 = i16::MAX;
const ABSENT: i16 = i16::MIN;

/// The ceiling of a form is its size at this distance beyond the last class.
const HEADROOM: usize = 4;

/// A value for each of eight forms: one vector register. Forms come in eights, by the symmetries of a square.
type Eight = [i16; 8];

/// The forms whose coefficients are coprime and at most `steepest` in size.
fn forms(steepest: i16) -> Vec<[(i16, i16); 8]> {
    let mut forms = vec![[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]];
    for p in 2..=steepest {
        for q in (1..p).filter(|q| (2..=*q).all(|divisor| p % divisor != 0 || q % divisor != 0)) {
            forms.push([(p, q), (p, -q), (-p, q), (-p, -q), (q, p), (q, -p), (-q, p), (-q, -p)]);
        }
    }
    forms
}

/// The values from `least` to `most` of a counter; `FAR` stands for no end.
#[derive(Clone, Copy)]
struct Span {
    least: i32,
    most: i32,
}

const FAR: i32 = 1 << 20;

impl Span {
    fn of(class: usize, classes: Classes) -> Span {
        Span {
            least: class as i32,
            most: if classes.is_exact(class) { class as i32 } else { FAR },
        }
    }

    fn greatest(a: Span, b: Span, (alpha, beta): (i16, i16)) -> i16 {
        let term = |span: Span, factor: i16| i32::from(factor) * if factor > 0 { span.most } else { span.least };
        (term(a, alpha) + term(b, beta)).min(INFINITE.into()) as i16
    }

    /// Keeps the values v with factor·v ≤ bound. The ends move in whole strides, so they stay in their class.
    fn restrict(&mut self, factor: i32, bound: i32, stride: i32) {
        let strides = (bound - factor * self.least).div_euclid(factor.abs().max(1) * stride);
        match factor.signum() {
            1 => self.most = self.most.min(self.least + strides * stride),
            -1 => self.least -= strides.min(0) * stride,
            _ => {}
        }
    }
}

/// The tables that depend on the classes and forms, but not on the maze.
struct Domain {
    classes: Classes,
    forms: Vec<[(i16, i16); 8]>,
    alphas: Vec<Eight>,
    betas: Vec<Eight>,
    ceilings: Vec<Eight>,
    /// Each form's greatest value, for each pair of classes.
    greatest: Vec<Eight>,
    /// The same for the least value.
    least: Vec<Eight>,
}

impl Domain {
    fn new(classes: Classes, steepest: i16) -> Domain {
        let (forms, count) = (forms(steepest), classes.count());
        let each = |value: &dyn Fn((i16, i16)) -> i16| forms.iter().map(|eight| eight.map(value)).collect();
        let extremes = |sign: i16| {
            let mut table = Vec::with_capacity(count * count * forms.len());
            for pair in 0..count * count {
                let (a, b) = (Span::of(pair / count, classes), Span::of(pair % count, classes));
                let extreme = |(alpha, beta)| sign * Span::greatest(a, b, (sign * alpha, sign * beta));
                table.extend(forms.iter().map(|eight| eight.map(extreme)));
            }
            table
        };
        Domain {
            classes,
            alphas: each(&|form| form.0),
            betas: each(&|form| form.1),
            ceilings: each(&|(alpha, beta)| (alpha.abs() + beta.abs()) * (count + HEADROOM) as i16),
            greatest: extremes(1),
            least: extremes(-1),
            forms,
        }
    }

    /// Writes the bounds with which `step` enters the classes (a,b), or returns false if it cannot enter them.
    fn enter(&self, from: &[Eight], step: Move, (a, b): (usize, usize), bounds: &mut [Eight]) -> bool {
        let (da, db) = (step.a.delta() as i16, step.b.delta() as i16);
        let table = (a * self.classes.count() + b) * bounds.len();
        let mut barred = false;
        for (group, bound) in bounds.iter_mut().enumerate() {
            let (old, alpha, beta) = (from[group], self.alphas[group], self.betas[group]);
            let (least, greatest) = (self.least[table + group], self.greatest[table + group]);
            for i in 0..8 {
                let shifted = if old[i] == INFINITE {
                    INFINITE
                } else {
                    old[i].wrapping_add(alpha[i] * da + beta[i] * db)
                };
                barred |= shifted < least[i];
                bound[i] = shifted.min(greatest[i]);
            }
        }
        let becomes_exact = |op: Op, class: usize| op == Op::Down && class + 1 == self.classes.threshold;
        if barred || (becomes_exact(step.a, a) || becomes_exact(step.b, b)) && !self.tighten((a, b), bounds) {
            return false;
        }
        for (bound, &ceiling) in bounds.as_flattened_mut().iter_mut().zip(self.ceilings.as_flattened()) {
            *bound = if *bound > ceiling {
                INFINITE
            } else {
                (*bound).max(-ceiling)
            };
        }
        true
    }

    /// Once one counter is exact, each form confines the other, and so bounds all other forms.
    /// Returns false if no value is left.
    fn tighten(&self, (a, b): (usize, usize), bounds: &mut [Eight]) -> bool {
        let mut spans = [a, b].map(|class| Span::of(class, self.classes));
        let (known, free) = if self.classes.is_exact(a) { (0, 1) } else { (1, 0) };
        let forms = self.forms.as_flattened();
        for (&(alpha, beta), &bound) in forms
            .iter()
            .zip(bounds.as_flattened())
            .filter(|pair| *pair.1 != INFINITE)
        {
            let factors = [alpha, beta].map(i32::from);
            let rest = i32::from(bound) - factors[known] * spans[known].least;
            spans[free].restrict(factors[free], rest, self.classes.modulus as i32);
        }
        if spans[free].least > spans[free].most {
            return false;
        }
        for (&form, bound) in forms.iter().zip(bounds.as_flattened_mut()) {
            *bound = Span::greatest(spans[0], spans[1], form);
        }
        true
    }
}

pub struct LinearBounds {
    classes: Classes,
    /// The largest size of a coefficient.
    steepest: i16,
    domain: OnceLock<Domain>,
}

struct Bounds {
    domain: &'static Domain,
    /// By plane, then class of a, then class of b, then form. All `ABSENT` in a cell that was never entered.
    bounds: Vec<Eight>,
}

impl LinearBounds {
    pub const fn new(threshold: usize, modulus: usize, steepest: i16) -> LinearBounds {
        LinearBounds {
            classes: Classes { threshold, modulus },
            steepest,
            domain: OnceLock::new(),
        }
    }
}

impl Decider for LinearBounds {
    fn cost(&self, size: u64) -> u64 {
        size * (self.classes.count().pow(2) * forms(self.steepest).len() * size_of::<Eight>()) as u64
    }

    fn find(&'static self, moves: &Moves) -> Option<Box<dyn StateSet>> {
        let domain = self.domain.get_or_init(|| Domain::new(self.classes, self.steepest));
        let classes = domain.classes;
        let (count, groups) = (classes.count(), domain.forms.len());
        let cells = moves.planes() * count * count;
        let mut set = Bounds {
            domain,
            bounds: vec![[ABSENT; 8]; cells * groups],
        };
        let [start, goal] = [START, GOAL].map(|plane| set.cell(plane, (0, 0)));
        set.bounds[start * groups..][..groups].fill([0; 8]);
        let mut risen = Worklist::new(cells, start);
        let mut entering = vec![[0; 8]; groups];
        while let Some(cell) = risen.pop() {
            for &step in moves.leaving((cell / (count * count)) as Plane) {
                for landing in landings(classes, cell, step) {
                    if !set.domain.enter(set.of(cell), step, landing, &mut entering) {
                        continue;
                    }
                    let next = set.cell(step.to, landing);
                    if next == goal {
                        return None;
                    }
                    if raise(&mut set.bounds[next * groups..][..groups], &entering) {
                        risen.push(next);
                    }
                }
            }
        }
        Some(Box::new(set))
    }
}

impl StateSet for Bounds {
    fn argument(&self) -> Argument {
        Argument::LinearBounds(self.domain.classes)
    }

    fn is_closed_under(&self, step: Move) -> bool {
        let classes = self.domain.classes;
        let mut entering = vec![[0; 8]; self.domain.forms.len()];
        let cells = self.cell(step.from, (0, 0))..self.cell(step.from + 1, (0, 0));
        cells.filter(|&cell| self.of(cell)[0][0] != ABSENT).all(|cell| {
            landings(classes, cell, step).all(|landing| {
                let held = self.of(self.cell(step.to, landing)).as_flattened();
                !self.domain.enter(self.of(cell), step, landing, &mut entering)
                    || entering.as_flattened().iter().zip(held).all(|(new, old)| new <= old)
            })
        })
    }

    fn cell_set(&self) -> Option<CellSet> {
        let forms = self.domain.forms.as_flattened();
        let finite = |&bound: &i16| (bound != INFINITE).then_some(i64::from(bound));
        let cell = |bounds: &[i16]| (bounds[0] != ABSENT).then(|| bounds.iter().map(finite).collect());
        let cells = self.bounds.as_flattened().chunks(forms.len()).map(cell).collect();
        let forms = forms.iter().map(|&(alpha, beta)| [alpha.into(), beta.into()]).collect();
        Some(self.domain.classes.cell_set(forms, cells))
    }
}

impl Bounds {
    fn cell(&self, plane: Plane, (a, b): (usize, usize)) -> usize {
        let count = self.domain.classes.count();
        (plane as usize * count + a) * count + b
    }

    fn of(&self, cell: usize) -> &[Eight] {
        let groups = self.domain.forms.len();
        &self.bounds[cell * groups..][..groups]
    }
}

fn landings(classes: Classes, cell: usize, step: Move) -> impl Iterator<Item = (usize, usize)> {
    let count = classes.count();
    let rows = classes.after(cell % count, step.b);
    classes
        .after(cell / count % count, step.a)
        .flat_map(move |a| rows.clone().map(move |b| (a, b)))
}

/// Returns whether any bound rose.
fn raise(bounds: &mut [Eight], entering: &[Eight]) -> bool {
    let mut rose = false;
    for (old, &new) in bounds.as_flattened_mut().iter_mut().zip(entering.as_flattened()) {
        rose |= new > *old;
        *old = new.max(*old);
    }
    rose
}
