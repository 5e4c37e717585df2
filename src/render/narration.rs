//! The words of a story, and of a recipe's walkthrough.

use crate::craft::{Origin, Reason};
use crate::shape::{Form, Grid, Shape, Wide, Word};
use crate::story::{Action, Effects, Fall, Story};
use crate::text::{counted, listed};

/// More falls than this in one step are counted, and not told one by one.
const MOST_FALLS: usize = 3;

/// What makes the shape hard, or else the verdict's own reason.
pub(super) fn difficulty(grid: &Grid<Wide>, reason: &Reason, shape: &Shape) -> String {
    const CLAW: &str = "it is a claw. Wherever it is cut, one half does not stand alone, so no swap can join it. It is \
                        joined round scaffolding of crystal instead, which a pin_push then shatters.";
    const GAP: &str = "crystal_generator leaves no gaps, and a crystal that is dropped shatters, so a gap has to be \
                       opened after the crystal has grown.";
    let form = shape.form::<Wide>();
    let perched = form.crystals() & grid.at_or_above(grid.all & !form.filled());
    let over_a_gap = || format!("{} over a gap", Phrase::of(grid, form, perched).doing("is", "are"));
    match reason {
        Reason::InColour(structure, reason) => {
            format!(
                "its structure, {structure}, takes these types and colours, and {}",
                difficulty(grid, reason, shape)
            )
        }
        Reason::Made { origin: Origin::Push(..), .. } if perched.any() => format!("{CLAW} Also, {}.", over_a_gap()),
        Reason::Made { origin: Origin::Push(..), .. } => CLAW.into(),
        _ if perched.any() => format!("{}. But {GAP}", over_a_gap()),
        Reason::Made { .. } => {
            "it is no claw, and no crystal is over a gap, so it can be grown and put together in parts.".into()
        }
        _ => reason.to_string(),
    }
}

/// Cells in words, such as `the 2 crystals in layer 1 of columns 1 and 4`.
pub(super) struct Phrase {
    words: String,
    count: usize,
}

impl Phrase {
    pub(super) fn of(grid: &Grid<Wide>, form: Form<Wide>, cells: Wide) -> Self {
        let (count, part) = (cells.count() as usize, form.at(cells.lowest()));
        let is_mixed = cells.places().any(|place| form.at(place) != part);
        let noun = if is_mixed { "part" } else { ["gap", "solid", "pin", "crystal"][part as usize] };
        let what = if count == 1 { noun.into() } else { counted(count, noun) };
        let layer = grid.height(cells);
        let level =
            if grid.layer_of(cells.lowest()) + 1 == layer { format!("layer {layer} of ") } else { String::new() };
        Self { words: format!("the {what} in {level}{}", columns(grid, cells)), count }
    }

    /// The cells as the subject of a verb.
    pub(super) fn doing(&self, singular: &str, plural: &str) -> String {
        format!("{} {}", self.words, if self.count == 1 { singular } else { plural })
    }
}

/// The columns of `cells` in words, such as `column 2`, `columns 1 and 4` or `columns 1, 3 to 6 and 9`.
pub(super) fn columns(grid: &Grid<Wide>, cells: Wide) -> String {
    let numbers: Vec<_> = grid.row(grid.at_or_below(cells), 0).places().map(|part| part + 1).collect();
    let words = |run: &[u32]| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(u32::to_string).collect(),
    };
    let runs: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(words).collect();
    format!("{} {}", if numbers.len() == 1 { "column" } else { "columns" }, listed(&runs, "and"))
}

pub(super) fn sentence(mut clause: String) -> String {
    clause[..1].make_ascii_uppercase();
    clause + "."
}

pub(super) struct Narrator<'a> {
    pub grid: &'a Grid<Wide>,
    pub story: &'a Story,
    /// For each step the number of its scene, or 0 for pieces.
    pub scene_of: Vec<usize>,
}

impl Narrator<'_> {
    /// What a step's result is called in a later scene.
    pub(super) fn name(&self, step: usize) -> String {
        match self.scene_of[step] {
            0 => "pieces".into(),
            scene => format!("scene {scene}"),
        }
    }

    pub(super) fn sentences(&self, index: usize) -> impl Iterator<Item = String> {
        let (grid, step) = (self.grid, &self.story.steps[index]);
        let input = &self.story.steps[step.inputs[0]];
        let [before, after] = [input, step].map(|step| step.shape.form::<Wide>());
        let is_in_view = self.scene_of[step.inputs[0]] == self.scene_of[index];
        let it = if is_in_view { "it".into() } else { self.name(step.inputs[0]) };
        let mut clauses = vec![match step.action {
            Action::Pieces | Action::Grow => {
                let what = match (before.pins().any(), before.filled() != after.filled()) {
                    (true, true) => "gaps and pins",
                    (true, false) => "pins",
                    (false, _) => "gaps",
                };
                match input.action {
                    Action::Pieces => format!("stack a mould, and grow crystals in its {what}"),
                    _ if is_in_view => format!("grow crystals in its {what}"),
                    _ => format!("grow crystals in the {what} of {it}"),
                }
            }
            Action::Cut(side) => {
                let anew =
                    if matches!(input.action, Action::Join | Action::Cut(_)) { " along another line" } else { "" };
                format!("cut {it}{anew}, and keep {}", columns(grid, side))
            }
            Action::Join => format!("put {it} beside {} with a swap", self.name(step.inputs[1])),
            Action::Stack(pieces) => format!("stack {} on {it}", counted(grid.pieces(pieces).count(), "piece")),
            Action::Push if is_in_view && input.action == Action::Push => "push it again".into(),
            Action::Push => format!("push {it} up on pins"),
        }];
        match step.action {
            Action::Grow => {
                let shatterings = step.shattered_later.iter().map(|&(end, cells)| Shattering {
                    cells,
                    place: (self.scene_of[end] != self.scene_of[index]).then(|| self.name(end)),
                    is_push: self.story.steps[end].action == Action::Push,
                });
                clauses.extend(outcomes(grid, after, after.crystals() & !before.firm, step.lasting, shatterings));
            }
            Action::Cut(_) | Action::Push => clauses.extend(events(grid, [before, after], &step.effects, step.lasting)),
            _ => {}
        }
        clauses.extend((index + 1 == self.story.steps.len()).then(|| "that is the shape".into()));
        clauses.into_iter().map(sentence)
    }
}

/// Crystals that shatter together.
pub(super) struct Shattering {
    pub cells: Wide,
    /// Where it happens, such as `scene 3`. `None` if that is in view, and so needs no words.
    pub place: Option<String>,
    pub is_push: bool,
}

/// What becomes of the crystals that have `grown` in `form`.
pub(super) fn outcomes(
    grid: &Grid<Wide>,
    form: Form<Wide>,
    grown: Wide,
    lasting: Wide,
    shatterings: impl Iterator<Item = Shattering>,
) -> Vec<String> {
    let cells = |cells: Wide| (cells & grown).any().then(|| Phrase::of(grid, form, cells & grown));
    let mut clauses = Vec::from_iter(cells(lasting).map(|kept| kept.doing("stays", "stay") + " to the end"));
    let mut spare = !lasting;
    for Shattering { cells: group, place, is_push } in shatterings {
        // What lasts in one use of a shape is no scaffolding, though it shatters in another.
        let group = group & spare;
        spare &= !group;
        let Some((crystals, place)) = cells(group).zip(place) else { continue };
        let outcome = match is_push && (group & grown & grid.top).any() {
            true => format!("as high as the board so that a push shatters it in {place}"),
            false => format!("to be shattered in {place}"),
        };
        clauses.push(format!("{} scaffolding, {outcome}", crystals.doing("is", "are")));
    }
    clauses.extend(cells(spare).map(|spare| spare.doing("is", "are") + " scaffolding, to be cut away"));
    clauses
}

/// What shatters, what drops and what stays up, when a shape is cut or pushed.
pub(super) fn events(
    grid: &Grid<Wide>,
    [before, after]: [Form<Wide>; 2],
    effects: &Effects,
    lasting: Wide,
) -> Vec<String> {
    let cells = |form, cells: Wide| cells.any().then(|| Phrase::of(grid, form, cells));
    let lifted = before.map(|plane| if effects.is_lifted { grid.up(plane) } else { plane });
    let mut clauses = Vec::new();
    let shocked = effects.shattered & !effects.crumbled;
    clauses.extend(cells(before, shocked).map(|crystals| match effects.is_lifted {
        true => {
            let tower = columns(grid, shocked & grid.top);
            format!(
                "the top of {tower} rises off the board, and the shock shatters all that is fused to it: {}",
                crystals.words
            )
        }
        false => crystals.doing("is", "are") + " scaffolding: fused across the cut, they shatter",
    }));
    clauses.extend(
        cells(before, effects.crumbled)
            .map(|loose| loose.doing("loses its support and shatters", "lose their support and shatter")),
    );
    let bare_pins = if effects.is_lifted { effects.shattered & lasting & grid.ground } else { Wide::ZERO };
    clauses.extend(cells(after, bare_pins).map(|pins| {
        pins.doing("was pushed under that scaffolding, and stays", "were pushed under that scaffolding, and stay")
    }));
    match &effects.falls[..] {
        falls if falls.len() > MOST_FALLS => clauses.push(format!("{} drop", counted(falls.len(), "piece"))),
        falls => clauses.extend(falls.iter().map(|one| fall(grid, one, lifted, after))),
    }
    let opened = grid.at_or_below(after.crystals() & lasting) & lifted.filled() & !after.filled();
    clauses.extend(cells(after, opened).map(|gaps| format!("that opens {}, below a crystal", gaps.words)));
    let fallen = effects.falls.iter().fold(Wide::ZERO, |fallen, fall| fallen | fall.to);
    let hanging = after.solids() & !grid.ground & !grid.up(after.filled()) & !fallen;
    let let_go = hanging & grid.beside(lifted.firm & !after.firm);
    let on_crystal = let_go & grid.beside(after.crystals());
    let holder =
        if effects.is_lifted { " on a crystal that the shock does not reach" } else { " on the side of a crystal" };
    clauses.extend(cells(after, on_crystal).map(|solids| solids.doing("is left hanging", "are left hanging") + holder));
    clauses
}

fn fall(grid: &Grid<Wide>, &Fall { from, to }: &Fall, before: Form<Wide>, after: Form<Wide>) -> String {
    let drop = Phrase::of(grid, before, from).doing("drops", "drop as one piece");
    let beside_a_pin = before.solids() & from & grid.beside(after.pins() & before.pins());
    let cause = if beside_a_pin.any() { "a pin gives no hold from the side, so " } else { "" };
    let ledge = grid.down(to) & after.filled();
    match grid.height(to) {
        1 => format!("{cause}{drop} to the ground"),
        layer if ledge == grid.down(to) => format!("{cause}{drop} to layer {layer}"),
        layer => format!("{cause}{drop} to layer {layer}, onto a ledge: {}", Phrase::of(grid, after, ledge).words),
    }
}
