//! `actual -> expected` and `assert`.

use super::{Evaluated, Evaluator};
use crate::lang::error::ScriptError;
use crate::lang::syntax::tree::{Expr, ExprKind};
use crate::lang::value::Value;

impl Evaluator<'_> {
    /// Gives the value of `actual`, if it is the one that is expected.
    pub(super) fn expect(&mut self, actual: &Expr, expected: &Expr) -> Evaluated {
        let got = self.value(actual)?;
        // Lists of puzzles state their answers as `"SSSS" -> True`.
        let word = self.source.at(expected.span);
        if let Some(written) = ["true", "false"].into_iter().find(|answer| answer.eq_ignore_ascii_case(word))
            && self.bound(word).is_none()
            && let Ok(asked) = got.shape(self.board())
        {
            let fault = ScriptError::new(format!("the result is {}, not {written}", got.excerpt()));
            let help = format!("to say whether it can be made, write: craftable({}) -> {written}", asked.shape);
            return Err(fault.help(help).at(&self.source, expected.span).into());
        }
        let wanted = self.value(expected)?;
        if self.at(expected.span, got.equals(&wanted, self.board(), &self.env.engine.cancel))? {
            return Ok(got);
        }
        let fault = ScriptError::new(format!("the result is {}, not {}", got.excerpt(), wanted.excerpt()));
        Err(fault.help(notation_advice(&got, &wanted)).at(&self.source, expected.span).into())
    }

    pub(super) fn assert(&mut self, claim: &Expr, message: Option<&Expr>) -> Evaluated<()> {
        let (holds, sides) = match &claim.kind {
            ExprKind::Compare(comparison, sides) => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                (self.at(claim.span, self.compare(*comparison, &left, &right))?, Some((left, right)))
            }
            _ => (self.truth(claim)?, None),
        };
        if holds {
            return Ok(());
        }
        let mut fault = ScriptError::new(match message.map(|message| self.value(message)).transpose()? {
            Some(Value::String(text)) => format!("assertion failed: {}", crate::text::safe(text.as_str(), 500)),
            Some(other) => format!("assertion failed: {}", other.excerpt()),
            None => "assertion failed".into(),
        });
        if let Some((left, right)) = sides {
            fault = fault.note(format!(" left: {}", left.excerpt())).note(format!("right: {}", right.excerpt()));
            fault = fault.help(notation_advice(&left, &right));
        }
        Err(fault.at(&self.source, claim.span).into())
    }
}

fn notation_advice(a: &Value, b: &Value) -> Option<String> {
    let (Value::Shape(a), Value::Shape(b)) = (a, b) else { return None };
    let advice = "one is in short notation and the other in game notation; structure(x) gives the short code";
    (a.shape.is_in_game_notation() != b.shape.is_in_game_notation()).then(|| advice.into())
}
