//! Where the records of a proof wait until all lanes are closed.
//!
//! The file is a row of pieces, in the order in which their units were absorbed. A piece is its lane and its length, in
//! eight bytes each, and then its records.
//!
//! Every run of a search writes the same bytes. So a resumed run writes over what follows its bookmark and cuts nothing
//! off, and a copy of its checkpoint that has got further still finds what it needs.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{anyhow, ensure};
use rustc_hash::FxHashMap;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::proof::Checksum;
use crate::quizmaster::checkpoint::Checkpoint;

/// In the place of a lane.
pub const PRELUDE: u64 = u64::MAX;

/// What a checkpoint knows of the file. Checkpoints hold the names in quotes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bookmark {
    /// Its name in the checkpoint's folder.
    #[serde(rename = "file")]
    pub file: String,
    #[serde(rename = "length")]
    length: u64,
    #[serde(rename = "checksum")]
    checksum: u64,
}

impl Bookmark {
    /// The mark of a top-down search that writes a proof.
    pub fn of(saved: &Checkpoint) -> anyhow::Result<Option<Bookmark>> {
        #[derive(Deserialize)]
        struct Ledger {
            #[serde(rename = "segments")]
            segments: Option<Bookmark>,
        }
        Ok(saved.work::<(Ledger, IgnoredAny)>()?.0.segments)
    }
}

pub struct Segments {
    file: File,
    /// Or the error of the first write that failed. No other is tried.
    mark: Mutex<io::Result<Bookmark>>,
}

impl Segments {
    /// `file` is empty, and checkpoints will call it `name`.
    pub fn begin(file: File, name: String) -> Segments {
        let mark = Bookmark {
            file: name,
            length: 0,
            checksum: Checksum::EMPTY.0,
        };
        Segments {
            file,
            mark: Mutex::new(Ok(mark)),
        }
    }

    /// Checks the file up to the mark. Once `cancelled`, the check is left to the next run.
    pub fn resume(mut file: File, mark: Bookmark, cancelled: &dyn Fn() -> bool) -> anyhow::Result<Segments> {
        let length = file.metadata()?.len();
        ensure!(length >= mark.length, "it has {length} of {} bytes", mark.length);
        let (mut checksum, mut bytes) = (
            Checksum::EMPTY,
            BufReader::with_capacity(1 << 20, (&file).take(mark.length)),
        );
        while let stretch @ [_, ..] = bytes.fill_buf()?
            && !cancelled()
        {
            stretch.iter().for_each(|&byte| checksum.add(byte));
            let read = stretch.len();
            bytes.consume(read);
        }
        ensure!(checksum.0 == mark.checksum || cancelled(), "it fails its checksum");
        file.seek(SeekFrom::Start(mark.length))?;
        let mark = Mutex::new(Ok(mark));
        Ok(Segments { file, mark })
    }

    fn lock(&self) -> MutexGuard<'_, io::Result<Bookmark>> {
        self.mark.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn mark(&self) -> Option<Bookmark> {
        self.lock().as_ref().ok().cloned()
    }

    /// A failure costs the proof but not the search, so it waits for `check`.
    pub(super) fn append(&self, lane: u64, records: &[u8]) -> Option<Bookmark> {
        let piece = [&lane.to_le_bytes(), &(records.len() as u64).to_le_bytes(), records].concat();
        let mut slot = self.lock();
        let mark = slot.as_mut().ok()?;
        if let Err(error) = (&self.file).write_all(&piece) {
            *slot = Err(error);
            return None;
        }
        let mut checksum = Checksum(mark.checksum);
        piece.iter().for_each(|&byte| checksum.add(byte));
        (mark.length, mark.checksum) = (mark.length + piece.len() as u64, checksum.0);
        Some(mark.clone())
    }

    /// Fails if a piece could not be written.
    pub fn check(&self) -> anyhow::Result<()> {
        self.lock().as_ref().map(drop).map_err(|error| anyhow!("{error}"))
    }

    /// Must succeed between taking a checkpoint and saving it, or that would count on records that are lost.
    pub fn sync(&self) -> anyhow::Result<()> {
        self.check()?;
        Ok(self.file.sync_data()?)
    }

    /// Where the records of each lane lie, in the order in which the lanes first appear.
    pub(super) fn index(&self) -> io::Result<Vec<(u64, Vec<Range<u64>>)>> {
        let (mut lanes, mut places) = (Vec::new(), FxHashMap::default());
        let (mut start, end) = (0, self.mark().map_or(0, |mark| mark.length));
        while start < end {
            let [mut lane, mut length] = [[0; 8]; 2];
            let mut head = self.read(start..start + 16)?;
            head.read_exact(&mut lane)?;
            head.read_exact(&mut length)?;
            let (lane, length) = (u64::from_le_bytes(lane), u64::from_le_bytes(length));
            let place = *places.entry(lane).or_insert_with(|| {
                lanes.push((lane, Vec::new()));
                lanes.len() - 1
            });
            lanes[place].1.push(start + 16..start + 16 + length);
            start += 16 + length;
        }
        Ok(lanes)
    }

    pub(super) fn read(&self, range: Range<u64>) -> io::Result<impl Read> {
        (&self.file).seek(SeekFrom::Start(range.start))?;
        Ok((&self.file).take(range.end - range.start))
    }
}
