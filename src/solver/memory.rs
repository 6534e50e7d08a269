//! Allocating without aborting: running out of memory is a verdict.

use std::collections::TryReserveError;

#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        OutOfMemory
    }
}

/// Makes room for `extra` more items. Near the end of memory, where doubling fails, an eighth may still fit.
pub fn reserve<T>(items: &mut Vec<T>, extra: usize) -> Result<(), OutOfMemory> {
    Ok(items
        .try_reserve(extra)
        .or_else(|_| items.try_reserve_exact(extra.max(items.len() / 8)))?)
}

/// Lengthens `items` to at least `length`, so that a hot loop can fill them by index.
pub fn lengthen<T: Clone + Default>(items: &mut Vec<T>, length: usize) -> Result<(), OutOfMemory> {
    if let Some(extra) = length.checked_sub(items.len()) {
        reserve(items, extra)?;
        items.resize(length, T::default());
    }
    Ok(())
}

/// Asked before work whose own allocations would abort the program if they failed.
pub fn can_allocate(bytes: u64) -> bool {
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
