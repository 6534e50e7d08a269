//! Noticing that repeats have led a chain back to where it was, by Brent's method.

use super::table::StopId;
use crate::machine::Counter;

#[derive(Default)]
pub struct Circle {
    /// Where the repeat ended whose number was the last power of two.
    mark: Option<(StopId, Counter)>,
    repeats: u64,
}

impl Circle {
    /// A repeat has ended here.
    pub fn closes_at(&mut self, stop: StopId, x: &Counter) -> bool {
        let is_back = self.mark.as_ref().is_some_and(|mark| mark.0 == stop && mark.1 == *x);
        self.repeats += 1;
        if self.repeats.is_power_of_two() {
            self.mark = Some((stop, x.clone()));
        }
        is_back
    }
}
