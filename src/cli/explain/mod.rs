//! `explain`: why the shortest path of a maze is long, or why its walk is stuck, endless or undecided.

mod numbers;
mod table;
mod text;

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use super::answer::{Answer, KEPT_EPISODES, Limits, Wanted};
use super::output_file::OutputFile;
use super::stop::Stopper;
use super::stretches::Stretches;
use super::{exit, html, input, note, report, run_json, stated, stdout};
use crate::explanation::{Explanation, folded_in_pieces};
use crate::machine::{Length, Machine};
use crate::maze::{Maze, Reading};
use crate::solver::solve::{DEFAULT_MAX_STATES, Solver};
use crate::solver::verdict::Verdict;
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
    /// List every loop, rule, repeat and wall with every digit, not only their two ends
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    limits: Limits,
    /// Print one JSON object, with the rules, the repeats and the whole path folded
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
    let stop = Stopper::arm(args.limits.time_limit)?;
    let kept_episodes = if args.all { usize::MAX } else { KEPT_EPISODES };
    let answer = Answer::find(maze, Wanted::Route(Solver::Bfs, kept_episodes), &args.limits, &stop);
    let explanation = answer.route().and_then(|(machine, route)| {
        let explanation = Explanation::of(machine, route)
            .inspect_err(|_| note!("warning: out of memory; the verdict is not explained"));
        // Without a path, a few steps that run no loop say nothing.
        explanation
            .ok()
            .filter(|explanation| answer.length().is_some() || !explanation.loops.is_empty())
    });
    let explained = answer.machine().zip(explanation.as_ref());

    let drawn = page.map_or(Ok(()), |page| {
        html::write_answer(&page, &answer, |_, _| explanation.as_ref())
    });
    let printed = stdout::print(|out| {
        if args.json {
            answer.write_json(&mut *out, json_body(&answer, explained))?;
            return writeln!(out);
        }
        report::write_maze(out, &answer.maze)?;
        answer.write_verdict(out)?;
        let (all, is_pathless) = (args.all, matches!(answer.verdict, Verdict::NoPath(_)));
        explained.map_or(Ok(()), |(machine, explanation)| {
            Text {
                machine,
                explanation,
                all,
                is_pathless,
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

fn json_body<'a>(answer: &'a Answer, explained: Option<(&'a Machine, &'a Explanation)>) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Body<R, N, S> {
        rules: Option<R>,
        round_trips: Option<R>,
        run: Option<N>,
        stretches: Option<S>,
    }
    Body {
        rules: answer
            .length()
            .and(explained)
            .map(|(machine, explanation)| run_json::rules(machine, &explanation.rules)),
        round_trips: explained.map(|(machine, explanation)| run_json::rules(machine, &explanation.round_trips)),
        run: explained.map(|(machine, explanation)| run_json::run(machine, explanation)),
        stretches: (answer.exact_route())
            .map(|(machine, route)| Stretches(machine, || folded_in_pieces(machine.moves(), route.stretches()))),
    }
}

/// Gives the command that explains a path, if that is long or was left out for its length. `argument` named the maze.
pub fn suggest(maze: &Maze, length: &Length, argument: Option<&OsStr>, max_states: u64) {
    let left_out = length
        .exact()
        .is_none_or(|length| !report::is_printable(length, max_states));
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
