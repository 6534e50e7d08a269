//! Items sorted into numbered groups, in one allocation.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Grouped<T> {
    items: Vec<T>,
    /// Where each group begins, and one entry more.
    first: Vec<u32>,
}

impl<T: Copy> Grouped<T> {
    /// Each item comes with the number of its group. The items of one group keep their order.
    pub fn new(groups: usize, numbered: impl Iterator<Item = (usize, T)> + Clone) -> Grouped<T> {
        let (mut first, mut items) = (vec![0; groups + 2], Vec::with_capacity(numbered.size_hint().0));
        numbered.clone().for_each(|(group, item)| {
            first[group + 2] += 1;
            items.push(item);
        });
        for group in 2..first.len() {
            first[group] += first[group - 1];
        }
        numbered.for_each(|(group, item)| {
            items[first[group + 1] as usize] = item;
            first[group + 1] += 1;
        });
        first.pop();
        Grouped { items, first }
    }

    pub fn groups(&self) -> usize {
        self.first.len() - 1
    }

    #[inline]
    pub fn all(&self) -> &[T] {
        &self.items
    }

    /// Where the group lies in `all`.
    #[inline]
    pub fn range(&self, group: usize) -> Range<usize> {
        self.first[group] as usize..self.first[group + 1] as usize
    }

    #[inline]
    pub fn group(&self, group: usize) -> &[T] {
        &self.items[self.range(group)]
    }
}
