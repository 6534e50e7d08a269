//! Why work ends early: the clock or a signal.

use std::time::{Duration, Instant};

use super::signals;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    TimeLimit,
    Signal,
}

pub struct Stopper {
    started: Instant,
    time_limit: Option<Duration>,
}

impl Stopper {
    /// Starts the clock and takes over the signals.
    pub fn arm(time_limit: Option<Duration>) -> anyhow::Result<Stopper> {
        signals::catch();
        Ok(Stopper {
            started: Instant::now(),
            time_limit,
        })
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn cause(&self) -> Option<Cause> {
        if signals::stops_work() {
            return Some(Cause::Signal);
        }
        self.time_limit
            .filter(|&limit| self.elapsed() >= limit)
            .map(|_| Cause::TimeLimit)
    }
}
