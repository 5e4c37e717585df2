//! The text of `help`, and the reference page.

use super::Value;
use super::builtins::{self, SECTIONS};
use super::error::Result;
use super::eval::{Machine, constants, unknown_name};
use crate::text;

/// The width that help is wrapped to.
const WIDTH: usize = 78;

/// A part of the language that is no built-in.
pub struct Topic {
    /// The first is the one that the overview lists.
    pub names: &'static [&'static str],
    help: &'static str,
    pub example: &'static str,
}

pub const TOPICS: &[Topic] = &[
    Topic {
        names: &["shapes", "codes", "notation"],
        help: "A code lists layers from the ground up, joined by `:`, and each layer clockwise from the top right. In \
               short notation `S` is a solid, `P` a pin, `c` a crystal and `-` nothing. Game notation has two \
               characters for each part.",
        example: "SS--:Pc--\nstructure(CuRr----:P-cb----) -> SS--:Pc--",
    },
    Topic {
        names: &["colours", "colors", "colour", "color"],
        help: "The colours are `uncolored`, `red`, `green`, `blue`, `cyan`, `magenta`, `yellow` and `white`. A code \
               has their first letters.",
        example: "paint(CuCuCuCu, cyan) -> CcCcCcCc",
    },
    Topic {
        names: &["=", "_", "bindings"],
        help: "`name = value` binds a name, and `a, b = pair` takes a pair apart. `_` is the value of the last bare \
               expression.",
        example: "first, second = swap(SSSS, PPPP)\nrotate(first)\nrotate(_) -> second",
    },
    Topic {
        names: &["->", "→"],
        help: "`actual -> expected` is silent if the two are equal. Otherwise it stops, and shows both.",
        example: "stack(SSSS, SSSS) -> SSSS:SSSS",
    },
    Topic {
        names: &["|>"],
        help: "`x |> f` is `f(x)`, and `x |> f(y)` is `f(x, y)`.",
        example: "SSSS |> destroy_half |> stack(PPPP) -> SSPP:PP--",
    },
    Topic {
        names: &["assert"],
        help: "Stops unless the claim is true. A message may follow a comma.",
        example: "assert stable(SS--:SS--), \"it should stand\"",
    },
    Topic {
        names: &["set", "parts", "scenario", "time", "from", "ops"],
        help: "Changes a setting: `layers` and `parts` (1 to 20), `scenario` (normal, insane or hex), `time` (seconds \
               for each search), `from` (start shapes, or default) and `ops` (changes to the usual operations, or \
               default).",
        example: "set scenario normal\nset time 0.5\nset from CuCuCuCu,RuRuRuRu\nset ops +cut,-swap",
    },
    Topic {
        names: &["if", "else", "and", "or", "not", "true", "false", "unknown"],
        help: "Chooses a block, and gives its value. Conditions join with `and`, `or` and `not`. `unknown` is neither \
               true nor false, so it is an error there.",
        example: "if stable(S---:-S--) { \"stands\" } else { \"falls\" }",
    },
    Topic {
        names: &["for", "in", "while", "break", "continue", ".."],
        help: "`for` runs a block for each item of a list, range, string or recipe, and `while` for as long as a \
               condition holds. `break` and `continue` work in both.",
        example: "x = SSSS\nfor i in 0..3 { x = pin_push(x) }\nx -> PPPP:PPPP:PPPP:SSSS",
    },
    Topic {
        names: &["fn", "return"],
        help: "Defines a function, by an expression or by a block. A block gives its last value, or that of `return`.",
        example: "fn pinned(x) = pin_push(x) |> destroy_half\npinned(SSSS) -> PP--:SS--",
    },
    Topic {
        names: &["use"],
        help: "Runs another file, relative to this one, and keeps its bindings. Its `set` statements end with it.",
        example: "use \"parts.shp\"",
    },
];

fn wrapped(paragraph: &str, indent: &str) -> String {
    textwrap::fill(paragraph, textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent))
}

pub(super) fn overview() -> String {
    let sections = SECTIONS.iter().map(|(title, table)| (*title, table.iter().map(|builtin| builtin.name).collect()));
    let topics = ("Topics", TOPICS.iter().map(|topic| topic.names[0]).collect::<Vec<_>>());
    let mut text = String::from("Type a code such as SS--:SS-- to see it, or ask: solve cc--:cc--\n");
    text += "`help NAME` explains any of these, with an example.\n";
    for (title, names) in sections.chain([topics]) {
        let lead = format!("{title:12}");
        text += &format!("\n{lead}{}", wrapped(&names.join("  "), &" ".repeat(lead.len())).trim_start());
    }
    text
}

pub(super) fn page(machine: &Machine, topic: &str) -> Result<Value> {
    let name = topic.trim_matches(text::is_quote).trim_end_matches("()");
    let is_colour = constants().any(|(word, value)| word == name && matches!(value, Value::Colour(_)));
    let name = if is_colour { "colours" } else { name };
    let page = |title: &str, help, example| {
        Value::string(format!("{title}\n{}\n\nExample:\n{}", wrapped(help, "  "), textwrap::indent(example, "  ")))
    };
    match (machine.function(name), TOPICS.iter().find(|topic| topic.names.contains(&name)), machine.bound(name)) {
        (Some(Value::Builtin(builtin)), ..) => page(&builtin.signature(), builtin.help, builtin.example),
        (Some(function), ..) => Value::string(format!("{function}\n  A function of your own.")),
        (_, Some(topic), _) => page(topic.names[0], topic.help, topic.example),
        (.., Some(value)) => Value::string(format!("{name}\n  Your binding of {}: {}", value.kind(), value.summary())),
        _ => {
            let topics = TOPICS.iter().flat_map(|topic| topic.names.iter().copied());
            Err(unknown_name("topic", name, builtins::builtins().map(|builtin| builtin.name).chain(topics)))
        }
    }
}

/// The text of docs/builtins.md.
pub fn reference() -> String {
    let mut page = String::from(
        "# Built-ins\n\n\
         <!-- Generated from src/lang/builtins/ by `UPDATE_DOCS=1 cargo test --test lang reference`. -->\n\n\
         `help NAME` shows the same text. A parameter that ends in `?` may be left out. Where a shape is expected, a\n\
         string is read as a code. The examples run on the default 5 × 4 board.\n\n\
         | Section | Built-ins |\n| --- | --- |\n",
    );
    for (title, table) in &SECTIONS {
        let links: Vec<_> = table.iter().map(|builtin| format!("[`{0}`](#{0})", builtin.name)).collect();
        page += &format!("| {title} | {} |\n", links.join(", "));
    }
    for (title, table) in &SECTIONS {
        page += &format!("\n## {title}\n");
        for builtin in *table {
            let help = textwrap::fill(&format!("`{}`: {}", builtin.signature(), builtin.help), 120);
            page += &format!("\n### {}\n\n{help}\n\n```shp\n{}\n```\n", builtin.name, builtin.example);
        }
    }
    page
}
