//! The fenced blocks of a Markdown file, and rewriting them in place.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use std::ops::Range;

pub(super) struct Block {
    /// The words after the opening fence, the language first.
    info: Vec<String>,
    pub text: String,
    /// The line of the opening fence, counted from 1.
    pub line: usize,
    pub is_closed: bool,
    /// Whether only blank lines and HTML comments lie between it and the block before.
    pub follows_block: bool,
    /// What each line starts with inside a list item or a quotation.
    margin: String,
    fence: String,
}

impl Block {
    pub(super) fn language(&self) -> &str {
        self.info.first().map_or("", |word| word)
    }

    /// Whether it holds what a terminal shows, and not what a pipe gets.
    pub(super) fn has_pictures(&self) -> bool {
        self.info.iter().any(|word| word == "pictures")
    }
}

/// The blocks of `page`, whose lines end in `\n`.
pub(super) fn blocks(page: &str) -> Vec<Block> {
    let (mut blocks, mut open, mut follows_block) = (Vec::new(), None::<Block>, false);
    let (mut line, mut counted) = (1, 0);
    for (event, Range { start, end }) in Parser::new(page).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                line += page[counted..start].matches('\n').count();
                counted = start;
                let lead = page[..start].rsplit('\n').next().unwrap_or_default();
                open = Some(Block {
                    info: info.split([' ', '\t', ',']).map(str::to_lowercase).collect(),
                    text: String::new(),
                    line,
                    is_closed: false,
                    follows_block,
                    margin: lead.replace(|letter| !matches!(letter, '>' | '\t'), " "),
                    fence: page[start..].chars().take_while(|&letter| page[start..].starts_with(letter)).collect(),
                });
            }
            (Event::Text(text), Some(block)) => block.text += &text,
            (Event::End(TagEnd::CodeBlock), Some(block)) => {
                block.is_closed = page[start..end].lines().count() > 1 + block.text.lines().count()
                    // Its own fence is missing if it runs on to the end of the next block.
                    && !block.text.lines().any(|line| line.starts_with(&block.fence));
                blocks.extend(open.take());
                follows_block = true;
            }
            (Event::Start(Tag::HtmlBlock) | Event::End(TagEnd::HtmlBlock) | Event::Html(_), _) => {}
            _ => follows_block = false,
        }
    }
    blocks
}

/// `file` with new text in some closed blocks, which are in order. Every other byte stays, and so do its line ends.
pub(super) fn rewritten(file: &[u8], changes: &[(&Block, String)]) -> Vec<u8> {
    let mut lines = lines_with_ends(file).into_iter();
    let (mut out, mut next_line) = (Vec::new(), 1);
    for (block, text) in changes {
        out.extend(lines.by_ref().take(block.line - next_line).flatten());
        let old_count = block.text.lines().count();
        let (opening, closing) = (lines.next().unwrap_or_default(), lines.nth(old_count).unwrap_or_default());
        next_line = block.line + old_count + 2;
        // A fence must be longer than any that the text starts a line with.
        let mark = block.fence.as_bytes()[0];
        let run = |line: &str| line.trim_start().bytes().take_while(|&byte| byte == mark).count();
        let longer_by = (1 + text.lines().map(run).max().unwrap_or(0)).saturating_sub(block.fence.len());
        let lengthened = |line: &[u8]| {
            let (lead, rest) = line.split_at(line.iter().position(|&byte| byte == mark).unwrap_or(0));
            [lead, &vec![mark; longer_by], rest].concat()
        };
        let end = &opening[opening.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(opening.len())..];
        out.extend(lengthened(opening));
        for line in text.lines() {
            out.extend(format!("{}{line}", block.margin).trim_end().bytes().chain(end.iter().copied()));
        }
        out.extend(lengthened(closing));
    }
    out.extend(lines.flatten());
    out
}

fn lines_with_ends(mut file: &[u8]) -> Vec<&[u8]> {
    let mut lines = Vec::new();
    while !file.is_empty() {
        let end =
            memchr::memchr2(b'\r', b'\n', file).map(|at| at + if file[at..].starts_with(b"\r\n") { 2 } else { 1 });
        let (line, rest) = file.split_at(end.unwrap_or(file.len()));
        lines.push(line);
        file = rest;
    }
    lines
}
