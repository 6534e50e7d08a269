//! Progress on standard error: a bar on a terminal that can redraw it, occasional plain lines otherwise.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::{note, notes};

const QUIET_AT_FIRST: Duration = Duration::from_secs(1);
const BETWEEN_FRAMES: Duration = Duration::from_millis(100);
const BETWEEN_LINES: Duration = Duration::from_secs(10);
const BAR_STEPS: u64 = 1000;
const A_MILLION_YEARS: Duration = Duration::from_secs(1_000_000 * 365 * 24 * 60 * 60);

pub struct Meter {
    due: Cell<Instant>,
    started: Instant,
    resumed_part: Cell<f64>,
    /// Whatever draws or clears it may block, and so goes through `notes`.
    bar: RefCell<Option<ProgressBar>>,
}

impl Meter {
    pub fn start() -> Meter {
        let now = Instant::now();
        Meter {
            due: Cell::new(now + QUIET_AT_FIRST),
            started: now,
            resumed_part: Cell::new(0.0),
            bar: RefCell::new(None),
        }
    }

    /// This part of what is done comes from earlier runs, and so says nothing about the pace.
    pub fn set_resumed_part(&self, part: f64) {
        self.resumed_part.set(part);
    }

    /// `status` gives the text and, where it is known, the share of the work that is done. That adds the time left.
    pub fn update(&self, status: impl FnOnce() -> (String, Option<f64>)) {
        let now = Instant::now();
        if now < self.due.get() || notes::are_waiting() {
            return;
        }
        let (mut text, done) = status();
        if let Some(done) = done {
            let before = done * self.resumed_part.get();
            text = format!("{text}, {}", share_and_time_left(before, done, now - self.started));
        }
        if ProgressDrawTarget::stderr().is_hidden() {
            self.due.set(now + BETWEEN_LINES);
            return note!("Progress: {text}");
        }
        self.due.set(now + BETWEEN_FRAMES);
        let template = if done.is_some() {
            "{bar:10} {msg}"
        } else {
            "{spinner} {wide_msg}"
        };
        let new_bar = || ProgressBar::new(BAR_STEPS).with_finish(ProgressFinish::AndClear);
        let bar = self.bar.borrow_mut().get_or_insert_with(new_bar).clone();
        notes::in_turn(move || {
            bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
            bar.set_message(text);
            bar.set_position((done.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
            bar.tick();
        });
    }

    /// Writes a line that stays, above the bar.
    pub fn announce(&self, line: &str) {
        self.hide();
        note!("{line}");
    }

    /// Clears the bar until the next update.
    pub fn hide(&self) {
        if let Some(bar) = self.bar.take() {
            notes::in_turn(move || drop(bar));
            self.due.set(Instant::now());
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.hide();
    }
}

/// The share done and the time left, if getting from `before` to `done` took `spent`.
fn share_and_time_left(before: f64, done: f64, spent: Duration) -> String {
    let share = format!("{:.1}% done", (done * 1000.0).floor() / 10.0);
    if done <= before {
        return share;
    }
    let seconds_left = spent.as_secs_f64() * (1.0 - done).max(0.0) / (done - before);
    match Duration::try_from_secs_f64(seconds_left) {
        Ok(left) if left < A_MILLION_YEARS => format!("{share}, about {} left", HumanDuration(left)),
        _ => format!("{share}, over a million years left"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_pace_of_this_run() {
        let minute = Duration::from_secs(60);
        assert_eq!(
            share_and_time_left(0.0, 0.25, minute),
            "25.0% done, about 3 minutes left"
        );
        assert_eq!(
            share_and_time_left(0.5, 0.5625, minute),
            "56.2% done, about 7 minutes left"
        );
        assert_eq!(share_and_time_left(0.5, 0.5, minute), "50.0% done");
        assert_eq!(
            share_and_time_left(0.0, 1e-40, minute),
            "0.0% done, over a million years left"
        );
    }
}
