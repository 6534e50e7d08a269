//! Progress on standard error: a bar on a terminal, occasional plain lines otherwise.

use std::cell::{Cell, OnceCell};
use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::note;

const QUIET_AT_FIRST: Duration = Duration::from_secs(1);
const BETWEEN_FRAMES: Duration = Duration::from_millis(100);
const BETWEEN_LINES: Duration = Duration::from_secs(10);
const BAR_STEPS: u64 = 1000;

pub struct Meter {
    due: Cell<Instant>,
    bar: OnceCell<ProgressBar>,
}

impl Meter {
    pub fn start() -> Meter {
        Meter {
            due: Cell::new(Instant::now() + QUIET_AT_FIRST),
            bar: OnceCell::new(),
        }
    }

    /// `status` gives the text and, where it is known, the share of the work that is done.
    pub fn update(&self, status: impl FnOnce() -> (String, Option<f64>)) {
        let now = Instant::now();
        if now < self.due.get() {
            return;
        }
        let (text, done) = status();
        if !stderr().is_terminal() {
            self.due.set(now + BETWEEN_LINES);
            return note!("Progress: {text}");
        }
        self.due.set(now + BETWEEN_FRAMES);
        let template = if done.is_some() {
            "{bar:24} {percent:>3}% {wide_msg}"
        } else {
            "{spinner} {wide_msg}"
        };
        let bar = self
            .bar
            .get_or_init(|| ProgressBar::new(BAR_STEPS).with_finish(ProgressFinish::AndClear));
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        bar.set_position((done.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
        bar.set_message(text);
        bar.tick();
    }

    /// Writes a line that stays, above the bar.
    pub fn announce(&self, line: &str) {
        match self.bar.get() {
            Some(bar) => bar.suspend(|| note!("{line}")),
            None => note!("{line}"),
        }
    }
}
