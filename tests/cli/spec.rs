//! The examples in the specification are what the program prints, in both languages.
#![cfg(unix)]

use std::path::Path;

use crate::common::run_shell;

const ENGLISH: &str = include_str!("../../spec.md");
const JAPANESE: &str = include_str!("../../spec-ja.md");

/// Each command of the `console` blocks, with the output shown under it.
pub fn examples(spec: &str) -> Vec<(&str, &str)> {
    let blocks = spec
        .split("```console\n")
        .skip(1)
        .map(|rest| rest.split_once("```").unwrap().0);
    blocks
        .flat_map(|block| block.split("$ ").skip(1))
        .map(|example| example.split_once('\n').unwrap())
        .collect()
}

fn flags(text: &str) -> std::collections::BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words
        .filter(|word| word.starts_with("--") && word.ends_with(char::is_lowercase))
        .collect()
}

fn shell(command: &str, folder: &Path) -> String {
    run_shell(folder, command).ok().out
}

#[test]
fn the_examples_print_what_they_show() {
    let folder = tempfile::tempdir().unwrap();
    assert!(examples(ENGLISH).len() >= 10);
    for (command, shown) in examples(ENGLISH) {
        assert_eq!(shell(command, folder.path()), shown, "{command}");
    }
}

#[test]
fn the_flags_described_are_those_that_exist() {
    let commands = [
        "",
        "solve",
        "explain",
        "norm",
        "compile",
        "search",
        "merge",
        "verify",
        "difficulty",
        "completions",
    ];
    let help = commands
        .map(|command| shell(&format!("repeated-maze {command} --help"), Path::new(".")))
        .concat();
    assert_eq!(flags(ENGLISH), flags(&help));
}

#[test]
fn both_languages_have_the_same_examples_flags_and_tables() {
    let rows = |spec: &str| spec.lines().filter(|line| line.starts_with('|')).count();
    assert_eq!(examples(JAPANESE), examples(ENGLISH));
    assert_eq!(flags(JAPANESE), flags(ENGLISH));
    assert_eq!(rows(JAPANESE), rows(ENGLISH));
}
