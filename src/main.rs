//! The `repeated-maze` command.

mod cli;
mod maze;
mod proof;
mod quizmaster;
mod solver;

fn main() {}
