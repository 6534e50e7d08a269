//! An explanation as text that can be posted as it is.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::numbers::Numbers;
use super::table::{self, Line};
use crate::explanation::{Explanation, Loop, Onward, Repeat, Rule, Wall};
use crate::machine::{Counter, GOAL, Linear, Machine, Point};
use crate::maze::Block;

/// How many items at each end of a list are shown without `--all`.
const LOOPS_SHOWN: usize = 8;
const RULES_SHOWN: usize = 12;
const REPEATS_SHOWN: usize = 5;
const WALLS_SHOWN: usize = 7;
const WALLS_SHOWN_BESIDE_REPEATS: usize = 3;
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
            repeats_left_out,
            walls,
        } = self.explanation;
        // Of a long list of rules, those that the repeats run tell more than its ends, and so do their loops.
        let shown_repeats = self.ends(repeats.len(), REPEATS_SHOWN);
        let repeated = shown_repeats.iter().flat_map(|&repeat| &repeats[repeat].rules);
        let shown_rules = self.preferring(repeated, rules.len(), RULES_SHOWN);
        let run = shown_rules
            .iter()
            .flat_map(|&rule| &rules[rule].loops)
            .filter(|_| !repeats.is_empty());
        let shown_loops = self.preferring(run, loops.len(), LOOPS_SHOWN);

        let lines = listing(&shown_loops, loops.len(), 0, |number| {
            self.loop_row(number, &loops[number])
        });
        table::write(out, "Loops, with the steps and the motion of a lap:", lines)?;
        let lines = listing(&shown_rules, rules.len(), 0, |number| {
            self.rule_row(number, &rules[number])
        });
        table::write(out, "Rules from wall to wall, with the loops that they run:", lines)?;
        let lines = round_trips.iter().map(|trip| Line::Row(self.rule_cells(trip).to_vec()));
        table::write(out, "Round trips that the rules make:", lines)?;
        let lines = listing(&shown_repeats, repeats.len(), *repeats_left_out, |number| {
            self.repeat_row(&repeats[number])
        });
        table::write(
            out,
            "Repeats of a row of rules, with the large coordinate before and after:",
            lines,
        )?;
        self.write_walls(out)?;
        if walls.starting_at(0).next().is_some_and(|first| first.step.is_none()) {
            return writeln!(out, "\nThis walk was followed back from the goal.");
        }
        self.write_summary(out)
    }

    /// Whether a list of so many items is shown by so many at each end.
    fn is_cut(&self, count: usize, shown: usize) -> bool {
        !self.all && count > 2 * shown + 1
    }

    /// The numbers of the items that are shown.
    fn ends(&self, count: usize, shown: usize) -> Vec<usize> {
        let is_shown = |&number: &usize| !self.is_cut(count, shown) || number < shown || number >= count - shown;
        (0..count).filter(is_shown).collect()
    }

    /// The preferred items, if the list must be cut and they are few enough, and otherwise its ends.
    fn preferring<'a>(&self, preferred: impl Iterator<Item = &'a usize>, count: usize, shown: usize) -> Vec<usize> {
        let preferred = BTreeSet::from_iter(preferred.copied());
        if self.is_cut(count, shown) && !preferred.is_empty() && !self.is_cut(preferred.len(), 2 * shown) {
            return preferred.into_iter().collect();
        }
        self.ends(count, shown)
    }

    fn write_walls(&self, out: &mut dyn Write) -> io::Result<()> {
        /// Longer step numbers are not lined up.
        const WIDEST_STEP: usize = 24;
        let Explanation {
            walls,
            repeats,
            repeats_left_out,
            ..
        } = self.explanation;
        let (count, last) = (walls.count(), self.last_wall());
        let heading = match repeats.is_empty() && last.as_ref().is_some_and(is_goal) {
            true => format!(
                "Walls met ({}), by step, and how the path goes on:",
                count.saturating_sub(2)
            ),
            false => "Walls met, by step, and how the walk goes on:".to_owned(),
        };
        let width = last
            .and_then(|last| last.step)
            .map(|step| self.numbers().digits(&step).len());
        let width = width.filter(|&width| width <= WIDEST_STEP).unwrap_or(0);
        let rows_from = |first| {
            walls
                .starting_at(first)
                .map(|wall| Line::Row(self.wall_row(&wall, width)))
        };
        let shown = if repeats.len() > 1 {
            WALLS_SHOWN_BESIDE_REPEATS
        } else {
            WALLS_SHOWN
        };
        if !self.is_cut(count, shown) {
            return table::write(out, &heading, rows_from(0));
        }
        let gap = Line::Gap((*repeats_left_out == 0).then_some((count - 2 * shown) as u64));
        table::write(
            out,
            &heading,
            rows_from(0).take(shown).chain([gap]).chain(rows_from(count - shown)),
        )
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
        if !self.is_cut(items.len(), ITEMS_SHOWN_IN_A_CELL) {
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
        let (passes, counter) = match &repeat.passes {
            Some(passes) => (
                format!("{} times", self.numbers().length(passes)),
                format!("{name} = {before} -> {after}"),
            ),
            None => ("for ever".to_owned(), format!("{name} = {before}")),
        };
        vec![
            (repeat.number + 1).to_string(),
            format!("rules {rules}"),
            passes,
            counter,
        ]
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

/// The rows of the items that are shown, with one line for all others, of which some were never kept. That line stands
/// between the two ends of a list, and otherwise last.
fn listing(
    shown: &[usize],
    count: usize,
    never_kept: u64,
    row: impl Fn(usize) -> Vec<String>,
) -> impl Iterator<Item = Line> {
    let gaps = Vec::from_iter((1..shown.len()).filter(|&place| shown[place] > shown[place - 1] + 1));
    let are_ends = gaps.len() == 1 && shown[0] == 0 && shown.last() == Some(&(count - 1));
    let mut lines = Vec::from_iter(shown.iter().map(|&number| Line::Row(row(number))));
    if shown.len() < count {
        let place = if are_ends { gaps[0] } else { shown.len() };
        lines.insert(place, Line::Gap(Some((count - shown.len()) as u64 + never_kept)));
    }
    lines.into_iter()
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
