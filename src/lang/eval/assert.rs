//! `actual -> expected` and `assert`.

use super::Evaluator;
use crate::lang::error::{Result, ScriptError};
use crate::lang::syntax::code::Register;
use crate::lang::value::Value;

impl Evaluator<'_> {
    pub(super) fn expect(&mut self, actual: Register) -> Result<()> {
        let (wanted, got) = (self.take(actual + 1), self.get(actual));
        if self.equal(got, &wanted)? {
            self.host.held(&wanted);
            return Ok(());
        }
        // Lists of puzzles state their answers as `"SSSS" -> True`.
        let help = match (got.shape(self.board()), wanted.answer()) {
            (Ok(asked), Some(answer)) => {
                Some(format!("to say whether it can be made, write: craftable({}) -> {answer}", asked.shape()))
            }
            _ => notation_advice(got, &wanted),
        };
        Err(ScriptError::new(format!("the result is {}, not {}", got.excerpt(), wanted.excerpt())).help(help))
    }

    pub(super) fn failed_assertion(&self, sides: Register) -> ScriptError {
        let [left, right, message] = [0, 1, 2].map(|number| self.get(sides + number));
        let fault = ScriptError::new(match message {
            Value::Nothing => "assertion failed".into(),
            Value::String(text) => format!("assertion failed: {}", crate::text::safe(&text.read(), 500)),
            other => format!("assertion failed: {}", other.excerpt()),
        });
        if left.is_nothing() {
            return fault;
        }
        let fault = fault.note(format!(" left: {}", left.excerpt())).note(format!("right: {}", right.excerpt()));
        fault.help(notation_advice(left, right))
    }
}

fn notation_advice(a: &Value, b: &Value) -> Option<String> {
    let (Value::Shape(a), Value::Shape(b)) = (a, b) else { return None };
    let advice = "one is in short notation and the other in game notation; structure(x) gives the short code";
    (a.shape().is_in_game_notation() != b.shape().is_in_game_notation()).then(|| advice.into())
}
