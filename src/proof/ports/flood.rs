//! Flooding the cells of a fan along a maze's ports. A path of states is also a path of cells.

use std::slice;

use crate::maze::Side;
use crate::proof::fan::{Cells, ORIGIN};
use crate::proof::transition::{GOAL, START, Shift, Transitions};

/// Lemma 5. Floods from the goal, along the transitions of a maze's ports turned round. True only if the maze has no path.
pub fn misses_the_start(cells: &Cells, transitions: &Transitions) -> bool {
    let place = |plane: usize, cell: usize| plane * cells.0.len() + cell;
    let mut seen = vec![false; transitions.planes() * cells.0.len()];
    let mut pending = Vec::with_capacity(64);
    pending.push((GOAL.plane, ORIGIN));
    seen[place(GOAL.plane, ORIGIN)] = true;
    while let Some((plane, cell)) = pending.pop() {
        for transition in transitions.leaving(plane) {
            // A transition tells only 0 from the rest, so 1 stands for the rest.
            let a = i64::from(!cells.0[cell].a_is_zero);
            let b = i64::from(!cells.0[cell].b_is_zero);
            if !transition.a.applies_at(a) || !transition.b.applies_at(b) {
                continue;
            }
            for between in shifted(cells, &cell, transition.a, Side::E) {
                for &next in shifted(cells, between, transition.b, Side::N) {
                    if !seen[place(transition.to, next)] {
                        seen[place(transition.to, next)] = true;
                        pending.push((transition.to, next));
                    }
                }
            }
        }
        if seen[place(START.plane, ORIGIN)] {
            return false;
        }
    }
    true
}

/// The cells in which the points of a cell can land. `up` is the side on which the coordinate is larger.
fn shifted<'a>(cells: &'a Cells, cell: &'a usize, shift: Shift, up: Side) -> &'a [usize] {
    match shift.change {
        0 => slice::from_ref(cell),
        1 => cells.0[*cell].neighbours(up),
        _ => cells.0[*cell].neighbours(up.facing()),
    }
}
