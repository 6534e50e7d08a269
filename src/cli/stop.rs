//! Why work ends early: the clock, Ctrl-C or SIGTERM.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;

static SIGNALLED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    TimeLimit,
    Signal,
}

pub struct Stop {
    started: Instant,
    time_limit: Option<Duration>,
}

impl Stop {
    /// Starts the clock and takes over Ctrl-C and SIGTERM. Call it once.
    pub fn arm(time_limit: Option<Duration>) -> anyhow::Result<Stop> {
        ctrlc::set_handler(|| SIGNALLED.store(true, Ordering::Relaxed)).context("cannot handle Ctrl-C")?;
        Ok(Stop {
            started: Instant::now(),
            time_limit,
        })
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn cause(&self) -> Option<Cause> {
        if SIGNALLED.load(Ordering::Relaxed) {
            return Some(Cause::Signal);
        }
        self.time_limit
            .filter(|&limit| self.elapsed() >= limit)
            .map(|_| Cause::TimeLimit)
    }
}
