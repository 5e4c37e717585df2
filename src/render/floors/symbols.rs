//! How each building and each platform is drawn. What it carries has the `currentColor`.

use crate::blueprint::{CHUNK, Ground, Model, Opening, Platform, PlatformKind, Role, Side, Tile};
use crate::physics::Op;

/// The side of a tile, in pixels.
pub(crate) const TILE: f64 = 32.0;
pub(super) const DARK: &str = "#181b23";
pub(super) const EMPTY: &str = "#596075";
pub(super) const LIGHT: &str = "#eef0f6";
const BELT_WIDTH: f64 = 14.0;
const PIPE_WIDTH: f64 = 6.0;
/// Half the side of a building of one tile.
const HALF: f64 = TILE / 2.0 - 2.0;
const GREY: &str = "#b4bbcc";
const FOUNDATION: &str = "#2a2f3d";

/// The short name and the colour of a building that is drawn as a block.
pub(super) fn block(model: &Model) -> Option<(&'static str, &'static str)> {
    const TURNS: &str = "#8fd0e8";
    const CUTS: &str = "#f0a38a";
    const STACKS: &str = "#f2cf7a";
    const PAINTS: &str = "#cfaaf0";
    const SOURCES: &str = "#9fdc9a";
    Some(match model.role {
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
        Role::Mixer => ("mix", "#9fb0f5"),
        Role::Overflow => ("over", GREY),
        Role::Trash => ("trash", GREY),
        Role::Pipe if model.tiles.len() == 4 => ("tank", GREY),
        Role::ShapeProducer | Role::FluidProducer | Role::Extractor | Role::Pump => ("", SOURCES),
        Role::Unchecked if !model.inputs.is_empty() => ("filter", "#858ca0"),
        Role::Unchecked if !model.pipes.is_empty() => ("gate", "#858ca0"),
        _ => return None,
    })
}

/// The floors that a lift or a rising pipe spans, from its anchor's.
pub(super) fn rise(model: &Model) -> Option<i32> {
    let ends = model.outputs.iter().chain(&model.pipes).filter(|_| matches!(model.role, Role::Belt | Role::Pipe));
    ends.map(|end| end.tile.floor).find(|&floor| floor != 0)
}

/// The point `reach` of the way from the centre of an opening's tile to the opening, and `across` pixels to its side.
fn point(Opening { tile, side }: Opening, reach: f64, across: f64) -> String {
    let (way, reach) = (Tile::default().step(side, 1), reach * TILE / 2.0);
    let [x, y, dx, dy] = [tile.x, tile.y, way.x, way.y].map(f64::from);
    format!("{:.1},{:.1}", x * TILE + dx * reach - dy * across, y * TILE + dy * reach + dx * across)
}

/// A triangle on the way to an opening, from its base to its tip.
fn arrow(opening: Opening, base: f64, tip: f64) -> String {
    format!("M{} {} {}Z", point(opening, base, -4.5), point(opening, tip, 0.0), point(opening, base, 4.5))
}

/// Curves from each of `from` to each of `to` through the centre, or stubs if one list is empty.
fn ways(from: &[Opening], to: &[Opening]) -> String {
    let curve =
        |a: Opening, b: Opening| format!("M{}Q{} {}", point(a, 1.0, 0.0), point(a, 0.0, 0.0), point(b, 1.0, 0.0));
    if from.is_empty() || to.is_empty() {
        return from
            .iter()
            .chain(to)
            .map(|&end| format!("M{} {}", point(end, 0.0, 0.0), point(end, 1.0, 0.0)))
            .collect();
    }
    from.iter().flat_map(|&a| to.iter().map(move |&b| curve(a, b))).collect()
}

fn stroked(path: &str, colour: &str, width: f64) -> String {
    if path.is_empty() {
        String::new()
    } else {
        format!("<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{width}\"/>")
    }
}

fn filled(path: &str, colour: &str) -> String {
    if path.is_empty() { String::new() } else { format!("<path d=\"{path}\" fill=\"{colour}\"/>") }
}

/// The part of a building that is `floor` above its anchor, facing east about the origin.
pub(super) fn building(model: &Model, floor: i32) -> String {
    let here = |openings: &[Opening]| Vec::from_iter(openings.iter().copied().filter(|end| end.tile.floor == floor));
    let (inputs, outputs, pipes) = (here(&model.inputs), here(&model.outputs), here(&model.pipes));
    let pipes = if block(model).is_some() {
        ways(&pipes, &[])
    } else {
        ways(&pipes[..pipes.len().min(1)], &pipes[pipes.len().min(1)..])
    };
    let mut drawn = stroked(&pipes, GREY, PIPE_WIDTH + 2.0) + &stroked(&pipes, "currentColor", PIPE_WIDTH);
    let mut arrows: String = outputs.iter().map(|&end| arrow(end, 0.25, 0.78)).collect();
    match (block(model), model.role) {
        (Some((_, fill)), role) => {
            arrows = outputs.iter().map(|&end| arrow(end, 0.68, 1.05)).collect();
            arrows.extend(inputs.iter().filter(|_| role != Role::Trash).map(|&end| arrow(end, 0.9, 0.62)));
            drawn += &filled(&boxes(model, floor, HALF), fill);
        }
        (_, Role::Unchecked) => drawn += &filled(&boxes(model, floor, HALF - 6.0), "#454b5e"),
        (_, Role::Label) => drawn += &filled(&boxes(model, floor, HALF - 3.0), "#4a5168"),
        _ => drawn += &stroked(&ways(&inputs, &outputs), "currentColor", BELT_WIDTH),
    }
    let outlined = |element: &str| format!("<{element} fill=\"{DARK}\" stroke=\"currentColor\" stroke-width=\"3\"/>");
    match model.role {
        Role::Launcher | Role::FluidLauncher => drawn += &outlined("path d=\"M-5-11 13 0-5 11Z\""),
        Role::Catcher | Role::FluidCatcher => drawn += &outlined("path d=\"M-12-11H2V11H-12L-4 0Z\""),
        _ if rise(model).is_some() => drawn += &outlined("circle r=\"10\""),
        _ => {}
    }
    drawn + &filled(&arrows, DARK)
}

/// Each rectangle of tiles as one box, which leaves no seams.
fn boxes(model: &Model, floor: i32, half: f64) -> String {
    let tiles = || model.tiles.iter().filter(|tile| tile.floor == floor);
    let pairs = tiles().flat_map(|from| tiles().map(move |to| (from, to)));
    let boxed = |(from, to): (&Tile, &Tile)| {
        let [left, top, right, bottom] = [from.x, from.y, to.x, to.y].map(|place| f64::from(place) * TILE);
        format!("M{},{}H{}V{}H{}Z", left - half, top - half, right + half, bottom + half, left - half)
    };
    let has = |x, y| model.tiles.contains(&Tile::new(x, y, floor));
    pairs
        .filter(|(from, to)| from.x <= to.x && from.y <= to.y && has(from.x, to.y) && has(to.x, from.y))
        .map(boxed)
        .collect()
}

/// The chunks of a platform that lie on `level`, in tiles from the north-west corner of its origin.
pub(super) fn platform(platform: &Platform, level: i32) -> String {
    let (origin, side) = (platform.origin(), CHUNK);
    let chunks = || platform.chunks.iter().filter(|chunk| chunk.floor == level).map(|chunk| chunk.corner());
    let from_origin = |tile: Tile| (tile.x - origin.corner().x, tile.y - origin.corner().y);
    if let Some(conduit) = platform.conduit() {
        let here = |sides: &[Side], is_here: bool| {
            Vec::from_iter(sides.iter().filter(|_| is_here).map(|&side| Opening { tile: Tile::default(), side }))
        };
        let (inputs, outputs) = (
            here(&conduit.inputs, level == origin.floor),
            here(&conduit.outputs, level == origin.floor + conduit.rise),
        );
        let arrows: String = outputs
            .iter()
            .map(|&end| format!("M{} {} {}", point(end, 0.6, -1.8), point(end, 0.8, 0.0), point(end, 0.6, 1.8)))
            .collect();
        let ring = if conduit.rise == 0 {
            String::new()
        } else {
            format!("<circle r=\"4\" fill=\"{DARK}\" stroke=\"currentColor\"/>")
        };
        let (way, width) = (ways(&inputs, &outputs), if conduit.is_pipe { 3.5 } else { 6.4 });
        let scale = f64::from(side) / TILE;
        return format!(
            "<g transform=\"translate({0} {0}) scale({scale})\"><g opacity=\".55\">{1}</g>{ring}{2}</g>",
            side / 2,
            stroked(&way, "currentColor", width),
            stroked(&arrows, LIGHT, 0.6)
        );
    } else if !platform.takes_buildings() {
        let dashes = if matches!(platform.kind, PlatformKind::Extension(_)) { "" } else { " stroke-dasharray=\".6\"" };
        return format!(
            "<rect x=\"2\" y=\"2\" width=\"16\" height=\"16\" rx=\"1\" fill=\"#20242f\" stroke=\"{EMPTY}\" stroke-width=\".3\"{dashes}/>"
        );
    }
    let mut rows = [String::new(), String::new()];
    for start in chunks().flat_map(|corner| (0..side).map(move |y| corner.step(Side::South, y))) {
        let row =
            Vec::from_iter((0..side).map(|x| start.step(Side::East, x)).map(|tile| (tile, platform.ground(tile))));
        for run in row.chunk_by(|a, b| a.1 == b.1).filter(|run| matches!(run[0].1, Ground::Open | Ground::Notch(_))) {
            let ((x, y), length) = (from_origin(run[0].0), run.len());
            rows[usize::from(run[0].1 != Ground::Open)] += &format!("M{x},{y}h{length}v1h-{length}Z");
        }
    }
    filled(&rows[0], FOUNDATION) + &filled(&rows[1], "#3a4154")
}
