//! What Tab offers.

use crate::lang::commands::{self, Command};
use crate::lang::{Disk, Session, TokenKind, completions, tokens};
use crate::text::is_quote;
use rustyline::completion::Pair;
use std::fs::DirEntry;
use std::path::{Path, is_separator};

/// Where the text to replace starts in `typed`, and what may replace it.
pub(super) fn candidates(session: &Session, typed: &str) -> (usize, Vec<Pair>) {
    let pair = |text: String| Pair { display: text.clone(), replacement: text };
    let line = typed.rsplit('\n').next().unwrap_or(typed);
    if line.trim().is_empty() {
        // A tab here indents, as in a script that is pasted key by key.
        return (typed.len(), vec![pair("    ".into())]);
    }
    if let Some((begun, quote)) = begun_path(session, line) {
        return (typed.len() - begun.len(), paths(begun, quote));
    }
    let (begun, words) = words(session, line);
    (typed.len() - begun.len(), words.into_iter().map(pair).collect())
}

/// The path that `line` ends in, as typed, and the quote that opened it.
fn begun_path<'l>(session: &Session, line: &'l str) -> Option<(&'l str, Option<char>)> {
    if let Some(string) = tokens(line).last().filter(|token| token.kind == TokenKind::OpenString) {
        let mut letters = line[string.range.start..].chars();
        let quote = letters.next();
        return Some((letters.as_str(), quote));
    }
    let saving = matches!(Command::parse(line, session), Some((Command::Save | Command::SaveOver, _)));
    line.trim_start().rsplit_once(' ').filter(|_| saving).map(|(_, last)| (last, None))
}

/// The paths that start with `begun`, written so that the language reads them back: with `/` on every system.
fn paths(begun: &str, quote: Option<char>) -> Vec<Pair> {
    let meant = match quote {
        Some(_) => {
            begun.split(r"\\").map(|run| run.replace("\\\"", "\"").replace("\\'", "'")).collect::<Vec<_>>().join(r"\")
        }
        None => begun.into(),
    };
    let (folder, start) = meant.split_at(meant.rfind(is_separator).map_or(0, |at| at + 1));
    let searched = Disk::expanded(Path::new(if folder.is_empty() { "." } else { folder })).read_dir();
    let offer = |entry: DirEntry| {
        let name = entry.file_name().into_string().ok().filter(|name| name.starts_with(start))?;
        let display = name + if entry.path().is_dir() { "/" } else { "" };
        let path = folder.replace(is_separator, "/") + &display;
        let escaped = |quote: char| path.replace('\\', r"\\").replace(quote, &format!("\\{quote}"));
        let replacement = match quote {
            Some(quote) => escaped(if quote == '\'' { quote } else { '"' }),
            None if path.contains(|letter: char| " ,#()".contains(letter) || is_quote(letter)) => {
                format!("\"{}{}", escaped('"'), if path.ends_with('/') { "" } else { "\"" })
            }
            None => path.clone(),
        };
        (!path.contains(char::is_control)).then_some(Pair { display, replacement })
    };
    let mut paths: Vec<_> = searched.into_iter().flatten().flatten().filter_map(offer).collect();
    paths.sort_by(|a, b| a.display.cmp(&b.display));
    paths
}

/// The word that `line` ends in, and the words that start with it and could stand there.
pub(super) fn words<'l>(session: &Session, line: &'l str) -> (&'l str, Vec<String>) {
    let (begun, words) = completions(session, line, &Vec::from_iter(commands::names()));
    (begun, if begun_path(session, line).is_some() { Vec::new() } else { words })
}
