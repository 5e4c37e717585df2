//! The man page, made from the definitions that `--help` shows.

use super::args::Args;
use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use std::io;
use textwrap::{Options, WordSplitter};

/// When the commands or their options last changed.
const DATE: &str = "2026-12-25";

/// One page for the whole command, since a user who installs with cargo has no place for a page a subcommand.
pub(super) fn page() -> io::Result<String> {
    let command = Args::command().disable_help_subcommand(true);
    let (man, mut page) = (Man::new(command.clone()).title("SHAPESH").date(DATE), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;

    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    for subcommand in command.get_subcommands() {
        let mut alone = subcommand
            .clone()
            .term_width(72)
            .disable_help_flag(true)
            .help_template("{about}\n\n{all-args}{after-help}");
        let usage = alone.render_usage().to_string().replace("Usage:", command.get_name());
        verbatim(roff.control("SS", [usage.as_str()]), &alone.render_help().to_string());
    }
    // The closing help is a run of titled paragraphs.
    for paragraph in command.get_after_help().map(ToString::to_string).unwrap_or_default().split("\n\n") {
        if let Some((title, body)) = paragraph.split_once(":\n") {
            verbatim(roff.control("SH", [title.to_uppercase().as_str()]), body);
        }
    }
    roff.to_writer(&mut page)?;
    Ok(tidied(&String::from_utf8_lossy(&page)))
}

/// The page as `mandoc -T lint` wants it: no space at the end of a line, and no long line of running text.
fn tidied(page: &str) -> String {
    let mut is_verbatim = false;
    let tidy = |line: &str| {
        is_verbatim = line == ".nf" || (is_verbatim && line != ".fi");
        // `\&` keeps a line that now starts with a full stop from being a request.
        let short =
            Options::new(72).word_splitter(WordSplitter::NoHyphenation).break_words(false).subsequent_indent("\\&");
        let line = line.trim_end();
        (if is_verbatim || line.starts_with('.') { line.into() } else { textwrap::fill(line, short) }) + "\n"
    };
    page.lines().map(tidy).collect()
}

fn verbatim(roff: &mut Roff, text: &str) {
    roff.control("nf", []).text([roman(text.trim_end())]).control("fi", []);
}
