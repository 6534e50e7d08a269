//! `verify`: checks a proof of a maximum.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use indicatif::DecimalBytes;

use super::meter::Meter;
use super::stdout;
use crate::proof::{Claim, Verifier};

const EXAMPLES: &str = "Examples:
  repeated-maze verify two.proof
  repeated-maze verify part-*.proof";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A proof that `search --topdown --proof` wrote, or all its parts in any order; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

fn statement(claim: &Claim) -> String {
    let nterm = claim.nterm;
    let limit = claim
        .max_ports
        .map(|limit| format!("at most {limit} port{}", if limit == 1 { "" } else { "s" }));
    match (&claim.champion, limit) {
        (Some((_, length)), None) => format!("max_min_path({nterm}) = {length}"),
        (Some((_, length)), Some(limit)) => format!("max_min_path({nterm}, {limit}) = {length}"),
        (None, limit) => {
            format!(
                "no maze of nterm {nterm} with {} has a path",
                limit.as_deref().unwrap_or("any ports")
            )
        }
    }
}

/// Shows how much of the input was read. The checker reads only a little ahead, and its work follows the bytes.
struct Metered<'a, R> {
    input: R,
    meter: &'a Meter,
    read: &'a mut u64,
    total: Option<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let share_done = self.total.map(|total| *self.read as f64 / total.max(1) as f64);
        self.meter
            .update(|| (format!("{} checked", DecimalBytes(*self.read)), share_done));
        self.input.read(buffer).inspect(|&count| *self.read += count as u64)
    }
}

fn is_standard_input(file: &Path) -> bool {
    file.as_os_str() == "-"
}

/// The bytes of all files, unless one is a pipe. A name that is wrong is refused before hours of work on the others.
fn total_size(files: &[PathBuf]) -> anyhow::Result<Option<u64>> {
    let mut sizes = Vec::new();
    for (place, file) in files.iter().enumerate() {
        ensure!(!files[..place].contains(file), "{} is given twice", file.display());
        if is_standard_input(file) {
            sizes.push(None);
        } else {
            let metadata = fs::metadata(file).with_context(|| format!("cannot read {}", file.display()))?;
            sizes.push(metadata.is_file().then_some(metadata.len()));
        }
    }
    Ok(sizes.into_iter().sum())
}

fn check(files: &[PathBuf]) -> anyhow::Result<Claim> {
    let (total, meter) = (total_size(files)?, Meter::start());
    let (mut verifier, mut read) = (Verifier::default(), 0);
    for file in files {
        let (input, name): (Box<dyn Read>, String) = if is_standard_input(file) {
            (Box::new(io::stdin().lock()), "standard input".into())
        } else {
            let input = File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
            (Box::new(input), file.display().to_string())
        };
        let metered = Metered {
            input,
            meter: &meter,
            read: &mut read,
            total,
        };
        verifier = verifier.add(BufReader::new(metered)).context(name)?;
    }
    verifier.finish()
}

pub fn run(Args { files }: Args) -> anyhow::Result<ExitCode> {
    let claim = check(&files)?;
    stdout::print(|out| writeln!(out, "Verified: {}", statement(&claim)))?;
    Ok(ExitCode::SUCCESS)
}
