//! `solve --each`: a list of mazes, solved on all cores and printed in order.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::answer::{Answer, Limits, UNDECIDED, Wanted};
use super::meter::Meter;
use super::stop::{Cause, Stop};
use super::{note, signals, stdout};
use crate::maze::Maze;
use crate::solver::verdict::Verdict;

/// Lines that are decided within this time are printed together.
const BETWEEN_PRINTS: Duration = Duration::from_millis(20);

struct Line {
    text: Vec<u8>,
    undecided: bool,
}

pub fn solve(mazes: &[Maze], limits: &Limits, threads: usize, json: bool) -> anyhow::Result<ExitCode> {
    let stop = Stop::arm(None)?;
    let abandoned = AtomicBool::new(false);
    let cause = || {
        stop.cause()
            .or(abandoned.load(Ordering::Relaxed).then_some(Cause::Signal))
    };
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads.min(mazes.len()).max(1))
        .build();
    let undecided = pool.context("cannot start a thread")?.in_place_scope(|scope| {
        let ((sender, receiver), printer) = (mpsc::channel(), thread::current());
        scope.spawn(move |_| {
            // The bridge hands the mazes out in order. Sending fails once printing has.
            let _ = mazes
                .iter()
                .enumerate()
                .par_bridge()
                .try_for_each(|(number, maze)| sender.send((number, line(maze, limits, &cause, json))));
            printer.unpark();
        });
        let printed = print_in_order(receiver, mazes.len());
        abandoned.store(true, Ordering::Relaxed);
        printed
    })?;
    if undecided == 0 {
        return Ok(ExitCode::SUCCESS);
    }
    let why = match stop.cause() {
        Some(_) => "interrupted (Ctrl-C or SIGTERM)",
        None => "`solve` of one such line names the limit to raise",
    };
    note!("Stopped: {undecided} of {} undecided; {why}.", mazes.len());
    Ok(ExitCode::from(UNDECIDED))
}

fn line(maze: &Maze, limits: &Limits, cause: &dyn Fn() -> Option<Cause>, json: bool) -> Line {
    let started = Instant::now();
    let is_late = || limits.time_limit.is_some_and(|limit| started.elapsed() >= limit);
    let answer = match cause() {
        Some(cause) => Answer::unbegun(maze.clone(), cause),
        None => Answer::watched(maze.clone(), Wanted::Length, limits, &|_| {
            cause().or(is_late().then_some(Cause::TimeLimit))
        }),
    };
    let mut text = Vec::new();
    write_line(&mut text, &answer, json).expect("memory can be written");
    Line {
        text,
        undecided: matches!(answer.verdict, Verdict::Undecided { .. }),
    }
}

fn write_line(out: &mut Vec<u8>, answer: &Answer, json: bool) -> io::Result<()> {
    let maze = &answer.maze;
    match &answer.verdict {
        _ if json => answer.write_json_line(out, None),
        Verdict::Path(solution) => writeln!(out, "{maze}  # length {}", solution.length),
        Verdict::NoPath(_) => writeln!(out, "{maze}  # no path"),
        Verdict::Undecided { .. } => writeln!(out, "{maze}  # undecided"),
    }
}

/// Prints each line once all before it are printed, and returns how many were undecided.
fn print_in_order(lines: Receiver<(usize, Line)>, count: usize) -> anyhow::Result<usize> {
    let (meter, mut waiting) = (Meter::start(), BTreeMap::new());
    let (mut printed, mut undecided) = (0, 0);
    while printed < count {
        thread::park_timeout(BETWEEN_PRINTS);
        let mut ready = Vec::new();
        let abandoned = loop {
            match lines.try_recv() {
                Ok((number, line)) => waiting.insert(number, line),
                Err(error) => break error == TryRecvError::Disconnected,
            };
        };
        while let Some(line) = waiting.remove(&printed) {
            ready.extend(line.text);
            undecided += usize::from(line.undecided);
            printed += 1;
        }
        assert!(printed == count || !abandoned, "a thread has failed");
        // A signal that has come by now is meant for the work, even if no thread has seen it yet.
        signals::stops_work();
        meter.hidden_during(|| stdout::print(|out| out.write_all(&ready)))?;
        meter.update(|| {
            (
                format!("{printed} of {count} mazes"),
                Some((printed + waiting.len()) as f64 / count as f64),
            )
        });
    }
    Ok(undecided)
}
