//! Writes the filter of short shapes, and checks the one that ships.

use super::super::filter::{BYTES, FILE, SLOTS, STEPS, bits, bound, slots};
use super::within::shapes_within;
use super::*;

fn filter_of(shapes: &[Form<u32>]) -> Vec<u8> {
    let (mut counts, mut file) = (vec![0_u32; SLOTS], vec![0; BYTES]);
    shapes.iter().flat_map(|&form| slots(form)).for_each(|slot| counts[slot] += 1);
    for (slot, count) in counts.into_iter().enumerate() {
        file[slot / 2] |= (count.max(1).ilog2().min(15) as u8) << (slot % 2 * 4);
    }
    for &form in shapes {
        bits(&file, form).for_each(|bit| file[bit / 8] |= 1 << (bit % 8));
    }
    file
}

#[test]
#[ignore = "takes ten minutes and 2.3 GB"]
fn the_filter_is_that_of_the_short_shapes() {
    let shapes = shapes_within(&grid(5, 4), STEPS);
    assert_eq!(shapes.len(), 9_939_929);
    let file = filter_of(&shapes);
    if std::env::var_os("SHAPESH_WRITE_TABLES").is_some() {
        return std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/search/prove/six/filter.bin"), file).unwrap();
    }
    assert!(file == FILE);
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
