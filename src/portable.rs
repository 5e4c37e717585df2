//! Random choices and hashes that are the same whatever the size of `usize`, so a browser finds the same recipes.
//!
//! `Rng::usize`, `Rng::shuffle`, `Rng::choice` and `FxHasher` are not. Nor is the order of an `FxHashMap`.

use std::hash::{Hash, Hasher};
use std::ops::RangeBounds;

pub(crate) trait Choose {
    /// A place in `range`, which must end below 2³² and not be empty.
    fn index(&mut self, range: impl RangeBounds<usize>) -> usize;
}

impl Choose for fastrand::Rng {
    #[inline]
    fn index(&mut self, range: impl RangeBounds<usize>) -> usize {
        let narrow = |&place: &usize| place as u32;
        self.u32((range.start_bound().map(narrow), range.end_bound().map(narrow))) as usize
    }
}

/// A quick hash, for when its value steers a search.
#[inline]
pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = Fingerprint(0);
    value.hash(&mut hasher);
    hasher.finish()
}

struct Fingerprint(u64);

impl Hasher for Fingerprint {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        // 2^64 over the golden ratio. A product's best bits are its high ones, and the turn brings them down.
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
