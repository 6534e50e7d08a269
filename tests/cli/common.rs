//! Running the binary from a test.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::thread;
use std::time::Duration;

pub const BINARY: &str = env!("CARGO_BIN_EXE_repeated-maze");
const LAUNCH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/launch");

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> Run {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self
    }

    pub fn last_note(&self) -> &str {
        self.err.lines().last().unwrap_or_default()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, pieces: &[&str]) {
        assert_eq!((self.status, self.out.as_str()), (Some(1), ""), "{}", self.err);
        assert!(
            pieces.iter().all(|piece| self.err.contains(piece)),
            "{pieces:?} not in {}",
            self.err
        );
    }
}

/// Every child starts with default signals and dies at a deadline, so that no wait for one is endless.
fn launched(program: &str) -> Command {
    if !cfg!(unix) {
        return Command::new(program);
    }
    let mut command = Command::new(LAUNCH);
    command.arg(program).env("LAUNCH", LAUNCH).env("PERL_BADLANG", "0");
    command
}

pub fn with_args(args: &[&str]) -> Command {
    let mut command = launched(BINARY);
    command.args(args);
    command
}

pub fn run(args: &[&str]) -> Run {
    with_args(args).output().unwrap().into()
}

/// Runs it with these bytes as standard input.
pub fn run_fed(args: &[&str], input: &[u8]) -> Run {
    let mut child = piped(with_args(args).stdin(Stdio::piped()));
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // A refusal may come before all is read.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap().into()
    })
}

/// A line of `sh`, in which `repeated-maze` is the binary under test.
pub fn shell(folder: &Path, script: &str) -> Command {
    let mut shell = launched("sh");
    shell
        .current_dir(folder)
        .args(["-c", &script.replace("repeated-maze", r#""$LAUNCH" "$0""#), BINARY]);
    shell
}

pub fn run_shell(folder: &Path, script: &str) -> Run {
    shell(folder, script).output().unwrap().into()
}

pub fn piped(command: &mut Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The patience is no measure of speed. It only turns a hang into a failure.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    for _ in 0..12_000 {
        if condition() {
            return;
        }
        thread::sleep(Duration::from_millis(5));
    }
    panic!("waited in vain until {what}");
}

/// The command for a line of arguments without spaces in them, to run in `folder`.
pub fn command(folder: &Path, line: &str) -> Command {
    let mut command = with_args(&Vec::from_iter(line.split_whitespace()));
    command.current_dir(folder);
    command
}

pub fn run_in(folder: &Path, line: &str) -> Run {
    command(folder, line).output().unwrap().into()
}

pub fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

/// Sends the signal once standard error has shown a line that starts with `cue`.
pub fn signalled(mut command: Command, cue: &str, name: &str) -> Run {
    let mut child = piped(&mut command);
    let (mut stderr, mut notes) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    while !notes.lines().last().is_some_and(|line| line.starts_with(cue)) {
        assert!(stderr.read_line(&mut notes).unwrap() > 0, "no {cue:?} in {notes}");
    }
    signal(&child, name);
    let run = Run::from(child.wait_with_output().unwrap());
    stderr.read_to_string(&mut notes).unwrap();
    Run { err: notes, ..run }
}
