//! `verify`: checks a proof of a maximum.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use crate::proof::{self, Claim};

#[derive(clap::Args)]
pub struct Args {
    /// A proof that `search --topdown --proof` wrote, or - for standard input
    file: PathBuf,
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

pub fn run(Args { file }: Args) -> anyhow::Result<ExitCode> {
    let claim = if file.as_os_str() == "-" {
        proof::verify(io::stdin().lock()).context("standard input")?
    } else {
        let input = File::open(&file).with_context(|| format!("cannot read {}", file.display()))?;
        proof::verify(BufReader::new(input)).with_context(|| file.display().to_string())?
    };
    writeln!(io::stdout(), "Verified: {}", statement(&claim))?;
    Ok(ExitCode::SUCCESS)
}
