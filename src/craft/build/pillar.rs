//! Builds any sound column beside a wall that holds it up.
//!
//! The column grows whole, and its gaps are crystals that a cut shatters. Its solids then fall to
//! their places: a new wall with a pin beside a solid lets go of that solid alone.

use super::Builder;
use super::turning::Turned;
use crate::craft::sector::Sector;
use crate::physics::Op;
use crate::shape::{Form, Grid, Part, Word};

/// A column's place on the ring, and the side that its wall is on.
#[derive(Clone, Copy)]
struct Site {
    part: u32,
    wall_is_clockwise: bool,
}

impl Site {
    fn flipped(self) -> Self {
        Self { wall_is_clockwise: !self.wall_is_clockwise, ..self }
    }

    /// The part that is `places` towards the wall.
    fn towards_wall<W>(self, grid: &Grid<W>, places: i32) -> u32 {
        let offset = if self.wall_is_clockwise { places } else { -places };
        (self.part as i32 + offset).rem_euclid(grid.parts as i32) as u32
    }

    /// The wall, the column, and `extra` parts on its other side.
    fn sector<W>(self, grid: &Grid<W>, extra: u32) -> Sector {
        let first = if self.wall_is_clockwise { -(extra as i32) } else { 1 };
        Sector { start: self.towards_wall(grid, first), len: 2 + extra }
    }

    fn erect<W: Word>(self, grid: &Grid<W>, places: i32, column: &[Part]) -> Form<W> {
        let part = self.towards_wall(grid, places);
        (0..).zip(column).fold(Form::EMPTY, |form, (layer, &cell)| form.with(Form::of(cell, grid.cell(layer, part))))
    }
}

/// The cells between two crystals, or between the base and the first crystal.
struct Stretch {
    floor: usize,
    /// The layer of the crystal above.
    ceiling: usize,
    is_bottom: bool,
    solids: Vec<usize>,
}

impl Stretch {
    fn all(column: &[Part]) -> Vec<Self> {
        let mut floor = column.iter().take_while(|&&part| part == Part::Pin).count();
        let crystals = (0..column.len()).filter(|&layer| column[layer] == Part::Crystal);
        let stretches = crystals.enumerate().map(|(index, ceiling)| {
            let solids = (floor..ceiling).filter(|&layer| column[layer] == Part::Solid).collect();
            Self { floor: std::mem::replace(&mut floor, ceiling + 1), ceiling, is_bottom: index == 0, solids }
        });
        stretches.collect()
    }

    /// The top solid, if it has left its place under the crystal.
    fn fallen_top(&self) -> Option<usize> {
        self.solids.last().copied().filter(|top| top + 1 < self.ceiling)
    }

    /// The highest solid that lies on another or on the base, and where it can have fallen from.
    fn last_fall(&self) -> Option<(usize, usize)> {
        let lies = |&at: &usize| if at == self.floor { self.is_bottom } else { self.solids.contains(&(at - 1)) };
        let index = self.solids.iter().rposition(lies)?;
        Some((self.solids[index], self.solids.get(index + 1).unwrap_or(&self.ceiling) - 1))
    }

    fn needs_ledge(&self) -> bool {
        self.fallen_top().is_some() && self.last_fall().is_none()
    }
}

/// A column before some of its solids fell, and a wall that lets them.
struct BeforeFall {
    column: Vec<Part>,
    wall: Vec<Part>,
}

impl BeforeFall {
    /// `falls` holds each solid's layer after and before, lowest first.
    fn new(column: &[Part], falls: &[(usize, usize)]) -> Self {
        let mut before = Self { column: column.to_vec(), wall: vec![Part::Solid; column.len()] };
        for &(to, from) in falls.iter().rev() {
            before.column.swap(to, from);
            before.wall[from] = Part::Pin;
        }
        before
    }
}

impl<W: Word> Builder<'_, '_, W> {
    /// A column that ends in a crystal, beside a wall: a column with no gap and no crystal.
    pub(super) fn as_walled_column(&mut self, form: Form<W>) -> Option<Turned<W>> {
        let grid = self.grid;
        let part = grid.part_of(form.crystals().lowest());
        let cells = grid.columns(1 << part);
        let wall = form.without(cells);
        let sites = [true, false].map(|wall_is_clockwise| Site { part, wall_is_clockwise });
        let site = sites.into_iter().find(|site| grid.footprint(wall) == 1 << site.towards_wall(grid, 1))?;
        let height = grid.height(form.filled() & cells);
        let column: Vec<_> = (0..height).map(|layer| form.at(grid.place(layer, part))).collect();
        if grid.parts < 3 || wall.crystals().any() || !grid.stands(wall) || column.last() != Some(&Part::Crystal) {
            return None;
        }
        let held = self.held(&column, site).filter(|held| held.form == form);
        held.or_else(|| self.rewalled(&column, site, wall))
    }

    /// The column beside some wall that holds it.
    fn held(&mut self, column: &[Part], site: Site) -> Option<Turned<W>> {
        let stretches = Stretch::all(column);
        let falls: Vec<_> = if !stretches.iter().any(Stretch::needs_ledge) {
            stretches.iter().filter(|stretch| stretch.fallen_top().is_some()).filter_map(Stretch::last_fall).collect()
        } else if self.grid.parts == 4 && column[0] == Part::Solid {
            // The push that made the ledges left this column's ground empty.
            (0..).take_while(|&layer| column[layer] == Part::Solid).map(|layer| (layer, layer + 1)).collect()
        } else {
            return self.held_by_ledges(column, &stretches, site);
        };
        if falls.is_empty() {
            return self.shattered(column, site);
        }
        let before = BeforeFall::new(column, &falls);
        self.rewalled(&before.column, site, site.erect(self.grid, 1, &before.wall))
    }

    /// Builds the column with a wall on the other side, and trades that for `wall`.
    fn rewalled(&mut self, column: &[Part], site: Site, wall: Form<W>) -> Option<Turned<W>> {
        let (held, wall) = (self.held(column, site.flipped())?, self.derive(wall)?);
        let between_walls = self.ops.join(held, wall)?;
        Some(self.ops.keep(between_walls, site.sector(self.grid, 0)))
    }

    /// A column in which nothing fell: its gaps are crystals that are fused across the cut.
    fn shattered(&mut self, column: &[Part], site: Site) -> Option<Turned<W>> {
        let grid = self.grid;
        let form = site.erect(grid, 0, column);
        let gaps = grid.at_or_below(form.crystals()) & !form.filled();
        let across = if site.wall_is_clockwise { grid.anticlockwise(gaps) } else { grid.clockwise(gaps) };
        let ring = self.grow_ring(grid.height(form.pins()), column.len() as u32, form.crystals() | gaps | across)?;
        Some(self.ops.keep(ring, site.sector(grid, 0)))
    }

    /// Drops solids part of the way. Each falls as one piece with a solid of a partner column, when the
    /// crystals under that solid shatter with a tower beyond it: at a cut if a half is wide enough, else at a push.
    fn held_by_ledges(&mut self, column: &[Part], stretches: &[Stretch], site: Site) -> Option<Turned<W>> {
        let grid = self.grid;
        let by_push = grid.parts == 4;
        let mut partner: Vec<_> =
            column.iter().map(|&part| if part == Part::Pin { part } else { Part::Solid }).collect();
        let mut falls = Vec::new();
        for stretch in stretches {
            let Some((&top, lower)) = stretch.solids.split_last() else { continue };
            // A push with an empty ground leaves two gaps, so the lowest solids come down one layer too.
            let rises = by_push && stretch.floor == 0;
            let sinking = (0..lower.len()).take_while(|&index| rises && lower[index] == index + 1).count();
            falls.extend((1..=sinking).map(|layer| (layer, layer + 1)));
            if sinking > 0 {
                partner[1] = Part::Crystal;
            }
            if stretch.fallen_top().is_some() && (rises || stretch.needs_ledge()) {
                let ledge_sinks = sinking > 0 && sinking == lower.len();
                partner[top + usize::from(ledge_sinks)..stretch.ceiling - 1].fill(Part::Crystal);
                falls.push((top, stretch.ceiling - 1));
            }
        }
        let mut before = BeforeFall::new(column, &falls);
        if by_push && column[..2] == [Part::Pin, Part::Gap] {
            // The pin at the base needs a part to be pushed under: crystals that shatter with the partner's.
            let gaps = 1..1 + before.column[1..].iter().take_while(|&&part| part == Part::Gap).count();
            before.column[gaps.clone()].fill(Part::Crystal);
            if !partner[gaps].contains(&Part::Crystal) {
                partner[1] = Part::Crystal;
            }
        }
        let lift = usize::from(by_push);
        let tower = vec![Part::Crystal; if by_push { grid.layers as usize } else { column.len() }];
        let columns = [(1, &before.wall[lift..]), (0, &before.column[lift..]), (-1, &partner[lift..]), (-2, &tower)];
        let rig =
            columns.into_iter().fold(Form::EMPTY, |rig, (places, column)| rig.with(site.erect(grid, places, column)));
        let rig = self.derive(rig)?;
        let fallen = if by_push { self.ops.run(Op::PinPush, rig) } else { self.ops.keep(rig, site.sector(grid, 1)) };
        Some(self.ops.keep(fallen, site.sector(grid, 0)))
    }
}
