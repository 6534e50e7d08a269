//! Where the threads of a top-down search put the records of its proof.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::proof::{CellSet, Records};

pub struct ProofLog<'a>(Mutex<Sink<'a>>);

struct Sink<'a> {
    out: &'a mut (dyn Write + Send),
    invariants: usize,
    /// The first failure to state an invariant, kept for the next caller that can report it.
    written: io::Result<()>,
}

impl<'a> ProofLog<'a> {
    pub fn new(out: &'a mut (dyn Write + Send)) -> ProofLog<'a> {
        ProofLog(Mutex::new(Sink {
            out,
            invariants: 0,
            written: Ok(()),
        }))
    }

    fn sink(&self) -> MutexGuard<'_, Sink<'a>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes an invariant at once, so ahead of every record that will use the number returned.
    pub fn state(&self, invariant: &CellSet) -> usize {
        let mut record = Records::default();
        record.invariant(invariant);
        let mut sink = self.sink();
        if sink.written.is_ok() {
            sink.written = sink.out.write_all(record.as_bytes());
        }
        sink.invariants += 1;
        sink.invariants - 1
    }

    pub fn append(&self, records: &Records) -> io::Result<()> {
        let mut sink = self.sink();
        std::mem::replace(&mut sink.written, Ok(()))?;
        sink.out.write_all(records.as_bytes())
    }
}
