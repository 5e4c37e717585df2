//! From a snapshot to values. Its recipes have replayed, and its plans have balanced, as it was read.

use super::{Id, Node, Packed, SavedFunction, SavedSource, Snapshot, Values};
use crate::budget::Cancel;
use crate::engine::{Engine, Goal, Outcome, Question, Settings};
use crate::lang::bindings::Bindings;
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::source::Source;
use crate::lang::syntax::Context;
use crate::lang::text::Text;
use crate::lang::value::{Answered, Derived, Map, Origin, Value};
use crate::recipe::Factory;
use base64::{Engine as _, engine::general_purpose::STANDARD};
use flate2::read::GzDecoder;
use rustc_hash::FxHashMap;
use std::fmt::Display;
use std::io::Read;
use std::rc::Rc;

impl Snapshot {
    /// `like` gives the symbols and the built-ins.
    pub(in crate::lang) fn values(self, like: &Bindings, engine: &Engine) -> Result<Values> {
        let reader = Reader::of(self.sources, self.nodes, like, engine)?;
        let named = |ids: Vec<(Rc<str>, Id)>| -> Result<Vec<_>> {
            ids.into_iter().map(|(name, id)| Ok((name, reader.earlier(id)?))).collect()
        };
        let made = self.made.iter().map(|id| reader.shape(id)).collect::<Option<_>>().ok_or_else(damaged)?;
        let mut bindings = like.emptied();
        named(self.bindings)?.into_iter().for_each(|(name, value)| bindings.insert(&name, value));
        for (file, name, id) in self.libraries {
            bindings.libraries.insert((like.symbols.intern(&file), like.symbols.intern(&name)), reader.earlier(id)?);
        }
        Ok(Values { bindings, set_aside: named(self.set_aside)?, made })
    }
}

/// The value that `pack` wrote.
pub(in crate::lang) fn unpack(text: &str, like: &Bindings, engine: &Engine) -> Result<Value> {
    let refused = |fault: &dyn Display| ScriptError::new(format!("this is no saved value, or it is damaged: {fault}"));
    let (bytes, mut json) = (STANDARD.decode(text).map_err(|fault| refused(&fault))?, Vec::new());
    GzDecoder::new(&bytes[..])
        .take(limits::VALUE_BYTES as u64)
        .read_to_end(&mut json)
        .map_err(|fault| refused(&fault))?;
    let (sources, nodes, id): Packed = serde_json::from_slice(&json).map_err(|fault| refused(&fault))?;
    Reader::of(sources, nodes, like, engine)?.earlier(id)
}

struct Reader<'a> {
    values: Vec<Value>,
    sources: Vec<Rc<Source>>,
    like: &'a Bindings,
    engine: &'a Engine,
}

fn damaged() -> ScriptError {
    ScriptError::new("a value lacks one of its parts")
}

impl<'a> Reader<'a> {
    fn of(sources: Vec<SavedSource>, nodes: Vec<Node>, like: &'a Bindings, engine: &'a Engine) -> Result<Self> {
        let sources = sources.into_iter().map(|(name, text, path)| Rc::new(Source { name, text, path })).collect();
        let mut reader = Self { values: Vec::new(), sources, like, engine };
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
            Node::Colour(colour) => colour.into(),
            Node::Answer(answer) => answer.into(),
            Node::Fraction(fraction) => Value::Fraction(Rc::new(fraction)),
            Node::Range(start, end) => Value::Range(Rc::new(start..end)),
            Node::String(text) => Value::string(text)?,
            Node::Overview(text) => Value::Overview(Text::new(&text)?),
            Node::Shape(parts) => {
                let (shape, origin, inputs, name) = *parts;
                let made = Derived::new(shape.into(), origin, self.inputs(origin, &inputs)?);
                name.map(|name| made.name.set(name));
                Value::Shape(made)
            }
            Node::Pair(first, second) => Value::pair([self.earlier(first)?, self.earlier(second)?])?,
            Node::List(items) => {
                Value::list(items.into_iter().map(|id| self.earlier(id)).collect::<Result<Vec<_>>>()?)?
            }
            Node::Map(entries) => Value::Map(self.map(entries.into_iter().map(|(key, value)| (key, Some(value))))?),
            Node::Set(items) => Value::Set(self.map(items.into_iter().map(|item| (item, None)))?),
            Node::Column(parts) => {
                let (shape, factory, verdict) = *parts;
                Value::Column(Answered::new(answer(vec![shape], &factory, Outcome::Verdict(verdict))?))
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
            Node::Walkthrough(solution) => {
                let (goals, factory) = (solution.recipe.goals().to_vec(), solution.recipe.factory().clone());
                Value::Why(Answered::new(answer(goals, &factory, Outcome::Walkthrough(*solution))?))
            }
            Node::Recipe(parts) => {
                let (shapes, factory, found, names) = *parts;
                Value::Recipe(Answered::named(answer(shapes, &factory, found.into())?, names))
            }
            Node::Plan(parts) => {
                let (goals, settings, found) = *parts;
                let question =
                    Question::new(goals.into_iter().map(|(shape, rate)| Goal { shape, rate }), settings)?.for_plans();
                let outcome = found.map_or_else(Outcome::Verdict, |planned| Outcome::Plan(planned.into()));
                Value::Plan(Answered::new(self.engine.answer(question, outcome)))
            }
            Node::Picture(sheet) => Value::picture(*sheet)?,
            Node::Builtin(name) => self.like.standard(&name).cloned().ok_or_else(damaged)?,
            Node::Function(function) => self.function(*function)?,
        })
    }

    fn map(&self, entries: impl Iterator<Item = (Id, Option<Id>)>) -> Result<Map> {
        let mut map = Map::empty();
        for (key, value) in entries {
            let key = Some(self.earlier(key)?).filter(|key| !key.is_nothing()).ok_or_else(damaged)?;
            map.insert(key, value.map_or(Ok(Value::Nothing), |value| self.earlier(value))?)?;
        }
        Ok(map)
    }

    fn function(&self, SavedFunction { source, bytes, library, captured }: SavedFunction) -> Result<Value> {
        let (source, symbols) = (self.sources.get(source).ok_or_else(damaged)?, &*self.like.symbols);
        let ids: FxHashMap<_, _> = captured.iter().map(|(name, id)| (symbols.intern(name), *id)).collect();
        let library = library.map(|path| symbols.intern(&path));
        let context = Context {
            source,
            symbols,
            library,
            cancel: &Cancel::default(),
            is_builtin: &|_| false,
            is_plan_bound: false.into(),
        };
        let definition = context.definition(bytes.into(), ids.keys().copied().collect())?;
        let values =
            definition.captures.iter().map(|(name, _)| self.earlier(ids[&name.symbol])).collect::<Result<_>>()?;
        Value::closure(definition, values)
    }

    fn inputs(&self, origin: Origin, ids: &[Id]) -> Result<[Option<Rc<Derived>>; 2]> {
        let count = match origin {
            Origin::Given | Origin::Forgotten => 0,
            Origin::Settled => 1,
            Origin::Step(op, _) => op.inputs(),
        };
        let inputs = [0, 1].map(|place| self.shape(ids.get(place)?));
        Some(inputs).filter(|inputs| ids.len() == count && inputs.iter().flatten().count() == count).ok_or_else(damaged)
    }

    fn shape(&self, id: &Id) -> Option<Rc<Derived>> {
        if let Some(Value::Shape(made)) = self.values.get(*id) { Some(made.clone()) } else { None }
    }
}
