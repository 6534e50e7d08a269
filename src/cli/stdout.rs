//! Printing a result. A command writes its files first, prints, and only then reports what failed.

use std::io::{self, BufWriter, StdoutLock, Write};

use anyhow::Context;

use super::signals;

const BUFFER: usize = 1 << 16;

pub type Out = BufWriter<Interruptible>;

/// Prints and flushes. A signal ends it within a second, even if nobody reads.
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> anyhow::Result<()> {
    let printed = signals::while_printing(|| {
        let stdout = io::stdout().lock();
        let mut out = BufWriter::with_capacity(BUFFER, Interruptible { stdout, written: 0 });
        write(&mut out).and_then(|()| out.flush())
    });
    match printed {
        Err(_) if signals::is_pending() => anyhow::bail!(signals::CUT_SHORT),
        _ => printed.context("cannot write to standard output"),
    }
}

/// Fails after a signal, but lets a short result through whole.
pub struct Interruptible {
    stdout: StdoutLock<'static>,
    written: usize,
}

impl Write for Interruptible {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.written > BUFFER && signals::is_pending() {
            return Err(io::Error::other(signals::CUT_SHORT));
        }
        self.stdout.write(bytes).inspect(|written| self.written += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}
