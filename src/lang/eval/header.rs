//! The comment above a printed recipe, such as `# SS--:SS--: 2 steps, proven minimal`. People believe it, so it is checked.

use super::Evaluator;
use super::replay::Replayed;
use crate::engine::Question;
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::Span;
use crate::recipe::Recipe;
use crate::shape::code::is_code_text;
use crate::shape::{Board, Shape};
use crate::text::counted;
use rustc_hash::FxHashSet;

struct Header<'t> {
    span: Span,
    /// The codes of its goals, if it gives them.
    subjects: Vec<&'t str>,
    length: usize,
    lower_bound: usize,
}

impl<'t> Header<'t> {
    fn all(text: &'t str) -> Vec<Self> {
        let (mut start, mut is_at_top) = (0, true);
        let read = |line: &'t str| {
            start += line.len();
            let comment = line.trim_start().strip_prefix('#');
            is_at_top &= comment.is_some() || line.trim().is_empty();
            let begin = start - line.trim_start().len();
            Self::read(comment?, is_at_top, (begin..begin + line.trim().len()).into())
        };
        text.split_inclusive('\n').filter_map(read).collect()
    }

    /// Reads `SS--: 1 step`, `SS-- in 1 step` or `SS-- (1 step)`, and what it says of a proof.
    ///
    /// Without a word on a proof, it is only a remark, unless it tops the file and names nothing but codes.
    fn read(comment: &'t str, is_at_top: bool, span: Span) -> Option<Self> {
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
        let is_claim = match is_minimal || proof.starts_with("not proven") {
            true => title.is_some() || has_only_codes,
            false => proof.is_empty() && is_at_top && has_only_codes,
        };
        let digits =
            proof.split_once("lower bound ").and_then(|(_, rest)| rest.split(|c: char| !c.is_ascii_digit()).next());
        let lower_bound = if is_minimal { length } else { digits.and_then(|digits| digits.parse().ok()).unwrap_or(0) };
        is_claim.then(|| Self {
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
    pub(super) fn with_headers_checked(&self, mut replayed: Vec<Replayed>) -> Result<Vec<Recipe>> {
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
        let recipes: Vec<_> = replayed.into_iter().map(|(recipe, _)| recipe).collect();
        let made: Vec<_> = recipes.iter().filter(|_| !headers.is_empty()).map(at_hand).collect();
        for (header, (steps, recipe)) in headers.iter().zip(covered) {
            self.check_cancel()?;
            let recipe = recipe.or((recipes.len() == 1).then_some(0));
            let fault = match recipe {
                _ if steps != header.length => Some(format!("the recipe has {}", counted(steps, "step"))),
                _ if header.lower_bound > steps => Some("its lower bound is above its length".into()),
                Some(recipe) => self.refutation(header, headers.len() == 1, &recipes[recipe], &made[recipe]),
                None => None,
            };
            if let Some(fault) = fault {
                let error = ScriptError::new(format!("the header is false: {fault}"));
                return self.at(header.span, Err(error.help("correct this comment, or delete it".to_owned())));
            }
        }
        Ok(recipes)
    }

    /// A goal that is not made, or a first recipe that is shorter than the header allows. It proves no bound.
    fn refutation(&self, header: &Header, is_only: bool, recipe: &Recipe, made: &FxHashSet<Shape>) -> Option<String> {
        let factory = recipe.factory();
        let named = header.goals(factory.board);
        if let Some(goal) = named.iter().find(|goal| !made.contains(&factory.accept.canonical(goal))) {
            return Some(format!("no step makes {goal}"));
        }
        let goals = if named.is_empty() && is_only { recipe.goals() } else { &named };
        let is_one_question =
            goals.first().is_some_and(|first| goals.iter().all(|goal| first.check_alike(goal).is_ok()));
        let question = || Question::in_factory(goals.to_vec(), factory, &self.env.settings.engine).at_once();
        let first = (header.lower_bound == header.length && is_one_question).then(|| self.env.engine.solve(question()));
        let shorter = Some(first?.answer().solution()?.length()).filter(|&length| length < header.length)?;
        Some(format!("the recipe is not minimal, as there is one of {}", counted(shorter, "step")))
    }
}
