//! Files that are checked before the work starts and replaced atomically.

mod lock;
mod names;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use same_file::Handle;
use tempfile::NamedTempFile;

/// Files that hold hours of work: the flag that may replace one, its kind, and what stands in its first bytes.
const SAVED_WORK: [(&str, &str, &str); 2] = [
    ("--checkpoint", "checkpoint", r#"{"format":"repeated-maze checkpoint""#),
    ("--proof", "proof", "repeated-maze proof "),
];
const FIRST_BYTES: u64 = 64;
/// Endings under which a page would be taken for something else.
const NOT_HTML: &str = "svg svgz png jpg jpeg gif webp avif bmp tif tiff pdf ps eps mp4 webm \
                        txt md tex csv tsv json jsonl xml yaml yml dot js css doc docx zip gz maze proof ckpt";

pub struct OutputFile {
    flag: &'static str,
    /// As the user wrote it.
    name: PathBuf,
    /// Through a symbolic link it is the target that gets replaced.
    path: PathBuf,
}

impl OutputFile {
    /// Fails now if `path`, the value of `flag`, could not or should not be written later.
    pub fn check_if_given(flag: &'static str, path: &Option<PathBuf>) -> anyhow::Result<Option<OutputFile>> {
        let Some(name) = path.clone() else { return Ok(None) };
        let path = names::resolved(&name);
        let file = OutputFile { flag, name, path };
        file.check().with_context(|| file.failure())?;
        Ok(Some(file))
    }

    fn check(&self) -> anyhow::Result<()> {
        let name = self.name.to_string_lossy();
        ensure!(
            name != "-",
            "it needs a file, not standard output; write ./- for a file of that name"
        );
        ensure!(
            self.name.file_name().is_some() && !name.ends_with(std::path::is_separator),
            "it does not name a file"
        );
        match fs::metadata(&self.name) {
            Ok(existing) => {
                ensure!(existing.is_file(), "it is not a regular file");
                self.spare_standard_streams()?;
                self.spare_saved_work()?;
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => bail!(error),
        }
        self.scratch()?;
        Ok(())
    }

    /// Also fails if the file is read-only.
    fn spare_standard_streams(&self) -> anyhow::Result<()> {
        let file = Handle::from_file(File::options().append(true).open(&self.name)?)?;
        for (name, stream) in [
            ("input", Handle::stdin()),
            ("output", Handle::stdout()),
            ("error", Handle::stderr()),
        ] {
            ensure!(
                !stream.is_ok_and(|stream| stream == file),
                "standard {name} is the same file"
            );
        }
        Ok(())
    }

    fn spare_saved_work(&self) -> anyhow::Result<()> {
        let mut start = Vec::new();
        // What cannot be read is nobody's saved work.
        let _ = File::open(&self.path).and_then(|file| file.take(FIRST_BYTES).read_to_end(&mut start));
        let start = String::from_utf8_lossy(&start);
        for (flag, kind, mark) in SAVED_WORK {
            ensure!(
                flag == self.flag || !start.trim_start_matches('\u{feff}').starts_with(mark),
                "it is a {kind}, which would be lost; give {} another file",
                self.flag
            );
        }
        Ok(())
    }

    /// Fails if one of the outputs would replace another, or a file that the command reads, or else is misnamed.
    pub fn check_apart<'a>(
        outputs: impl IntoIterator<Item = &'a OutputFile>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<()> {
        let files = inputs.into_iter().filter(|path| path.as_os_str() != "-");
        let mut taken: Vec<_> = files.map(|path| (names::resolved(path), "the input")).collect();
        for file in outputs {
            if let Some((_, user)) = taken.iter().find(|(other, _)| *other == file.path) {
                bail!("{}: {user} is the same file", file.failure());
            }
            file.check_ending().with_context(|| file.failure())?;
            taken.push((file.path.clone(), file.flag));
        }
        Ok(())
    }

    fn check_ending(&self) -> anyhow::Result<()> {
        let ending = self.name.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            self.flag != "--html" || !NOT_HTML.split(' ').any(|other| ending == other),
            "the page is HTML, and .{} names another format; end the name in .html",
            ending.display()
        );
        Ok(())
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    /// The path of a hidden file beside this one, the same in every run.
    pub fn hidden_beside(&self, extension: &str) -> PathBuf {
        self.folder().join(names::hidden_prefix(&self.path) + extension)
    }

    pub fn replace(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
        let attempt = || {
            let scratch = self.scratch()?;
            let mut out = BufWriter::new(scratch.as_file());
            write(&mut out)?;
            let file = out.into_inner().map_err(io::IntoInnerError::into_error)?;
            if let Ok(old) = fs::metadata(&self.path) {
                file.set_permissions(old.permissions())?;
                // It may have come into being since the check.
                self.spare_saved_work()?;
            }
            file.sync_all()?;
            scratch.persist(&self.path).map_err(io::Error::from)?;
            // Or a power cut could undo the rename. Windows and some network disks cannot sync a folder.
            let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
            anyhow::Ok(())
        };
        attempt().with_context(|| self.failure())
    }

    /// An empty file on the same disk that has no name, so that not even `kill -9` leaves it behind.
    pub fn spool(&self) -> anyhow::Result<File> {
        tempfile::tempfile_in(self.folder()).with_context(|| self.failure())
    }

    /// An empty hidden file beside this one, with the mode that the umask gives, removed when dropped.
    fn scratch(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new()
            .prefix(&names::hidden_prefix(&self.path))
            .suffix(".new")
            .make_in(self.folder(), |path| File::create_new(path))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }

    pub fn failure(&self) -> String {
        format!("cannot write {} {}", self.flag, self.name.display())
    }
}
