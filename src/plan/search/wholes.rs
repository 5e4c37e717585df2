//! What to put beside a half, so that it can be made and then comes through a cut.

use super::undo::Materials;
use crate::search::ColouredForm;
use crate::shape::Word;

impl<W: Word> Materials<W> {
    /// Shapes whose east half (`side` 0) or west half (1) is `half` after a cut.
    ///
    /// For `cS--` they include `cScS`, whose other half is as good, and `cSSS`, with a pillar beside the crystal.
    pub(super) fn wholes(&self, half: &ColouredForm<W>, side: usize) -> Vec<ColouredForm<W>> {
        let grid = self.grid;
        let other = [grid.west, grid.east][side];
        let mut wholes = self.echoes(half, side);
        wholes.push(*half);
        let crystals = half.form.crystals();
        if crystals.any() {
            let block = grid.lowest_layers(grid.height(crystals));
            let (crystal, matching) = (half.spread(grid, crystals.bit_len() - 1), self.matching_solids(half));
            wholes.push(half.patched(&crystal, other & block));
            // Solids alongside keep the crystals from fusing across the cut.
            let (touched, neighbours) = (grid.beside(crystals) & other, grid.beside(!other & block) & other);
            for whole in wholes.clone() {
                wholes.extend(
                    [&self.solid, &matching].map(|solids| whole.patched(solids, touched & whole.form.crystals())),
                );
                wholes.push(whole.patched(&self.solid, grid.at_or_below(touched)));
            }
            for solids in [&self.solid, &matching] {
                wholes.extend([neighbours, other & block].map(|pillars| half.patched(solids, pillars)));
            }
        }
        // A gap under a crystal, or over a pin, is left by a crystal that the cut shatters.
        let holes = grid.at_or_below(crystals) & !half.form.filled();
        for gaps in [holes, self.above_bare_pins(half)].into_iter().filter(|gaps| gaps.any()) {
            let above = crystals & grid.at_or_above(gaps);
            let crystal = if above.any() { half.spread(grid, above.lowest()) } else { self.crystal };
            let doomed = gaps | grid.beside(gaps) & other;
            wholes = wholes.into_iter().flat_map(|whole| [whole, whole.patched(&crystal, doomed)]).collect();
        }
        let mut kept = Vec::new();
        for whole in wholes {
            if !kept.contains(&whole) && grid.stands(whole.form) && whole.cut(grid)[side] == *half {
                kept.push(whole);
            }
        }
        kept
    }

    /// `half` with the other side filled from its own columns: repeated, mirrored, and the two outer ones drawn out.
    fn echoes(&self, half: &ColouredForm<W>, side: usize) -> Vec<ColouredForm<W>> {
        let (grid, parts) = (self.grid, self.grid.parts);
        let (first, end) = [(0, parts / 2), (parts / 2, parts)][side];
        let (width, others) = (end - first, parts - (end - first));
        let echo = |source: &dyn Fn(u32) -> u32| {
            (0..others).fold(*half, |whole, offset| {
                let column = (end + offset) % parts;
                whole.patched(&half.turned(grid, (column + parts - source(offset)) % parts), grid.columns(1 << column))
            })
        };
        vec![
            echo(&|offset| first + offset % width),
            echo(&|offset| end - 1 - offset % width),
            echo(&|offset| if offset < others / 2 { end - 1 } else { first }),
            echo(&|offset| if offset < others.div_ceil(2) { end - 1 } else { first }),
        ]
    }

    /// A board full of solids, each layer like a solid of that layer of `shape` if it has one.
    fn matching_solids(&self, shape: &ColouredForm<W>) -> ColouredForm<W> {
        (0..self.grid.layers).fold(self.solid, |solids, layer| {
            let level = self.grid.row_at(self.grid.full_row, layer);
            let own = shape.form.solids() & level;
            if own.any() { solids.patched(&shape.spread(self.grid, own.lowest()), level) } else { solids }
        })
    }
}
