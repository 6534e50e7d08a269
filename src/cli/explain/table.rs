//! A list under a heading, in columns, with a line in place of the rows that are not shown.

use std::io::{self, Write};

/// A longer cell does not widen its column.
const WIDEST_COLUMN: usize = 56;
/// The columns are as wide as so many rows need, so that a whole list of any length can be streamed.
const ROWS_MEASURED: usize = 2000;

pub enum Line {
    Row(Vec<String>),
    /// In place of so many rows, if they were counted.
    Gap(Option<u64>),
}

/// Writes nothing if there are no lines.
pub fn write(out: &mut dyn Write, heading: &str, mut lines: impl Iterator<Item = Line>) -> io::Result<()> {
    let measured = Vec::from_iter(lines.by_ref().take(ROWS_MEASURED));
    let mut widths = Vec::new();
    for line in &measured {
        let Line::Row(cells) = line else { continue };
        widths.resize(cells.len(), 0);
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = Some(cell.chars().count())
                .filter(|&own| own <= WIDEST_COLUMN)
                .unwrap_or(0)
                .max(*width);
        }
    }
    if !measured.is_empty() {
        writeln!(out, "\n{heading}")?;
    }
    measured.into_iter().chain(lines).try_for_each(|line| match line {
        Line::Row(cells) => {
            let cells = cells
                .iter()
                .zip(&widths)
                .filter(|&(cell, &width)| width > 0 || !cell.is_empty());
            let text: String = cells.map(|(cell, &width)| format!("  {cell:width$}")).collect();
            writeln!(out, "{}", text.trim_end())
        }
        Line::Gap(Some(count)) => writeln!(out, "  ... {count} more; --all lists them"),
        Line::Gap(None) => writeln!(out, "  ... more; --all lists them"),
    })
}
