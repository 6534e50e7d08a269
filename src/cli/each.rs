//! `solve --each`: a list of mazes, solved on all cores and printed in order.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::answer::{Answer, Limits, UNDECIDED, Wanted};
use super::meter::Meter;
use super::stop::{Cause, Stopper};
use super::{note, signals, stated, stdout};
use crate::maze::Reading;
use crate::solver::memory;
use crate::solver::verdict::Verdict;

/// Lines that are decided within this time are printed together.
const BETWEEN_PRINTS: Duration = Duration::from_millis(20);

pub struct Job<'a> {
    pub limits: &'a Limits,
    pub json: bool,
    pub check: bool,
}

struct Line {
    text: Vec<u8>,
    undecided: bool,
    /// What `--check` has to say of it.
    difference: Option<String>,
}

#[derive(Default)]
struct Tally {
    undecided: usize,
    differing: usize,
}

impl Job<'_> {
    /// Each maze comes with the number of its line.
    pub fn solve(&self, list: &[(usize, Reading)], threads: usize) -> anyhow::Result<ExitCode> {
        ensure!(
            !self.check || list.iter().any(|(_, reading)| reading.stated.is_some()),
            "nothing to check; expected comments such as `# length 25` or `# no path`"
        );
        let stop = Stopper::arm(None)?;
        let Tally { undecided, differing } = self.solve_and_print(list, threads, &stop)?;
        if undecided > 0 {
            let why = match stop.cause() {
                Some(_) => "interrupted (Ctrl-C or SIGTERM)",
                None => "`solve` of one such line names the limit to raise",
            };
            note!("Stopped: {undecided} of {} undecided; {why}.", list.len());
        }
        if self.check {
            conclude_check(list, differing)?;
        }
        Ok(ExitCode::from(if undecided > 0 { UNDECIDED } else { 0 }))
    }

    /// This thread is one of those that solve, so that a list needs no more memory than a maze alone.
    fn solve_and_print(&self, list: &[(usize, Reading)], threads: usize, stop: &Stopper) -> anyhow::Result<Tally> {
        let abandoned = AtomicBool::new(false);
        let cause = || {
            stop.cause()
                .or(abandoned.load(Ordering::Relaxed).then_some(Cause::Signal))
        };
        let pool = ThreadPoolBuilder::new().num_threads(memory::affordable_threads(threads.min(list.len())));
        let pool = pool.use_current_thread().build().context("cannot start a thread")?;
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            let print =
                || print_in_order(receiver, list.len()).inspect_err(|_| abandoned.store(true, Ordering::Relaxed));
            let printer = thread::Builder::new().spawn_scoped(scope, print);
            let printer = printer.context("cannot start a thread")?;
            // The bridge hands the mazes out in order. Sending fails once printing has.
            let _ = pool.install(|| {
                let mazes = list.iter().enumerate().par_bridge();
                mazes.try_for_each(|(place, (number, reading))| {
                    sender.send((place, self.line(*number, reading, &cause)))
                })
            });
            printer.thread().unpark();
            printer.join().expect("printing does not panic")
        })
    }

    fn line(&self, number: usize, reading: &Reading, cause: &dyn Fn() -> Option<Cause>) -> Line {
        let (maze, started) = (reading.maze.clone(), Instant::now());
        let is_late = || self.limits.time_limit.is_some_and(|limit| started.elapsed() >= limit);
        let answer = match cause() {
            Some(cause) => Answer::unbegun(maze, cause),
            None => Answer::watched(maze, Wanted::Length, self.limits, &|_| {
                cause().or(is_late().then_some(Cause::TimeLimit))
            }),
        };
        let mut text = Vec::new();
        write_line(&mut text, &answer, self.json).expect("memory can be written");
        let checked = reading.stated.as_ref().filter(|_| self.check);
        let difference = checked.and_then(|checked| stated::difference(checked, &answer));
        Line {
            text,
            undecided: matches!(answer.verdict, Verdict::Undecided { .. }),
            difference: difference.map(|difference| format!("line {number} {difference}")),
        }
    }
}

fn conclude_check(list: &[(usize, Reading)], differing: usize) -> anyhow::Result<()> {
    let unstated = Vec::from_iter(list.iter().filter(|(_, reading)| reading.stated.is_none()));
    if let Some((first, _)) = unstated.first() {
        let count = unstated.len();
        note!("warning: lines that state no verdict are not checked ({count} in all, the first is line {first})");
    }
    let checked = list.len() - unstated.len();
    ensure!(
        differing == 0,
        "the stated verdict differs in {differing} of {checked} lines"
    );
    note!("Checked: the stated verdict holds in {checked} of {checked} lines.");
    Ok(())
}

fn write_line(out: &mut Vec<u8>, answer: &Answer, json: bool) -> io::Result<()> {
    let maze = &answer.maze;
    match &answer.verdict {
        _ if json => answer.write_json_line(out, None),
        Verdict::Path(length) => writeln!(out, "{maze}  # length {length}"),
        Verdict::NoPath(_) => writeln!(out, "{maze}  # no path"),
        Verdict::Undecided { .. } => writeln!(out, "{maze}  # undecided"),
    }
}

/// Prints each line once all before it are printed.
fn print_in_order(lines: Receiver<(usize, Line)>, count: usize) -> anyhow::Result<Tally> {
    let (meter, mut waiting) = (Meter::start(), BTreeMap::new());
    let (mut printed, mut tally) = (0, Tally::default());
    while printed < count {
        let spare = memory::hold_spare();
        thread::park_timeout(BETWEEN_PRINTS);
        drop(spare);
        let (mut ready, mut differences) = (Vec::new(), Vec::new());
        let abandoned = loop {
            match lines.try_recv() {
                Ok((place, line)) => waiting.insert(place, line),
                Err(error) => break error == TryRecvError::Disconnected,
            };
        };
        while let Some(line) = waiting.remove(&printed) {
            ready.extend(line.text);
            differences.extend(line.difference);
            tally.undecided += usize::from(line.undecided);
            printed += 1;
        }
        ensure!(printed == count || !abandoned, "a thread has failed");
        if !ready.is_empty() {
            meter.hide();
            // A signal that has come by now is meant for the work, even if no thread has seen it yet.
            signals::stops_work();
            stdout::print(|out| out.write_all(&ready))?;
        }
        differences.iter().for_each(|difference| meter.announce(difference));
        tally.differing += differences.len();
        meter.update(|| {
            (
                format!("{printed} of {count} mazes"),
                Some((printed + waiting.len()) as f64 / count as f64),
            )
        });
    }
    Ok(tally)
}
