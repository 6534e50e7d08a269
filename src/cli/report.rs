//! A maze and its path as text and as JSON. Paths are streamed: they can have many millions of steps.

use std::fmt::Display;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::machine::{Machine, Natural, Path};
use crate::maze::{Maze, State};

/// Some 200 GB of text.
const MAX_PRINTED_STEPS: u64 = 10_000_000_000;
/// How much of a path is spelled out between two writes.
const CHUNK: usize = 1 << 16;
/// More than a state and its arrow can take.
const LONGEST_STATE: usize = 64;

/// Whether a path of this length is printed under `--max-states`.
pub fn is_printable(length: &Natural, max_states: u64) -> bool {
    *length <= MAX_PRINTED_STEPS.into() && (max_states == 0 || *length <= max_states.into())
}

pub fn write_maze(out: &mut (impl Write + ?Sized), maze: &Maze) -> io::Result<()> {
    writeln!(out, "Maze:\n{maze}")
}

pub fn write_length(out: &mut (impl Write + ?Sized), length: impl std::fmt::Display) -> io::Result<()> {
    writeln!(out, "Path length: {length}")
}

/// The states, the length and, if `verbose`, the port of each step.
pub fn write_path(out: &mut (impl Write + ?Sized), machine: &Machine, path: &Path, verbose: bool) -> io::Result<()> {
    writeln!(out, "Path:")?;
    write_states(out, path.states(machine))?;
    writeln!(out, "\n")?;
    write_length(out, path.length())?;
    if verbose {
        write_details(out, machine, path)
    } else {
        Ok(())
    }
}

/// `[[0,1,"E0"],…]`
pub fn json_path<'a>(machine: &'a Machine, path: &'a Path) -> impl Serialize + 'a {
    Streamed(|| {
        path.states(machine)
            .map(|state| (state.x, state.y, Displayed(state.terminal)))
    })
}

fn write_states(out: &mut (impl Write + ?Sized), states: impl Iterator<Item = State>) -> io::Result<()> {
    let mut bytes = vec![0; CHUNK + LONGEST_STATE];
    let mut text = StateSpeller {
        bytes: &mut bytes,
        length: 0,
    };
    for (index, state) in states.enumerate() {
        if index > 0 {
            text.push(b" -> ");
        }
        text.push_state(state);
        if text.length >= CHUNK {
            out.write_all(&text.bytes[..std::mem::take(&mut text.length)])?;
        }
    }
    out.write_all(&text.bytes[..text.length])
}

fn write_details(out: &mut (impl Write + ?Sized), machine: &Machine, path: &Path) -> io::Result<()> {
    writeln!(out, "Path details ({} steps):", path.length())?;
    for (index, step) in path.steps(machine).enumerate() {
        let (from, to, (x, y)) = (step.from, step.to, step.block_position());
        match step.port {
            Some(port) => writeln!(
                out,
                "  #{index:<3} {from} --[{port} @ {}({x},{y})]--> {to}",
                port.block.name()
            )?,
            None => writeln!(out, "  #{index:<3} {from} --[wall]--> {to}")?,
        }
    }
    Ok(())
}

/// Spells states as their `Display` does, which would take longer than finding them.
struct StateSpeller<'a> {
    bytes: &'a mut [u8],
    length: usize,
}

impl StateSpeller<'_> {
    #[inline(always)]
    fn push<const N: usize>(&mut self, piece: &[u8; N]) {
        self.bytes[self.length..self.length + N].copy_from_slice(piece);
        self.length += N;
    }

    #[inline(always)]
    fn push_number(&mut self, number: u64) {
        if number >= 10_000 {
            self.length += spell_large(number, &mut self.bytes[self.length..]);
            return;
        }
        // Four digits side by side, the first in the lowest byte; a shift drops the leading zeros without a branch.
        let pairs = (number as u32 / 100) | ((number as u32 % 100) << 16);
        let tens = (pairs * 103) >> 10 & 0x000f_000f;
        let digits = tens | (pairs - 10 * tens) << 8;
        let zeros = (digits | 1 << 24).trailing_zeros() / 8;
        self.push(&((digits | 0x3030_3030) >> (8 * zeros)).to_le_bytes());
        self.length -= zeros as usize;
    }

    #[inline(always)]
    fn push_state(&mut self, State { x, y, terminal }: State) {
        self.push(b"(");
        self.push_number(x);
        self.push(b",");
        self.push_number(y);
        self.push(&[b',', terminal.side.letter() as u8]);
        self.push_number(terminal.index.into());
        self.push(b")");
    }
}

/// Returns the number of digits.
fn spell_large(mut number: u64, bytes: &mut [u8]) -> usize {
    let count = number.ilog10() as usize + 1;
    for digit in bytes[..count].iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
    }
    count
}

/// In JSON, the array of what a fresh iterator gives.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// In JSON, the string that it displays as.
pub struct Displayed<T>(pub T);

impl<T: Display> Serialize for Displayed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Side, Terminal};

    #[test]
    fn states_are_spelled_as_they_display() {
        let large = (14..64).flat_map(|bits| [1 << bits, u64::MAX >> (63 - bits)]);
        let state = |x: u64| State {
            x,
            y: x / 3 * 2,
            terminal: Terminal::new(Side::OUTER[x as usize % 4], x as u16),
        };
        let states: Vec<State> = (0..11_000).chain(large).map(state).collect();
        let mut text = Vec::new();
        write_states(&mut text, states.iter().copied()).unwrap();
        assert!(
            text == states
                .iter()
                .map(State::to_string)
                .collect::<Vec<_>>()
                .join(" -> ")
                .as_bytes()
        );
    }
}
