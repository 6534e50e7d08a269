//! A list under a heading, in columns. A long one shows its two ends.

use std::io::{self, Write};

/// A longer cell does not widen its column.
const WIDEST_COLUMN: usize = 48;
/// The columns are as wide as so many rows need, so that a whole list of any length can be streamed.
const ROWS_MEASURED: usize = 2000;

pub struct Table<'a> {
    pub heading: &'a str,
    pub count: usize,
    /// Rows that were never kept. They lie in the middle.
    pub left_out: u64,
    /// How many rows are shown at each end; None for all.
    pub shown: Option<usize>,
}

impl Table<'_> {
    /// `rows_from` gives the cells of the rows from the one with this number on.
    pub fn write<I: Iterator<Item = Vec<String>>>(
        &self,
        out: &mut dyn Write,
        rows_from: impl Fn(usize) -> I,
    ) -> io::Result<()> {
        if self.count == 0 {
            return Ok(());
        }
        let shown = self.shown.filter(|&shown| self.count > 2 * shown + 1);
        let mut first = rows_from(0).take(shown.unwrap_or(usize::MAX));
        let measured = Vec::from_iter(first.by_ref().take(ROWS_MEASURED));
        let last = shown.map_or_else(Vec::new, |shown| rows_from(self.count - shown).collect());
        let width = |column: usize| {
            let widths = measured.iter().chain(&last).map(|row| row[column].chars().count());
            widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
        };
        let widths = Vec::from_iter((0..measured[0].len()).map(width));
        let write_row = |out: &mut dyn Write, row: Vec<String>| {
            let cells = row
                .iter()
                .zip(&widths)
                .filter(|&(cell, &width)| width > 0 || !cell.is_empty());
            let line: String = cells.map(|(cell, &width)| format!("  {cell:width$}")).collect();
            writeln!(out, "{}", line.trim_end())
        };
        writeln!(out, "\n{}", self.heading)?;
        measured
            .into_iter()
            .chain(first)
            .try_for_each(|row| write_row(out, row))?;
        if let Some(shown) = shown {
            writeln!(
                out,
                "  ... {} more; --all lists them",
                (self.count - 2 * shown) as u64 + self.left_out
            )?;
        }
        last.into_iter().try_for_each(|row| write_row(out, row))
    }
}
