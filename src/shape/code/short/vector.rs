//! Reads a whole code of four parts at once, on processors that have AVX2 and BMI2.

use crate::shape::{Form, Part};
use std::arch::x86_64::{_mm256_cmpeq_epi8, _mm256_loadu_si256, _mm256_movemask_epi8, _mm256_set1_epi8, _pext_u32};

/// The bytes of a vector that hold parts: four of each five, for six layers.
const PARTS: u32 = 0b01111_01111_01111_01111_01111_01111;

/// What the portable reader gives, or `None` if that one must decide.
#[inline]
pub(super) fn read(bytes: &[u8], layers: usize) -> Option<(Form<u32>, usize)> {
    let bytes = bytes.first_chunk()?;
    if !is_available() {
        return None;
    }
    // SAFETY: the processor has both features.
    let (planes, used) = unsafe { read_vector(bytes) };
    let form = Form { firm: planes as u32, special: (planes >> 32) as u32 };
    (used % 5 == 4 && used < 5 * layers).then_some((form, used))
}

#[inline]
fn is_available() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2")
}

/// The planes of the bytes that can begin a code, and their number. Two words come back in registers.
#[target_feature(enable = "avx2,bmi2")]
fn read_vector(bytes: &[u8; 32]) -> (u64, usize) {
    // SAFETY: the array is as long as a vector, and this load needs no alignment.
    let text = unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) };
    let places_of = |letter: u8| _mm256_movemask_epi8(_mm256_cmpeq_epi8(text, _mm256_set1_epi8(letter as i8))) as u32;
    let [gaps, solids, pins, crystals] = Part::LETTERS;
    let (firm, special) = (places_of(solids) | places_of(crystals), places_of(pins) | places_of(crystals));
    let fitting = (firm | special | places_of(gaps)) & PARTS | places_of(b':') & PARTS << 1 & !PARTS;
    let used = fitting.trailing_ones() as usize;
    let plane = |places: u32| u64::from(_pext_u32(places & ((1 << used) - 1), PARTS));
    (plane(firm) | plane(special) << 32, used)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_portable_reader() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let layers = random.usize(1..=8);
            let mut text: Vec<_> =
                (1..=45).map(|place| if place % 5 == 0 { b':' } else { b"-SPc"[random.usize(..4)] }).collect();
            let end = random.usize(..text.len());
            text[end] = b"\n\t:-Sx\xD3"[random.usize(..7)];
            let portable = super::super::read_in::<u32>(&text, layers, 4);
            match read(&text, layers) {
                Some((form, used)) => assert_eq!(Some((form.widen(), used)), portable),
                None if is_available() => {
                    assert!(portable.is_none_or(|(_, used)| used >= 5 * layers.min(6)), "a plain code was declined");
                }
                None => {}
            }
        }
    }
}
