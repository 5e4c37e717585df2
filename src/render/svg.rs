//! A shape as the game draws it: concentric layers, seen from above.

use super::rgb;
use crate::shape::{Colour, Kind, Part, Shape};
use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

/// The radius of the ground layer, in the units of the outlines.
const RADIUS: f64 = 100.0;
/// The radius of the plate under a shape, which has room for a square's corners.
const PLATE: f64 = 150.0;
/// The longest side that librsvg and other users of Cairo can draw.
const MOST_PIXELS: f64 = 32_767.0;
/// The pixels that fill a gigabyte when they are drawn.
const MOST_AREA: f64 = 250e6;
/// The dark page of a chart or a sheet, and its fonts.
pub(super) const BACKGROUND: &str = "<rect width=\"100%\" height=\"100%\" rx=\"12\" fill=\"#181b23\"/>";
pub(super) const SANS: &str = "font-family=\"system-ui,'Segoe UI',Helvetica,Arial,sans-serif\"";
/// The colour of lines and of small print.
pub(super) const FAINT: &str = "#8792ad";
const INK: &str = "#1b1d26";
/// The corners of a crystal, along its motif.
const FACETS: [f64; 4] = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0];

pub(super) fn hex(colour: Colour) -> String {
    let (red, green, blue) = rgb(colour);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A whole SVG file, scaled down if it is too large to draw.
pub(super) fn document(title: &str, (width, height): (f64, f64), outlines: &Outlines, body: &str) -> String {
    let title = escaped(title);
    let paths: String = outlines.0.iter().map(|(id, path)| format!("<path id=\"{id}\" d=\"{path}\"/>\n")).collect();
    let scale = (MOST_PIXELS / width.max(height)).min((MOST_AREA / (width * height)).sqrt()).min(1.0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{:.0}\" \
         height=\"{:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\">\n<title>{title}</title>\n\
         <defs>\n{paths}</defs>\n{body}</svg>\n",
        (width * scale).max(1.0),
        (height * scale).max(1.0),
    )
}

/// An SVG file of one shape.
pub(crate) fn svg(shape: &Shape) -> String {
    let side = if shape.height() > 8 || shape.board().parts() > 8 { 512.0 } else { 256.0 };
    let mut outlines = Outlines::default();
    let body = outlines.draw(shape, (side / 2.0, side / 2.0), side / 2.0);
    document(&shape.to_string(), (side, side), &outlines, &body)
}

/// The outlines that a file uses, by their ids. Each is of the first part; the others are turned from it.
#[derive(Default)]
pub(super) struct Outlines(BTreeMap<String, String>);

impl Outlines {
    /// A shape on a plate of this centre and radius.
    pub(super) fn draw(&mut self, shape: &Shape, (x, y): (f64, f64), radius: f64) -> String {
        let (parts, height) = (shape.board().parts(), shape.height());
        let mut drawn = format!(
            "<g transform=\"translate({x:.1} {y:.1}) scale({:.4})\" stroke=\"{INK}\" stroke-linejoin=\"round\">\n\
             <circle r=\"{PLATE}\" fill=\"#3b4254\" stroke=\"none\"/>\n",
            radius / PLATE
        );
        // Only four parts have corners that reach the plate's rim.
        let ground = if parts == 4 { 1.0 } else { 1.14 };
        let shrink = 0.8 / (height.max(5) - 1) as f64;
        let line = (22.0 * shrink).min(40.0 / parts as f64);
        for layer in 0..height {
            let scale = ground * (1.0 - shrink * layer as f64);
            drawn += &format!("<g transform=\"scale({scale:.3})\" stroke-width=\"{:.2}\">\n", line / scale);
            for part in 0..parts {
                drawn += &self.cell(shape, layer, part, RADIUS * shrink * ground / scale);
            }
            drawn += "</g>\n";
        }
        drawn + "</g>\n"
    }

    /// `rim` is the width of the band that the next layer leaves in view.
    fn cell(&mut self, shape: &Shape, layer: usize, part: usize, rim: f64) -> String {
        let sector = Sector { parts: shape.board().parts() };
        let turn = format!("transform=\"rotate({:.1})\"", 360.0 * part as f64 / sector.parts as f64);
        let (held, look) = shape.cell(layer, part);
        let mut used = |name: char, path: &dyn Fn() -> String, paint: &str| {
            let id = format!("{name}{}", sector.parts);
            let element = format!("<use xlink:href=\"#{id}\" {turn} {paint}/>\n");
            self.0.entry(id).or_insert_with(path);
            element
        };
        let fill = |bare| format!("fill=\"{}\"", hex(look.map_or(bare, |look| look.colour)));
        match held {
            Part::Gap => String::new(),
            Part::Solid => {
                let kind = look.unwrap_or_default().kind;
                used(kind.letter(), &|| sector.outline(kind), &fill(Colour::Uncolored))
            }
            Part::Crystal => {
                let body = format!("{} stroke=\"#fff\" stroke-opacity=\".7\"", fill(Colour::Cyan));
                used('c', &|| sector.crystal(), &body)
                    + &used('l', &|| sector.facets(0), "fill=\"#fff\" fill-opacity=\".35\" stroke=\"none\"")
                    + &used('d', &|| sector.facets(2), "fill=\"#000\" fill-opacity=\".18\" stroke=\"none\"")
            }
            Part::Pin => {
                let size = (0.62 * rim).min(RADIUS * 0.3).min(RADIUS * 1.8 / sector.parts as f64);
                let (x, y) = sector.point(0.5, (1.0 + sector.corner()) / 2.0 - size / RADIUS / 2.0);
                format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{size:.1}\" {turn} fill=\"#a3aed0\"/>\n")
            }
        }
    }
}

/// The first part's share of a layer: from twelve o'clock, clockwise.
#[derive(Clone, Copy)]
struct Sector {
    parts: usize,
}

impl Sector {
    /// The point `along` the sector, from 0 to 1, at `reach` times the layer's radius.
    fn point(self, along: f64, reach: f64) -> (f64, f64) {
        let (sin, cos) = (along * TAU / self.parts as f64).sin_cos();
        (RADIUS * reach * sin, -RADIUS * reach * cos)
    }

    /// A part wider than a quarter repeats its motif, so that every type keeps its character.
    fn motifs(self) -> usize {
        if self.parts < 4 { 6 / self.parts } else { 1 }
    }

    /// The points of `motif`, each as (along, reach), repeated across the sector.
    fn rim(self, motif: &[(f64, f64)]) -> Vec<(f64, f64)> {
        let count = self.motifs() as f64;
        let repeated =
            |index| motif.iter().map(move |&(along, reach)| self.point((index as f64 + along) / count, reach));
        (0..self.motifs()).flat_map(repeated).collect()
    }

    /// The outline from the centre, round `motif` and back. A layer of one part has no seam.
    fn path(self, motif: &[(f64, f64)]) -> String {
        polygon((self.parts > 1).then_some((0.0, 0.0)).into_iter().chain(self.rim(motif)))
    }

    /// The reach at which the tangents at a motif's two ends meet.
    fn corner(self) -> f64 {
        1.0 / (PI / (self.parts * self.motifs()) as f64).cos()
    }

    fn outline(self, kind: Kind) -> String {
        let corner = self.corner();
        let curve =
            |reach: fn(f64) -> f64| (0..=24).map(|i| f64::from(i) / 24.0).map(|t| (t, reach(t))).collect::<Vec<_>>();
        match kind {
            Kind::Circle => self.path(&curve(|_| 1.06)),
            Kind::Square | Kind::Hexagon => self.path(&[(0.0, 1.0), (0.5, corner), (1.0, 1.0)]),
            Kind::Star => self.path(&[(0.0, 0.58), (0.5, corner), (1.0, 0.58)]),
            Kind::Windmill => self.path(&[(0.0, 0.58), (0.5, corner), (1.0, 1.0)]),
            Kind::Flower => self.path(&curve(|t| 0.68 + 0.48 * (4.0 * t * (1.0 - t)).sqrt())),
            Kind::Gear => {
                self.path(&[(0.0, 0.84), (0.22, 0.84), (0.33, 1.12), (0.67, 1.12), (0.78, 0.84), (1.0, 0.84)])
            }
            Kind::X => self.path(&[(0.0, 0.7), (0.3, 1.2), (0.5, 0.86), (0.7, 1.2), (1.0, 0.7)]),
            Kind::Y => self.path(&[(0.0, 1.12), (0.2, 1.12), (0.5, 0.76), (0.8, 1.12), (1.0, 1.12)]),
        }
    }

    fn crystal(self) -> String {
        self.path(&FACETS.map(|along| (along, 1.04)))
    }

    /// Every third facet of a crystal, from the `first` on.
    fn facets(self, first: usize) -> String {
        let facets = self.rim(&[(FACETS[first], 1.04), (FACETS[first + 1], 1.04)]);
        facets.chunks(2).map(|edge| polygon([(0.0, 0.0), edge[0], edge[1]])).collect()
    }
}

fn polygon(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    let points: Vec<_> = points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    format!("M{}Z", points.join(" "))
}
