//! What an operation does to the parts of one input, and so where each part of its result was before.

use crate::physics::{Event, Op};
use crate::recipe::Step;
use crate::shape::{Form, Grid, Wide, Word};

/// A piece that falls, as its cells before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fall {
    pub from: Wide,
    pub to: Wide,
}

/// In `destroy_half(Sc-S:-cc-:-S--)`, three crystals are `shattered`, and the solid of layer 3 `falls` to the ground.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects {
    /// The crystals of the input that vanish, by a shock or for lack of support.
    pub shattered: Wide,
    /// The crystals among `shattered` that no shock reaches.
    pub crumbled: Wide,
    /// The solids and pins of the input that end above the board.
    pub lost: Wide,
    /// Whether everything rises a layer before anything falls.
    pub is_lifted: bool,
    pub falls: Vec<Fall>,
}

impl Effects {
    pub(crate) fn of_settle(grid: &Grid<Wide>, form: Form<Wide>) -> Self {
        let mut effects = Self::default();
        grid.settle_watched(form, &mut |event| effects.record(grid, event));
        effects
    }

    /// The effects of a cut that keeps `side`.
    pub(super) fn of_cut(grid: &Grid<Wide>, form: Form<Wide>, side: Wide) -> Self {
        let severed = grid.severed(form, side, &mut |_| {});
        let settled = Self::of_settle(grid, severed.only(side));
        Self { shattered: settled.shattered | form.crystals() & !severed.crystals(), ..settled }
    }

    pub(super) fn of_push(grid: &Grid<Wide>, form: Form<Wide>) -> Self {
        let (shattered, lost) = (grid.fused(form.crystals(), grid.top), form.filled() & !form.crystals() & grid.top);
        let mut effects = Self { shattered, lost, is_lifted: true, ..Self::default() };
        grid.pin_push_watched(form, &mut |event| effects.record(grid, event));
        effects
    }

    /// For each input of a step, the effects on the way to its result number `output`.
    pub(crate) fn of_step(grid: &Grid<Wide>, step: &Step, output: usize) -> Vec<Self> {
        let forms: Vec<Form<Wide>> = step.inputs.iter().map(|input| input.form()).collect();
        let mut effects = vec![Self::default(); forms.len()];
        let sides = [grid.east, grid.west];
        match step.op {
            _ if forms.iter().any(|form| form.is_empty()) => {}
            Op::PinPush => effects[0] = Self::of_push(grid, forms[0]),
            Op::DestroyHalf | Op::Cut | Op::Swap => {
                let cut = |(input, &form): (usize, _)| Self::of_cut(grid, form, sides[input ^ output]);
                effects = forms.iter().enumerate().map(cut).collect();
            }
            Op::Stack => {
                effects[1].shattered = forms[1].crystals();
                grid.stack_watched(forms[0], forms[1], &mut |event| {
                    effects[usize::from(matches!(event, Event::Landed { .. }))].record(grid, event);
                });
            }
            _ => {}
        }
        effects
    }

    fn record(&mut self, grid: &Grid<Wide>, event: Event<Wide>) {
        match event {
            Event::Crumbled(cells) => {
                self.crumbled = if self.is_lifted { grid.down(cells) } else { cells };
                self.shattered |= self.crumbled;
            }
            Event::Fell { row, from, to } | Event::Landed { row, from, to: Some(to) } => {
                self.falls.push(Fall { from: grid.row_at(row, from), to: grid.row_at(row, to) });
            }
            Event::Landed { row, from, to: None } => self.lost |= grid.row_at(row, from),
            Event::Shattered(_) => {}
        }
    }

    /// Where the parts in these `cells` of the result were in the input. A push's new pins were nowhere.
    pub(super) fn before(&self, grid: &Grid<Wide>, cells: Wide) -> Wide {
        let landed = self.falls.iter().fold(Wide::ZERO, |landed, fall| landed | fall.to);
        let fell_from =
            |fall: &Fall| fall.from & grid.columns(grid.row(cells & fall.to, grid.layer_of(fall.to.lowest())));
        let held = self.falls.iter().fold(cells & !landed, |held, fall| held | fell_from(fall));
        if self.is_lifted { grid.down(held) } else { held }
    }
}
