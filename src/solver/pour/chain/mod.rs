//! A chain: pour after pour, for as long as one way is left and a counter is large.

mod recording;

use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};

use self::recording::Recording;
use super::circle::Circle;
use super::halving::{Halving, Moduli, SPARE_BITS};
use super::history::History;
use super::pourer::{Pace, Pourer, ensure_room};
use super::repeat::Repetition;
use super::table::{PourId, StopId, Table};
use super::work::{POUR_WORK, REPEAT_WORK, multiplication_work, sweep_work, vast_work, writing_work};
use crate::machine::number::words;
use crate::machine::{Counter, Integer, Length, Natural, Point};
use crate::solver::memory::{OutOfMemory, reserve};
use crate::solver::walk::Walker;

/// From so many pours on, the unit of halving is suited to the chain's own.
const POURS_TO_SUIT: usize = 256;
const FIRST_PIECE: usize = 64;
/// A piece takes at most so many pours for each word of the counter, so that its list of them is known to fit.
const POURS_PER_WORD: usize = 128;
/// A vast counter whose offset has grown to so many bits follows no pattern, and is better written out for halving.
const PATTERNLESS_BITS: usize = 256;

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

impl Chain {
    /// The chain that begins with this move, if one counter is large and the other small.
    #[inline]
    pub fn begin(pourer: &mut Pourer, point: &Point<Counter>, first_move: u32, distance: &Length) -> Option<Chain> {
        let stop = pourer.table.stop_at(point, first_move)?;
        Some(Chain {
            stop,
            x: point.counters[pourer.table.site(stop).0.axis].clone(),
            distance: distance.clone(),
            history: History::default(),
            moduli: Moduli::default(),
            piece: FIRST_PIECE,
            circle: Circle::default(),
            recording: None,
        })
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
        self.rewind(row, period, &pourer.table);
        let Repetition::Ends { mut passes, end } = repeat else {
            self.record_repeat(pours, None);
            return Ok(Status::Endless(period.pours));
        };
        let product = self.recording.is_some().then(|| end.clone());
        let begin = std::mem::replace(&mut self.x, end);
        self.shorten(pourer, work)?;
        self.distance += &row.steps(&begin, &self.x, &passes);
        if let Some(product) = product {
            passes += &period.passes.into();
            self.record_repeat(pours, Some((passes, pourer.table.site(self.stop).0.point(product))));
        }
        (self.history, self.moduli) = Default::default();
        Ok(if self.circle.closes_at(self.stop, &self.x) {
            Status::Hopeless
        } else {
            Status::GoesOn
        })
    }
}

/// Readies a vast counter for a remainder and a pour, and gives the work of those.
fn prepare(x: &mut Counter, table: &Table) -> u64 {
    let Counter::Vast(vast) = x else { return 0 };
    vast.list(&table.primes);
    vast_work(vast)
}
