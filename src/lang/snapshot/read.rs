//! From a snapshot to values. Its recipes have replayed, and its plans have balanced, as it was read.

use super::{Id, Node, Packed, SavedSource, Snapshot, Values};
use crate::engine::{Engine, Goal, Outcome, Question, Settings};
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::source::Source;
use crate::lang::syntax::parse_definition;
use crate::lang::value::{Answered, Derived, Function, Origin, Text, Value};
use crate::recipe::Factory;
use base64::{Engine as _, engine::general_purpose::STANDARD};
use flate2::read::GzDecoder;
use std::fmt::Display;
use std::io::Read;
use std::rc::Rc;

type Builtins<'a> = &'a dyn Fn(&str) -> Option<Rc<Function>>;

impl Snapshot {
    pub(in crate::lang) fn values(self, builtins: Builtins, engine: &Engine) -> Result<Values> {
        let reader = Reader::of(self.sources, self.nodes, builtins, engine)?;
        let named = |ids: Vec<(Rc<str>, Id)>| -> Result<_> {
            ids.into_iter().map(|(name, id)| Ok((name, reader.earlier(id)?))).collect()
        };
        let made = self.made.iter().map(|id| reader.shape(id)).collect::<Option<_>>().ok_or_else(damaged)?;
        Ok(Values { bindings: named(self.bindings)?, set_aside: named(self.set_aside)?, made })
    }
}

/// The value that `pack` wrote.
pub(in crate::lang) fn unpack(text: &str, builtins: Builtins, engine: &Engine) -> Result<Value> {
    let refused = |fault: &dyn Display| ScriptError::new(format!("this is no saved value, or it is damaged: {fault}"));
    let (bytes, mut json) = (STANDARD.decode(text).map_err(|fault| refused(&fault))?, Vec::new());
    GzDecoder::new(&bytes[..])
        .take(limits::VALUE_BYTES as u64)
        .read_to_end(&mut json)
        .map_err(|fault| refused(&fault))?;
    let (sources, nodes, id): Packed = serde_json::from_slice(&json).map_err(|fault| refused(&fault))?;
    Reader::of(sources, nodes, builtins, engine)?.earlier(id)
}

struct Reader<'a> {
    values: Vec<Value>,
    sources: Vec<Rc<Source>>,
    builtins: Builtins<'a>,
    engine: &'a Engine,
}

fn damaged() -> ScriptError {
    ScriptError::new("a value lacks one of its parts")
}

impl<'a> Reader<'a> {
    fn of(sources: Vec<SavedSource>, nodes: Vec<Node>, builtins: Builtins<'a>, engine: &'a Engine) -> Result<Self> {
        let sources = sources.into_iter().map(|(name, text, path)| Rc::new(Source { name, text, path })).collect();
        let mut reader = Self { values: Vec::new(), sources, builtins, engine };
        for node in nodes {
            let value = reader.value(node)?;
            reader.values.push(value);
        }
        Ok(reader)
    }

    fn earlier(&self, id: Id) -> Result<Value> {
        self.values.get(id).cloned().ok_or_else(damaged)
    }

    fn value(&self, node: Node) -> Result<Value> {
        let answer = |shapes: Vec<_>, factory: &Factory, outcome| {
            Question::new(shapes, Settings::of(factory)).map(|question| self.engine.answer(question, outcome))
        };
        Ok(match node {
            Node::Nothing => Value::Nothing,
            Node::Integer(integer) => Value::Integer(integer),
            Node::Colour(colour) => Value::Colour(colour),
            Node::Answer(answer) => Value::Answer(answer),
            Node::Range(start, end) => Value::Range(Rc::new(start..end)),
            Node::String(text) => Value::string(text)?,
            Node::Overview(text) => Value::Overview(Rc::new(Text::of(text)?)),
            Node::Shape(parts) => {
                let (shape, origin, inputs, name) = *parts;
                let made = Derived::new(shape, origin, &self.inputs(origin, &inputs)?);
                name.map(|name| made.name.set(name));
                Value::Shape(made)
            }
            Node::Pair(first, second) => Value::pair([self.earlier(first)?, self.earlier(second)?])?,
            Node::List(items) => {
                Value::list(items.into_iter().map(|id| self.earlier(id)).collect::<Result<Vec<_>>>()?)?
            }
            Node::Craftable(parts) => {
                let (shape, factory, verdict) = *parts;
                Value::Craftable(Answered::new(answer(vec![shape], &factory, Outcome::Verdict(verdict))?))
            }
            Node::Why(parts) => {
                let (shape, factory, verdict, has_story) = *parts;
                let outcome = if has_story { Outcome::Verdict(verdict) } else { Outcome::Explanation(verdict, None) };
                Value::Why(Answered::new(self.engine.explained(answer(vec![shape], &factory, outcome)?)))
            }
            Node::Recipe(parts) => {
                let (shapes, factory, found, names) = *parts;
                Value::Recipe(Answered::named(answer(shapes, &factory, found.into())?, names))
            }
            Node::Plan(parts) => {
                let (shape, found, rate, starts) = *parts;
                let factory =
                    Factory { from: (!starts.is_empty()).then_some(starts), ..Factory::standard(shape.board()) };
                let question = Question::new([Goal { shape, rate: Some(rate) }], Settings::of(&factory))?.for_plans();
                let outcome = found.map_or_else(Outcome::Verdict, |planned| Outcome::Plan(planned.into()));
                Value::Plan(Answered::new(self.engine.answer(question, outcome)))
            }
            Node::Picture(sheet) => Value::picture(*sheet)?,
            Node::Builtin(name) => Value::Function((self.builtins)(&name).ok_or_else(damaged)?),
            Node::Function(source, name) => {
                let definition = parse_definition(self.sources.get(source).ok_or_else(damaged)?, name)?;
                Value::Function(Rc::new(Function::Defined(Rc::new(definition))))
            }
        })
    }

    fn inputs(&self, origin: Origin, ids: &[Id]) -> Result<Vec<Rc<Derived>>> {
        let count = match origin {
            Origin::Given | Origin::Forgotten => 0,
            Origin::Settled => 1,
            Origin::Step(op, _) => op.inputs(),
        };
        ids.iter().map(|id| self.shape(id)).collect::<Option<_>>().filter(|_| ids.len() == count).ok_or_else(damaged)
    }

    fn shape(&self, id: &Id) -> Option<Rc<Derived>> {
        if let Some(Value::Shape(made)) = self.values.get(*id) { Some(made.clone()) } else { None }
    }
}
