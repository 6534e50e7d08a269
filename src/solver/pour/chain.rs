//! A chain: pour after pour, for as long as one way is left and a counter is large.

use std::ops::ControlFlow;

use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use rustc_hash::FxHashMap;

use super::circle::Circle;
use super::episode::{Episode, Passage, Recorder};
use super::halving::{Halving, Moduli, SPARE_BITS};
use super::history::{History, Period};
use super::repeat::{Repetition, Row};
use super::table::{Pour, PourId, StopId, Table};
use super::work::{POUR_WORK, REPEAT_WORK, multiplication_work, sweep_work, vast_work, writing_work};
use crate::machine::number::words;
use crate::machine::{Counter, Integer, Length, Natural, Point};
use crate::solver::memory::{OutOfMemory, can_allocate, reserve};
use crate::solver::walk::Walker;

/// From so many pours on, the unit of halving is suited to the chain's own.
const POURS_TO_SUIT: usize = 256;
const FIRST_PIECE: usize = 64;
/// A piece takes at most so many pours for each word of the counter, so that its list of them is known to fit.
const POURS_PER_WORD: usize = 128;
/// A vast counter whose offset has grown to so many bits follows no pattern, and is better written out for halving.
const PATTERNLESS_BITS: usize = 256;
/// More than halving or a repeat allocates for each word of the counter.
const BYTES_PER_WORD: u64 = 256;
/// The rows forget all once they hold this many pours.
const MOST_POURS_IN_ROWS: usize = 1 << 20;

/// What the chains of one search share.
pub struct Pourer {
    table: Table,
    rows: FxHashMap<Vec<PourId>, Row>,
    pours_in_rows: usize,
    /// For any of the table's pours, with the number of those when it was made.
    moduli: (Moduli, usize),
    /// A product of more bits than this is not written out.
    vast_bits: usize,
}

/// How long a piece may take.
#[derive(Clone, Copy)]
pub struct Pace<'a> {
    pub max_work: u64,
    pub watch: &'a dyn Fn() -> ControlFlow<()>,
}

pub struct Chain {
    stop: StopId,
    x: Counter,
    /// From the start of the search.
    pub distance: Length,
    history: History,
    /// For the pours of the history; empty while that is short.
    moduli: Moduli,
    /// The most pours of the next piece. It follows those of the last, since one that ends early costs as much.
    piece: usize,
    circle: Circle,
    recording: Option<Box<Recording>>,
}

struct Recording {
    recorder: Recorder,
    /// Where the history begins.
    from: Point<Counter>,
    distance: Length,
}

pub enum Status {
    GoesOn,
    /// With the moves that are worth taking from there.
    Ended(Point<Counter>, Vec<u32>),
    /// No pour holds here, so this move must be walked.
    Unpoured(Point<Natural>, u32),
    Hopeless,
    /// A row of so many pours is run for ever.
    Endless(usize),
}

impl Pourer {
    pub fn new(vast_bits: usize) -> Pourer {
        Pourer {
            table: Table::default(),
            rows: FxHashMap::default(),
            pours_in_rows: 0,
            moduli: Default::default(),
            vast_bits: vast_bits.max(SPARE_BITS + 1),
        }
    }

    #[cfg(test)]
    pub fn never_pour(&mut self) {
        self.table.is_closed = true;
    }

    pub fn vast_bits(&self) -> usize {
        self.vast_bits
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes + 8 * self.pours_in_rows
    }

    pub fn into_pours(self) -> Vec<Pour> {
        self.table.pours
    }

    /// The chain that begins with this move, if one counter is large and the other small.
    #[inline]
    pub fn begin(&mut self, point: &Point<Counter>, first_move: u32, distance: &Length) -> Option<Chain> {
        let stop = self.table.stop_at(point, first_move)?;
        Some(Chain {
            stop,
            x: point.counters[self.table.site(stop).0.axis].clone(),
            distance: distance.clone(),
            history: History::default(),
            moduli: Moduli::default(),
            piece: FIRST_PIECE,
            circle: Circle::default(),
            recording: None,
        })
    }

    /// The point with every digit. None if that takes more work than the pace allows, which is then used up.
    pub fn write_out(
        point: &Point<Counter>,
        work: &mut u64,
        pace: Pace,
    ) -> Result<Option<Point<Natural>>, OutOfMemory> {
        for counter in &point.counters {
            if let Counter::Vast(vast) = counter {
                *work = work.saturating_add(writing_work(vast)).min(pace.max_work.max(*work));
                if *work >= pace.max_work {
                    return Ok(None);
                }
                ensure_room(vast.bits_of_powers() / 32)?;
            }
        }
        Ok(Some(point.clone().map(Counter::written_out)))
    }
}

/// Long arithmetic aborts the program if memory runs out.
fn ensure_room(words: usize) -> Result<(), OutOfMemory> {
    /// The search sees to it that there is room for shorter numbers.
    const FEW_WORDS: usize = 1 << 11;
    (words < FEW_WORDS || can_allocate(BYTES_PER_WORD.saturating_mul(words as u64)))
        .then_some(())
        .ok_or(OutOfMemory)
}

impl Chain {
    pub fn record(&mut self, pourer: &Pourer, recorder: Recorder) {
        let (from, distance) = (self.point(&pourer.table), self.distance.clone());
        self.recording = Some(Box::new(Recording {
            recorder,
            from,
            distance,
        }));
    }

    /// What was recorded, up to where the chain stands.
    pub fn into_episodes(mut self, pourer: &Pourer) -> Vec<Episode> {
        self.close_history(self.point(&pourer.table), self.distance.clone());
        self.recording
            .map_or_else(Vec::new, |recording| recording.recorder.into_episodes())
    }

    pub fn words(&self) -> usize {
        self.x.words() + self.distance.words() + self.history.pours.capacity() / 2
    }

    /// Takes a repeat, a piece by halving, or one pour.
    pub fn advance(&mut self, pourer: &mut Pourer, walker: &mut Walker, pace: Pace) -> Result<Status, OutOfMemory> {
        ensure_room(self.x.words())?;
        if self.history.room() == 0 {
            return self.look_for_repeat(pourer, &mut walker.work);
        }
        if self.halve(pourer, &mut walker.work, pace)? {
            self.shorten(pourer, &mut walker.work)?;
            return Ok(Status::GoesOn);
        }
        self.pour(pourer, walker, pace)
    }

    fn point(&self, table: &Table) -> Point<Counter> {
        table.site(self.stop).0.point(self.x.clone())
    }

    /// Whether it took any pours.
    fn halve(&mut self, pourer: &mut Pourer, work: &mut u64, pace: Pace) -> Result<bool, OutOfMemory> {
        let Pourer { table, moduli, .. } = pourer;
        if self.x.exact().is_some_and(|x| x.bit_len() <= SPARE_BITS) || table.pours.is_empty() {
            return Ok(false);
        }
        if moduli.1 != table.pours.len() {
            *work += table.pours.len() as u64 / 8;
            *moduli = (
                Moduli::suiting(table, 0..table.pours.len() as PourId),
                table.pours.len(),
            );
        }
        let moduli = if self.moduli.is_empty() {
            &mut moduli.0
        } else {
            &mut self.moduli
        };
        if self.recording.is_none() {
            self.history.forget_old();
        }
        let room = self
            .history
            .room()
            .min(self.piece)
            .min(POURS_PER_WORD * (8 + self.x.words()));
        reserve(&mut self.history.pours, room)?;
        let taken_before = self.history.pours.len();
        let mut halving = Halving {
            table,
            stop: self.stop,
            room,
            taken: &mut self.history.pours,
            work,
            max_work: pace.max_work,
            watch: pace.watch,
        };
        match &mut self.x {
            Counter::Exact(x) => self.distance += &halving.advance(moduli, x).into(),
            x => {
                *halving.work += prepare(x, table);
                let formula = halving.formula_from(moduli, x);
                self.distance += &formula.steps_from(x);
                formula.apply(x);
            }
        }
        self.stop = halving.stop;
        let taken = self.history.pours.len() - taken_before;
        self.piece = FIRST_PIECE.max(4 * taken);
        if taken == 0 {
            // The chain may have gone on to pours with other primes.
            self.moduli = Moduli::default();
        }
        Ok(taken > 0)
    }

    fn pour(&mut self, pourer: &mut Pourer, walker: &mut Walker, pace: Pace) -> Result<Status, OutOfMemory> {
        let table = &mut pourer.table;
        let take = table.take(self.stop, walker);
        let (k, remainder) = match &mut self.x {
            Counter::Exact(x) => {
                walker.work += POUR_WORK + 4 * sweep_work(words(x));
                let (k, remainder) = (&*x).div_rem(take);
                (Some(k), remainder)
            }
            x => {
                walker.work += prepare(x, table);
                (
                    None,
                    x.remainder(&take.into()).try_into().expect("it is below the take"),
                )
            }
        };
        let holds = |&id: &PourId, table: &Table| {
            k.as_ref()
                .is_none_or(|k| *k >= table.coefficients[id as usize].least.into())
        };
        let Some(id) = table.pour(self.stop, remainder, walker).filter(|id| holds(id, table)) else {
            let written = Pourer::write_out(&self.point(table), &mut walker.work, pace)?;
            return Ok(written.map_or(Status::GoesOn, |point| Status::Unpoured(point, table.site(self.stop).1)));
        };
        let (pour, coefficients) = (&table.pours[id as usize], table.coefficients[id as usize]);
        if coefficients.give > 0 || !self.record_emptying(pour, table) {
            self.history.pours.push(id);
        }
        if let Some(k) = k {
            let at = |slope: u64, constant: i64| (Integer::from(&k * slope) + constant).unsigned_abs();
            self.x = Counter::Exact(at(coefficients.give, coefficients.base));
            self.distance += &at(coefficients.lap, coefficients.steps).into();
        } else {
            self.distance += &pour.formula.steps_from(&self.x);
            pour.formula.apply(&mut self.x);
        }
        let Some(next) = coefficients.next else {
            let (to, ways) = (pour.to, pour.ways.clone());
            self.shorten(pourer, &mut walker.work)?;
            let end = to.point(std::mem::take(&mut self.x));
            if self.recording.is_some() {
                self.close_history(end.clone(), self.distance.clone());
            }
            return Ok(ways.map_or(Status::Hopeless, |ways| Status::Ended(end, ways)));
        };
        self.stop = next;
        self.shorten(pourer, &mut walker.work)?;
        Ok(Status::GoesOn)
    }

    /// Writes a product out if it is short, or has no pattern and is within reach. What stays vast is far above its
    /// offset and above every wall.
    #[inline]
    fn shorten(&mut self, pourer: &Pourer, work: &mut u64) -> Result<(), OutOfMemory> {
        let Counter::Vast(vast) = &self.x else { return Ok(()) };
        let rest = vast.cofactor.bit_len() + vast.bits_of_correction();
        if vast.bits_of_powers() <= pourer.vast_bits.saturating_add(2 * rest)
            || vast.bits_of_correction() > PATTERNLESS_BITS && writing_work(vast) <= *work
        {
            ensure_room(vast.bits_of_powers() / 32)?;
            *work += writing_work(vast);
            self.x = Counter::Exact(vast.written_out());
        }
        Ok(())
    }

    fn look_for_repeat(&mut self, pourer: &mut Pourer, work: &mut u64) -> Result<Status, OutOfMemory> {
        *work += self.history.recent().len() as u64 / 16;
        if self.history.recent().len() >= POURS_TO_SUIT && self.x.words() > 0 {
            self.moduli = Moduli::suiting(&pourer.table, self.history.recent().iter().copied());
        }
        let Some(period) = self.history.look() else {
            return Ok(Status::GoesOn);
        };
        let pours = &self.history.pours[self.history.pours.len() - period.pours..];
        pourer.compose(pours, work);
        let (row, primes) = (&pourer.rows[pours], &pourer.table.primes);
        *work += REPEAT_WORK + sweep_work(self.x.words());
        let Some(repeat) = row.repeat(&self.x, primes) else {
            return Ok(Status::GoesOn);
        };
        *work += self.x.exact().map_or(0, |x| multiplication_work(words(x)) / 8);
        let pours = pours.to_vec();
        let earlier = self.rewind(row, period, &pourer.table);
        let Repetition::Ends { mut passes, end } = repeat else {
            if let (Some(recording), Some(_)) = (&mut self.recording, earlier) {
                recording.push(
                    recording.from.clone(),
                    None,
                    Passage::Repeated {
                        row: pours,
                        passes: None,
                    },
                );
            }
            return Ok(Status::Endless(period.pours));
        };
        let product = self.recording.is_some().then(|| end.clone());
        let begin = std::mem::replace(&mut self.x, end);
        self.shorten(pourer, work)?;
        self.distance += &row.steps(&begin, &self.x, &passes);
        if let (Some(recording), Some(product)) = (&mut self.recording, product) {
            passes += &period.passes.into();
            let to = pourer.table.site(self.stop).0.point(product);
            recording.push(
                to,
                Some(self.distance.clone()),
                Passage::Repeated {
                    row: pours,
                    passes: Some(passes),
                },
            );
        }
        (self.history, self.moduli) = Default::default();
        Ok(if self.circle.closes_at(self.stop, &self.x) {
            Status::Hopeless
        } else {
            Status::GoesOn
        })
    }

    /// Ends the recorded history where the period began, since the repeat is recorded from there.
    fn rewind(&mut self, row: &Row, period: Period, table: &Table) -> Option<()> {
        self.recording.as_ref()?;
        let begin = row.rewound(&self.x, period.passes, &table.primes);
        let distance = match (&self.distance, &self.x) {
            (Length::Exact(distance), Counter::Exact(_)) => {
                let steps = row.steps(
                    &Counter::Exact(begin.clone().written_out()),
                    &self.x,
                    &period.passes.into(),
                );
                Length::Exact(distance - steps.exact()?)
            }
            (distance, _) => Length::Vast(distance.logarithm()),
        };
        self.history
            .pours
            .truncate(self.history.pours.len() - period.pours * period.passes);
        self.close_history(table.site(self.stop).0.point(begin), distance);
        Some(())
    }

    /// Ends the history before a pour that empties the large counter, since that pour cannot be run backward. Where the
    /// counter is exact, it is recorded as plain moves, and so is the pour before it, which may run into it with no wall between.
    fn record_emptying(&mut self, emptying: &Pour, table: &Table) -> bool {
        if self.recording.is_none() {
            return false;
        }
        let Counter::Exact(x) = self.x.clone() else {
            self.close_history(self.point(table), self.distance.clone());
            return false;
        };
        let before = self.history.pours.pop().map(|id| &table.pours[id as usize]);
        let walked = before.map(|pour| Episode::walked(pour, pour.formula.to.k_at(x.clone())));
        let walked = Vec::from_iter(
            walked
                .into_iter()
                .chain([Episode::walked(emptying, emptying.formula.from.k_at(x))]),
        );
        let distance = match (&self.distance, before.and(walked[0].steps.as_ref())) {
            (Length::Exact(distance), Some(steps)) => Length::Exact(distance - steps),
            (distance, _) => distance.clone(),
        };
        self.close_history(walked[0].from.clone(), distance);
        if let Some(recording) = &mut self.recording {
            walked.into_iter().for_each(|episode| recording.recorder.push(episode));
        }
        true
    }

    /// Records the history as an episode that ends there.
    fn close_history(&mut self, to: Point<Counter>, distance: Length) {
        let Some(recording) = &mut self.recording else { return };
        let pours = std::mem::take(&mut self.history).pours;
        if pours.is_empty() {
            (recording.from, recording.distance) = (to, distance);
        } else {
            recording.push(to, Some(distance), Passage::Poured(pours));
        }
    }
}

impl Pourer {
    /// Sees to it that this row is among the rows.
    fn compose(&mut self, pours: &[PourId], work: &mut u64) {
        if self.rows.contains_key(pours) {
            return;
        }
        if self.pours_in_rows > MOST_POURS_IN_ROWS {
            (self.rows, self.pours_in_rows) = Default::default();
        }
        let row = Row::of(pours.iter().map(|&pour| &self.table.pours[pour as usize].formula));
        *work += (pours.len() * (8 + row.words() / 4)) as u64;
        self.pours_in_rows += pours.len() + 32;
        self.rows.insert(pours.to_vec(), row);
    }
}

impl Recording {
    fn push(&mut self, to: Point<Counter>, distance: Option<Length>, passage: Passage) {
        let ends = distance.as_ref().and_then(Length::exact).zip(self.distance.exact());
        self.recorder.push(Episode {
            from: std::mem::replace(&mut self.from, to.clone()),
            to,
            steps: ends.map(|(end, begin)| end - begin),
            passage,
        });
        if let Some(distance) = distance {
            self.distance = distance;
        }
    }
}

/// Readies a vast counter for a remainder and a pour, and gives the work of those.
fn prepare(x: &mut Counter, table: &Table) -> u64 {
    let Counter::Vast(vast) = x else { return 0 };
    vast.list(&table.primes);
    vast_work(vast)
}
