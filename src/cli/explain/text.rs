//! An explanation as text that can be posted as it is.

use std::io::{self, Write};

use super::numbers::Numbers;
use super::table::Table;
use crate::explanation::{Explanation, Loop, Onward, Repeat, Rule, Wall};
use crate::machine::{Counter, GOAL, Linear, Machine, Point};
use crate::maze::Block;

/// How many items at each end of a list are shown without `--all`.
#[derive(Clone, Copy)]
struct Shown {
    loops: usize,
    rules: usize,
    repeats: usize,
    walls: usize,
}

const SHOWN: Shown = Shown {
    loops: 8,
    rules: 12,
    repeats: 6,
    walls: 7,
};
/// Where there are more repeats than are shown, they are the story.
const SHOWN_BESIDE_REPEATS: Shown = Shown {
    loops: 3,
    rules: 12,
    repeats: 6,
    walls: 3,
};
const ITEMS_SHOWN_IN_A_CELL: usize = 8;

pub struct Text<'a> {
    pub machine: &'a Machine,
    pub explanation: &'a Explanation<'a>,
    pub all: bool,
    /// Whether it is proved that there is no path.
    pub is_pathless: bool,
}

impl Text<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Explanation {
            loops,
            rules,
            round_trips,
            repeats,
            walls,
            ..
        } = self.explanation;
        let shown = if repeats.len() > 2 * SHOWN.repeats {
            SHOWN_BESIDE_REPEATS
        } else {
            SHOWN
        };
        let table = |heading, count, shown| Table {
            heading,
            count,
            left_out: 0,
            shown: (!self.all).then_some(shown),
        };
        table(
            "Loops, with the steps and the motion of a lap:",
            loops.len(),
            shown.loops,
        )
        .write(out, |first| {
            (first..loops.len()).map(|number| self.loop_row(number, &loops[number]))
        })?;
        table(
            "Rules from wall to wall, with the loops that they run:",
            rules.len(),
            shown.rules,
        )
        .write(out, |first| {
            (first..rules.len()).map(|number| self.rule_row(number, &rules[number]))
        })?;
        table("Round trips that the rules make:", round_trips.len(), shown.rules).write(out, |first| {
            round_trips[first..].iter().map(|trip| self.rule_cells(trip).to_vec())
        })?;
        let heading = "Repeats: rules that are run in a row again and again, and the counter before and after:";
        let left_out = self.explanation.repeats_left_out;
        Table {
            left_out,
            ..table(heading, repeats.len(), shown.repeats)
        }
        .write(out, |first| {
            repeats[first..].iter().map(|repeat| self.repeat_row(repeat))
        })?;
        self.write_walls(out, (!self.all).then_some(shown.walls))?;
        if walls.starting_at(0).next().is_some_and(|first| first.step.is_none()) {
            return writeln!(
                out,
                "\nThis is the one way that leads to the goal, followed back from there."
            );
        }
        self.write_summary(out)
    }

    fn write_walls(&self, out: &mut dyn Write, shown: Option<usize>) -> io::Result<()> {
        /// Longer step numbers are not lined up.
        const WIDEST_STEP: usize = 24;
        let Explanation { walls, repeats, .. } = self.explanation;
        let count = walls.count();
        let heading = match (repeats.is_empty(), self.last_wall().filter(is_goal)) {
            (true, Some(_)) => format!(
                "Walls met ({}), by step, and how the path goes on:",
                count.saturating_sub(2)
            ),
            _ => "Walls met, by step, and how the walk goes on:".to_owned(),
        };
        let last_step = self.last_wall().and_then(|last| last.step);
        let width = last_step
            .map_or(0, |step| self.numbers().digits(&step).len())
            .min(WIDEST_STEP);
        Table {
            heading: &heading,
            count,
            left_out: 0,
            shown,
        }
        .write(out, |first| {
            walls.starting_at(first).map(move |wall| self.wall_row(&wall, width))
        })
    }

    /// Says from where on the rules are the whole story.
    fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        let walls = &self.explanation.walls;
        let unruled = walls
            .onwards()
            .enumerate()
            .filter(|(_, onward)| matches!(onward, Onward::Steps { .. }));
        let first = unruled.last().map_or(0, |(number, _)| number + 1);
        let is_long = first + 2 < walls.count() || self.explanation.is_endless();
        let Some(step) = walls
            .starting_at(first)
            .next()
            .and_then(|wall| wall.step)
            .filter(|_| is_long)
        else {
            return Ok(());
        };
        let outcome = match self.last_wall() {
            Some(last) if is_goal(&last) => "lead to the goal",
            _ if self.explanation.is_endless() => "lead on for ever",
            _ if self.is_pathless => "lead to the last wall that is listed",
            _ => "lead on, as far as the walk was followed",
        };
        writeln!(
            out,
            "\nFrom step {} on, the rules alone {outcome}.",
            self.numbers().digits(&step)
        )
    }

    fn numbers(&self) -> Numbers {
        Numbers { all: self.all }
    }

    fn last_wall(&self) -> Option<Wall> {
        let walls = &self.explanation.walls;
        walls.starting_at(walls.count().checked_sub(1)?).next()
    }

    fn listed<T>(&self, items: &[T], separator: &str, word: impl Fn(&T) -> String) -> String {
        let words = |items: &[T]| Vec::from_iter(items.iter().map(&word)).join(separator);
        if self.all || items.len() <= 2 * ITEMS_SHOWN_IN_A_CELL + 1 {
            return words(items);
        }
        let (first, last) = (
            &items[..ITEMS_SHOWN_IN_A_CELL],
            &items[items.len() - ITEMS_SHOWN_IN_A_CELL..],
        );
        [words(first), "...".to_owned(), words(last)].join(separator)
    }

    fn loop_row(&self, number: usize, Loop { lap, motion }: &Loop) -> Vec<String> {
        let ports = Vec::from_iter(lap.iter().filter_map(|&place| self.machine.port(place as usize)));
        let ports = self.listed(&ports, ", ", |port| match port.block {
            Block::Normal => port.to_string(),
            wall => format!("{} {port}", wall.name()),
        });
        let [x, y] = motion.map(|delta| {
            if delta == 0 {
                "0".to_owned()
            } else {
                format!("{delta:+}")
            }
        });
        vec![
            loop_name(number),
            steps(&lap.len().to_string()),
            format!("({x}, {y})"),
            ports,
        ]
    }

    fn rule_row(&self, number: usize, rule: &Rule) -> Vec<String> {
        let [rule_text, condition] = self.rule_cells(rule);
        let loops = self.listed(&rule.loops, ", ", |&number| loop_name(number));
        vec![(number + 1).to_string(), rule_text, condition, loops]
    }

    fn rule_cells(&self, rule: &Rule) -> [String; 2] {
        let numbers = self.numbers();
        let state = |point: &Point<Linear>| {
            let (x, y, terminal) = self.machine.coordinates(point);
            format!("({}, {}, {terminal})", numbers.linear(&x), numbers.linear(&y))
        };
        let (from, to, steps) = (state(&rule.from), state(&rule.to), steps(&numbers.linear(&rule.steps)));
        let ending = if rule.leads_to_goal() { ", to the goal" } else { "" };
        [
            format!("{from} -> {to} in {steps}"),
            format!("for k >= {}{ending}", rule.least),
        ]
    }

    fn repeat_row(&self, repeat: &Repeat) -> Vec<String> {
        let rules = self.listed(&repeat.rules, " ", |rule| (rule + 1).to_string());
        let large = |point: &Point<Counter>| {
            let (x, y, _) = self.machine.coordinates(point);
            let is_y = y.word().unwrap_or(u64::MAX) > x.word().unwrap_or(u64::MAX);
            (
                if is_y { 'y' } else { 'x' },
                self.numbers().counter(if is_y { &y } else { &x }),
            )
        };
        let ((name, before), (_, after)) = (large(&repeat.from), large(&repeat.to));
        let (runs, counter) = match &repeat.runs {
            Some(runs) => (
                format!("{} times", self.numbers().length(runs)),
                format!("{name} = {before} -> {after}"),
            ),
            None => ("for ever".to_owned(), format!("{name} = {before}")),
        };
        vec![(repeat.number + 1).to_string(), format!("rules {rules}"), runs, counter]
    }

    fn wall_row(&self, wall: &Wall, width: usize) -> Vec<String> {
        let numbers = self.numbers();
        let onward = match &wall.onward {
            Onward::Rule(rule) => format!("rule {}", rule + 1),
            Onward::Repeat(repeat) => format!("repeat {}", self.explanation.repeats[*repeat].number + 1),
            Onward::LeftOut => "more rules and repeats".to_owned(),
            Onward::End if is_goal(wall) => "the goal".to_owned(),
            Onward::End if self.is_pathless => "no way on leads to the goal".to_owned(),
            Onward::End => "and so on".to_owned(),
            Onward::Steps { steps: None, .. } => "one loop".to_owned(),
            Onward::Steps {
                steps: Some(count),
                loops,
            } => {
                let laps = self.listed(loops, ", ", |(number, laps)| {
                    format!("{} x {}", numbers.digits(laps), loop_name(*number))
                });
                let with = if loops.is_empty() { "" } else { ", with " };
                format!("{}{with}{laps}", steps(&numbers.digits(count)))
            }
        };
        let (x, y, terminal) = self.machine.coordinates(&wall.point);
        vec![
            wall.step
                .as_ref()
                .map_or_else(String::new, |step| format!("{:>width$}", numbers.digits(step))),
            format!("({}, {}, {terminal})", numbers.counter(&x), numbers.counter(&y)),
            onward,
        ]
    }
}

fn is_goal(wall: &Wall) -> bool {
    wall.point == Point::origin_of(GOAL)
}

/// A to Z, then AA and so on. With digits it could be taken for a terminal.
fn loop_name(number: usize) -> String {
    let before = (number / 26).checked_sub(1).map(loop_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (number % 26) as u8))
}

fn steps(count: &str) -> String {
    format!("{count} step{}", if count == "1" { "" } else { "s" })
}
