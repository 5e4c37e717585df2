//! A recipe as an SVG flow chart: a card for each step, with pictures of its results.

use super::graph::{Graph, Source, input_names, title};
use super::layout::{Link, Slot, centres};
use super::script::codes;
use super::svg::{Outlines, document, hex};
use crate::recipe::{Recipe, Step};
use crate::shape::Shape;
use crate::text::counted;
use rustc_hash::FxHashMap;

const MARGIN: f64 = 20.0;
const HEADING: f64 = 36.0;
const PADDING: f64 = 8.0;
/// The height of a card's title.
const TITLE: f64 = 24.0;
const CARD_GAP: f64 = 20.0;
const RANK_GAP: f64 = 44.0;
/// The width kept for a belt that passes between cards.
const LANE: f64 = 14.0;
/// The size of one character of a code, and the width of one of a title.
const CODE_LETTER: (f64, f64) = (6.7, 12.0);
const TITLE_LETTER: f64 = 7.4;
const BELT: &str = "#8792ad";

/// A step, or one use of a start shape: drawing each use beside its step saves the longest belts.
struct Card<'a> {
    step: Option<(usize, &'a Step)>,
    results: Vec<Outcome<'a>>,
    /// For each input, a card and one of its results.
    inputs: Vec<(usize, usize)>,
    rank: usize,
}

struct Outcome<'a> {
    shape: &'a Shape,
    is_target: bool,
    is_used: bool,
}

fn plate_radius(shape: &Shape) -> f64 {
    (3.5 * shape.board().parts() as f64).max(CODE_LETTER.1 / 2.0 * shape.height() as f64).max(38.0)
}

impl Card<'_> {
    fn title(&self) -> String {
        self.step.map_or("start".into(), |(_, step)| title(step))
    }

    fn radius(&self) -> f64 {
        self.results.iter().map(|result| plate_radius(result.shape)).fold(0.0, f64::max)
    }

    /// The width of one result: its picture, and beside that its code, a layer a line.
    fn panel(&self) -> f64 {
        let shape = self.results[0].shape;
        let letters = shape.board().parts() * (1 + usize::from(shape.is_in_game_notation())) + 1;
        2.0 * self.radius() + letters as f64 * CODE_LETTER.0 + 3.0 * PADDING
    }

    fn width(&self) -> f64 {
        (self.panel() * self.results.len() as f64).max((self.title().len() + 4) as f64 * TITLE_LETTER + 2.0 * PADDING)
    }

    fn height(&self) -> f64 {
        TITLE + 2.0 * self.radius() + PADDING
    }

    /// How far from the centre the belt of input or result number `index` of `count` meets the card.
    fn port(&self, index: usize, count: usize) -> f64 {
        self.width() * ((index as f64 + 0.5) / count as f64 - 0.5)
    }

    fn draw(&self, x: f64, top: f64, outlines: &mut Outlines) -> String {
        let (width, height) = (self.width(), self.height());
        let (left, baseline) = (x - width / 2.0, top + 17.0);
        let (fill, border) = match self.step {
            _ if self.results.iter().any(|result| result.is_target) => {
                ("#2a2f3d", "stroke=\"#ffc94d\" stroke-width=\"2\"")
            }
            Some(_) => ("#2a2f3d", "stroke=\"#49516a\""),
            None => ("#20242f", "stroke=\"#49516a\" stroke-dasharray=\"4 3\""),
        };
        let mut card = format!(
            "<g>\n<title>{}</title>\n\
             <rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"9\" fill=\"{fill}\" {border}/>\n\
             <text x=\"{:.1}\" y=\"{baseline:.1}\" font-size=\"12\" fill=\"{BELT}\">",
            self.step.map_or(self.results[0].shape.to_string(), |(_, step)| step.to_string().replace('>', "&gt;")),
            left + PADDING,
        );
        card += &self.step.map_or(self.title(), |(index, step)| {
            let colour = step.colour.map(|colour| format!(" <tspan fill=\"{}\">{colour}</tspan>", hex(colour)));
            let name = format!("{}{}", step.op.name(), colour.unwrap_or_default());
            format!("{} <tspan fill=\"#eef1f8\" font-weight=\"bold\">{name}</tspan>", index + 1)
        });
        card += "</text>\n";
        for (index, result) in self.results.iter().enumerate() {
            let left = x + self.port(index, self.results.len()) - self.panel() / 2.0 + PADDING;
            card += &result.draw((left, top + TITLE + self.radius()), self.radius(), outlines);
        }
        card + &self.arrows(x, top) + "</g>\n"
    }

    /// The heads of the belts that enter the card, named where there are two.
    fn arrows(&self, centre: f64, top: f64) -> String {
        let Some((_, step)) = self.step else { return String::new() };
        let arrow = |(input, name): (usize, &str)| {
            let x = centre + self.port(input, self.inputs.len());
            let head = format!("<path d=\"M{x:.1},{top:.1}l-4,-7h8z\" fill=\"{BELT}\"/>\n");
            if name.is_empty() {
                return head;
            }
            head + &format!(
                "<text x=\"{:.1}\" y=\"{:.1}\" font-size=\"10\" fill=\"{BELT}\">{name}</text>\n",
                x + 7.0,
                top - 4.0
            )
        };
        input_names(step.op).into_iter().enumerate().take(self.inputs.len()).map(arrow).collect()
    }
}

impl Outcome<'_> {
    fn draw(&self, (left, middle): (f64, f64), radius: f64, outlines: &mut Outlines) -> String {
        let code = self.shape.to_string();
        let first = middle + 4.0 - CODE_LETTER.1 * (self.shape.height().max(1) - 1) as f64 / 2.0;
        let line = |(index, layer)| {
            let (x, y) = (left + 2.0 * radius + PADDING, first + CODE_LETTER.1 * index as f64);
            format!("<tspan x=\"{x:.1}\" y=\"{y:.1}\">{layer}</tspan>")
        };
        format!(
            "<g{}>\n{}<text font-family=\"ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace\" font-size=\"11\" \
             fill=\"#c3cadb\">{}</text>\n</g>\n",
            if self.is_used { "" } else { " opacity=\".35\"" },
            outlines.draw(self.shape, (left + radius, middle), radius),
            code.split_inclusive(':').enumerate().map(line).collect::<String>(),
        )
    }
}

/// The steps in their order, then the start shapes. Each card is as low as the cards that it feeds allow.
fn cards(recipe: &Recipe) -> Vec<Card<'_>> {
    let graph = Graph::of(recipe);
    let outcome = |shape, source| Outcome {
        shape,
        is_target: graph.targets.contains(&source),
        is_used: graph.used.contains(&source),
    };
    let mut cards = Vec::new();
    for (index, step) in recipe.steps().iter().enumerate() {
        let results =
            step.outputs.iter().zip(0..).map(|(shape, output)| outcome(shape, Source::Made { step: index, output }));
        cards.push(Card { step: Some((index, step)), results: results.collect(), inputs: Vec::new(), rank: 0 });
    }
    let start = |shape, is_target| Card {
        step: None,
        results: vec![Outcome { shape, is_target, is_used: true }],
        inputs: Vec::new(),
        rank: 0,
    };
    // Ranks count from the bottom at first.
    for (index, sources) in graph.inputs.iter().enumerate().rev() {
        for (input, &source) in sources.iter().enumerate() {
            let feeder = match source {
                Source::Made { step, output } => (step, output),
                Source::Start(_) if input > 0 && sources[0] == source => cards[index].inputs[0],
                Source::Start(shape) => {
                    cards.push(start(shape, false));
                    (cards.len() - 1, 0)
                }
            };
            cards[feeder.0].rank = cards[feeder.0].rank.max(cards[index].rank + 1);
            cards[index].inputs.push(feeder);
        }
    }
    for &source in &graph.targets {
        if let Source::Start(shape) = source {
            cards.push(start(shape, true));
        }
    }
    let highest = cards.iter().map(|card| card.rank).max().unwrap_or(0);
    cards.iter_mut().for_each(|card| card.rank = highest - card.rank);
    cards
}

/// A slot for each card, then one wherever a belt passes a rank. All the uses of a result share one belt.
fn belts(cards: &[Card]) -> (Vec<Slot>, Vec<Link>) {
    let mut slots: Vec<_> = cards.iter().map(|card| Slot { rank: card.rank, width: card.width() + CARD_GAP }).collect();
    let mut links = Vec::new();
    let mut lanes = FxHashMap::default();
    for (index, card) in cards.iter().enumerate() {
        for (input, &(feeder, output)) in card.inputs.iter().enumerate() {
            let mut from = (feeder, cards[feeder].port(output, cards[feeder].results.len()));
            for rank in cards[feeder].rank + 1..card.rank {
                from = *lanes.entry((feeder, output, rank)).or_insert_with(|| {
                    let to = (slots.len(), 0.0);
                    slots.push(Slot { rank, width: LANE });
                    links.push(Link { from, to });
                    to
                });
            }
            links.push(Link { from, to: (index, card.port(input, card.inputs.len())) });
        }
    }
    (slots, links)
}

/// An SVG file of a recipe, flowing from the start shapes at the top to the targets at the bottom.
pub fn flow_chart(recipe: &Recipe) -> String {
    let cards = cards(recipe);
    let (slots, links) = belts(&cards);
    let heading = format!("{} on {}", counted(recipe.steps().len(), "step"), recipe.factory().board);
    let x: Vec<_> = centres(&slots, &links).iter().map(|x| x + MARGIN - CARD_GAP / 2.0).collect();
    let right = slots.iter().zip(&x).map(|(slot, x)| x + (slot.width - CARD_GAP) / 2.0).fold(160.0, f64::max);
    let mut tops = vec![MARGIN + HEADING];
    for rank in 0..=cards.iter().map(|card| card.rank).max().unwrap_or(0) {
        let height = cards.iter().filter(|card| card.rank == rank).map(Card::height).fold(0.0, f64::max);
        tops.push(tops[rank] + height + RANK_GAP);
    }
    let mut body = format!(
        "<rect width=\"100%\" height=\"100%\" rx=\"12\" fill=\"#181b23\"/>\n\
         <g font-family=\"system-ui,'Segoe UI',Helvetica,Arial,sans-serif\">\n\
         <text x=\"{MARGIN}\" y=\"{}\" font-size=\"15\" font-weight=\"bold\" fill=\"#eef1f8\">{heading}</text>\n\
         <g fill=\"none\" stroke=\"{BELT}\" stroke-width=\"1.6\">\n",
        MARGIN + 14.0
    );
    for Link { from, to } in links {
        let rank = slots[from.0].rank;
        let leaves = tops[rank] + cards.get(from.0).map_or(0.0, Card::height);
        let (x1, x2, y2) = (x[from.0] + from.1, x[to.0] + to.1, tops[rank + 1]);
        let (y1, bend) = (y2 - RANK_GAP, y2 - RANK_GAP / 2.0 - 6.0);
        body += &format!(
            "<path d=\"M{x1:.1},{leaves:.1}V{y1:.1}C{x1:.1},{bend:.1} {x2:.1},{bend:.1} {x2:.1},{:.1}V{y2:.1}\"/>\n",
            y2 - 12.0
        );
    }
    body += "</g>\n";
    let mut outlines = Outlines::default();
    body.extend(cards.iter().zip(&x).map(|(card, &x)| card.draw(x, tops[card.rank], &mut outlines)));
    let size = (right + MARGIN, tops[tops.len() - 1] - RANK_GAP + MARGIN);
    document(&format!("{}: {heading}", codes(recipe.targets(), ", ")), size, &outlines, &(body + "</g>\n"))
}
