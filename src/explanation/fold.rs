//! Folding a path by its moves alone: as soon as some moves have come twice in a row, they are the lap of a loop.

use crate::machine::{Moves, Natural, Path, Stretch};

/// A lap is noticed if it has its last move at most this often.
const OCCURRENCES_TRIED: usize = 4;
/// The laps of a given loop that are enough to notice it.
const LAPS_TO_NOTICE: usize = 4;

struct Folder {
    path: Path,
    /// The moves since the last loop, or the lap of the one that is being run.
    pending: Vec<u32>,
    /// For each pending move, how far back it came before; `usize::MAX` if it did not.
    since_last: Vec<usize>,
    /// For each place, the number of the last step that took it, counted among those that were ever pending.
    last_taken: Vec<Option<usize>>,
    clock: usize,
    /// In a loop: the whole laps so far, and the moves of the next.
    looping: Option<(Natural, usize)>,
}

pub fn folded<'a>(moves: &Moves, stretches: impl Iterator<Item = Stretch<'a>>) -> Path {
    let mut folder = Folder::new(moves);
    stretches.for_each(|stretch| folder.take(stretch));
    folder.flush();
    folder.path
}

/// The same a piece at a time, so that a path of any length can be streamed.
pub fn folded_in_pieces<'a, S: Iterator<Item = Stretch<'a>>>(
    moves: &Moves,
    stretches: S,
) -> impl Iterator<Item = Path> + use<'a, S> {
    const STRETCHES_PER_PIECE: usize = 64;
    let (mut folder, mut stretches) = (Folder::new(moves), stretches.peekable());
    std::iter::from_fn(move || {
        stretches.peek()?;
        stretches
            .by_ref()
            .take(STRETCHES_PER_PIECE)
            .for_each(|stretch| folder.take(stretch));
        if stretches.peek().is_none() {
            folder.flush();
        }
        Some(std::mem::take(&mut folder.path))
    })
}

impl Folder {
    fn new(moves: &Moves) -> Folder {
        Folder {
            path: Path::default(),
            pending: Vec::new(),
            since_last: Vec::new(),
            last_taken: vec![None; moves.all().len()],
            clock: 0,
            looping: None,
        }
    }

    fn take(&mut self, Stretch { lap, times }: Stretch) {
        let walked = usize::try_from(&times).unwrap_or(usize::MAX).min(LAPS_TO_NOTICE);
        (0..walked).flat_map(|_| lap).for_each(|&place| self.step(place));
        let (left, period) = (times - walked, self.pending.len());
        match &mut self.looping {
            _ if left.is_zero() => {}
            Some((laps, _)) if lap.len().is_multiple_of(period) && *laps >= (lap.len() / period).into() => {
                *laps += left * (lap.len() / period);
            }
            // Its lap holds loops of its own, so it stays as the solver folded it.
            _ => {
                self.flush();
                self.path.extend([Stretch { lap, times: left }]);
            }
        }
    }

    fn step(&mut self, place: u32) {
        match &mut self.looping {
            Some((laps, phase)) if self.pending[*phase] == place => {
                *phase = (*phase + 1) % self.pending.len();
                *laps += u8::from(*phase == 0);
            }
            _ => {
                self.end_loop();
                self.remember(place);
                if let Some(period) = self.repeated_period() {
                    let lap = self.pending.split_off(self.pending.len() - period);
                    self.pending.truncate(self.pending.len() - period);
                    self.flush();
                    (self.pending, self.looping) = (lap, Some((2u8.into(), 0)));
                }
            }
        }
    }

    fn remember(&mut self, place: u32) {
        let before = self.last_taken[place as usize].replace(self.clock);
        self.since_last
            .push(before.map_or(usize::MAX, |before| self.clock - before));
        self.pending.push(place);
        self.clock += 1;
    }

    /// The length of the shortest lap with which the pending moves end twice over.
    fn repeated_period(&self) -> Option<usize> {
        let (count, mut period) = (self.pending.len(), 0usize);
        for _ in 0..OCCURRENCES_TRIED {
            period = period.saturating_add(self.since_last[count - 1 - period]);
            let (_, twice) = self.pending.split_at(count.checked_sub(period.checked_mul(2)?)?);
            if twice[0] == twice[period] && twice[..period] == twice[period..] {
                return Some(period);
            }
        }
        None
    }

    /// Writes the loop that is being run. The moves of a last, broken lap are pending again.
    fn end_loop(&mut self) {
        if let Some((laps, phase)) = self.looping.take() {
            let lap = std::mem::take(&mut self.pending);
            self.path.extend([Stretch { lap: &lap, times: laps }]);
            lap[..phase].iter().for_each(|&place| self.remember(place));
        }
    }

    fn flush(&mut self) {
        self.end_loop();
        self.path.extend([Stretch::once(&self.pending)]);
        self.pending.clear();
        self.since_last.clear();
    }
}
