//! Which rotation or mirror image of a shape has the first code, found without writing any.

use super::game_letters;
use crate::shape::{Colour, Form, Grid, Kind, Look, Part, Shape, Word};
use std::collections::BTreeSet;
use std::sync::LazyLock;
use strum::VariantArray;

/// For each part, type and colour, how many different cells of game notation come before it in ASCII order.
static RANKS: LazyLock<[[[u8; 16]; 16]; 4]> = LazyLock::new(|| {
    let looks = Kind::VARIANTS.iter().flat_map(|&kind| Colour::paints().map(move |colour| Look { kind, colour }));
    let cells = Vec::from_iter(looks.flat_map(|look| Part::ALL.map(|part| (part, look))));
    let codes = BTreeSet::from_iter(cells.iter().map(|&(part, look)| game_letters(part, look)));
    let mut ranks = [[[0; 16]; 16]; 4];
    for (part, look) in cells {
        let rank = codes.range(..game_letters(part, look)).count();
        ranks[part as usize][look.kind as usize][look.colour as usize] = rank as u8;
    }
    ranks
});

impl Shape {
    /// Whether to mirror the shape, and how far to turn it then, so that its code is first in ASCII order.
    #[inline(always)]
    pub(crate) fn first_image<W: Word>(&self, grid: &Grid<W>) -> (bool, u32) {
        // An image reads each layer from some part on: clockwise for the low 32 bits, and backward for the high ones.
        let mut images = u64::from(grid.full_row) << 32 | u64::from(grid.full_row);
        let form = self.form::<W>();
        for layer in 0..grid.layers {
            let rows = form.map(|plane| grid.row(plane, layer));
            images = match self.looks() {
                // The order is `-`, `P`, `S`, `c`.
                None => least(images, grid.parts, [rows.firm, rows.special]),
                Some(looks) => {
                    let looks = &looks[grid.place(layer, 0) as usize..][..grid.parts as usize];
                    least(images, grid.parts, rank_rows(rows, looks))
                }
            };
            if images & (images - 1) == 0 {
                break;
            }
        }
        match images.trailing_zeros() {
            start @ ..32 => (false, grid.parts - start),
            start => (true, start - 31),
        }
    }
}

/// Those of `images` that read the least in one layer. `rows` spell each part's rank in binary, highest bit first.
#[inline(always)]
fn least<const N: usize>(mut images: u64, parts: u32, rows: [u32; N]) -> u64 {
    let twice = rows.map(|row| u64::from(row) << parts | u64::from(row));
    for read in 0..parts {
        for row in twice {
            let ones = u64::from((row >> read) as u32) | row >> (parts - read) << 32;
            images = std::hint::select_unpredictable(images & !ones == 0, images, images & !ones);
        }
    }
    images
}

/// The ranks of one layer in game notation, as `least` takes them. There are 92 different cells.
fn rank_rows(layer: Form<u32>, looks: &[Look]) -> [u32; 7] {
    let (ranks, mut rows) = (&*RANKS, [0; 7]);
    for (part, look) in (0..).zip(looks) {
        let rank = u32::from(ranks[layer.at(part) as usize][look.kind as usize][look.colour as usize]);
        for (bit, row) in rows.iter_mut().enumerate() {
            *row |= (rank >> (6 - bit) & 1) << part;
        }
    }
    rows
}
