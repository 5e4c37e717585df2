//! The text of docs/builtins.md.

use super::SECTIONS;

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
            let help = textwrap::fill(&format!("`{}`: {}", builtin.function(0).signature(), builtin.help), 120);
            page += &format!("\n### {}\n\n{help}\n\n```shp\n{}\n```\n", builtin.name, builtin.example);
        }
    }
    page
}
