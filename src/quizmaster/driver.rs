//! Runs any strategy on several threads, with results that do not depend on their number.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Context;

use super::checkpoint;
use super::findings::{Champion, Findings};
use super::search::{Ending, SearchSpec};
use super::strategy::{Cancel, Strategy};
use crate::machine::Length;

const BETWEEN_TICKS: Duration = Duration::from_millis(20);
/// How far a thread may run ahead of a slow unit; it bounds the results that wait in memory.
const UNITS_AHEAD_PER_THREAD: usize = 256;

#[derive(Clone, Copy)]
pub struct Limits {
    pub threads: usize,
    pub max_mazes: Option<u64>,
}

/// What the caller can see of a search while it runs and when it has ended.
pub trait RunningSearch {
    fn status(&self) -> Status;
    /// The champions since the last call, each longer than the one before.
    fn take_news(&self) -> Vec<Champion>;
    /// The text of a checkpoint.
    fn checkpoint(&self) -> String;
}

pub struct Status {
    pub mazes: u64,
    /// Those of `mazes` that earlier runs solved.
    pub mazes_before: u64,
    pub undecided: u64,
    pub best: Option<Length>,
    pub share_done: Option<f64>,
}

pub trait Watcher {
    /// Called often on the caller's thread. `Break` stops the search.
    fn tick(&mut self, running: &dyn RunningSearch) -> anyhow::Result<ControlFlow<()>>;
    /// Called once, when the last result is in.
    fn end(&mut self, running: &dyn RunningSearch);
}

struct State<S: Strategy> {
    findings: Findings,
    ledger: S::Ledger,
    queue: VecDeque<S::Unit>,
    /// One entry for each unit at the front of the queue that a thread has taken.
    results: VecDeque<Option<(Findings, S::Remainder)>>,
    absorbed: usize,
    news: Vec<Champion>,
    ending: Option<anyhow::Result<Ending>>,
    idle_threads: usize,
}

struct Driver<'a, S: Strategy> {
    strategy: &'a S,
    search: &'a SearchSpec,
    limits: Limits,
    /// Solved in earlier runs.
    mazes_before: u64,
    state: Mutex<State<S>>,
    work_to_do: Condvar,
    ended: Condvar,
    cancel: Cancel,
    forecast: Mutex<Forecast>,
}

/// The latest answer of `Strategy::mazes_left`.
#[derive(Default)]
struct Forecast {
    mazes_in_all: Option<f64>,
    /// It is renewed once this many mazes are solved.
    good_until: u64,
}

/// Runs `strategy` from its start, or from `resume`.
pub fn drive<S: Strategy>(
    strategy: &S,
    search: &SearchSpec,
    resume: Option<checkpoint::Checkpoint>,
    limits: Limits,
    watcher: &mut dyn Watcher,
) -> anyhow::Result<(Findings, Ending)> {
    let ((ledger, queue), findings) = match resume {
        Some(saved) => (strategy.resume(&saved)?, saved.findings),
        None => (strategy.start(), Findings::default()),
    };
    let mazes_before = findings.mazes;
    let (results, news) = (VecDeque::new(), Vec::new());
    let state = Mutex::new(State {
        findings,
        ledger,
        queue,
        results,
        absorbed: 0,
        news,
        ending: None,
        idle_threads: 0,
    });
    let (work_to_do, ended, cancel, forecast) = Default::default();
    let driver = Driver {
        strategy,
        search,
        limits,
        mazes_before,
        state,
        work_to_do,
        ended,
        cancel,
        forecast,
    };
    driver.end_if_due(&mut driver.lock());
    thread::scope(|scope| {
        let _stop = StopOnExit(&driver);
        for _ in 0..limits.threads {
            thread::Builder::new()
                .spawn_scoped(scope, || driver.work())
                .context("cannot start a thread")?;
        }
        driver.watch(watcher)
    })?;
    let ending = driver
        .lock()
        .ending
        .take()
        .expect("threads end only once there is an ending")?;
    watcher.end(&driver);
    Ok((std::mem::take(&mut driver.lock().findings), ending))
}

/// Ends the search when a thread leaves, so that an error or a panic leaves no other thread waiting.
struct StopOnExit<'a, S: Strategy>(&'a Driver<'a, S>);

impl<S: Strategy> Drop for StopOnExit<'_, S> {
    fn drop(&mut self) {
        self.0.end(&mut self.0.lock(), Ok(Ending::Stopped));
    }
}

impl<S: Strategy> Driver<'_, S> {
    fn lock(&self) -> MutexGuard<'_, State<S>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn forecast_share(&self) -> Option<f64> {
        let mut forecast = self.forecast.lock().unwrap_or_else(PoisonError::into_inner);
        let state = self.lock();
        let solved = state.findings.mazes as f64;
        if state.findings.mazes >= forecast.good_until {
            let units = Vec::from_iter(state.queue.iter().cloned());
            drop(state);
            let left = self.strategy.mazes_left(&units);
            forecast.mazes_in_all = left.map(|left| solved + left);
            forecast.good_until = (solved + left.map_or(solved, |left| left.min(solved)) / 2.0) as u64;
        }
        forecast.mazes_in_all.map(|all| solved / all.max(1.0))
    }

    fn watch(&self, watcher: &mut dyn Watcher) -> anyhow::Result<()> {
        while watcher.tick(self)?.is_continue() {
            let running = |state: &mut State<S>| state.ending.is_none();
            let waited = self.ended.wait_timeout_while(self.lock(), BETWEEN_TICKS, running);
            if !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out() {
                break;
            }
        }
        Ok(())
    }

    fn work(&self) {
        let _stop = StopOnExit(self);
        let mut worker = self.strategy.worker();
        let mut state = self.lock();
        while state.ending.is_none() {
            let next = state.results.len();
            if next >= state.queue.len().min(UNITS_AHEAD_PER_THREAD * self.limits.threads) {
                state.idle_threads += 1;
                state = self.work_to_do.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.idle_threads -= 1;
                continue;
            }
            let (unit, number) = (state.queue[next].clone(), state.absorbed + next);
            state.results.push_back(None);
            drop(state);
            let result = self.strategy.run(unit, &mut worker, &self.cancel);
            state = self.lock();
            let place = number - state.absorbed;
            state.results[place] = Some(result);
            self.absorb_in_order(&mut state);
        }
    }

    fn absorb_in_order(&self, state: &mut State<S>) {
        while state.ending.is_none()
            && let Some((findings, remainder)) = state.results.front_mut().and_then(Option::take)
        {
            state.results.pop_front();
            state.queue.pop_front();
            state.absorbed += 1;
            if state.findings.add(findings) {
                state.news.extend(state.findings.best.clone());
            }
            match self.strategy.absorb(&mut state.ledger, remainder) {
                Ok(units) => state.queue.extend(units),
                Err(error) => self.end(state, Err(error)),
            }
            self.end_if_due(state);
            if state.idle_threads > 0 && state.queue.len() > state.results.len() + 1 {
                self.work_to_do.notify_all();
            }
        }
    }

    fn end_if_due(&self, state: &mut State<S>) {
        if let Some(ending) = self.natural_end(state) {
            self.end(state, Ok(ending));
        } else if self.limits.max_mazes.is_some_and(|limit| state.findings.mazes >= limit) {
            self.end(state, Ok(Ending::MaxMazes));
        }
    }

    /// An ending that no later run with other limits would get past.
    fn natural_end(&self, state: &State<S>) -> Option<Ending> {
        match &state.findings.best {
            Some(best) if self.search.scope.is_met_by(&best.length) => Some(Ending::MaxLen),
            _ => state.queue.is_empty().then_some(Ending::Covered),
        }
    }

    fn end(&self, state: &mut State<S>, ending: anyhow::Result<Ending>) {
        state.ending.get_or_insert(ending);
        self.cancel.set();
        self.work_to_do.notify_all();
        self.ended.notify_all();
    }
}

impl<S: Strategy> RunningSearch for Driver<'_, S> {
    fn status(&self) -> Status {
        let forecast = self.forecast_share();
        let state = self.lock();
        Status {
            mazes: state.findings.mazes,
            mazes_before: self.mazes_before,
            undecided: state.findings.holdouts.count(),
            best: state.findings.best_length().cloned(),
            share_done: self.strategy.share_done(&state.ledger, &state.queue).or(forecast),
        }
    }

    fn take_news(&self) -> Vec<Champion> {
        std::mem::take(&mut self.lock().news)
    }

    fn checkpoint(&self) -> String {
        let state = self.lock();
        let ending = self.natural_end(&state).unwrap_or(Ending::Stopped);
        checkpoint::to_text(self.search, &state.findings, ending, &(&state.ledger, &state.queue))
    }
}
