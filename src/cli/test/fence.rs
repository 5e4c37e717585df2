//! Lines that look like a Markdown fence, and what the words after one ask for.

use crate::text::{closest, quoted};

/// The words that may follow `shp`.
const MARKS: [&str; 3] = ["continue", "ignore", "pictures"];

/// What a block is to a test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    Script,
    Output,
    Console,
    #[default]
    Other,
}

/// The info string: the words after an opening fence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Info {
    pub kind: Kind,
    /// Whether the block holds what a terminal shows, and not what a pipe gets.
    pub has_pictures: bool,
    pub is_ignored: bool,
    /// Whether a script goes on from the one before it.
    pub continues: bool,
    /// The words after the language that mean nothing here, nor look like a site generator's attributes.
    unknown: Vec<String>,
}

impl Info {
    /// Reads the spellings of the usual site generators: `shp,ignore`, `{shp}`, `{#id .shp}`, `shp:name`, `shp title="a b"`.
    pub(super) fn read(info: &str) -> Self {
        let info = info.trim().to_lowercase();
        let unquoted = info.split('"').step_by(2);
        let words =
            unquoted.flat_map(|text| text.split(|letter: char| letter.is_whitespace() || ",;{}()[]".contains(letter)));
        let words: Vec<_> = words.map(|word| word.trim_start_matches('.')).filter(|word| !word.is_empty()).collect();
        // In braces, the language need not come first.
        let languages = words.iter().take(if info.starts_with('{') { words.len() } else { 1 });
        let kind_of = |word: &&str| {
            let name = ["language-", "lang-"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
            match name.split(|letter: char| !letter.is_alphanumeric()).next()? {
                "shp" | "shapesh" => Some(Kind::Script),
                "output" => Some(Kind::Output),
                "console" => Some(Kind::Console),
                _ => None,
            }
        };
        let kind = languages.into_iter().find_map(kind_of).unwrap_or_default();
        let is_unknown = |word: &&&str| {
            // `title=x` is an attribute, but `ignore=true` was meant for a test.
            let name = word.split_once('=').map(|(name, _)| name).filter(|name| MARKS.contains(name)).unwrap_or(word);
            let is_bare = name.starts_with(char::is_alphabetic) && !name.contains(['=', ':']);
            is_bare && !MARKS.contains(word) && kind_of(word).is_none()
        };
        let unknown = words.iter().filter(is_unknown).map(|&word| word.into()).collect();
        let [continues, is_ignored, has_pictures] = MARKS.map(|mark| words.contains(&mark));
        Self { kind, has_pictures, is_ignored, continues, unknown }
    }

    /// What to say of each unknown word.
    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        self.unknown.iter().map(|word| {
            let advice = closest(word, MARKS).unwrap_or("it takes `continue` or `ignore`".into());
            format!("{} after `shp` means nothing to a test; {advice}", quoted(word))
        })
    }
}

/// A line that is a fence but for its margin, which Markdown may or may not allow there.
#[derive(Clone, Copy)]
pub(super) struct Fence<'a> {
    /// Spaces, and the marks of quotations and list items.
    pub margin: &'a str,
    /// Three or more backticks or tildes.
    pub marks: &'a str,
    pub info: &'a str,
}

impl<'a> Fence<'a> {
    pub(super) fn read(line: &'a str) -> Option<Self> {
        let is_margin = |letter: char| letter.is_whitespace() || letter.is_ascii_digit() || ">-+*.):".contains(letter);
        let rest = line.trim_start_matches(is_margin);
        let mark = rest.chars().next().filter(|mark| "`~".contains(*mark))?;
        let (marks, info) = rest.split_at(rest.len() - rest.trim_start_matches(mark).len());
        let is_inline_code = mark == '`' && info.contains('`');
        (marks.len() >= 3 && !is_inline_code).then(|| Self {
            margin: &line[..line.len() - rest.len()],
            marks,
            info: info.trim(),
        })
    }

    pub(super) fn opens_example(self) -> bool {
        Info::read(self.info).kind != Kind::Other
    }

    /// Whether its marks could close a block that was opened with `marks`.
    pub(super) fn can_close(self, marks: &str) -> bool {
        self.marks.starts_with(marks)
    }
}
