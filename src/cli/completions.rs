//! `completions`: a script with which a shell completes subcommands and flags.

use std::io::Write;
use std::process::ExitCode;

use clap_complete::Shell;

use super::stdout;

const EXAMPLES: &str = "Examples:
  source <(repeated-maze completions bash)
  repeated-maze completions fish > ~/.config/fish/completions/repeated-maze.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(Args { shell }: Args, mut command: clap::Command) -> anyhow::Result<ExitCode> {
    // Into memory, since `generate` panics if a write fails.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    stdout::print(|out| out.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}
