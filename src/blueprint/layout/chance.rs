//! Random draws that are the same on every machine.

use fastrand::Rng;

/// A number below `count`, whatever the size of `usize`.
pub(super) fn below(count: usize, rng: &mut Rng) -> usize {
    rng.u32(..count as u32) as usize
}

/// One of `items`, which must not be empty.
pub(super) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[below(items.len(), rng)]
}

/// How much worse a move may make things: about exponentially distributed, with the mean `temperature`.
pub(super) fn tolerance(temperature: f64, rng: &mut Rng) -> i32 {
    (temperature * std::f64::consts::LN_2 * (f64::from(rng.u32(..).leading_zeros()) + rng.f64())) as i32
}

/// From `hot` to `cold`, evenly spaced in 1/√T. That needs no function which rounds differently on another machine.
pub(super) fn temperatures(hot: f64, cold: f64, count: i32) -> impl Iterator<Item = f64> {
    (0..count).map(move |stage| {
        let done = f64::from(stage) / f64::from(count - 1);
        let root = 1.0 / ((1.0 - done) / hot.sqrt() + done / cold.sqrt());
        root * root
    })
}
