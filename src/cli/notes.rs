//! Standard error. One thread writes to it, so that a pipe or terminal that nobody reads stops neither work nor saves.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// A line that takes longer waits in memory, as do all after it.
const PATIENCE: Duration = Duration::from_millis(300);

type Writing = Box<dyn FnOnce() + Send>;

static UNWRITTEN: Mutex<usize> = Mutex::new(0);
static WRITTEN: Condvar = Condvar::new();
/// None if there is no memory for a thread.
static WRITER: LazyLock<Option<Sender<Writing>>> = LazyLock::new(|| {
    let (sender, queue) = mpsc::channel::<Writing>();
    let write_all = move || {
        for write in queue {
            write();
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
    in_turn(move || drop(io::stderr().write_all(line.as_bytes())));
}

/// Has `write` called after all that waits for standard error.
pub fn in_turn(write: impl FnOnce() + Send + 'static) {
    let Some(writer) = &*WRITER else { return write() };
    let mut count = unwritten();
    *count += usize::from(writer.send(Box::new(write)).is_ok());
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
