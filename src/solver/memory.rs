//! Allocating without aborting: running out of memory is a verdict.

use std::collections::TryReserveError;

use memmap2::MmapMut;

const SPARE: usize = 2 << 20;
/// Growth by less than this is not asked for first, so that a small maze pays nothing.
const SMALL: u64 = 64 << 10;
/// The C library reserves 128 MiB of addresses to make a thread's heap. Without one, each allocation takes a page.
const PER_THREAD: usize = 160 << 20;

#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        OutOfMemory
    }
}

/// Makes room for `extra` more items. Near the end of memory, where doubling fails, an eighth may still fit.
pub fn reserve<T>(items: &mut Vec<T>, extra: usize) -> Result<(), OutOfMemory> {
    let (length, capacity) = (items.len(), items.capacity());
    if extra <= capacity - length {
        return Ok(());
    }
    let fits = |&more: &usize| {
        let bytes = more.saturating_mul(size_of::<T>()) as u64;
        bytes < SMALL || can_allocate(bytes)
    };
    let more = [extra.max(capacity), extra.max(length / 8)].into_iter().find(fits);
    Ok(items.try_reserve_exact(more.ok_or(OutOfMemory)?)?)
}

/// Lengthens `items` to at least `length`, so that a hot loop can fill them by index.
pub fn lengthen<T: Clone + Default>(items: &mut Vec<T>, length: usize) -> Result<(), OutOfMemory> {
    if let Some(extra) = length.checked_sub(items.len()) {
        reserve(items, extra)?;
        items.resize(length, T::default());
    }
    Ok(())
}

/// Keeps some addresses out of every heap until it is dropped. A thread that has no heap of its own lives on those:
/// it cannot use what is free in another's, and a heap seldom gives back what it once took.
pub fn hold_spare() -> impl Sized {
    MmapMut::map_anon(SPARE)
}

/// Asked before work whose own allocations would abort the program if they failed.
pub fn can_allocate(bytes: u64) -> bool {
    let _spare = (bytes >= SMALL).then(hold_spare);
    let mut probe = Vec::<u8>::new();
    let granted = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // An unused allocation may be optimised away.
    std::hint::black_box(&probe);
    granted
}

/// Whether the `Moves` of that many ports can be built.
pub fn can_compile(ports: usize) -> bool {
    can_allocate(160 * ports as u64)
}

/// How many of the threads wanted can work under the limit on memory, counting the calling one.
pub fn affordable_threads(wanted: usize) -> usize {
    let heaps = Vec::from_iter((0..wanted).map_while(|_| MmapMut::map_anon(PER_THREAD).ok()));
    heaps.len().max(1)
}
