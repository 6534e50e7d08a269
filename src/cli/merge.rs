//! `merge`: the result of a whole search, from the checkpoints of its shards.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure};

use super::output_file::OutputFile;
use super::search::result::{self, Outcome, Output, Stopped, mazes};
use super::{checkpoint_file, note, signals};
use crate::quizmaster::{Checkpoint, Ending, Findings, SearchSpec};

const EXAMPLES: &str = "Examples:
  repeated-maze merge shard-*.ckpt
  repeated-maze merge shard-*.ckpt --length-only --holdouts open.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The checkpoints that `search … --shard I/N --checkpoint FILE` wrote, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: result::Args,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let output = Output::check(&args.output)?;
    OutputFile::check_apart(output.files(), args.files.iter().map(PathBuf::as_path))?;
    let mut first: Option<(&PathBuf, SearchSpec)> = None;
    let mut shards = BTreeMap::new();
    let mut other_division = None;
    for path in &args.files {
        let Checkpoint {
            search,
            ending,
            findings,
            ..
        } = checkpoint_file::read(path)?;
        let (first_path, first_search) = first.get_or_insert_with(|| (path, search.clone()));
        let (name, first_name) = (path.display(), first_path.display());
        ensure!(
            search.is_sibling_of(first_search),
            "{name} belongs to another search: it holds `{}`, and {first_name} holds `{}`",
            search.command(),
            first_search.command()
        );
        if search.division != first_search.division {
            other_division = Some(format!(
                "{first_name} and {name} were divided into shards in different ways"
            ));
        }
        first_search.bfs |= search.bfs;
        if let Some((twin, ..)) = shards.insert(search.shard.index, (path, ending, findings)) {
            bail!("{} and {name} both hold shard {}", twin.display(), search.shard);
        }
    }
    let (_, search) = first.expect("clap asks for a file");
    check_list(&args.output, &search)?;
    let mut gaps = gaps(&search, |index| shards.get(&index).map(|&(_, ending, _)| ending));
    gaps.extend(other_division);
    let stopped = [
        (Ending::MaxLen, Stopped::MaxLen),
        (Ending::Stopped, Stopped::Unfinished),
    ]
    .into_iter()
    .find_map(|(wanted, stopped)| {
        shards
            .values()
            .any(|&(_, ending, _)| ending == wanted)
            .then_some(stopped)
    });
    let findings = Findings::merged(
        &search.scope,
        shards.into_values().map(|(.., findings)| findings).collect(),
    );

    signals::catch();
    let begun = output.begin(&search);
    note!(
        "Searched {} in {} of {} shards",
        mazes(findings.mazes),
        args.files.len(),
        search.shard.count
    );
    let finished = output.finish(&Outcome {
        search: &search,
        findings: &findings,
        gaps,
        stopped,
    });
    finished.and(begun)?;
    Ok(ExitCode::SUCCESS)
}

/// The shards must have listed what is asked for.
fn check_list(output: &result::Args, search: &SearchSpec) -> anyhow::Result<()> {
    if output.list.is_none() {
        ensure!(output.min_len.is_none(), "--min-len needs --list FILE");
        return Ok(());
    }
    let command = search.command();
    let Some(least) = search.method.min_len() else {
        bail!("--list needs shards that were searched with --topdown --min-len L, and these hold `{command}`");
    };
    ensure!(
        output.min_len.is_none_or(|min_len| min_len >= least),
        "--min-len must be at least {least}, since the shards hold `{command}`"
    );
    Ok(())
}

fn gaps(search: &SearchSpec, ending: impl Fn(u64) -> Option<Ending>) -> Vec<String> {
    let count = search.shard.count;
    let named = |state: &str, wanted: Option<Ending>| {
        let indices = (0..count).filter(|&index| ending(index) == wanted);
        let shards: Vec<String> = indices.map(|index| format!("{}/{count}", index + 1)).collect();
        let plural = if shards.len() > 1 { "s" } else { "" };
        (!shards.is_empty()).then(|| format!("shard{plural} {} {state}", shards.join(", ")))
    };
    let mut gaps = Vec::from_iter(named("missing", None));
    // A search with a seed has no end to reach.
    if search.method.seed().is_none() {
        gaps.extend(named("unfinished", Some(Ending::Stopped)));
        gaps.extend(named("stopped early by --max-len", Some(Ending::MaxLen)));
    }
    if !search.method.covers_its_space() {
        gaps.push(format!("--{} does not cover every maze", search.method.name()));
    }
    gaps
}
