//! The real name of an output file, and the names of the hidden files beside it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::proof::Checksum;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;
/// Leaves room for a checksum and a suffix within the usual 255 bytes of a name.
const MAX_STEM_BYTES: usize = 200;

/// One name for a file however it was written, also if it, or the target of its link, does not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut path = Path::new(".").join(path);
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    let in_real_folder = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(&path).ok().or_else(in_real_folder).unwrap_or(path)
}

/// `.NAME.`, whose first dot keeps it out of globs such as `shard-*`. A long name ends in its checksum instead.
pub fn hidden_prefix(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    if let Some(name) = name.to_str().filter(|name| name.len() <= MAX_STEM_BYTES) {
        return format!(".{name}.");
    }
    let mut checksum = Checksum::EMPTY;
    name.as_encoded_bytes().iter().for_each(|&byte| checksum.add(byte));
    let stem: String = name
        .to_string_lossy()
        .chars()
        .take(MAX_STEM_BYTES / size_of::<char>())
        .collect();
    format!(".{stem}.{:016x}.", checksum.0)
}
