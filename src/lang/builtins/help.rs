//! The text of `help`.

use super::topics::{LANGUAGE, Topic, WORDS, topics};
use crate::engine::Setting;
use crate::lang::error::Result;
use crate::lang::eval::{Invocation, Library, setting_names, unknown_name};
use crate::lang::syntax::code::Definition;
use crate::lang::text::Text;
use crate::lang::value::{Function, Value};
use crate::shape::Colour;
use crate::text;

/// The width that help is wrapped to.
const WIDTH: usize = 78;

fn wrapped(paragraph: &str, indent: &str) -> String {
    textwrap::fill(paragraph, textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent))
}

fn overview(library: &Library) -> String {
    let sections =
        library.sections.iter().map(|(title, table)| (*title, table.iter().map(|builtin| builtin.name).collect()));
    let listed = |topics: &[Topic]| topics.iter().map(|topic| topic.names[0]).collect::<Vec<_>>();
    let mut text = String::from("Type a code such as SS--:SS-- to see it, or ask: solve cc--:cc--\n");
    text += "`help NAME` explains any of these, with an example.\n";
    for (title, names) in sections.chain([("Language", listed(LANGUAGE)), ("Words", listed(WORDS))]) {
        let lead = format!("{title:12}");
        text += &format!("\n{lead}{}", wrapped(&names.join("  "), &" ".repeat(lead.len())).trim_start());
    }
    text
}

pub(super) fn help(call: &mut Invocation) -> Result<Value> {
    let library = call.evaluator.env.library;
    let page = |title: &str, help, example| {
        format!("{title}\n{}\n\nExample:\n{}", wrapped(help, "  "), textwrap::indent(example, "  "))
    };
    let of_function = |function: &Function| match function {
        Function::Builtin { number, .. } => {
            page(&function.signature(), library.all[*number].help, library.all[*number].example)
        }
        Function::Defined(closure) => with_its_comment(&closure.definition),
    };
    let topic = match call.arguments().first() {
        None => return Ok(Value::Overview(Text::of(overview(library))?)),
        Some(Value::Function(function)) => return Value::string(of_function(function)),
        Some(Value::Colour(_)) => "colours".into(),
        Some(_) => call.string(0)?.read().to_string(),
    };
    let evaluator = &*call.evaluator;
    let name = topic.trim_matches(text::is_quote).trim_end_matches("()");
    let of_topic = |name| topic_of(name).map(|topic| page(topic.names[0], topic.help, topic.example));
    let general = match evaluator.function(name) {
        Some(function) => Some(of_function(&function)),
        None => of_topic(if Colour::from_name(name).is_some() { "colours" } else { name }),
    };
    let setting = Setting::find(name).ok().map(|setting| {
        let help = format!("{}. Default: {}.", setting.help, setting.default());
        format!("{}\n{}", setting.usage(), wrapped(&help, "  "))
    });
    let bound = evaluator.bound(name).filter(|value| name != "_" && !matches!(value, Value::Function(_)));
    let own = bound.map(|value| format!("{name}\n  Your binding of {}: {}", value.kind(), value.summary()));
    let pages: Vec<_> = own.into_iter().chain(general).chain(setting).collect();
    if pages.is_empty() {
        let topics = topics().flat_map(|topic| topic.names.iter().copied()).chain(setting_names());
        return Err(unknown_name("topic", name, library.all.iter().map(|builtin| builtin.name).chain(topics)));
    }
    Value::string(pages.join("\n\n"))
}

/// The lines that define a function, from the comment above them on.
fn with_its_comment(Definition { source, span, .. }: &Definition) -> String {
    let (above, lead) = source.text[..span.start].rsplit_once('\n').unwrap_or(("", &source.text[..span.start]));
    let comment: Vec<_> = above.rsplit('\n').take_while(|line| line.trim_start().starts_with('#')).collect();
    // Only the first statement of a line is what the comment speaks of.
    if lead.contains([';', '{', '(']) {
        return source.at(*span).into();
    }
    let own = format!("{lead}{}", source.at(*span));
    textwrap::dedent(&Vec::from_iter(comment.into_iter().rev().chain([&*own])).join("\n"))
}

/// The topic of the first known word of a phrase, such as `start shapes`.
fn topic_of(phrase: &str) -> Option<&'static Topic> {
    let named = |word: &str| topics().find(|topic| topic.names.iter().any(|name| name.eq_ignore_ascii_case(word)));
    phrase.split(' ').find_map(|word| named(word).or_else(|| named(word.strip_suffix('s')?)))
}
