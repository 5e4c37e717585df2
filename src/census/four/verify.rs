//! Compares the answers of `craftable` with the rows of a second sweep.

use super::FourParts;
use super::columns::Column;
use super::sweep::Sweep;
use crate::census::CensusError;
use crate::census::verify::Verifier;
use crate::craft::Truth;
use crate::craft::table::HALVES;
use crate::shape::{Board, Form, Shape};

/// How many shapes are tried around each column that is not craftable.
const SHAPES_FOR_A_BAD_COLUMN: u64 = 1 << 16;

impl FourParts {
    pub(in crate::census) fn verify(
        &self,
        verifier: &Verifier<impl Fn(Form<u32>) -> Truth + Sync>,
    ) -> Result<u64, CensusError> {
        let mut asked = self.verify_bad_columns(verifier)?;
        for form in self.clawed.shapes(&self.grid) {
            verifier.expect(form, true)?;
            asked += 1;
        }
        let by_thread =
            Sweep::new(&self.grid, &self.halves).run(verifier.tracker, "verifying", |row, asked: &mut u64| {
                let orient = verifier.orientation(row.form());
                let three = orient(row.form());
                let fourth_part = orient(Form { firm: 0b1000, special: 0 }).firm.trailing_zeros();
                let shape = |fourth: Column| three.with(fourth.at(fourth_part));
                row.own().only(row.plain()).iter().try_for_each(|fourth| verifier.expect(shape(fourth), true))?;
                for form in row.own().without(row.plain()).iter().map(shape) {
                    // Few shapes are clawed, so look only once the answer is not `false`.
                    verifier
                        .expect(form, false)
                        .or_else(|_| verifier.expect(form, self.clawed.has(&self.grid, form)))?;
                }
                *asked += row.own().count();
                Ok(())
            })?;
        Ok(asked + by_thread.iter().sum::<u64>())
    }

    /// The shapes with a column that is not craftable are too many to ask about. The answer rejects a column that is in
    /// no half of its table, so this searches the whole table for each, and then asks about seeded random shapes.
    fn verify_bad_columns(&self, verifier: &Verifier<impl Fn(Form<u32>) -> Truth + Sync>) -> Result<u64, CensusError> {
        let craftable = self.halves.columns();
        let (good, bad): (Vec<_>, Vec<_>) = Column::all(self.grid.layers).partition(|&column| craftable.has(column));
        verifier.tracker.share(&bad, |&column, ()| {
            let mut halves = Column::all(Self::MAX_LAYERS as u32)
                .flat_map(|other| [column.at(0).with(other.at(1)), other.at(0).with(column.at(1))]);
            if let Some(half) = halves.find(|&half| HALVES.has_east(half)) {
                let shape = Shape::bare(Board::default(), half).into();
                return Err(CensusError::Mismatch { shape, counted: false, answer: Truth::True });
            }
            let mut random = fastrand::Rng::with_seed(column.index() as u64);
            (0..SHAPES_FOR_A_BAD_COLUMN as u32).try_for_each(|turn| {
                let form = (1..4).fold(column.at(turn % 4), |form, offset| {
                    let others = if random.u8(..8) == 0 { &bad } else { &good };
                    form.with(others[random.usize(..others.len())].at((turn + offset) % 4))
                });
                verifier.expect(form, false)
            })
        })?;
        Ok(bad.len() as u64 * SHAPES_FOR_A_BAD_COLUMN)
    }
}
