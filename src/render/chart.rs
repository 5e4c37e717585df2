//! A recipe or a plan as an SVG flow chart: a card for each step, with pictures of its results.

use super::graph::input_names;
use super::ranks::{Edge, Node, centres};
use super::script::codes;
use super::svg::{BACKGROUND, FAINT, Outlines, SANS, document, escaped, hex};
use super::words::Naming;
use crate::recipe::{Port, Recipe, Step};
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
/// The outline in the page's colour keeps a rate legible where a belt crosses it.
const RATE_STYLE: &str = "fill=\"#c3cadb\" stroke=\"#181b23\" stroke-width=\"3\" paint-order=\"stroke\"";

/// A step, or one use of a start shape: drawing each use beside its step saves the longest belts.
pub(super) struct Card<'a> {
    pub step: Option<(usize, &'a Step)>,
    /// What its step's operation is called.
    name: &'static str,
    /// Words after the title.
    pub note: String,
    pub results: Vec<Panel<'a>>,
    pub feeds: Vec<Feed>,
    pub rank: usize,
}

/// A belt into one of a card's inputs, from a result of an earlier step or of a start shape's card.
#[derive(Clone)]
pub(super) struct Feed {
    pub input: usize,
    pub card: usize,
    pub output: usize,
    pub label: String,
}

/// One result on a card.
pub(super) struct Panel<'a> {
    pub shape: &'a Shape,
    pub is_target: bool,
    pub is_used: bool,
    /// Words under the card.
    pub note: String,
}

fn small_text((x, y): (f64, f64), attributes: &str, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"10\" {attributes}>{text}</text>\n")
}

fn plate_radius(shape: &Shape) -> f64 {
    (3.5 * shape.board().parts() as f64).max(CODE_LETTER.1 / 2.0 * shape.height() as f64).max(38.0)
}

impl<'a> Card<'a> {
    pub(super) fn new(step: Option<(usize, &'a Step)>, results: Vec<Panel<'a>>) -> Self {
        Self { step, name: "start", note: String::new(), results, feeds: Vec::new(), rank: 0 }
    }

    fn inputs(&self) -> usize {
        self.step.map_or(0, |(_, step)| step.inputs.len())
    }

    fn radius(&self) -> f64 {
        self.results.iter().map(|result| plate_radius(result.shape)).fold(0.0, f64::max)
    }

    /// The width of one result: its picture, and beside that its code, a layer a line.
    fn panel_width(&self) -> f64 {
        let shape = self.results[0].shape;
        let letters = shape.board().parts() * (1 + usize::from(shape.is_in_game_notation())) + 1;
        2.0 * self.radius() + letters as f64 * CODE_LETTER.0 + 3.0 * PADDING
    }

    fn width(&self) -> f64 {
        let colour = self.step.and_then(|(_, step)| step.colour).map_or(0, |colour| colour.to_string().len() + 1);
        let letters = self.name.len() + colour + self.note.len() + 4;
        (self.panel_width() * self.results.len() as f64).max(letters as f64 * TITLE_LETTER + 2.0 * PADDING)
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
             <text x=\"{:.1}\" y=\"{baseline:.1}\" font-size=\"12\" fill=\"{FAINT}\">",
            self.step.map_or(self.results[0].shape.to_string(), |(_, step)| escaped(&step.to_string())),
            left + PADDING,
        );
        card += &self.step.map_or(self.name.into(), |(index, step)| {
            let colour = step.colour.map(|colour| format!(" <tspan fill=\"{}\">{colour}</tspan>", hex(colour)));
            let name = format!("{}{}", self.name, colour.unwrap_or_default());
            format!("{} <tspan fill=\"#eef1f8\" font-weight=\"bold\">{name}</tspan>", index + 1)
        });
        card += format!(" {}", self.note).trim_end();
        card += "</text>\n";
        for (index, result) in self.results.iter().enumerate() {
            let left = x + self.port(index, self.results.len()) - self.panel_width() / 2.0 + PADDING;
            card += &result.draw((left, top + TITLE + self.radius()), self.radius(), outlines);
            card += &small_text((left, top + height + 12.0), RATE_STYLE, &result.note);
        }
        card + &self.arrows(x, top) + "</g>\n"
    }

    /// The heads of the belts that enter the card, named where there are two.
    fn arrows(&self, centre: f64, top: f64) -> String {
        let Some((_, step)) = self.step else { return String::new() };
        let arrow = |(input, name): (usize, &str)| {
            let x = centre + self.port(input, self.inputs());
            let head = format!("<path d=\"M{x:.1},{top:.1}l-4,-7h8z\" fill=\"{FAINT}\"/>\n");
            head + &small_text((x + 7.0, top - 4.0), &format!("fill=\"{FAINT}\""), name)
        };
        let names = input_names(step.op, |output| self.results[output].is_used);
        names.into_iter().enumerate().take(self.inputs()).map(arrow).collect()
    }
}

impl Panel<'_> {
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

/// The steps in their order, then the start shapes.
fn cards(recipe: &Recipe) -> Vec<Card<'_>> {
    let (graph, used) = (recipe.graph(), recipe.used_ports());
    let panel = |port, is_target| Panel {
        shape: recipe.shape(port),
        is_target,
        is_used: used.contains(&port),
        note: String::new(),
    };
    let mut cards = Vec::new();
    for (node, step) in graph.iter() {
        let ports = (0..step.outputs.len()).map(|output| Port::Output(node, output));
        let results = ports.map(|port| panel(port, recipe.target_ports().contains(&port))).collect();
        cards.push(Card::new(Some((node.index(), step)), results));
    }
    let start = |port, is_target| Card::new(None, vec![panel(port, is_target)]);
    for (node, _) in graph.iter().rev() {
        let (index, ports) = (node.index(), graph.inputs(node));
        for (input, &port) in ports.iter().enumerate() {
            let (card, output) = match port {
                Port::Output(node, output) => (node.index(), output),
                Port::Start(_) if input > 0 && ports[0] == port => (cards[index].feeds[0].card, 0),
                Port::Start(_) => {
                    cards.push(start(port, false));
                    (cards.len() - 1, 0)
                }
            };
            cards[index].feeds.push(Feed { input, card, output, label: String::new() });
        }
    }
    cards.extend(recipe.target_ports().iter().filter(|port| port.node().is_none()).map(|&port| start(port, true)));
    cards
}

/// Puts each card as low as the cards that it feeds allow.
fn rank(cards: &mut [Card]) {
    // Ranks count from the bottom at first.
    for index in (0..cards.len()).rev() {
        for feed in cards[index].feeds.clone() {
            cards[feed.card].rank = cards[feed.card].rank.max(cards[index].rank + 1);
        }
    }
    let highest = cards.iter().map(|card| card.rank).max().unwrap_or(0);
    cards.iter_mut().for_each(|card| card.rank = highest - card.rank);
}

/// A node for each card, then one wherever a belt passes a rank. All the uses of a result share one belt.
fn belts(cards: &[Card]) -> (Vec<Node>, Vec<Edge>) {
    let mut nodes: Vec<_> = cards.iter().map(|card| Node { rank: card.rank, width: card.width() + CARD_GAP }).collect();
    let mut edges = Vec::new();
    let mut lanes = FxHashMap::default();
    for (index, card) in cards.iter().enumerate() {
        for &Feed { input, card: feeder, output, .. } in &card.feeds {
            let mut from = (feeder, cards[feeder].port(output, cards[feeder].results.len()));
            for rank in cards[feeder].rank + 1..card.rank {
                from = *lanes.entry((feeder, output, rank)).or_insert_with(|| {
                    let to = (nodes.len(), 0.0);
                    nodes.push(Node { rank, width: LANE });
                    edges.push(Edge { from, to });
                    to
                });
            }
            edges.push(Edge { from, to: (index, card.port(input, card.inputs())) });
        }
    }
    (nodes, edges)
}

/// An SVG file of a recipe, flowing from the start shapes at the top to the targets at the bottom.
pub(crate) fn flow_chart(recipe: &Recipe, naming: Naming) -> String {
    let heading = format!("{} on {}", counted(recipe.steps().len(), "step"), recipe.factory().board);
    chart(cards(recipe), recipe.targets(), &heading, naming)
}

pub(super) fn chart(mut cards: Vec<Card>, targets: &[Shape], heading: &str, naming: Naming) -> String {
    cards.iter_mut().for_each(|card| card.name = card.step.map_or(card.name, |(_, step)| naming(step.op)));
    rank(&mut cards);
    let (nodes, edges) = belts(&cards);
    // Rates need room between the ranks.
    let has_rates = cards.iter().flat_map(|card| &card.results).any(|result| !result.note.is_empty());
    let (rank_gap, foot) = if has_rates { (RANK_GAP + 28.0, 10.0) } else { (RANK_GAP, 0.0) };
    let x: Vec<_> = centres(&nodes, &edges).iter().map(|x| x + MARGIN - CARD_GAP / 2.0).collect();
    let right = nodes.iter().zip(&x).map(|(node, x)| x + (node.width - CARD_GAP) / 2.0).fold(160.0, f64::max);
    let mut tops = vec![MARGIN + HEADING];
    for rank in 0..=cards.iter().map(|card| card.rank).max().unwrap_or(0) {
        let height = cards.iter().filter(|card| card.rank == rank).map(Card::height).fold(0.0, f64::max);
        tops.push(tops[rank] + height + rank_gap);
    }
    let mut body = format!(
        "{BACKGROUND}\n<g {SANS}>\n\
         <text x=\"{MARGIN}\" y=\"{}\" font-size=\"15\" font-weight=\"bold\" fill=\"#eef1f8\">{heading}</text>\n\
         <g fill=\"none\" stroke=\"{FAINT}\" stroke-width=\"1.6\">\n",
        MARGIN + 14.0
    );
    // The edges that end at cards come in the order of the feeds.
    let (mut feeds, mut labels) = (cards.iter().flat_map(|card| &card.feeds), String::new());
    for Edge { from, to } in edges {
        let rank = nodes[from.0].rank;
        let leaves = tops[rank] + cards.get(from.0).map_or(0.0, Card::height);
        let (x1, x2, y2) = (x[from.0] + from.1, x[to.0] + to.1, tops[rank + 1]);
        let (y1, bend) = (y2 - rank_gap, y2 - rank_gap / 2.0 - 6.0);
        body += &format!(
            "<path d=\"M{x1:.1},{leaves:.1}V{y1:.1}C{x1:.1},{bend:.1} {x2:.1},{bend:.1} {x2:.1},{:.1}V{y2:.1}\"/>\n",
            y2 - 12.0
        );
        if let Some(feed) = cards.get(to.0).and_then(|_| feeds.next()) {
            let middle = (x1 + x2) / 2.0;
            labels += &small_text((middle, bend + 3.0), &format!("text-anchor=\"middle\" {RATE_STYLE}"), &feed.label);
        }
    }
    body += &format!("</g>\n{labels}");
    let mut outlines = Outlines::default();
    body.extend(cards.iter().zip(&x).map(|(card, &x)| card.draw(x, tops[card.rank], &mut outlines)));
    let size = (right + MARGIN, tops[tops.len() - 1] - rank_gap + foot + MARGIN);
    document(&format!("{}: {heading}", codes(targets, ", ")), size, &outlines, &(body + "</g>\n"))
}
