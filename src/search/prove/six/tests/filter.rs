//! The filter that ships.

use super::super::filter::{FILE, STEPS, bound};
use super::super::generate::{filter_of, shapes_within};
use super::*;

#[test]
#[ignore = "takes ten minutes and 2.3 GB"]
fn the_filter_is_that_of_the_short_shapes() {
    let shapes = shapes_within(&grid(5, 4), STEPS);
    assert_eq!(shapes.len(), 9_939_929);
    assert!(filter_of(&shapes) == FILE, "filter.bin differs");
}

#[test]
fn the_filter_passes_short_shapes_and_stops_most_long_ones() {
    let grid = grid(5, 4);
    let short = shapes_within(&grid, 6);
    assert_eq!(short.len(), 1 + 3 + 16 + 110 + 812 + 5228 + 37_345);
    assert_eq!(bound(&grid, &short), 0);
    let long: Vec<_> = cases(KNOWN).filter(|&(_, steps)| steps > 12).map(|(form, _)| form).collect();
    let stopped: Vec<_> = long.iter().copied().filter(|&form| bound(&grid, &[form]) == 10).collect();
    assert!(stopped.len() * 10 > long.len() * 8, "{} of {}", stopped.len(), long.len());
    assert_eq!([2, 3].map(|count| bound(&grid, &stopped[..count])), [10, 11]);
    assert_eq!(bound(&super::grid(6, 4), &stopped), 0);
}
