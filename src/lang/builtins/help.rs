//! The text of `help`, and the reference page.

use super::topics::{LANGUAGE, Topic, WORDS, topics};
use super::{Invocation, LIBRARY, SECTIONS, builtins};
use crate::engine::Setting;
use crate::lang::error::Result;
use crate::lang::eval::{constants, setting_names, unknown_name};
use crate::lang::value::{Function, Text, Value};
use crate::text;

/// The width that help is wrapped to.
const WIDTH: usize = 78;

fn wrapped(paragraph: &str, indent: &str) -> String {
    textwrap::fill(paragraph, textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent))
}

fn overview() -> String {
    let sections = SECTIONS.iter().map(|(title, table)| (*title, table.iter().map(|builtin| builtin.name).collect()));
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
    let topic = match call.arguments.first().map(|(value, _)| value) {
        None => return Ok(Value::Overview(Text::of(overview())?.into())),
        Some(Value::Function(function)) => function.name(),
        Some(Value::Colour(_)) => "colours",
        Some(_) => call.string(0)?,
    };
    let evaluator = &*call.evaluator;
    let name = topic.trim_matches(text::is_quote).trim_end_matches("()");
    let is_colour = constants().any(|(word, value)| word == name && matches!(value, Value::Colour(_)));
    let name = if is_colour { "colours" } else { name };
    let page = |title: &str, help, example| {
        format!("{title}\n{}\n\nExample:\n{}", wrapped(help, "  "), textwrap::indent(example, "  "))
    };
    let general = match evaluator.function(name) {
        Some(function) => Some(match *function {
            Function::Builtin { name, .. } => page(&function.signature(), LIBRARY[name].help, LIBRARY[name].example),
            Function::Defined(_) => format!("fn {}\n  A function of your own.", function.signature()),
        }),
        None => topic_of(name).map(|topic| page(topic.names[0], topic.help, topic.example)),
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
        return Err(unknown_name("topic", name, builtins().map(|builtin| builtin.name).chain(topics)));
    }
    Value::string(pages.join("\n\n"))
}

/// The topic of the first known word of a phrase, such as `start shapes`.
fn topic_of(phrase: &str) -> Option<&'static Topic> {
    let named = |word: &str| topics().find(|topic| topic.names.iter().any(|name| name.eq_ignore_ascii_case(word)));
    phrase.split(' ').find_map(|word| named(word).or_else(|| named(word.strip_suffix('s')?)))
}

/// The text of docs/builtins.md.
#[cfg(any(test, feature = "xtask"))]
pub(crate) fn reference() -> String {
    let mut page = String::from(
        "# Built-ins\n\n\
         <!-- Generated from src/lang/builtins/ by `cargo xtask text`. -->\n\n\
         `help NAME` shows the same text. A parameter that ends in `?` may be left out. Where a shape is expected, a\n\
         string is read as a code. The examples run on the default 5 × 4 board.\n\n\
         | Section | Built-ins |\n| --- | --- |\n",
    );
    for (title, table) in SECTIONS {
        let links: Vec<_> = table.iter().map(|builtin| format!("[`{0}`](#{0})", builtin.name)).collect();
        page += &format!("| {title} | {} |\n", links.join(", "));
    }
    for (title, table) in SECTIONS {
        page += &format!("\n## {title}\n");
        for builtin in *table {
            let help = textwrap::fill(&format!("`{}`: {}", builtin.function().signature(), builtin.help), 120);
            page += &format!("\n### {}\n\n{help}\n\n```shp\n{}\n```\n", builtin.name, builtin.example);
        }
    }
    page
}
