//! Keeps two runs from saving to one file.
//!
//! Saves replace the file, so the lock is on a hidden one beside it. The system frees it when its process ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::bail;
use same_file::Handle;

use super::OutputFile;
use crate::cli::note;

pub struct Lock {
    path: PathBuf,
    held: Handle,
}

impl OutputFile {
    /// Fails if another run holds the lock. Where the file system has no locks, it warns and gives none.
    pub fn lock(&self) -> anyhow::Result<Option<Lock>> {
        match Lock::take(&self.hidden_beside("lock")) {
            Ok(lock) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "{}: another run is using it; stop that one, or name another file",
                    self.failure()
                )
            }
            Err(TryLockError::Error(error)) => {
                let name = self.name.display();
                note!("warning: cannot lock {name} ({error}); make sure that no other run uses it");
                Ok(None)
            }
        }
    }
}

impl Lock {
    fn take(path: &Path) -> Result<Lock, TryLockError> {
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(path);
            if let Some(lock) = Lock::of(file.map_err(TryLockError::Error)?, path)? {
                return Ok(lock);
            }
        }
    }

    /// None if `path` names another file by now: a run that was just ending has removed this one.
    fn of(file: File, path: &Path) -> Result<Option<Lock>, TryLockError> {
        file.try_lock()?;
        let lock = Lock {
            path: path.to_owned(),
            held: Handle::from_file(file).map_err(TryLockError::Error)?,
        };
        Ok(lock.is_in_place().map_err(TryLockError::Error)?.then_some(lock))
    }

    fn is_in_place(&self) -> io::Result<bool> {
        match Handle::from_path(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            named => Ok(named? == self.held),
        }
    }
}

impl Drop for Lock {
    /// The file goes while it is still locked, and never if it is another run's.
    fn drop(&mut self) {
        if self.is_in_place().unwrap_or(false) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_an_ending_run_removed_is_no_lock() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let ending = Lock::take(&path).unwrap();
        let [early, late] = [(); 2].map(|()| File::open(&path).unwrap());
        drop(ending);
        assert!(Lock::of(early, &path).unwrap().is_none() && !path.exists());
        let _next = Lock::take(&path).unwrap();
        assert!(Lock::of(late, &path).unwrap().is_none());
        assert!(matches!(Lock::take(&path), Err(TryLockError::WouldBlock)));
    }

    #[test]
    fn a_run_whose_file_was_deleted_leaves_the_next_one_its_lock() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let first = Lock::take(&path).unwrap();
        fs::remove_file(&path).unwrap();
        let _second = Lock::take(&path).unwrap();
        drop(first);
        assert!(matches!(Lock::take(&path), Err(TryLockError::WouldBlock)));
    }
}
