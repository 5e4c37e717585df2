//! A sheet in SVG: its text, and its figures in rows.

use super::side_svg::{self, CELL, MARK};
use super::svg::{BACKGROUND, FAINT, Outlines, SANS, document, escaped};
use super::{Figure, Markup, Role, Section, Sheet, Span, View};
use crate::shape::Part;

const PAGE: f64 = 800.0;
const MARGIN: f64 = 20.0;
/// The space between figures, and that for an arrow.
const GUTTER: f64 = 18.0;
const ARROW: f64 = 50.0;
const PLATE_RADIUS: f64 = 46.0;
/// Room for a code of five short layers. It puts the shapes of a long list in columns.
const CODE_WIDTH: f64 = 180.0;

/// `letter` is the widest that its letters are on average, and `line` the distance between lines.
#[derive(Clone, Copy)]
struct Font {
    size: u32,
    letter: f64,
    line: f64,
    style: &'static str,
}

const HEADING: Font = Font { size: 15, letter: 8.8, line: 21.0, style: "font-weight=\"bold\" fill=\"#eef1f8\"" };
const TEXT: Font = Font { size: 14, letter: 7.5, line: 20.0, style: "fill=\"#dde2ee\"" };
const CAPTION: Font = Font { size: 12, letter: 6.8, line: 15.0, style: "fill=\"#c3cadb\"" };
const CODE: Font = Font {
    size: 11,
    letter: 6.7,
    line: 14.0,
    style: "fill=\"#c3cadb\" font-family=\"ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace\"",
};

/// Elements, with the room that they take from (0, 0).
#[derive(Default)]
struct Block {
    body: String,
    width: f64,
    height: f64,
}

impl Block {
    fn text(text: &str, font: Font, width: f64) -> Self {
        let mut block = Self::default();
        let wrapped = Markup::paragraph(text, Role::Plain, (width / font.letter) as usize).to_string();
        for line in wrapped.lines() {
            let (baseline, Font { size, style, .. }) = (block.height + f64::from(font.size), font);
            block.body += &format!("<text y=\"{baseline}\" font-size=\"{size}\" {style}>{}</text>\n", escaped(line));
            block.width = block.width.max(line.chars().count() as f64 * font.letter);
            block.height += font.line;
        }
        block
    }

    fn place(&mut self, block: Self, x: f64, y: f64) {
        if !block.body.is_empty() {
            self.body += &format!("<g transform=\"translate({x:.1} {y:.1})\">\n{}</g>\n", block.body);
            (self.width, self.height) = (self.width.max(x + block.width), self.height.max(y + block.height));
        }
    }

    /// Puts `block` under all that is there, `gap` apart.
    fn append(&mut self, block: Self, x: f64, gap: f64) {
        self.place(block, x, self.height + if self.body.is_empty() { 0.0 } else { gap });
    }

    /// Blocks side by side as far as `width` allows, and then in further rows.
    fn flowed(blocks: impl IntoIterator<Item = Self>, gutter: f64, width: f64) -> Self {
        let (mut rows, mut row) = (Self::default(), Self::default());
        for block in blocks {
            if row.width + gutter + block.width > width {
                rows.append(std::mem::take(&mut row), 0.0, GUTTER);
            }
            row.place(block, row.width + if row.body.is_empty() { 0.0 } else { gutter }, 0.0);
        }
        rows.append(row, 0.0, GUTTER);
        rows
    }

    fn document(self, title: &str, margin: f64, outlines: &Outlines) -> String {
        let body = format!("{BACKGROUND}\n<g transform=\"translate({margin} {margin})\" {SANS}>\n{}</g>\n", self.body);
        document(title, (self.width + 2.0 * margin, self.height + 2.0 * margin), outlines, &body)
    }
}

impl Figure {
    /// An SVG file of the view from the side, without the link or the caption.
    pub(crate) fn svg(&self) -> String {
        self.side_view(self.layers).document(&self.shape.to_string(), 8.0, &Outlines::default())
    }

    fn side_view(&self, layers: usize) -> Block {
        let (body, (width, height)) = side_svg::draw(self, layers);
        Block { body, width, height }
    }

    fn plate(&self, outlines: &mut Outlines) -> Block {
        let radius = PLATE_RADIUS.max(5.0 * self.shape.board().parts().max(self.layers) as f64);
        Block { body: outlines.draw(&self.shape, (radius, radius), radius), width: 2.0 * radius, height: 2.0 * radius }
    }

    /// The arrow or the plus that leads to the figure, at the height of the middle of its `layers`.
    fn arrow(&self, layers: usize) -> Block {
        let (x, y) = (ARROW / 2.0, (layers as f64 * CELL / 2.0).max(18.0));
        let word = |y, size, fill| {
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" text-anchor=\"middle\" fill=\"{fill}\">{}</text>\n",
                self.link
            )
        };
        let body = match self.link {
            "" => return Block::default(),
            "+" => word(y + 6.0, 20, FAINT),
            _ => {
                let path = format!("M8,{y}H{}m-6,-4l6,4l-6,4", ARROW - 8.0);
                word(y - 8.0, 12, "#8fb4ff")
                    + &format!("<path d=\"{path}\" fill=\"none\" stroke=\"{FAINT}\" stroke-width=\"1.6\"/>\n")
            }
        };
        Block { body, width: ARROW, height: y }
    }

    /// The figure with its words. It is number `number` in a row whose highest figure has `layers`.
    fn block(&self, view: View, number: usize, layers: usize, outlines: &mut Outlines) -> Block {
        let mut block = self.arrow(layers);
        let mut pictures = if view == View::Plates { self.plate(outlines) } else { self.side_view(layers) };
        match view {
            View::Story => pictures.append(Block::text(&self.caption, CODE, PAGE / 2.0), side_svg::LEFT, 4.0),
            View::Side | View::Plates => {
                pictures.width = pictures.width.max(CODE_WIDTH);
                pictures.append(Block::text(&self.caption, CODE, pictures.width), 0.0, 6.0);
            }
            View::Frames | View::Exhibits => {
                let plate = self.plate(outlines);
                let top = ((layers as f64 * CELL - plate.height) / 2.0).max(0.0);
                pictures.place(plate, pictures.width + 10.0, top);
                let number = if view == View::Frames { format!("{number}. ") } else { String::new() };
                let width = pictures.width;
                pictures.append(Block::text(&(number + &self.caption), CAPTION, width), 0.0, 6.0);
                pictures.append(Block::text(&self.shape.to_string(), CODE, width), 0.0, 2.0);
            }
        }
        block.place(pictures, block.width, 0.0);
        block
    }
}

/// What the drawings of a story mean.
fn key() -> Block {
    let sample = |part, is_hollow| side_svg::part(part, None, is_hollow, (0.0, 0.0));
    let entries = [
        (sample(Part::Solid, false), "solid"),
        (sample(Part::Crystal, false), "crystal"),
        (sample(Part::Pin, false), "pin"),
        (sample(Part::Solid, true) + &side_svg::part(Part::Crystal, None, true, (-CELL, 0.0)), "scaffolding"),
        (side_svg::mark((0.0, 0.0)), "shatters or drops"),
        (format!("<path d=\"M{},0v{CELL}\" stroke=\"{MARK}\" {}/>\n", CELL - 6.0, side_svg::CUT), "cut"),
    ];
    let entry = |(body, meaning): (String, &str)| {
        let mut entry = Block::default();
        entry.place(Block { body, width: CELL, height: CELL }, if meaning == "scaffolding" { CELL } else { 0.0 }, 0.0);
        entry.place(Block::text(meaning, CAPTION, PAGE), entry.width + 4.0, 4.0);
        entry
    };
    Block::flowed(entries.map(entry), GUTTER, PAGE)
}

impl Sheet {
    /// An SVG file of the whole sheet.
    pub(crate) fn svg(&self) -> String {
        let (mut outlines, mut page) = (Outlines::default(), Block::default());
        let heading: String = self.heading.iter().map(|Span { text, .. }| text.as_str()).collect();
        page.append(Block::text(&heading, HEADING, PAGE), 0.0, 0.0);
        for (index, Section { label, text, figures }) in self.sections.iter().enumerate() {
            let mut section = Block::text(label, HEADING, PAGE);
            let indent = if self.view == View::Story && index > 0 { section.width.max(CELL) + 8.0 } else { 0.0 };
            if self.view == View::Frames {
                section.append(Block::text(text, Font { size: 13, letter: 7.9, line: 18.0, ..CODE }, PAGE), 0.0, 0.0);
            } else {
                section.place(Block::text(text, TEXT, PAGE - indent), indent, 1.0);
            }
            let layers = figures.iter().map(|figure| figure.layers).max().unwrap_or(0);
            let blocks =
                figures.iter().zip(1..).map(|(figure, number)| figure.block(self.view, number, layers, &mut outlines));
            let gutter = if self.view == View::Story { 0.0 } else { GUTTER };
            section.append(Block::flowed(blocks, gutter, PAGE - indent), indent, 10.0);
            if self.view == View::Story && index == 0 {
                section.append(key(), 0.0, 12.0);
            }
            page.append(section, 0.0, if index == 0 { 12.0 } else { 26.0 });
        }
        let captions = self.sections.iter().flat_map(|section| &section.figures).map(|figure| figure.caption.as_str());
        let texts = [heading.as_str()].into_iter().chain(self.sections.iter().map(|section| section.text.as_str()));
        let title = texts.chain(captions).find(|text| !text.is_empty()).unwrap_or_default();
        page.document(title, MARGIN, &outlines)
    }
}
