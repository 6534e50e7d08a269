//! An explanation as text that can be posted as it is.

use std::io::{self, Write};

use crate::explanation::{Explanation, Linear, Loop, Rule, Wall};
use crate::machine::{GOAL, Integer, Machine, Point};
use crate::maze::Block;

/// How many items at each end of a list are shown without `--all`.
const LOOPS_SHOWN: usize = 8;
const RULES_SHOWN: usize = 12;
const WALLS_SHOWN: usize = 7;
const PORTS_SHOWN: usize = 8;

pub struct Text<'a> {
    pub machine: &'a Machine,
    pub explanation: &'a Explanation,
    pub all: bool,
}

impl Text<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Explanation {
            loops,
            rules,
            round_trips,
            walls,
            ..
        } = self.explanation;
        let loop_row = |number| self.loop_row(number, &loops[number]);
        self.section(
            out,
            "Loops, with the steps and the motion of a lap:",
            loops.len(),
            LOOPS_SHOWN,
            &loop_row,
        )?;
        let rule_row = |number: usize| {
            let mut row = vec![(number + 1).to_string()];
            row.extend(self.rule_cells(&rules[number]));
            row.push(self.listed(&rules[number].loops, &|&number| loop_name(number)));
            row
        };
        self.section(
            out,
            "Rules from wall to wall, with the loops that they run:",
            rules.len(),
            RULES_SHOWN,
            &rule_row,
        )?;
        let trip_row = |number: usize| self.rule_cells(&round_trips[number]).to_vec();
        self.section(
            out,
            "Round trips that the rules make:",
            round_trips.len(),
            RULES_SHOWN,
            &trip_row,
        )?;
        let width = walls.last().map_or(0, |goal| goal.step.to_string().len());
        let heading = format!("Walls met ({}), by step, and how the path goes on:", walls.len() - 2);
        self.section(out, &heading, walls.len(), WALLS_SHOWN, &|number| {
            self.wall_row(number, width)
        })?;
        let ruled = walls.split_inclusive(|wall| wall.rule.is_none());
        match ruled.max_by_key(|walls| walls.len()) {
            Some([first, _, .., last]) if last.step == walls[walls.len() - 1].step => {
                writeln!(out, "\nFrom step {} on, the rules alone lead to the goal.", first.step)
            }
            Some([first, _, .., last]) => writeln!(
                out,
                "\nThe rules alone lead from step {} to step {}.",
                first.step, last.step
            ),
            _ => Ok(()),
        }
    }

    /// The numbers of a list's items that are shown, with None for those left out.
    fn ends(&self, count: usize, shown: usize) -> Vec<Option<usize>> {
        if self.all || count <= 2 * shown + 1 {
            return (0..count).map(Some).collect();
        }
        (0..shown)
            .map(Some)
            .chain([None])
            .chain((count - shown..count).map(Some))
            .collect()
    }

    fn listed<T>(&self, items: &[T], word: &dyn Fn(&T) -> String) -> String {
        let word = |number: Option<usize>| number.map_or("...".to_owned(), |number| word(&items[number]));
        self.ends(items.len(), PORTS_SHOWN)
            .into_iter()
            .map(word)
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn section(
        &self,
        out: &mut dyn Write,
        heading: &str,
        count: usize,
        shown: usize,
        row: &dyn Fn(usize) -> Vec<String>,
    ) -> io::Result<()> {
        /// A longer cell does not widen its column.
        const WIDEST_COLUMN: usize = 48;
        let rows: Vec<Option<Vec<String>>> = self
            .ends(count, shown)
            .into_iter()
            .map(|number| number.map(row))
            .collect();
        let Some(Some(first)) = rows.first() else { return Ok(()) };
        let lengths = |column: usize| rows.iter().flatten().map(move |row| row[column].len());
        let width = |column| {
            lengths(column)
                .filter(|&length| length <= WIDEST_COLUMN)
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = (0..first.len()).map(width).collect();
        writeln!(out, "\n{heading}")?;
        for row in &rows {
            let line: String = match row {
                Some(cells) => cells
                    .iter()
                    .zip(&widths)
                    .map(|(cell, &width)| format!("  {cell:width$}"))
                    .collect(),
                None => format!("  ... {} more; --all lists them", count - 2 * shown),
            };
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn loop_row(&self, number: usize, Loop { lap, motion: [x, y] }: &Loop) -> Vec<String> {
        let ports: Vec<_> = lap
            .iter()
            .filter_map(|&place| self.machine.port(place as usize))
            .collect();
        let ports = self.listed(&ports, &|port| match port.block {
            Block::Normal => port.to_string(),
            wall => format!("{} {port}", wall.name()),
        });
        let signed = |delta: i64| {
            if delta == 0 {
                "0".to_owned()
            } else {
                format!("{delta:+}")
            }
        };
        vec![
            loop_name(number),
            steps(&lap.len().to_string()),
            format!("({}, {})", signed(*x), signed(*y)),
            ports,
        ]
    }

    fn rule_cells(&self, rule: &Rule) -> [String; 2] {
        let state = |point: &Point<Linear>| {
            let (x, y, terminal) = self.machine.coordinates(point);
            format!("({}, {}, {terminal})", linear(&x), linear(&y))
        };
        let is_goal = rule.to.counters.iter().all(|counter| counter.slope.is_zero())
            && rule.to.at(&Integer::ZERO) == Point::origin_of(GOAL);
        let rule_text = format!(
            "{} -> {} in {}",
            state(&rule.from),
            state(&rule.to),
            steps(&linear(&rule.steps))
        );
        [
            rule_text,
            format!("for k >= {}{}", rule.least, if is_goal { ", to the goal" } else { "" }),
        ]
    }

    fn wall_row(&self, number: usize, width: usize) -> Vec<String> {
        /// Longer step numbers are not lined up.
        const WIDEST_STEP: usize = 24;
        let walls = &self.explanation.walls;
        let Wall {
            step,
            point,
            rule,
            loops,
        } = &walls[number];
        let onward = match (rule, walls.get(number + 1)) {
            (Some(rule), _) => format!("rule {}", rule + 1),
            (None, None) => "the goal".to_owned(),
            (None, Some(next)) => {
                let laps = self.listed(loops, &|(number, laps)| format!("{laps} x {}", loop_name(*number)));
                let steps = steps(&(&next.step - step).to_string());
                if loops.is_empty() {
                    steps
                } else {
                    format!("{steps}, with {laps}")
                }
            }
        };
        let (x, y, terminal) = self.machine.coordinates(point);
        let width = width.min(WIDEST_STEP);
        vec![
            format!("{:>width$}", step.to_string()),
            format!("({x}, {y}, {terminal})"),
            onward,
        ]
    }
}

/// A to Z, then AA and so on. With digits it could be taken for a terminal.
fn loop_name(number: usize) -> String {
    let before = (number / 26).checked_sub(1).map(loop_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (number % 26) as u8))
}

fn steps(count: &str) -> String {
    format!("{count} step{}", if count == "1" { "" } else { "s" })
}

fn linear(Linear { slope, constant }: &Linear) -> String {
    let term = if slope.is_one() {
        "k".to_owned()
    } else {
        format!("{slope}k")
    };
    match (slope.is_zero(), constant.is_zero()) {
        (true, _) => constant.to_string(),
        (false, true) => term,
        (false, false) => format!("{term}{constant:+}"),
    }
}
