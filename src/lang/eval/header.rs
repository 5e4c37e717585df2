//! The comment above a printed recipe, such as `# SS--:SS--: 2 steps, proven minimal`. People believe it, so it is checked.

use super::Evaluator;
use super::replay::Replayed;
use crate::engine::Claim;
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::Span;
use crate::recipe::Recipe;
use crate::shape::code::is_code_text;
use crate::shape::{Board, Shape};
use crate::text::counted;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// A header whose length and goals are true. Its bound is only a claim.
pub(crate) struct Stated {
    pub claim: Claim,
    /// Counted from 1.
    pub line: usize,
    span: Span,
}

/// Whether a line that follows a statement would be taken for a header.
pub(crate) fn is_header(line: &str) -> bool {
    line.trim_start().strip_prefix('#').and_then(|comment| Header::read(comment, false, 0, (0..0).into())).is_some()
}

struct Header<'t> {
    line: usize,
    span: Span,
    /// The codes of its goals, if it gives them.
    subjects: Vec<&'t str>,
    length: usize,
    lower_bound: usize,
}

impl<'t> Header<'t> {
    fn all(text: &'t str) -> Vec<Self> {
        let (mut start, mut is_at_top) = (0, true);
        let read = |(line, number): (&'t str, _)| {
            start += line.len();
            let comment = line.trim_start().strip_prefix('#');
            is_at_top &= comment.is_some() || line.trim().is_empty();
            let begin = start - line.trim_start().len();
            Self::read(comment?, is_at_top, number, (begin..begin + line.trim().len()).into())
        };
        text.split_inclusive('\n').zip(1..).filter_map(read).collect()
    }

    /// Reads `SS--: 1 step`, `SS-- in 1 step` or `SS-- (1 step)`, and what it says of a proof.
    ///
    /// Without a word on a proof, it is only a remark, unless it tops the file and names nothing but codes.
    fn read(comment: &'t str, is_at_top: bool, line: usize, span: Span) -> Option<Self> {
        let (before, rest) = comment.split_at(comment.to_ascii_lowercase().find(" step")?);
        let before = before.trim_start_matches('#').trim();
        let subject = before.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let (length, subject) = (before[subject.len()..].parse().ok()?, subject.trim_end());
        let title = subject.strip_suffix(" in").or(subject.strip_suffix([':', ',', '(']));
        let words = title.unwrap_or(subject).split([',', ' ']);
        let subjects: Vec<_> = words.filter(|word| !word.is_empty() && *word != "and").collect();
        let has_only_codes = subjects.iter().all(|word| is_code_text(word));
        let rest = rest.to_lowercase();
        let proof =
            rest[" step".len()..].trim_start_matches('s').trim_matches(|letter: char| !letter.is_alphanumeric());
        let is_minimal = ["minimal", "optimal"].contains(&proof)
            || ["proven minimal", "proven optimal"].iter().any(|claim| proof.starts_with(claim));
        let is_open = ["not proven", "the fewest found. not proven"].iter().any(|words| proof.starts_with(words));
        let is_claim = match is_minimal || is_open {
            true => title.is_some() || has_only_codes,
            false => proof.is_empty() && is_at_top && has_only_codes,
        };
        let bound = ["lower bound ", "no recipe has fewer than "].iter().find_map(|words| {
            let digits = proof.split_once(words)?.1.split(|letter: char| !letter.is_ascii_digit()).next()?;
            (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
        });
        let lower_bound = if is_minimal { length } else { bound.unwrap_or(0) };
        is_claim.then(|| Self {
            line,
            span,
            subjects: if has_only_codes { subjects } else { Vec::new() },
            length,
            lower_bound,
        })
    }

    fn goals(&self, board: Board) -> Vec<Shape> {
        self.subjects.iter().filter_map(|code| Shape::parse(code, board).ok()).collect()
    }
}

/// What a recipe makes or starts from, each as `Accept::canonical` has it.
fn at_hand(recipe: &Recipe) -> FxHashSet<Shape> {
    let factory = recipe.factory();
    let starts = factory.all_start_shapes();
    let made = recipe.steps().iter().flat_map(|step| &step.outputs);
    starts.iter().chain(made).map(|shape| factory.accept.canonical(shape)).collect()
}

impl Evaluator<'_> {
    /// Each header speaks of the steps from it to the next, and the first also of any before it.
    pub(super) fn with_headers_checked(&self, mut replayed: Vec<Replayed>) -> Result<(Vec<Rc<Recipe>>, Vec<Stated>)> {
        let headers = Header::all(&self.source().text);
        // A header can name a start shape as the goal, and then no step is needed.
        if let (true, Some(header)) = (replayed.is_empty(), headers.first()) {
            let goals = header.goals(self.board());
            let recipe = Recipe::replay(&self.factory()?, &goals, Vec::new()).ok().filter(|_| !goals.is_empty());
            replayed.extend(recipe.map(|recipe| (recipe, Vec::new())));
        }
        // For each header, its steps and the recipe that has the last of them.
        let mut covered = vec![(0, None); headers.len()];
        for (recipe, (_, statements)) in replayed.iter().enumerate().filter(|_| !headers.is_empty()) {
            for &statement in statements {
                let header = headers.partition_point(|header| header.span.start < statement).saturating_sub(1);
                covered[header] = (covered[header].0 + 1, Some(recipe));
            }
        }
        let recipes: Vec<_> = replayed.into_iter().map(|(recipe, _)| Rc::new(recipe)).collect();
        let made: Vec<_> = recipes.iter().filter(|_| !headers.is_empty()).map(|recipe| at_hand(recipe)).collect();
        let mut stated = Vec::new();
        for (header @ &Header { line, span, length, lower_bound, .. }, (steps, recipe)) in headers.iter().zip(covered) {
            self.check_cancel()?;
            if steps != length {
                return self.false_header(span, &format!("the recipe has {}", counted(steps, "step")));
            }
            let Some(number) = recipe.or((recipes.len() == 1).then_some(0)) else { continue };
            let (recipe, factory) = (recipes[number].clone(), recipes[number].factory());
            let named = header.goals(factory.board);
            if let Some(goal) = named.iter().find(|goal| !made[number].contains(&factory.accept.canonical(goal))) {
                return self.false_header(span, &format!("no step makes {goal}"));
            }
            let goals = if named.is_empty() && headers.len() == 1 { recipe.goals().to_vec() } else { named };
            stated.push(Stated { claim: Claim { recipe, goals, length, lower_bound }, line, span });
        }
        Ok((recipes, stated))
    }

    /// Fails a bound above the length, and "minimal" where a first recipe is shorter. It proves no bound.
    pub(super) fn screen_bound(&self, Stated { claim, span, .. }: &Stated) -> Result<()> {
        self.check_cancel()?;
        if claim.lower_bound > claim.length {
            return self.false_header(*span, "its lower bound is above its length");
        }
        let question = claim.question(&self.env.settings.engine).filter(|_| claim.lower_bound == claim.length);
        let first =
            question.and_then(|asked| Some(self.env.engine.solve(asked.at_once()).answer().solution()?.length()));
        first.filter(|&length| length < claim.length).map_or(Ok(()), |shorter| {
            let fault = format!("the recipe is not minimal, as there is one of {}", counted(shorter, "step"));
            self.false_header(*span, &fault)
        })
    }

    fn false_header<T>(&self, span: Span, fault: &str) -> Result<T> {
        let error = ScriptError::new(format!("the header is false: {fault}"));
        self.at(span, Err(error.help("correct this comment, or delete it".to_owned())))
    }
}
