//! `explain`: why the shortest path of a maze is long.

mod json;
mod text;

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::answer::{Answer, Limits, Wanted};
use super::output_file::OutputFile;
use super::stop::Stop;
use super::{exit, html, input, note, report, stated, stdout};
use crate::explanation::Explanation;
use crate::machine::Natural;
use crate::maze::{Maze, Reading};
use crate::solver::solve::{DEFAULT_MAX_STATES, Solver};
use text::Text;

/// After a longer path, the user is told how to have it explained.
const WORTH_EXPLAINING: u64 = 10_000;
/// A longer text is not repeated in that advice.
const LONGEST_QUOTED_MAZE: usize = 2000;

const EXAMPLES: &str = "Examples:
  repeated-maze explain record.txt
  repeated-maze compile '0+B_0+C_0-C*' | repeated-maze explain - --all";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The maze in quotes, a file that holds it, or - for standard input
    maze: OsString,
    /// List every loop, rule and wall, not only the two ends of a long list
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    limits: Limits,
    /// Print one JSON object, with the rules and the whole path folded
    #[arg(long)]
    json: bool,
    /// Also write the viewer, with the result loaded, as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let page = OutputFile::check_if_given("--html", &args.html)?;
    OutputFile::check_apart(&page, [args.maze.as_ref()])?;
    let Reading { maze, stated } = input::read_result(&args.maze, input::PICK_ONE)?;
    let stop = Stop::arm(args.limits.time_limit)?;
    let answer = Answer::find(maze, Wanted::Folded(Solver::Bfs), &args.limits, &stop);
    let explanation = answer
        .path()
        .map(|(machine, path)| (machine, Explanation::of(machine, path)));
    let explained = explanation
        .as_ref()
        .map(|(machine, explanation)| (*machine, explanation));

    let drawn = page.map_or(Ok(()), |page| html::write_answer(&page, &answer));
    let printed = stdout::print(|out| {
        if args.json {
            answer.write_json(&mut *out, json::body(explained))?;
            return writeln!(out);
        }
        report::write_maze(out, &answer.maze)?;
        answer.write_verdict(out)?;
        let all = args.all;
        explained.map_or(Ok(()), |(machine, explanation)| {
            Text {
                machine,
                explanation,
                all,
            }
            .write(out)
        })
    });
    let status = printed.map(|()| {
        stated::warn_if_contradicted(stated.as_ref(), &answer);
        answer.conclude("")
    });
    exit::with_files(status, drawn)
}

/// Gives the command that explains a path, if that is long or was left out for its length. `argument` named the maze.
pub fn suggest(maze: &Maze, length: &Natural, argument: Option<&OsStr>, max_states: u64) {
    let left_out = !report::is_printable(length, max_states);
    if !left_out && *length <= WORTH_EXPLAINING.into() {
        return;
    }
    let file = argument
        .filter(|&argument| argument != "-" && Path::new(argument).is_file())
        .and_then(OsStr::to_str);
    let text = file.map_or_else(|| maze.to_string(), |name| name.replace('\'', r"'\''"));
    let quoted = if text.len() <= LONGEST_QUOTED_MAZE {
        format!("'{text}'")
    } else {
        "MAZE".to_owned()
    };
    let limit = if max_states == DEFAULT_MAX_STATES {
        String::new()
    } else {
        format!(" --max-states {max_states}")
    };
    let lead = if left_out {
        "The path is too long to print. To see it folded"
    } else {
        "To see why it is long"
    };
    note!("{lead}, run: repeated-maze explain {quoted}{limit}");
}
