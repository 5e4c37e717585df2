//! A blueprint's layout as an SVG file, floor by floor.

use super::svg::{Outlines, document, hex};
use crate::blueprint::{Building, Cargo, Export, FLOORS, Model, Opening, Role, Tile, label_text};
use crate::physics::Op;
use crate::text::safe;

/// The side of a tile, in pixels.
const TILE: f64 = 30.0;
/// The tiles left free round each floor, for its heading and for what enters and leaves.
const MARGIN: f64 = 1.5;
/// Half the side of a building of one tile.
const HALF: f64 = TILE / 2.0 - 2.5;
const LONGEST_LABEL: usize = 22;
const BELT: &str = "#7d8599";
const LIGHT: &str = "#eef0f6";

pub(crate) fn blueprint_svg(export: &Export) -> String {
    let Export { blueprint, report, .. } = export;
    let (corner, width, height) = blueprint.bounds();
    let floors =
        blueprint.buildings.iter().flat_map(Building::tiles).map(|tile| tile.floor + 1).max().unwrap_or(FLOORS);
    let panel = ((f64::from(width) + 2.0 * MARGIN) * TILE, (f64::from(height) + 2.0 * MARGIN) * TILE);
    let stride = if width > 2 * height { (0.0, panel.1) } else { (panel.0, 0.0) };
    let mut canvas = Canvas { corner, stride, body: String::new() };
    let size = (panel.0 + stride.0 * f64::from(floors - 1), panel.1 + stride.1 * f64::from(floors - 1));

    (0..floors).for_each(|floor| canvas.floor(floor, width, height));
    for building in &blueprint.buildings {
        let paint = report.paints.get(&building.anchor).map_or(BELT.into(), |&colour| hex(colour));
        building.model().into_iter().for_each(|model| canvas.building(building, model, &paint));
    }
    let mut outlines = Outlines::default();
    for (ends, outwards) in [(&report.inputs, -1.0), (&report.outputs, 1.0)] {
        for (end, cargo) in ends.iter().filter_map(|end| Some((end, end.cargo.first()?))) {
            let (x, y) = canvas.centre(end.tile);
            let (x, radius) = (x + outwards * 1.1 * TILE, TILE / 2.0);
            canvas.body += &match cargo {
                Cargo::Shape(shape) => outlines.draw(shape, (x, y), radius),
                Cargo::Paint(colour) => format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"9\" fill=\"{}\"/>\n", hex(*colour)),
            };
        }
    }
    let body = format!(
        "<rect width=\"100%\" height=\"100%\" fill=\"#1b1d26\"/>\n\
         <g font-family=\"sans-serif\" text-anchor=\"middle\" stroke-linejoin=\"round\">\n{}</g>\n",
        canvas.body
    );
    document(&format!("A blueprint of {width} × {height} tiles"), size, &outlines, &body)
}

struct Canvas {
    corner: Tile,
    /// From one floor's picture to the next.
    stride: (f64, f64),
    body: String,
}

impl Canvas {
    fn centre(&self, tile: Tile) -> (f64, f64) {
        let along = |place: i32, stride: f64| (f64::from(place) + MARGIN + 0.5) * TILE + stride * f64::from(tile.floor);
        (along(tile.x - self.corner.x, self.stride.0), along(tile.y - self.corner.y, self.stride.1))
    }

    /// The point `reach` of the way from the centre of an opening's tile to the opening, and `across` pixels to its side.
    fn point(&self, opening: Opening, reach: f64, across: f64) -> String {
        let ((x, y), way) = (self.centre(opening.tile), Tile::default().step(opening.side, 1));
        let (dx, dy, reach) = (f64::from(way.x), f64::from(way.y), reach * TILE / 2.0);
        format!("{:.1},{:.1}", x + dx * reach - dy * across, y + dy * reach + dx * across)
    }

    fn floor(&mut self, floor: i32, width: i32, height: i32) {
        let (x, y) = self.centre(Tile { floor, ..self.corner });
        let (x, y, across, down) = (x - TILE / 2.0, y - TILE / 2.0, f64::from(width) * TILE, f64::from(height) * TILE);
        let columns = (0..=width).map(|column| format!("M{},{y}v{down}", x + f64::from(column) * TILE));
        let rows = (0..=height).map(|row| format!("M{x},{}h{across}", y + f64::from(row) * TILE));
        self.body += &format!("<path d=\"{}\" stroke=\"#343948\"/>\n", columns.chain(rows).collect::<String>());
        self.text((x + across / 2.0, y - TILE / 2.0), 15, LIGHT, &format!("Floor {floor}"));
    }

    fn building(&mut self, building: &Building, model: &Model, paint: &str) {
        self.body += &format!("<g><title>{} at {}</title>\n", model.id, building.anchor);
        let belts = || building.openings(&model.inputs).chain(building.openings(&model.outputs));
        let is_conduit = matches!(model.role, Role::Belt | Role::Pipe);
        if model.role != Role::Trash {
            self.lines(belts(), BELT, 12);
        }
        self.lines(building.openings(&model.pipes), paint, 6);
        if !is_conduit {
            let (name, fill) = legend(model.role);
            let label = label_text(&building.data).filter(|_| model.role == Role::Label);
            self.block(building, fill, label.unwrap_or(name));
        } else if let [_, last, ..] = model.tiles[..] {
            let arrow = match (model.role, last.floor) {
                (Role::Pipe, _) => "↕",
                (_, 1..) => "▲",
                _ => "▼",
            };
            for tile in building.tiles() {
                let (x, y) = self.centre(tile);
                self.body += &format!(
                    "<circle cx=\"{x}\" cy=\"{y}\" r=\"9\" fill=\"#1b1d26\" stroke=\"{paint}\" stroke-width=\"3\"/>\n"
                );
                self.text((x, y), 10, LIGHT, arrow);
            }
        }
        for output in building.openings(&model.outputs) {
            let corners =
                [(0.68, -4.0), (1.05, 0.0), (0.68, 4.0)].map(|(reach, across)| self.point(output, reach, across));
            self.body += &format!("<path d=\"M{}Z\" fill=\"{LIGHT}\"/>\n", corners.join(" "));
        }
        self.body += "</g>\n";
    }

    fn lines(&mut self, openings: impl Iterator<Item = Opening>, colour: &str, width: u32) {
        let back = -f64::from(width) / TILE;
        let path: String =
            openings.map(|end| format!("M{} {}", self.point(end, back, 0.0), self.point(end, 1.0, 0.0))).collect();
        if !path.is_empty() {
            self.body += &format!("<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n");
        }
    }

    /// A building as a block on each of its floors.
    fn block(&mut self, building: &Building, fill: &str, name: &str) {
        for floor in 0..FLOORS {
            let tiles: Vec<_> = building.tiles().filter(|tile| tile.floor == floor).collect();
            let Some(&first) = tiles.first() else { continue };
            // Each row of tiles as one box, and each column, which leaves no seams.
            let mut path = String::new();
            for (&from, &to) in tiles.iter().flat_map(|from| tiles.iter().map(move |to| (from, to))) {
                if from <= to && (from.x == to.x || from.y == to.y) {
                    let ((left, top), (right, bottom)) = (self.centre(from), self.centre(to));
                    path +=
                        &format!("M{},{}H{}V{}H{}Z", left - HALF, top - HALF, right + HALF, bottom + HALF, left - HALF);
                }
            }
            self.body += &format!("<path d=\"{path}\" fill=\"{fill}\"/>\n");
            self.text(self.centre(first), 9, "#14161d", &safe(name, LONGEST_LABEL));
        }
    }

    /// `text` is a name of ours or a code, so it needs no escapes.
    fn text(&mut self, (x, y): (f64, f64), size: u32, fill: &str, text: &str) {
        let y = y + 0.35 * f64::from(size);
        self.body += &format!("<text x=\"{x}\" y=\"{y:.1}\" font-size=\"{size}\" fill=\"{fill}\">{text}</text>\n");
    }
}

/// A building's short name and its colour.
fn legend(role: Role) -> (&'static str, &'static str) {
    const TURNS: &str = "#8fd0e8";
    const CUTS: &str = "#f0a38a";
    const STACKS: &str = "#f2cf7a";
    const PAINTS: &str = "#cfaaf0";
    match role {
        Role::Machine { op, .. } => match op {
            Op::Rotate => ("cw", TURNS),
            Op::RotateCcw => ("ccw", TURNS),
            Op::Rotate180 => ("180", TURNS),
            Op::DestroyHalf => ("half", CUTS),
            Op::Cut => ("cut", CUTS),
            Op::Swap => ("swap", CUTS),
            Op::Stack => ("stack", STACKS),
            Op::PinPush => ("pin", STACKS),
            Op::Paint => ("paint", PAINTS),
            Op::CrystalGenerator => ("cryst", PAINTS),
        },
        Role::Mixer => ("mix", PAINTS),
        Role::Overflow => ("over", "#b4bbcc"),
        Role::Trash => ("trash", "#b4bbcc"),
        Role::ShapeProducer | Role::FluidProducer => ("make", "#9fdc9a"),
        _ => ("", "#dfe2ea"),
    }
}
