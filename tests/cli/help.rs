//! `--help` and `completions`.

use crate::common::run;

fn subcommands() -> Vec<String> {
    let help = run(&["--help"]).ok().out;
    let listed = help.split_once("Commands:\n").unwrap().1.lines();
    let names = listed.map_while(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(str::to_owned).collect()
}

#[test]
fn every_subcommand_shows_an_example() {
    for name in subcommands() {
        let help = run(&[&name, "--help"]).ok().out;
        let examples = help.split_once("\nExamples:\n").unwrap_or_default().1;
        assert!(examples.contains(&format!("repeated-maze {name} ")), "{help}");
    }
}

#[test]
fn every_shell_gets_every_subcommand_and_the_flags() {
    let subcommands = subcommands();
    assert!(subcommands.len() >= 8);
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = run(&["completions", shell]).ok().out;
        assert!(subcommands.iter().all(|name| script.contains(name)), "{shell}");
        assert!(script.contains("checkpoint-every"), "{shell}");
    }
    run(&["completions", "csh"]).assert_refused(&["csh", "bash"]);
}
