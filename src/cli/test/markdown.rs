//! The fenced blocks of a Markdown file, and rewriting them in place.

use super::fence::{Fence, Info, Kind};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use std::ops::Range;

pub(super) struct Block {
    pub info: Info,
    pub text: String,
    /// The line of the opening fence, counted from 1.
    pub line: usize,
    /// Whether it ends with a fence of its own.
    pub is_closed: bool,
    /// What each line starts with inside a list item or a quotation.
    margin: String,
    fence: String,
}

impl Block {
    /// A block with no text yet. Its opening fence is on `line`, after `lead`.
    fn new(line: usize, lead: &str, fence: &str, info: &str) -> Self {
        let margin = lead.replace(|letter| !matches!(letter, '>' | '\t'), " ");
        Self { info: Info::read(info), text: String::new(), line, is_closed: false, margin, fence: fence.into() }
    }

    /// Whether its own closing fence is missing, so that it has run on into the blocks after it.
    fn has_run_on(&self) -> bool {
        let inner =
            Vec::from_iter(self.text.lines().filter_map(Fence::read).filter(|inner| inner.can_close(&self.fence)));
        // A block of another language may show whole blocks, if they are quoted or well indented.
        let is_shown = |inner: &Fence| inner.margin.len() > 3 || inner.margin.contains(['>', '\t']);
        let only_shows = self.info.kind == Kind::Other && inner.iter().all(is_shown);
        inner.last().is_some_and(|last| !only_shows || !last.info.is_empty())
    }

    /// The line that would be lost with the text, and that looks like the fence of another block.
    pub(super) fn fence_within(&self, new_text: &str) -> Option<usize> {
        let is_lost =
            |line: &str| Fence::read(line).is_some() && !new_text.lines().any(|new| new.trim() == line.trim());
        self.text.lines().position(is_lost).map(|place| self.line + 1 + place)
    }
}

/// The blocks of `page`, whose lines end in `\n`.
///
/// An example counts even where Markdown sees no fenced block: indented by four spaces, or right after an HTML tag.
pub(super) fn blocks(page: &str) -> Vec<Block> {
    let (fenced, comments) = parsed(page);
    let lines: Vec<_> = page.lines().collect();
    let (mut blocks, mut next) = (Vec::new(), 0);
    for (block, places) in fenced {
        blocks.extend(unparsed_examples(&lines, next..places.start));
        blocks.push(block);
        next = places.end;
    }
    blocks.extend(unparsed_examples(&lines, next..lines.len()));
    for block in &mut blocks {
        let comment = comments.get(comments.partition_point(|comment| comment.end < block.line));
        block.info.is_ignored |= comment.is_some_and(|comment| comment.start < block.line);
        block.is_closed &= !block.has_run_on();
    }
    blocks
}

/// Places in a list of lines.
type Places = Range<usize>;

/// The fenced blocks that Markdown sees, and its HTML comments.
fn parsed(page: &str) -> (Vec<(Block, Places)>, Vec<Places>) {
    let breaks: Vec<_> = memchr::memchr_iter(b'\n', page.as_bytes()).collect();
    let place = |byte: usize| breaks.partition_point(|&end| end < byte);
    let (mut blocks, mut comments, mut open) = (Vec::new(), Vec::new(), None::<Block>);
    for (event, Range { start, end }) in Parser::new(page).into_offset_iter() {
        let source = &page[start..end];
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                let lead = page[..start].rsplit('\n').next().unwrap_or_default();
                let fence: String = source.chars().take_while(|&letter| source.starts_with(letter)).collect();
                open = Some(Block::new(place(start) + 1, lead, &fence, &info));
            }
            (Event::Text(text), Some(block)) => block.text += &text,
            (Event::End(TagEnd::CodeBlock), Some(block)) => {
                let inside = block.text.lines().count();
                let closing = source.lines().nth(1 + inside).and_then(Fence::read);
                block.is_closed = closing.is_some_and(|closing| closing.can_close(&block.fence));
                let places = block.line - 1..block.line + inside + usize::from(block.is_closed);
                blocks.extend(open.take().map(|block| (block, places)));
            }
            (Event::Start(Tag::HtmlBlock), _) if source.trim_start().starts_with("<!--") && source.contains("-->") => {
                comments.push(place(start)..place(end - 1) + 1);
            }
            _ => {}
        }
    }
    (blocks, comments)
}

/// The examples among lines in which Markdown sees no fenced block.
fn unparsed_examples(lines: &[&str], places: Places) -> Vec<Block> {
    let (mut blocks, mut rest) = (Vec::new(), lines.iter().enumerate().take(places.end).skip(places.start));
    let opening = |(place, line): (usize, &&str)| {
        let fence = Fence::read(line).filter(|fence| fence.opens_example())?;
        Some(Block::new(place + 1, fence.margin, fence.marks, fence.info))
    };
    while let Some(mut block) = rest.find_map(opening) {
        for (_, line) in &mut rest {
            let margin = line.bytes().zip(block.margin.bytes()).take_while(|(a, b)| a == b).count();
            block.is_closed = Fence::read(line).is_some_and(|end| end.can_close(&block.fence) && end.info.is_empty());
            // Text that is less indented than the fence is outside the block.
            if block.is_closed || (margin < block.margin.len() && !line[margin..].trim().is_empty()) {
                block.is_closed &= margin + 1 >= block.margin.len();
                break;
            }
            block.text.extend([&line[margin..], "\n"]);
        }
        blocks.push(block);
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
        let run =
            |line| Fence::read(line).filter(|inner| inner.can_close(&block.fence)).map_or(0, |inner| inner.marks.len());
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
