//! From a snapshot to values. Its recipes have replayed, and its plans have balanced, as it was read.

use super::{Id, Node, Packed, SavedLine, SavedSource, Snapshot, Values};
use crate::budget::Budget;
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::source::Source;
use crate::lang::syntax::parse_definition;
use crate::lang::value::{Derived, Function, Judged, Line, Origin, Solved, Text, Value};
use crate::plan::Rate;
use crate::story;
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::GzDecoder;
use std::fmt::Display;
use std::io::Read;
use std::rc::Rc;

type Builtins<'a> = &'a dyn Fn(&str) -> Option<Rc<Function>>;

impl Snapshot {
    pub(in crate::lang) fn values(self, builtins: Builtins, budget: &Budget) -> Result<Values> {
        let reader = Reader::of(self.sources, self.nodes, builtins, budget)?;
        let named = |ids: Vec<(Rc<str>, Id)>| -> Result<_> {
            ids.into_iter().map(|(name, id)| Ok((name, reader.earlier(id)?))).collect()
        };
        let made = self.made.iter().map(|id| reader.shape(id)).collect::<Option<_>>().ok_or_else(damaged)?;
        Ok(Values { bindings: named(self.bindings)?, set_aside: named(self.set_aside)?, made })
    }
}

/// The value that `pack` wrote.
pub(in crate::lang) fn unpack(text: &str, builtins: Builtins, budget: &Budget) -> Result<Value> {
    let refused = |fault: &dyn Display| ScriptError::new(format!("this is no saved value, or it is damaged: {fault}"));
    let (bytes, mut json) = (STANDARD.decode(text).map_err(|fault| refused(&fault))?, Vec::new());
    GzDecoder::new(&bytes[..])
        .take(limits::VALUE_BYTES as u64)
        .read_to_end(&mut json)
        .map_err(|fault| refused(&fault))?;
    let (sources, nodes, id): Packed = serde_json::from_slice(&json).map_err(|fault| refused(&fault))?;
    Reader::of(sources, nodes, builtins, budget)?.earlier(id)
}

struct Reader<'a> {
    values: Vec<Value>,
    sources: Vec<Rc<Source>>,
    builtins: Builtins<'a>,
    budget: &'a Budget,
}

fn damaged() -> ScriptError {
    ScriptError::new("a value lacks one of its parts")
}

impl<'a> Reader<'a> {
    fn of(sources: Vec<SavedSource>, nodes: Vec<Node>, builtins: Builtins<'a>, budget: &'a Budget) -> Result<Self> {
        let sources = sources.into_iter().map(|(name, text, path)| Rc::new(Source { name, text, path })).collect();
        let mut reader = Self { values: Vec::new(), sources, builtins, budget };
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
            Node::Craftable(parts) => Value::Craftable(Judged::new(parts.0, parts.1, parts.2, None)),
            Node::Why(parts) => {
                let (shape, factory, verdict, has_story) = *parts;
                let story = has_story.then(|| story::tell(&shape, &factory, self.budget)).flatten();
                Value::Why(Judged::new(shape, factory, verdict, story))
            }
            Node::Recipe(parts) => {
                let (targets, factory, outcome, names) = *parts;
                let mut solved = Solved::new(targets, factory, outcome);
                solved.names = names;
                Value::Recipe(Rc::new(solved))
            }
            Node::Plan(parts) => {
                let SavedLine(shape, outcome, rate, starts) = *parts;
                Value::Plan(Rc::new(Line::new(shape, outcome, Rate::new(rate).map_err(ScriptError::new)?, starts)))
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
