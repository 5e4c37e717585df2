//! The search for cheap plans: trials grow a pool of steps, a linear program shares out their by-products, and an
//! integer program counts them in whole buildings.

mod candidate;
mod expand;
mod forms;
mod heuristic;
mod integer;
mod neighbourhood;
mod optimiser;
mod pool;
mod pricing;
mod program;
mod rules;
mod schedule;
mod trial;
mod turns;
mod values;
mod workspace;

pub(super) use optimiser::{Assignment, Optimiser};

pub(super) fn tune(name: &'static str, default: f64) -> f64 {
    static ALL: std::sync::LazyLock<Vec<(String, f64)>> = std::sync::LazyLock::new(|| {
        std::env::vars()
            .filter_map(|(name, value)| Some((name.strip_prefix("T_")?.to_owned(), value.parse().ok()?)))
            .collect()
    });
    ALL.iter().find(|own| own.0 == name).map_or(default, |own| own.1)
}
