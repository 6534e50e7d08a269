//! Lines for standard error. A thread writes them, so that a pipe that nobody reads stops neither work nor saves.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// A line that takes longer waits in memory, as do all after it.
const PATIENCE: Duration = Duration::from_millis(300);

static UNWRITTEN: Mutex<usize> = Mutex::new(0);
static WRITTEN: Condvar = Condvar::new();
/// None if there is no memory for a thread.
static WRITER: LazyLock<Option<Sender<String>>> = LazyLock::new(|| {
    let (sender, lines) = mpsc::channel::<String>();
    let write_all = move || {
        for line in lines {
            write(&line);
            *unwritten() -= 1;
            WRITTEN.notify_all();
        }
    };
    thread::Builder::new().spawn(write_all).ok().map(|_| sender)
});

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed or a full pipe.
macro_rules! note {
    ($($argument:tt)*) => {
        $crate::cli::notes::send(format!($($argument)*) + "\n")
    };
}
pub(crate) use note;

pub fn send(line: String) {
    let Some(writer) = &*WRITER else { return write(&line) };
    let mut count = unwritten();
    *count += usize::from(writer.send(line).is_ok());
    // Waiting keeps the line in its place among those of standard output.
    if *count == 1 {
        drop(WRITTEN.wait_timeout_while(count, PATIENCE, |count| *count > 0));
    }
}

pub fn are_waiting() -> bool {
    *unwritten() > 0
}

pub fn wait_until_written() {
    drop(WRITTEN.wait_while(unwritten(), |count| *count > 0));
}

fn unwritten() -> MutexGuard<'static, usize> {
    UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write(line: &str) {
    let _ = io::stderr().write_all(line.as_bytes());
}
