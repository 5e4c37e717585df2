//! From values to a snapshot.

use super::{Id, Node, Packed, SavedSource, ScriptSettings, Snapshot, Values};
use crate::engine::{Outcome, Question};
use crate::lang::source::Source;
use crate::lang::value::{Answered, Derived, Function, Value};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read::GzEncoder};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::io::{self, Read};
use std::path::PathBuf;
use std::rc::Rc;

impl Snapshot {
    pub(in crate::lang) fn new(settings: ScriptSettings, written: Vec<PathBuf>, values: &Values) -> Self {
        let mut writer = Writer::default();
        let [bindings, set_aside] = [&values.bindings, &values.set_aside]
            .map(|named| named.iter().map(|(name, value)| (name.clone(), writer.value(value))).collect());
        let made = values.made.iter().map(|shape| writer.shape(shape)).collect();
        Self { settings, written, sources: writer.sources(), nodes: writer.nodes, bindings, set_aside, made }
    }
}

/// A value as text, from which `unpack` gives it again with all that it knows.
pub(in crate::lang) fn pack(value: &Value) -> io::Result<String> {
    let mut writer = Writer::default();
    let id = writer.value(value);
    let (packed, mut bytes): (Packed, _) = ((writer.sources(), writer.nodes, id), Vec::new());
    GzEncoder::new(&serde_json::to_vec(&packed)?[..], Compression::fast()).read_to_end(&mut bytes)?;
    Ok(STANDARD.encode(bytes))
}

#[derive(Default)]
struct Writer {
    nodes: Vec<Node>,
    /// By the address of what values share.
    ids: FxHashMap<*const (), Id>,
    sources: IndexMap<*const Source, Rc<Source>>,
}

impl Writer {
    fn sources(&self) -> Vec<SavedSource> {
        self.sources.values().map(|source| (source.name.clone(), source.text.clone(), source.path.clone())).collect()
    }

    fn add(&mut self, node: Node) -> Id {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn once<T>(&mut self, shared: &Rc<T>, node: impl FnOnce(&mut Self) -> Node) -> Id {
        let address = Rc::as_ptr(shared).cast();
        self.ids.get(&address).copied().unwrap_or_else(|| {
            let node = node(self);
            self.ids.insert(address, self.nodes.len());
            self.add(node)
        })
    }

    /// Lists nest to a limited depth, so this may recurse.
    fn value(&mut self, value: &Value) -> Id {
        match value {
            Value::Nothing => self.add(Node::Nothing),
            Value::Integer(integer) => self.add(Node::Integer(*integer)),
            Value::Colour(colour) => self.add(Node::Colour(*colour)),
            Value::Answer(answer) => self.add(Node::Answer(*answer)),
            Value::Range(range) => self.add(Node::Range(range.start, range.end)),
            Value::String(text) => self.once(text, |_| Node::String(text.as_str().into())),
            Value::Overview(text) => self.once(text, |_| Node::Overview(text.as_str().into())),
            Value::Shape(made) => self.shape(made),
            Value::Pair(pair) => {
                self.once(pair, |writer| Node::Pair(writer.value(&pair.items()[0]), writer.value(&pair.items()[1])))
            }
            Value::List(list) => {
                self.once(list, |writer| Node::List(list.items().iter().map(|item| writer.value(item)).collect()))
            }
            Value::Craftable(answered) | Value::Why(answered) | Value::Recipe(answered) | Value::Plan(answered) => {
                self.once(answered, |_| answer_node(value, answered))
            }
            Value::Picture(picture) => self.once(picture, |_| Node::Picture(Box::new(picture.sheet.clone()))),
            Value::Function(function) => match &**function {
                Function::Builtin { name, .. } => self.add(Node::Builtin((*name).into())),
                Function::Defined(definition) => self.once(definition, |writer| {
                    let (source, _) =
                        writer.sources.insert_full(Rc::as_ptr(&definition.source), definition.source.clone());
                    Node::Function(source, definition.name.start)
                }),
            },
        }
    }

    /// A history is too long for recursion, so the shapes wait on a stack until their inputs are written.
    fn shape(&mut self, shape: &Rc<Derived>) -> Id {
        let (mut waiting, mut id) = (vec![shape], 0);
        while let Some(&made) = waiting.last() {
            let written = |input: &Rc<Derived>| self.ids.get(&Rc::as_ptr(input).cast()).copied();
            match made.inputs.iter().map(|input| written(input).ok_or(input)).collect() {
                Err(input) => waiting.push(input),
                Ok(inputs) => {
                    let name = made.name.get().cloned();
                    id = self.once(made, |_| Node::Shape(Box::new((made.shape.clone(), made.origin, inputs, name))));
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
    let plan =
        |found| Node::Plan((shape.clone(), found, question.rate(), factory.from.clone().unwrap_or_default()).into());
    let recipe = |found| Node::Recipe((shapes.clone(), factory.clone(), found, names.clone()).into());
    match (answer.outcome.clone(), value) {
        (Outcome::Verdict(verdict), Value::Plan(_)) => plan(Err(verdict)),
        (Outcome::Verdict(verdict), Value::Recipe(_)) => recipe(Err(verdict)),
        (Outcome::Verdict(verdict), _) => Node::Craftable((shape, factory, verdict).into()),
        (Outcome::Explanation(verdict, story), _) => Node::Why((shape, factory, verdict, story.is_some()).into()),
        (Outcome::Recipe(solution), _) => recipe(Ok(solution)),
        (Outcome::Plan(planned), _) => plan(Ok(*planned)),
        (Outcome::Blueprint(laid_out), _) => plan(Ok(laid_out.planned)),
    }
}
