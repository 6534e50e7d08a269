//! Files that are checked before the work starts and replaced atomically.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

pub struct OutputFile {
    flag: &'static str,
    /// As the user wrote it.
    name: PathBuf,
    path: PathBuf,
}

impl OutputFile {
    /// Fails now if `path`, the value of `flag`, could not be written later.
    fn check(flag: &'static str, path: &Path) -> anyhow::Result<OutputFile> {
        // Through a symbolic link it is the target that gets replaced.
        let file = OutputFile {
            flag,
            name: path.to_owned(),
            path: resolved(path),
        };
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            bail!("{}: it does not name a file", file.failure());
        }
        if let Ok(existing) = fs::metadata(&file.path) {
            if !existing.is_file() {
                bail!("{}: it is not a regular file", file.failure());
            }
            OpenOptions::new()
                .append(true)
                .open(&file.path)
                .with_context(|| file.failure())?;
        }
        file.scratch("probe")?;
        Ok(file)
    }

    pub fn check_if_given(flag: &'static str, path: &Option<PathBuf>) -> anyhow::Result<Option<OutputFile>> {
        path.as_deref().map(|path| OutputFile::check(flag, path)).transpose()
    }

    /// Fails if one of the outputs would replace another, or a file that the command reads.
    pub fn check_apart<'a>(
        outputs: impl IntoIterator<Item = &'a OutputFile>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<()> {
        let mut taken: Vec<_> = inputs.into_iter().map(|path| (resolved(path), "the input")).collect();
        for file in outputs {
            if let Some((_, user)) = taken.iter().find(|(other, _)| *other == file.path) {
                bail!("{}: {user} is the same file", file.failure());
            }
            taken.push((file.path.clone(), file.flag));
        }
        Ok(())
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    pub fn replace(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
        let scratch = self.scratch("new")?;
        let attempt = || {
            let mut out = BufWriter::new(&scratch.file);
            write(&mut out)?;
            out.flush()?;
            if let Ok(old) = fs::metadata(&self.path) {
                scratch.file.set_permissions(old.permissions())?;
            }
            scratch.file.sync_all()?;
            fs::rename(&scratch.path, &self.path)
        };
        attempt().with_context(|| self.failure())
    }

    /// An empty file on the same disk that has no name, so that not even `kill -9` leaves it behind.
    pub fn spool(&self) -> anyhow::Result<File> {
        self.scratch("spool")?.file.try_clone().with_context(|| self.failure())
    }

    /// An empty file beside this one, removed when dropped.
    fn scratch(&self, purpose: &str) -> anyhow::Result<Scratch> {
        // The leading dot keeps what `kill -9` leaves behind out of globs such as `shard-*`.
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let path = self
            .path
            .with_file_name(format!(".{name}.{}.{purpose}", std::process::id()));
        let file = OpenOptions::new()
            .read(true)
            .write(true)
            .create(true)
            .truncate(true)
            .open(&path);
        Ok(Scratch {
            file: file.with_context(|| self.failure())?,
            path,
        })
    }

    pub fn failure(&self) -> String {
        format!("cannot write {} {}", self.flag, self.name.display())
    }
}

/// One name for a file however it was written, also if it does not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let in_real_folder = || {
        Some(
            fs::canonicalize(Path::new(".").join(path).parent()?)
                .ok()?
                .join(path.file_name()?),
        )
    };
    fs::canonicalize(path)
        .ok()
        .or_else(in_real_folder)
        .unwrap_or_else(|| path.to_owned())
}

struct Scratch {
    file: File,
    path: PathBuf,
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Already gone after a rename.
        let _ = fs::remove_file(&self.path);
    }
}
