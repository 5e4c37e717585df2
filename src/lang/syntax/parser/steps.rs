//! Runs of plain steps, which are nearly all of a long recipe.

use super::{Parser, take};
use crate::lang::error::Result;
use crate::lang::source::Span;
use crate::lang::syntax::Rule;
use crate::lang::syntax::tree::{Expr, ExprKind, Script, Statement};
use pest::iterators::Pair;

/// The most bytes that are parsed at once.
const RUN: usize = 16 << 10;

impl Parser<'_> {
    /// Takes the steps on the lines after the one that `rest` ends, and says whether there were any.
    pub(super) fn steps(&self, rest: &mut Span, script: &mut Script) -> Result<bool> {
        let text = self.source().at(*rest);
        if !text.starts_with('\n') {
            return Ok(false);
        }
        let whole_lines = text[..text.floor_char_boundary(RUN)].rfind('\n').map_or(0, |at| at + 1);
        let run = Span::from(rest.start + 1..rest.start + whole_lines);
        let Ok(mut pairs) = self.parsed(Rule::steps, run) else { return Ok(false) };
        self.base.set(run.start);
        let all = take(&mut pairs);
        // The last line break is left, as after any statement.
        rest.start += all.as_str().len();
        for step in all.into_inner() {
            script.starts.push(run.start + step.as_span().start());
            script.statements.push(self.step(step)?);
        }
        Ok(rest.start >= run.start)
    }

    fn step(&self, step: Pair<Rule>) -> Result<Statement> {
        let mut parts = step.into_inner().peekable();
        let first = self.span(&take(&mut parts));
        let target =
            parts.next_if(|part| part.as_rule() == Rule::assign_sign).map(|_| self.target(first)).transpose()?;
        let name = if target.is_some() { self.span(&take(&mut parts)) } else { first };
        let word = |part: Pair<Rule>| self.word(self.span(&part));
        let arguments = std::iter::from_fn(|| parts.next_if(|part| part.as_rule() == Rule::plain)).map(word).collect();
        let span = name.to(self.span(&take(&mut parts)));
        let call = Expr { span, kind: ExprKind::Call(self.call(name, None, arguments, span)) };
        let mut expected = parts.next().map(|part| match (part.as_rule(), self.span(&part), part.into_inner()) {
            (Rule::plain, span, _) => self.word(span),
            (_, span, mut both) => {
                Expr { span, kind: ExprKind::Pair(Box::new([(); 2].map(|()| word(take(&mut both))))) }
            }
        });
        expected.iter_mut().for_each(|expected| self.mark_wildcards(expected));
        Ok(match (target, expected) {
            (Some(target), expected) => Statement::Bind(Box::new([target]), call, expected.map(Box::new)),
            (None, Some(expected)) => Statement::Expect(call, expected),
            (None, None) => Statement::Bare(call),
        })
    }
}
