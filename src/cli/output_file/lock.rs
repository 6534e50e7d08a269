//! Keeps two runs from saving to one file.
//!
//! Saves replace the file, so the lock is on a hidden one beside it. The system frees it when its process ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::bail;
use same_file::Handle;

use super::OutputFile;
use crate::cli::note;

pub struct Lock {
    path: PathBuf,
    _held: Handle,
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
        let open = || {
            let file = File::options().write(true).create(true).truncate(false).open(path);
            file.and_then(Handle::from_file).map_err(TryLockError::Error)
        };
        let held = open()?;
        held.as_file().try_lock()?;
        // A run that was just ending may have removed the file after it was opened here, and another made a new one.
        if open()? != held {
            return Err(TryLockError::WouldBlock);
        }
        Ok(Lock {
            path: path.to_owned(),
            _held: held,
        })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
