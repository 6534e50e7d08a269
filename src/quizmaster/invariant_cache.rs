//! Invariants kept as port masks: all the ports under which each stays closed.
//!
//! A maze within a mask has no path. To test a maze against hundreds of masks at once, the masks are
//! stored sideways: for each four ports and each choice among them, one bit per mask that allows it.

use std::sync::{Arc, Mutex, PoisonError};

use crate::maze::{PortSet, PortSpace};

const WORDS: usize = 4;
const MASKS_PER_SHELF: usize = 64 * WORDS;
const MAX_SHELVES: usize = 32;
const MAX_BYTES: usize = 4 << 20;

type Masks = [u64; WORDS];

/// The first masks that any thread of a search found, with their labels, so that each is found once.
pub type Shared<Label> = Arc<Mutex<Vec<(PortSet, Label)>>>;

pub struct InvariantCache<Label> {
    shared: Shared<Label>,
    /// How many of the shared masks this cache has taken in.
    fetched: usize,
    /// Per shelf: 16 for each four ports.
    rows_per_shelf: usize,
    rows: Vec<Masks>,
    /// The caller's label for each mask.
    labels: Vec<Label>,
    capacity: usize,
    chosen_rows: Vec<usize>,
}

impl<Label: Copy> InvariantCache<Label> {
    pub fn new(space: PortSpace, shared: Shared<Label>) -> Self {
        let rows_per_shelf = 16 * space.size().div_ceil(4);
        let capacity = (MAX_BYTES / (rows_per_shelf * size_of::<Masks>())).min(MAX_SHELVES) * MASKS_PER_SHELF;
        let chosen_rows = vec![0; rows_per_shelf / 16];
        InvariantCache {
            shared,
            fetched: 0,
            rows_per_shelf,
            rows: Vec::new(),
            labels: Vec::new(),
            capacity,
            chosen_rows,
        }
    }

    /// The masks of a very large space cost more than they save.
    pub fn is_usable(&self) -> bool {
        self.capacity > 0
    }

    pub fn find(&mut self, maze: &PortSet) -> Option<Label> {
        self.scan(maze)
            .or_else(|| self.exchange(None).then(|| self.scan(maze))?)
    }

    pub fn insert(&mut self, mask: PortSet, label: Label) {
        self.exchange(Some((mask, label)));
    }

    /// Shares a mask, and takes in those of other threads. Returns whether any is new here.
    #[cold]
    fn exchange(&mut self, own: Option<(PortSet, Label)>) -> bool {
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<_> = shared[self.fetched..].iter().cloned().chain(own.clone()).collect();
        if shared.len() < self.capacity {
            shared.extend(own);
        }
        self.fetched = shared.len();
        drop(shared);
        new.iter().for_each(|(mask, label)| self.shelve(mask, *label));
        !new.is_empty()
    }

    fn scan(&mut self, maze: &PortSet) -> Option<Label> {
        let mut count = 0;
        for group in 0..self.chosen_rows.len() {
            let choice = nibble(maze, group);
            self.chosen_rows[count] = 16 * group + choice;
            count += usize::from(choice != 0);
        }
        for (shelf, rows) in self.rows.chunks_exact(self.rows_per_shelf).enumerate() {
            // Row 0 is the choice of no port, which every mask on the shelf allows.
            let allow = |fit: Masks, &row: &usize| std::array::from_fn(|word| fit[word] & rows[row][word]);
            let fit = self.chosen_rows[..count].iter().fold(rows[0], allow);
            if let Some(word) = fit.iter().position(|&masks| masks != 0) {
                return Some(self.labels[shelf * MASKS_PER_SHELF + 64 * word + fit[word].trailing_zeros() as usize]);
            }
        }
        None
    }

    fn shelve(&mut self, mask: &PortSet, label: Label) {
        if self.labels.len() == self.capacity {
            // The oldest masks are the widest, since the commonest leaves came first.
            let shelves = self.capacity / MASKS_PER_SHELF / 2;
            self.labels.truncate(shelves * MASKS_PER_SHELF);
            self.rows.truncate(shelves * self.rows_per_shelf);
        }
        let (shelf, place) = (self.labels.len() / MASKS_PER_SHELF, self.labels.len() % MASKS_PER_SHELF);
        self.labels.push(label);
        self.rows.resize((shelf + 1) * self.rows_per_shelf, [0; WORDS]);
        for (row, masks) in self.rows[shelf * self.rows_per_shelf..].iter_mut().enumerate() {
            let allowed = (row % 16) & !nibble(mask, row / 16) == 0;
            masks[place / 64] |= u64::from(allowed) << (place % 64);
        }
    }
}

fn nibble(ports: &PortSet, group: usize) -> usize {
    (ports.words()[group / 16] >> (group % 16 * 4) & 15) as usize
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn finds_the_first_mask_that_a_plain_scan_finds() {
        let (space, mut rng) = (PortSpace::new(3), ChaCha8Rng::seed_from_u64(1));
        let mut draw = |share| PortSet::of(space, space.candidates().filter(|_| rng.random_bool(share)));
        let (mut cache, mut masks, mut hits) = (InvariantCache::new(space, Shared::default()), Vec::new(), 0);
        cache.capacity = 2 * MASKS_PER_SHELF;
        for number in 0..2000 {
            if masks.len() == cache.capacity {
                masks.truncate(MASKS_PER_SHELF);
            }
            masks.push((draw(0.5), number));
            cache.insert(masks.last().unwrap().0.clone(), number);
            let maze = draw(0.06);
            let expected = masks
                .iter()
                .find(|(mask, _)| maze.iter().all(|port| mask.contains(port)));
            assert_eq!(cache.find(&maze), expected.map(|found| found.1));
            hits += usize::from(expected.is_some());
        }
        assert!((200..1800).contains(&hits), "{hits}");
    }

    #[test]
    fn a_mask_reaches_the_other_threads() {
        let (space, shared) = (PortSpace::new(2), Shared::default());
        let [mut one, mut other] = [0, 1].map(|_| InvariantCache::new(space, shared.clone()));
        one.insert(PortSet::of(space, [3, 70]), 9);
        assert_eq!(other.find(&PortSet::of(space, [70])), Some(9));
        assert_eq!(other.find(&PortSet::of(space, [3, 4])), None);
    }
}
