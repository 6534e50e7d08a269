//! A folded path, cut at the walls that it meets.
//!
//! The path *meets a wall* where it first finds a counter zero after lowering it. A wall that is met within the lap
//! of a loop does not count, nor one that is met again with no loop and no other wall in between.

use rustc_hash::FxHashMap;

use crate::machine::{Integer, Machine, Natural, Op, Path, Point, Stretch};

pub struct Loop {
    /// Begun where the path first begins it.
    pub lap: Vec<u32>,
    pub motion: [i64; 2],
}

#[derive(Default)]
pub struct Loops {
    pub list: Vec<Loop>,
    /// The number of each loop, by its lap begun at its lowest place.
    numbers: FxHashMap<Vec<u32>, usize>,
}

pub struct Itinerary<'a> {
    machine: &'a Machine,
    /// With both ends of the path.
    walls: Vec<Meeting>,
    pieces: Vec<Piece<'a>>,
    here: Point<Integer>,
    steps: Integer,
}

pub struct Meeting {
    pub step: Integer,
    pub point: Point<Integer>,
    /// The counters that must be zero there.
    pub zeros: [bool; 2],
    next_piece: usize,
}

/// A stretch, or the part of one on this side of a wall.
pub struct Piece<'a> {
    pub stretch: Stretch<'a>,
    pub loop_number: Option<usize>,
}

/// The path from one wall to a later one.
pub struct Leg<'a> {
    pub machine: &'a Machine,
    pub from: &'a Meeting,
    pub to: &'a Meeting,
    pub steps: Integer,
    pub pieces: &'a [Piece<'a>],
}

impl Loops {
    /// A loop is the same wherever in its lap it is begun.
    fn number(&mut self, machine: &Machine, lap: &[u32]) -> usize {
        let lowest = lap.iter().min();
        let beginnings = (0..lap.len()).filter(|&first| lap.get(first) == lowest);
        let turned = beginnings.map(|first| [&lap[first..], &lap[..first]].concat()).min();
        *self.numbers.entry(turned.unwrap_or_default()).or_insert_with(|| {
            self.list.push(Loop {
                lap: lap.to_vec(),
                motion: machine.moves().motion(lap),
            });
            self.list.len() - 1
        })
    }
}

impl Leg<'_> {
    /// Each with its number of laps.
    pub fn loops(&self) -> Vec<(usize, Natural)> {
        let numbered = |piece: &Piece| Some((piece.loop_number?, piece.stretch.times.clone()));
        self.pieces.iter().filter_map(numbered).collect()
    }
}

impl<'a> Itinerary<'a> {
    pub fn of(machine: &'a Machine, from: &Point<Integer>, path: &'a Path, loops: &mut Loops) -> Itinerary<'a> {
        let mut itinerary = Itinerary {
            machine,
            walls: Vec::new(),
            pieces: Vec::new(),
            here: from.clone(),
            steps: Integer::ZERO,
        };
        itinerary.meet(itinerary.zeros());
        let mut lowered = [false; 2];
        for stretch in path.stretches() {
            if stretch.is_loop() {
                let number = loops.number(machine, stretch.lap);
                itinerary.run_loop(stretch, number, &mut lowered);
            } else {
                itinerary.walk(stretch.lap, &mut lowered);
            }
        }
        itinerary.meet(itinerary.zeros());
        itinerary
    }

    /// From each wall to the next.
    pub fn legs(&self) -> impl ExactSizeIterator<Item = Leg<'_>> {
        (1..self.walls.len()).map(|to| self.leg(to - 1, to))
    }

    /// From one end to the other.
    pub fn whole(&self) -> Leg<'_> {
        self.leg(0, self.walls.len() - 1)
    }

    fn leg(&self, from: usize, to: usize) -> Leg<'_> {
        let (from, to) = (&self.walls[from], &self.walls[to]);
        Leg {
            machine: self.machine,
            from,
            to,
            steps: &to.step - &from.step,
            pieces: &self.pieces[from.next_piece..to.next_piece],
        }
    }

    fn zeros(&self) -> [bool; 2] {
        self.here.counters.each_ref().map(Integer::is_zero)
    }

    /// For each counter, whether one of the moves does `op` to it.
    fn does(&self, places: &[u32], op: Op) -> [bool; 2] {
        [0, 1].map(|axis| {
            places
                .iter()
                .any(|&place| self.machine.moves().all()[place as usize].ops()[axis] == op)
        })
    }

    fn walk(&mut self, places: &'a [u32], lowered: &mut [bool; 2]) {
        let mut done = 0;
        for (index, place) in places.chunks(1).enumerate() {
            let (tested, lowers) = (self.does(place, Op::IfZero), self.does(place, Op::Down));
            let met = [0, 1].map(|axis| tested[axis] && lowered[axis]);
            if self.is_new_wall(met) {
                self.add(Stretch::once(&places[std::mem::replace(&mut done, index)..index]), None);
                self.meet(met);
            }
            *lowered = [0, 1].map(|axis| lowers[axis] || lowered[axis] && !met[axis]);
        }
        self.add(Stretch::once(&places[done..]), None);
    }

    /// A loop that runs along a wall meets it at its beginning.
    fn run_loop(&mut self, stretch: Stretch<'a>, number: usize, lowered: &mut [bool; 2]) {
        let (tested, lowers) = (self.does(stretch.lap, Op::IfZero), self.does(stretch.lap, Op::Down));
        let met = [0, 1].map(|axis| tested[axis] && lowered[axis] && !lowers[axis]);
        if self.is_new_wall(met) {
            self.meet(met);
        }
        *lowered = [0, 1].map(|axis| lowers[axis] || lowered[axis] && !met[axis]);
        self.add(stretch, Some(number));
    }

    fn is_new_wall(&self, zeros: [bool; 2]) -> bool {
        let last = &self.walls[self.walls.len() - 1];
        let has_looped = || {
            self.pieces[last.next_piece..]
                .iter()
                .any(|piece| piece.loop_number.is_some())
        };
        zeros != [false; 2] && (zeros != last.zeros || has_looped())
    }

    fn meet(&mut self, zeros: [bool; 2]) {
        self.walls.push(Meeting {
            step: self.steps.clone(),
            point: self.here.clone(),
            zeros,
            next_piece: self.pieces.len(),
        });
    }

    fn add(&mut self, stretch: Stretch<'a>, loop_number: Option<usize>) {
        if !stretch.lap.is_empty() {
            self.here.advance(self.machine.moves(), stretch.lap, &stretch.times);
            self.steps += stretch.length();
            self.pieces.push(Piece { stretch, loop_number });
        }
    }
}
