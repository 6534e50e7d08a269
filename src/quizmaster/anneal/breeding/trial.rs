//! A trial: the solver runs a contender to its end.

use super::contenders::LUCK;
use super::population::AutomatonMaze;
use crate::machine::number::has_more_digits;
use crate::machine::{Direction, Length, Machine};
use crate::quizmaster::anneal::job::Job;
use crate::quizmaster::anneal::packed::{maze_of, moves_on};
use crate::solver::leap::{Answer, Leaper};
use crate::solver::memory::OutOfMemory;
use crate::solver::verdict::{Limit, stop_if};

/// One that beats the record becomes the job's champion, and one that is given up beyond it a holdout.
pub fn try_out(contenders: &[AutomatonMaze], job: &mut Job) {
    for contender in contenders {
        if !job.goes_on() {
            return;
        }
        job.count_maze(0);
        if run_to_end(contender, job) == Err(Limit::Memory) {
            job.unless_out_of_memory::<()>(Err(OutOfMemory));
        }
    }
}

/// Only leaping forward can end such a run, so the other methods of `solve` are left for the records.
fn run_to_end(AutomatonMaze { moves, promise }: &AutomatonMaze, job: &mut Job) -> Result<(), Limit> {
    let (machine, cancel) = (Machine::of(&maze_of(moves)), job.cancel);
    let most_bits = job.max_bits().min((job.record.bits() + LUCK * promise) as usize);
    let mut leaper = Leaper::new(machine.moves(), Direction::Forward, job.max_bits())?;
    let answer = leaper.advance(job.limits.max_states / 2, &|reach| {
        stop_if(cancel.is_set() || reach.bits > most_bits)
    });
    match answer {
        Ok(Answer::NoPath(_)) => {}
        Ok(Answer::Length(Length::Exact(length))) if !has_more_digits(&length, job.limits.max_digits) => {
            if job.record.is_beaten_by(&length) {
                let route = leaper.into_route(1, &|| stop_if(cancel.is_set()))?;
                job.admits(&moves_on(&route, &machine), &length);
            }
        }
        Ok(Answer::Length(length)) => job.hold_out(moves.clone(), length.bits()),
        Err(Limit::Memory) => return Err(Limit::Memory),
        Err(_) => job.hold_out(moves.clone(), leaper.distance().bits()),
    }
    Ok(())
}
