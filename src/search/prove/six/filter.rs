//! A filter of every shape of 5 × 4 that has a recipe of at most nine steps. It may also pass a shape that has none.
//!
//! The file has a table of how common each pair of neighbouring columns is among those shapes, and then a Bloom filter.
//! A shape has the more bits there, the rarer its pairs are: `SSSS:SSSS` has none, and `SPPP:cPSS:ccSc` eleven.

use crate::shape::{Board, Form, Grid, Word};

/// The longest recipes that the filter covers.
pub(super) const STEPS: usize = 9;
/// Pairs are hashed to this many slots. Each has half a byte, for the logarithm of its count.
pub(super) const SLOTS: usize = 1 << 20;
pub(super) const BYTES: usize = 3_000_000;
/// A shape whose four logarithms add up to this has no bits. It has one for every two that they are short.
const COMMON: u32 = 37;

#[cfg(feature = "tables")]
pub(super) static FILE: &[u8] = include_bytes!("filter.bin");
#[cfg(not(feature = "tables"))]
pub(super) static FILE: &[u8] = &[];

/// A length that no recipe for the distinct `targets` is under.
pub(super) fn bound<W: Word>(grid: &Grid<W>, targets: &[Form<W>]) -> usize {
    let is_long = |form: &&Form<W>| bits(FILE, form.map(W::low)).any(|bit| FILE[bit / 8] >> (bit % 8) & 1 == 0);
    let applies = grid.board == Board::default() && !FILE.is_empty();
    let long = if applies { targets.iter().filter(is_long).count() } else { 0 };
    // Each is made after the ninth step, and a step makes two at most.
    if long == 0 { 0 } else { STEPS + long.div_ceil(2) }
}

/// The slots of the four pairs of neighbouring columns.
pub(super) fn slots(form: Form<u32>) -> [usize; 4] {
    let pairs = [0x33333, 0x66666, 0xccccc, 0x99999];
    std::array::from_fn(|pair| hash(form.only(pairs[pair]), pair as u32, SLOTS))
}

/// The places in the file of the bits that are set for `form`. Only the slots of `file` are read.
pub(super) fn bits(file: &[u8], form: Form<u32>) -> impl Iterator<Item = usize> + use<> {
    let commonness: u32 = slots(form).into_iter().map(|slot| u32::from(file[slot / 2] >> (slot % 2 * 4) & 15)).sum();
    (0..COMMON.saturating_sub(commonness) / 2).map(move |seed| 4 * SLOTS + hash(form, seed, 8 * BYTES - 4 * SLOTS))
}

/// A number below `count`. It is part of the file's format, so no library's hash will do.
fn hash(form: Form<u32>, seed: u32, count: usize) -> usize {
    let stir = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let key = u64::from(seed + 1) << 40 | u64::from(form.firm) << 20 | u64::from(form.special);
    (((stir(stir(stir(key))) >> 32) * count as u64) >> 32) as usize
}
