//! The text of a kept file. The search owns its header, and its steps once it has others. The comments are the user's.

use crate::lang::{TokenKind, is_header, tokens};
use crate::recipe::Recipe;
use crate::render::{self, Names};
use crate::search::{Solution, Work};

const WORK: &str = "# work so far: ";
const EARLIER: &str = "# Comments on an earlier recipe:";

/// A file without the lines that each save renews. Every line ends with a line break.
#[derive(Clone, Default)]
pub(super) struct Layout {
    shebang: String,
    /// The comments before the first statement.
    top: String,
    body: String,
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

impl Layout {
    pub(super) fn of(recipe: &Recipe) -> Self {
        Self::default().with_steps_of(recipe)
    }

    /// Also gives the work that `text` records. `header` is the number of the header's line.
    pub(super) fn read(text: &str, header: Option<usize>, recipe: &Recipe) -> (Self, Work) {
        let (mut layout, mut work) = (Self::default(), 0);
        let stand_ins = render::stand_ins(recipe).map(|note| format!("# {note}"));
        for (line, number) in text.lines().zip(1..) {
            let part = match line.trim() {
                bare if Some(number) == header || Some(bare) == stand_ins.as_deref() => continue,
                bare if let Some(Ok(recorded)) = bare.strip_prefix(WORK).map(str::parse) => {
                    work = recorded;
                    continue;
                }
                _ if number == 1 && line.starts_with("#!") => &mut layout.shebang,
                bare if layout.body.is_empty() && (bare.is_empty() || is_comment(bare)) => &mut layout.top,
                _ => &mut layout.body,
            };
            part.extend([line, "\n"]);
        }
        (layout, work)
    }

    /// The same with other steps. The old lines that had a comment follow them, as comments.
    pub(super) fn with_steps_of(&self, recipe: &Recipe) -> Self {
        let has_comment =
            |line: &&str| line.contains('#') && tokens(line).any(|token| token.kind == TokenKind::Comment);
        let as_comment = |line: &str| match line.trim() {
            bare if is_comment(bare) => format!("{bare}\n"),
            bare => format!("# {bare}\n"),
        };
        let commented = self.body.lines().filter(has_comment).filter(|&line| line != EARLIER).map(as_comment);
        let earlier: String = commented.filter(|line| !is_header(line)).collect();
        let earlier = if earlier.is_empty() { earlier } else { format!("\n{EARLIER}\n{earlier}") };
        let body = render::statements(recipe, &Names::default()) + &earlier;
        Self { shebang: self.shebang.clone(), top: self.top.clone(), body }
    }

    pub(super) fn text(&self, solution: &Solution, work: Work) -> String {
        let Self { shebang, top, body } = self;
        format!("{shebang}{}{WORK}{work}\n{top}{body}", render::header(solution))
    }
}
