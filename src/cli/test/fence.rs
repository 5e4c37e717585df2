//! Lines that look like a Markdown fence, and what the words after one ask for.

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Info {
    pub kind: Kind,
    /// Whether the block holds what a terminal shows, and not what a pipe gets.
    pub has_pictures: bool,
    pub is_ignored: bool,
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
        let kind = |word: &&str| {
            let name = ["language-", "lang-"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
            match name.split(|letter: char| !letter.is_alphanumeric()).next()? {
                "shp" | "shapesh" => Some(Kind::Script),
                "output" => Some(Kind::Output),
                "console" => Some(Kind::Console),
                _ => None,
            }
        };
        let kind = languages.into_iter().find_map(kind).unwrap_or_default();
        Self { kind, has_pictures: words.contains(&"pictures"), is_ignored: words.contains(&"ignore") }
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
