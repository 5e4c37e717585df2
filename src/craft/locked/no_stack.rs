//! Without `stack`, on four parts, a shape is two of a few hundred halves, or else a block after some pushes.

use super::lack::{Lack, Unmade};
use super::workshop::Workshop;
use crate::budget::Deadline;
use crate::craft::sector::Sector;
use crate::physics::Op;
use crate::recipe::Item;
use crate::shape::{Form, Word};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

const EAST: Sector = Sector { start: 0, len: 2 };
/// The two columns that meet where `swap` joins the halves.
const SEAM: Sector = Sector { start: 1, len: 2 };

type Items<W> = IndexMap<Form<W>, Item<W>, FxBuildHasher>;

/// What so many pushes make of a block.
#[derive(Clone, Copy)]
struct Pushed<W> {
    block: Form<W>,
    pushes: u32,
    item: Item<W>,
}

struct Listing<'p, 'g, W> {
    shop: Workshop<'p, 'g, W>,
    deadline: &'p Deadline,
    /// East halves, and the same by their solids.
    halves: Items<W>,
    by_solids: FxHashMap<W, Vec<Item<W>>>,
    blocks: FxHashSet<Form<W>>,
    pushed: Vec<Pushed<W>>,
    /// The blocks that were asked for in several colours, each with the crystals of each colour.
    asked: FxHashSet<(Form<W>, Vec<W>)>,
}

pub(super) fn make<W: Word>(
    shop: Workshop<W>,
    form: Form<W>,
    colours: &[W],
    deadline: &Deadline,
) -> Result<Item<W>, Unmade> {
    let (halves, by_solids, blocks, pushed, asked) = Default::default();
    let mut listing = Listing { shop, deadline, halves, by_solids, blocks, pushed, asked };
    listing.fill();
    let made = listing.joined(form).or_else(|| listing.pushed_in(colours, |result| result == form));
    let lack = if colours.len() > 1 { Lack::NoOrder } else { Lack::NotJoined };
    made.ok_or_else(|| if deadline.has_passed() { Unmade::Open } else { Unmade::Impossible(lack) })
}

impl<W: Word> Listing<'_, '_, W> {
    /// Lists all halves and pushed blocks, unless time runs out.
    fn fill(&mut self) {
        for half in [self.shop.empty(), self.shop.solid()] {
            self.add_half(half);
        }
        // Two crystals that grew together have one colour, so the halves that get them from a `swap` come first.
        for most_crystals in [1, 2] {
            let (mut listed, mut taken) = (0, 0);
            while std::mem::replace(&mut listed, self.halves.len()) < listed && !self.deadline.has_passed() {
                self.push_and_join_halves();
                self.grow_on_halves();
                while let Some(&Pushed { item, .. }) = self.pushed.get(taken) {
                    self.cut_and_grow(item, most_crystals);
                    taken += 1;
                }
            }
        }
    }

    fn add_half(&mut self, half: Item<W>) {
        self.halves.entry(half.form).or_insert_with(|| {
            self.by_solids.entry(half.form.solids()).or_default().push(half);
            half
        });
    }

    /// Adds the new block that grows on `mould`, and what pushes make of it.
    fn add_block(&mut self, mould: Item<W>) {
        let mut item = self.shop.repeat(Op::CrystalGenerator, 1, mould);
        let block = item.form;
        self.blocks.insert(block);
        for pushes in 0.. {
            self.pushed.push(Pushed { block, pushes, item });
            let next = self.shop.repeat(Op::PinPush, 1, item);
            if std::mem::replace(&mut item, next).form == next.form {
                break;
            }
        }
    }

    /// Each rotation of a block is listed, so one cut line is enough.
    fn cut_and_grow(&mut self, item: Item<W>, most_crystals: u32) {
        let half = self.shop.grid.destroy_half(item.form);
        if half.crystals().count() <= most_crystals && !self.halves.contains_key(&half) {
            let half = self.shop.keep(item, EAST);
            self.add_half(half);
        }
        if !self.blocks.contains(&self.shop.grid.crystal_generator(item.form)) {
            self.add_block(item);
        }
    }

    /// Adds each block with at most one solid in a column that grows on two halves.
    fn grow_on_halves(&mut self) {
        let grid = self.shop.grid;
        for height in 1..=grid.layers {
            let cells = grid.lowest_layers(height);
            // A digit for each column: the layer of its solid, or `height` for none.
            for number in 0..(height + 1).pow(4) {
                let layer = |part| number / (height + 1).pow(part) % (height + 1);
                let solids = (0..4).filter(|&part| layer(part) < height).map(|part| grid.cell(layer(part), part));
                let block = Form { firm: cells, special: solids.fold(cells, |rest, solid| rest & !solid) };
                if !self.blocks.contains(&block)
                    && let Some(mould) = self.joined_mould(block, W::ZERO)
                {
                    self.add_block(mould);
                }
            }
        }
    }

    /// Adds what pushes, and cuts across a join, make of the halves.
    fn push_and_join_halves(&mut self) {
        let grid = self.shop.grid;
        // Such a cut sees one column of each half, and the crystals that are fused to it.
        let (mut edges, mut taken): ([Items<W>; 2], _) = Default::default();
        while let Some((&form, &half)) = self.halves.get_index(taken) {
            taken += 1;
            let pushed = self.shop.repeat(Op::PinPush, 1, half);
            self.add_half(pushed);
            for (side, column) in [grid.columns(0b10), grid.columns(0b01)].into_iter().enumerate() {
                let edge = form.only(column | grid.fused(form.crystals(), column));
                if edges[side].contains_key(&edge) {
                    continue;
                }
                edges[side].insert(edge, half);
                for &other in edges[1 - side].values() {
                    let [east, west] = if side == 0 { [half, other] } else { [other, half] };
                    let whole = east.form.with(grid.rotate_by(west.form, 2));
                    if !self.halves.contains_key(&grid.destroy_half(grid.rotate_by(whole, 3))) {
                        let whole = self.join([east, west], 0);
                        let seam = self.shop.keep(whole, SEAM);
                        let seam = self.shop.turned(seam, 3);
                        self.add_half(seam);
                    }
                }
            }
        }
    }

    /// The shape that, turned so many `places`, has these `halves` in the east and the west.
    fn join(&mut self, [east, west]: [Item<W>; 2], places: u32) -> Item<W> {
        let whole = match [east, self.shop.turned(west, 2)] {
            [alone, other] | [other, alone] if other.form.is_empty() => alone,
            [east, west] => self.shop.construction.apply(Op::Swap, east, west)[0],
        };
        self.shop.turned(whole, 4 - places)
    }

    fn joined(&mut self, form: Form<W>) -> Option<Item<W>> {
        let grid = self.shop.grid;
        (0..2).find_map(|places| {
            let half = |side| self.halves.get(&grid.rotate_by(form, places + side).only(grid.east)).copied();
            Some(self.join([half(0)?, half(2)?], places))
        })
    }

    /// Two halves on which `block` grows, and which have its `old` crystals already.
    fn joined_mould(&mut self, block: Form<W>, old: W) -> Option<Item<W>> {
        let grid = self.shop.grid;
        let height = |half: &Item<W>| grid.height(half.form.filled());
        (0..2).find_map(|places| {
            let highest = |side| {
                let [solids, old] = [block.solids(), old].map(|cells| grid.turned(cells, places + side) & grid.east);
                let fits = |half: &Item<W>| (half.form.filled() & !block.firm | old & !half.form.crystals()).none();
                self.by_solids.get(&solids)?.iter().copied().filter(fits).rev().max_by_key(height)
            };
            let halves = [highest(0)?, highest(2)?];
            halves.iter().any(|half| height(half) == grid.height(block.firm)).then(|| self.join(halves, places))
        })
    }

    /// A pushed block that `suits`, in which the crystals that lie in `colours` can have those colours.
    fn pushed_in(&mut self, colours: &[W], suits: impl Fn(Form<W>) -> bool) -> Option<Item<W>> {
        let ways = Vec::from_iter(self.pushed.iter().copied().filter(|pushed| suits(pushed.item.form)));
        ways.into_iter().find_map(|Pushed { block, pushes, item }| {
            let lowered = |&cells: &W| (0..pushes).fold(cells & item.form.crystals(), |at, _| self.shop.grid.down(at));
            let colours = Vec::from_iter(colours.iter().map(lowered).filter(|cells| cells.any()));
            if colours.len() < 2 {
                return Some(item);
            }
            let block = self.block_in(block, colours)?;
            Some(self.shop.repeat(Op::PinPush, pushes, block))
        })
    }

    /// Tries each colour as the last to grow.
    fn block_in(&mut self, block: Form<W>, colours: Vec<W>) -> Option<Item<W>> {
        if !self.asked.insert((block, colours.clone())) || self.deadline.has_passed() {
            return None;
        }
        let (grid, coloured) = (self.shop.grid, colours.iter().fold(W::ZERO, |all, &cells| all | cells));
        let mould = colours.iter().map(|&last| coloured & !last).find_map(|old| {
            let suits = |mould: Form<W>| (old & !mould.crystals()).none() && grid.crystal_generator(mould) == block;
            self.joined_mould(block, old).or_else(|| self.pushed_in(&colours, suits))
        })?;
        Some(self.shop.repeat(Op::CrystalGenerator, 1, mould))
    }
}
