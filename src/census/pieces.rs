//! The single pieces whose drops stand in for `stack`.

use crate::shape::{Form, Grid, Part, Word};

/// Every pin and every run of solids that fits in a layer, as rows, by their first part.
pub(super) struct Pieces(Vec<Vec<(Part, u32)>>);

impl Pieces {
    /// Makes each piece from the start shape by the six operations, so that dropping it is a real `stack`.
    pub(super) fn made_on(grid: &Grid<u32>) -> Self {
        let one_part_of = |layer| match grid.parts {
            1 => layer,
            parts => grid.destroy_half(grid.rotate_by(grid.destroy_half(layer), parts / 2 - 1)),
        };
        let tower_of_pins = (0..grid.layers).fold(grid.start(), |form, _| grid.pin_push(form));
        let pin = one_part_of(grid.pin_push(grid.crystal_generator(tower_of_pins)));
        let solid = one_part_of(grid.start());
        let runs = std::iter::successors(Some(solid), |&run| Some(grid.stack(grid.rotate(run), solid)));
        let mut pieces: Vec<_> = (runs.take(grid.parts as usize).chain([pin]))
            .flat_map(|piece| (0..grid.parts).map(move |places| grid.rotate_by(piece, places)))
            .map(|piece| (piece.at(piece.filled().lowest()), piece.filled()))
            .collect();
        pieces.sort_unstable_by_key(|&(part, row)| (row.lowest(), row.count_zeros(), row, part));
        pieces.dedup();
        Self(pieces.chunk_by(|a, b| a.1.lowest() == b.1.lowest()).map(<[_]>::to_vec).collect())
    }

    /// What each piece makes of `form`, unless it lands above the board.
    #[inline]
    pub(super) fn dropped_on(&self, grid: &Grid<u32>, form: Form<u32>) -> impl Iterator<Item = Form<u32>> {
        self.0.iter().flatten().filter_map(move |&(part, row)| grid.drop_piece(form, part, row))
    }

    /// The pieces whose first cell is at `part`, longest first.
    #[inline]
    pub(super) fn starting_at(&self, part: u32) -> &[(Part, u32)] {
        &self.0[part as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape::Board;

    #[test]
    fn every_piece_is_made() {
        for (layers, parts) in (1..=16).flat_map(|parts| (1..=20 / parts).map(move |layers| (layers, parts))) {
            let grid = Grid::<u32>::new(Board::new(layers, parts).unwrap());
            let expected: Vec<_> = [Part::Solid, Part::Pin]
                .into_iter()
                .flat_map(|part| (1..=grid.full_row).map(move |row| (part, row)))
                .filter(|&(part, row)| grid.pieces(Form::of(part, row)).count() == 1)
                .collect();
            let mut made = Pieces::made_on(&grid).0.concat();
            made.sort_unstable();
            assert_eq!(made, expected, "on {}", grid.board);
        }
    }
}
