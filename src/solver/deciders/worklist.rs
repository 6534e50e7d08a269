//! The queue of a fixed-point computation.

use std::collections::VecDeque;

/// First in, first out, and no number waits twice.
pub struct Worklist {
    queue: VecDeque<u32>,
    waiting: Vec<bool>,
}

impl Worklist {
    pub fn new(size: usize, first: usize) -> Worklist {
        let mut list = Worklist {
            queue: VecDeque::with_capacity(size.min(1024)),
            waiting: vec![false; size],
        };
        list.push(first);
        list
    }

    pub fn push(&mut self, item: usize) {
        if !std::mem::replace(&mut self.waiting[item], true) {
            self.queue.push_back(item as u32);
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let item = self.queue.pop_front()? as usize;
        self.waiting[item] = false;
        Some(item)
    }
}
