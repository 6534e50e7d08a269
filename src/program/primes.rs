//! The primes that packing and FRACTRAN's fractions may use.

use std::sync::LazyLock;

pub const PRIME_LIMIT: u32 = 1 << 16;

/// All that are below the limit, in order.
pub static PRIMES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let is_prime = |&number: &u32| (2..=number.isqrt()).all(|divisor| number % divisor != 0);
    (2..PRIME_LIMIT).filter(is_prime).collect()
});
