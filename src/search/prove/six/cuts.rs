//! What a cut must have been given to leave some half, by the real physics. It serves four parts, up to five layers.
//!
//! A half depends only on its own two columns, and on which of their crystals have another beside them across the cut.

use super::column::{self, ColumnSet, Columns, MOST_LAYERS};
use crate::shape::{Board, Form, Grid, Part, Word};
use std::sync::OnceLock;

/// A column of a half, with the crystals across the line of cutting that are fused to it.
struct Edge {
    code: usize,
    /// What the cut could leave of the column, beside any neighbour.
    results: ColumnSet,
    /// All this, as the first and as the second column of an east half.
    forms: [Form<u32>; 2],
    /// The columns that can be across the line, by their layers of crystal: a bit for each set of layers.
    across: u32,
}

pub(super) struct Cuts {
    grid: Grid<u32>,
    columns: &'static Columns,
    edges: Vec<Edge>,
}

impl Cuts {
    pub(super) fn of(board: Board) -> Option<&'static Self> {
        static BY_HEIGHT: [OnceLock<Cuts>; MOST_LAYERS as usize] = [const { OnceLock::new() }; _];
        Some(BY_HEIGHT.get(board.layers() - 1).filter(|_| board.parts() == 4)?.get_or_init(|| Self::new(board)))
    }

    fn new(board: Board) -> Self {
        let (grid, columns, mut edges) = (Grid::new(board), Columns::of(board.layers() as u32), Vec::new());
        let spread = |layers: u32, part| layers.places().map(|layer| grid.cell(layer, part)).sum::<u32>();
        for code in column::members(columns.all) {
            let (form, crystals) = (column::form(code), column::form(code).crystals());
            for fused in (0..=crystals).filter(|fused| fused & !crystals == 0) {
                let across = |part: u32| Form::of(Part::Crystal, spread(fused, 3 - part));
                let results = column::collapses(&columns.grid, form.without(columns.grid.fused(crystals, fused)));
                edges.push(Edge {
                    code,
                    results: column::set_of(results.into_iter().map(|left| column::code(&columns.grid, left, 0))),
                    forms: [0, 1].map(|part| form.map(|plane| spread(plane, part)).with(across(part))),
                    across: (0..u32::BITS).filter(|layers| layers & crystals == fused).map(|layers| 1 << layers).sum(),
                });
            }
        }
        Self { grid, columns, edges }
    }

    /// Products of a set of columns for each part, and the cuts that it took to find them.
    ///
    /// A shape is in one of them if the two columns of its east half cut to members of `after`.
    pub(super) fn inputs(&self, after: [ColumnSet; 2]) -> (Vec<[ColumnSet; 4]>, u64) {
        let ([firsts, seconds], mut tries) = (after.each_ref().map(|after| self.cases(after)), 0);
        let mut leaves_it = |first: &Edge, second: &Edge| {
            tries += 1;
            let half = self.grid.destroy_half(first.forms[0].with(second.forms[1]));
            (0..2).all(|part| column::has(&after[part], column::code(&self.grid, half, part as u32)))
        };
        let cases = firsts.iter().flat_map(|firsts| seconds.iter().map(move |seconds| (firsts, seconds)));
        let product = |(firsts, seconds): (&Vec<&Edge>, &Vec<&Edge>)| {
            let [first, last] = self.with_partner(firsts, seconds, &mut leaves_it)?;
            let firsts = Vec::from_iter(firsts.iter().copied().filter(|edge| column::has(&first, edge.code)));
            let [second, third] = self.with_partner(seconds, &firsts, |second, first| leaves_it(first, second))?;
            Some([first, second, third, last])
        };
        let products = cases.filter_map(product).collect();
        (products, tries)
    }

    /// The edges that could give one of `after`, in one group or two. Any grouping would be sound.
    ///
    /// A gap that opens under a crystal asks much of the neighbours, and one that is open already asks little. In one
    /// product, `cSc` would become `S-c` beside any neighbour that `S-c` can have.
    fn cases(&self, after: &ColumnSet) -> Vec<Vec<&Edge>> {
        let (all_hang, mut cases) = (column::members(*after).all(column::hangs), vec![Vec::new(); 2]);
        for edge in self.edges.iter().filter(|edge| column::overlap(&edge.results, after)) {
            cases[usize::from(all_hang && !column::hangs(edge.code))].push(edge);
        }
        cases.retain(|case| !case.is_empty());
        cases
    }

    /// The columns of the `edges` that suit one of `partners`, and those across the line from them. `None` if none does.
    fn with_partner(
        &self,
        edges: &[&Edge],
        partners: &[&Edge],
        mut suits: impl FnMut(&Edge, &Edge) -> bool,
    ) -> Option<[ColumnSet; 2]> {
        let (mut own, mut across, mut partners) = (ColumnSet::default(), 0, partners.to_vec());
        for edge in edges {
            let is_new = !column::has(&own, edge.code) || edge.across & !across != 0;
            if is_new && let Some(place) = partners.iter().position(|partner| suits(edge, partner)) {
                // It is likely to suit the next too.
                partners[..=place].rotate_right(1);
                own[edge.code / 64] |= 1 << (edge.code % 64);
                across |= edge.across;
            }
        }
        let walls = column::members(self.columns.all).filter(|&code| across >> column::form(code).crystals() & 1 == 1);
        (across != 0).then(|| [own, column::set_of(walls)])
    }
}
