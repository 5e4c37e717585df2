//! From values to a snapshot.

use super::{Id, Node, Packed, SavedFunction, SavedSource, ScriptSettings, Snapshot, Values};
use crate::craft::Truth;
use crate::engine::{Outcome, Question};
use crate::lang::source::Source;
use crate::lang::syntax::Symbols;
use crate::lang::syntax::code::Place;
use crate::lang::value::{Answered, Closure, Derived, Function, Value};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read::GzEncoder};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::io::{self, Read};
use std::path::PathBuf;
use std::rc::Rc;

impl Snapshot {
    pub(in crate::lang) fn new(settings: ScriptSettings, written: Vec<PathBuf>, values: &Values) -> Self {
        let symbols = &*values.bindings.symbols;
        let mut writer = Writer::new(symbols);
        let [bindings, set_aside] = [&values.bindings.sorted(), &values.set_aside]
            .map(|named| named.iter().map(|(name, value)| (name.clone(), writer.value(value))).collect());
        let all = values.bindings.libraries.iter();
        let libraries =
            all.map(|(&(file, name), value)| (symbols.name(file), symbols.name(name), writer.value(value))).collect();
        let made = values.made.iter().map(|shape| writer.shape(shape)).collect();
        Self { settings, written, sources: writer.sources(), nodes: writer.nodes, bindings, libraries, set_aside, made }
    }
}

/// A value as text, from which `unpack` gives it again with all that it knows.
pub(in crate::lang) fn pack(value: &Value, symbols: &Symbols) -> io::Result<String> {
    let mut writer = Writer::new(symbols);
    let id = writer.value(value);
    let (packed, mut bytes): (Packed, _) = ((writer.sources(), writer.nodes, id), Vec::new());
    GzEncoder::new(&serde_json::to_vec(&packed)?[..], Compression::fast()).read_to_end(&mut bytes)?;
    Ok(STANDARD.encode(bytes))
}

struct Writer<'s> {
    symbols: &'s Symbols,
    nodes: Vec<Node>,
    /// By the address of what values share.
    ids: FxHashMap<*const (), Id>,
    sources: IndexMap<*const Source, Rc<Source>>,
}

impl<'s> Writer<'s> {
    fn new(symbols: &'s Symbols) -> Self {
        Self { symbols, nodes: Vec::new(), ids: FxHashMap::default(), sources: IndexMap::new() }
    }

    fn sources(&self) -> Vec<SavedSource> {
        self.sources.values().map(|source| (source.name.clone(), source.text.clone(), source.path.clone())).collect()
    }

    /// What is more than a word is written once, however many values hold it.
    fn once(&mut self, address: Option<*const ()>, node: impl FnOnce(&mut Self) -> Node) -> Id {
        address.and_then(|address| self.ids.get(&address).copied()).unwrap_or_else(|| {
            let node = node(self);
            self.ids.extend(address.map(|address| (address, self.nodes.len())));
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    /// Values nest to a limited depth, so this may recurse.
    fn value(&mut self, value: &Value) -> Id {
        if let Value::Shape(made) = value {
            self.shape(made)
        } else {
            self.once(value.address(), |writer| writer.node(value))
        }
    }

    fn node(&mut self, value: &Value) -> Node {
        match value {
            Value::Nothing | Value::Shape(_) => Node::Nothing,
            Value::Integer(integer) => Node::Integer(*integer),
            Value::Fraction(fraction) => Node::Fraction(**fraction),
            Value::Colour(colour) => Node::Colour(**colour),
            Value::True | Value::False | Value::Unknown => Node::Answer(value.answer().unwrap_or(Truth::Unknown)),
            Value::Range(range) => Node::Range(range.start, range.end),
            Value::String(text) => Node::String(text.read().to_string()),
            Value::Overview(text) => Node::Overview(text.read().to_string()),
            Value::Pair(pair) => Node::Pair(self.value(&pair.read()[0]), self.value(&pair.read()[1])),
            Value::List(list) => Node::List(list.read().iter().map(|item| self.value(item)).collect()),
            Value::Set(set) => Node::Set(set.read().iter().map(|(item, _)| self.value(item)).collect()),
            Value::Map(map) => {
                Node::Map(map.read().iter().map(|(key, value)| (self.value(key), self.value(value))).collect())
            }
            Value::Craftable(answered)
            | Value::Column(answered)
            | Value::Why(answered)
            | Value::Recipe(answered)
            | Value::Plan(answered) => answer_node(value, answered),
            Value::Picture(picture) => Node::Picture(Box::new(picture.sheet.clone())),
            Value::Function(function) => match &**function {
                Function::Builtin { name, .. } => Node::Builtin((*name).into()),
                Function::Defined(closure) => Node::Function(Box::new(self.function(closure))),
            },
        }
    }

    fn function(&mut self, Closure { definition, captured, .. }: &Closure) -> SavedFunction {
        let (source, _) = self.sources.insert_full(Rc::as_ptr(&definition.source), definition.source.clone());
        let library = if let Place::Library(file) = definition.outside { Some(self.symbols.name(file)) } else { None };
        let named = definition.captures.iter().zip(captured);
        let captured = named.map(|((name, _), value)| (self.symbols.name(name.symbol), self.value(value))).collect();
        SavedFunction { source, bytes: definition.span.range(), library, captured }
    }

    /// A history is too long for recursion, so the shapes wait on a stack until their inputs are written.
    fn shape(&mut self, shape: &Rc<Derived>) -> Id {
        let (mut waiting, mut id) = (vec![shape], 0);
        while let Some(&made) = waiting.last() {
            let written = |input: &Rc<Derived>| self.ids.get(&Rc::as_ptr(input).cast()).copied();
            match made.inputs().map(|input| written(input).ok_or(input)).collect() {
                Err(input) => waiting.push(input),
                Ok(inputs) => {
                    let name = made.name.get().cloned();
                    let node = || Node::Shape(Box::new((made.shape().into_owned(), made.origin, inputs, name)));
                    id = self.once(Some(Rc::as_ptr(made).cast()), |_| node());
                    waiting.pop();
                }
            }
        }
        id
    }
}

fn answer_node(value: &Value, Answered { answer, names, .. }: &Answered) -> Node {
    let question @ Question { shapes, factory, .. } = &answer.question;
    let (shape, factory) = (shapes[0].clone(), factory.clone());
    let goals = || question.goals().map(|goal| (goal.shape, goal.rate)).collect();
    let plan = |found| Node::Plan((goals(), question.settings.clone(), found).into());
    let recipe = |found| Node::Recipe((shapes.clone(), factory.clone(), found, names.clone()).into());
    match (answer.outcome.clone(), value) {
        (Outcome::Verdict(verdict), Value::Plan(_)) => plan(Err(verdict)),
        (Outcome::Verdict(verdict), Value::Recipe(_)) => recipe(Err(verdict)),
        (Outcome::Verdict(verdict), Value::Column(_)) => Node::Column((shape, factory, verdict).into()),
        (Outcome::Verdict(verdict), _) => Node::Craftable((shape, factory, verdict).into()),
        (Outcome::Explanation(verdict, story), _) => Node::Why((shape, factory, verdict, story.is_some()).into()),
        (Outcome::Walkthrough(solution), _) => Node::Walkthrough(solution.into()),
        (Outcome::Recipe(solution), _) => recipe(Ok(solution)),
        (Outcome::Plan(planned), _) => plan(Ok(*planned)),
        (Outcome::Blueprint(laid_out), _) => plan(Ok(laid_out.planned)),
    }
}
