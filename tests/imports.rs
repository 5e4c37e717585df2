//! The imports of src/, tests apart: they follow the order in ARCHITECTURE.md, and form no circle.
//!
//! It reads tokens and not a syntax tree, so that it also sees the paths inside macros.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use walkdir::WalkDir;

/// The segments of a path. A module's path starts below `crate`.
type Path = Vec<String>;

#[derive(Default)]
struct File {
    /// The path behind each name that a `use` binds, public or not.
    bound: BTreeMap<String, Path>,
    /// The paths in the code and in private `use`s. A re-export alone is no use of a name.
    used: BTreeSet<Path>,
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

fn is_for_tests(attribute: &Group) -> bool {
    attribute.delimiter() == Delimiter::Bracket && attribute.to_string().replace(' ', "") == "[cfg(test)]"
}

impl File {
    fn scan(&mut self, tokens: TokenStream) {
        let ends_item = |token: &TokenTree| match token {
            TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
            _ => is(Some(token), ";") || is(Some(token), ","),
        };
        let (mut tokens, mut is_public, mut is_member) = (tokens.into_iter().peekable(), false, false);
        while let Some(token) = tokens.next() {
            match &token {
                TokenTree::Group(group) if is_for_tests(group) => {
                    tokens.find(ends_item);
                }
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Ident(word) if word == "use" && !is(tokens.peek(), "<") => {
                    let tree = tokens.by_ref().take_while(|token| !is(Some(token), ";"));
                    self.bind(&[], tree.collect(), is_public);
                }
                TokenTree::Ident(word) if !is_member => {
                    let mut path = vec![word.to_string()];
                    while tokens.next_if(|token| is(Some(token), ":")).is_some()
                        && tokens.next_if(|token| is(Some(token), ":")).is_some()
                    {
                        path.extend(
                            tokens.next_if(|token| matches!(token, TokenTree::Ident(_))).map(|t| t.to_string()),
                        );
                    }
                    self.used.insert(path);
                }
                _ => {}
            }
            // The brackets of `pub(crate)` leave it public.
            is_public = is(Some(&token), "pub") || (is_public && matches!(token, TokenTree::Group(_)));
            // A word after `mod` or a single dot starts no path.
            is_member = is(Some(&token), "mod") || (is(Some(&token), ".") && !is_member);
        }
    }

    /// Reads the tree of a `use`, such as `a::{self, b as c}`.
    fn bind(&mut self, prefix: &[String], tree: Vec<TokenTree>, is_public: bool) {
        for branch in tree.split(|token| is(Some(token), ",")).filter(|branch| !branch.is_empty()) {
            let words = branch.iter().filter(|token| !matches!(token, TokenTree::Group(_))).map(TokenTree::to_string);
            let words: Path =
                prefix.iter().cloned().chain(words.filter(|word| word != ":" && word != "self")).collect();
            if let Some(TokenTree::Group(group)) = branch.last() {
                self.bind(&words, group.stream().into_iter().collect(), is_public);
                continue;
            }
            let path: Path = words.iter().take_while(|word| *word != "as").cloned().collect();
            self.used.extend((!is_public).then(|| path.clone()));
            self.bound.insert(words[words.len() - 1].clone(), path);
        }
    }
}

struct Crate(BTreeMap<Path, File>);

impl Crate {
    /// Takes each file's path below src/, with its text.
    fn new(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let read = |(name, text): (String, String)| {
            let segments =
                name.trim_end_matches(".rs").split(['/', '\\']).filter(|name| !["mod", "lib"].contains(name));
            let mut file = File::default();
            file.scan(text.parse().expect(&name));
            (segments.map(String::from).collect::<Path>(), file)
        };
        let is_test = |module: &Path| module.iter().any(|name| ["tests", "testing", "main"].contains(&&**name));
        Self(files.into_iter().map(read).filter(|(module, _)| !is_test(module)).collect())
    }

    fn on_disk() -> Self {
        let paths = WalkDir::new("src").into_iter().map(|entry| entry.unwrap().into_path());
        Self::new(paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).map(|path| {
            (path.strip_prefix("src").unwrap().to_string_lossy().into(), fs::read_to_string(&path).unwrap())
        }))
    }

    /// The module that defines what `path` names in `module`. A path that names a module gives none.
    fn definer(&self, module: &[String], path: &[String]) -> Option<Path> {
        let (first, rest) = path.split_first()?;
        let child = [module, std::slice::from_ref(first)].concat();
        let is_child = self.0.contains_key(&child);
        match &**first {
            "crate" => self.definer(&[], rest),
            "super" => self.definer(&module[..module.len() - 1], rest),
            "self" => self.definer(module, rest),
            _ if is_child && !rest.is_empty() => self.definer(&child, rest),
            _ => match self.0[module].bound.get(first) {
                // A name can be bound to a path that starts with itself, as in `use textwrap::{self}`.
                Some(bound) if is_child || bound[0] != *first => self.definer(module, &[bound, rest].concat()),
                Some(_) => None,
                None => (!is_child).then(|| module.to_vec()),
            },
        }
    }

    /// Each module that imports, with a module that it imports from.
    fn imports(&self) -> BTreeSet<(Path, Path)> {
        let is_outside = |module: &Path, path: &Path| {
            let first = path[0].as_str();
            let start = self.0[module].bound.get(first).map_or(first, |bound| bound[0].as_str());
            !["crate", "super", "self"].contains(&start)
                && !self.0.contains_key(&[module, &[start.into()][..]].concat())
        };
        let uses = self.0.iter().flat_map(|(module, file)| file.used.iter().map(move |path| (module, path)));
        let inside = uses.filter(|(module, path)| !is_outside(module, path));
        let imports = inside.filter_map(|(module, path)| Some((module.clone(), self.definer(module, path)?)));
        imports.filter(|(from, to)| from != to).collect()
    }

    /// Each group of modules that all lead to each other, as the imports within it.
    fn circles(&self) -> Vec<String> {
        let imports = self.imports();
        let reached_from = |start| {
            let (mut seen, mut open) = (BTreeSet::new(), Vec::<&Path>::from([start]));
            while let Some(module) = open.pop() {
                let onward = imports.range((module.clone(), Path::new())..).take_while(|(from, _)| from == module);
                open.extend(onward.map(|(_, to)| to).filter(|&to| seen.insert(to)));
            }
            seen
        };
        let mut circles = BTreeMap::<_, Vec<_>>::new();
        for import @ (from, to) in &imports {
            // The modules of one circle all reach the same modules.
            let reached = reached_from(to);
            if reached.contains(from) {
                circles.entry(reached).or_default().push(shown(import));
            }
        }
        circles.values().map(|circle| circle.join(", ")).collect()
    }

    /// The imports from a top-level module that comes later in `order`, which must list them all.
    fn against(&self, order: &[&str]) -> Vec<String> {
        let place =
            |top: &String| order.iter().position(|name| name == top).unwrap_or_else(|| panic!("no {top} in {order:?}"));
        // lib.rs comes last: it may use every module, and none may use what it defines.
        let place = |module: &Path| module.first().map_or(usize::MAX, place);
        self.imports().iter().filter(|(from, to)| place(to) > place(from)).map(shown).collect()
    }
}

fn shown((from, to): &(Path, Path)) -> String {
    format!("{} -> {}", from.join("::"), to.join("::"))
}

#[test]
fn modules_import_only_from_those_above_them() {
    let page = fs::read_to_string("ARCHITECTURE.md").unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Module")).take_while(|line| line.starts_with('|'));
    let order: Vec<_> = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    let against = Crate::on_disk().against(&order);
    assert!(against.is_empty(), "{against:#?}");
}

#[test]
fn no_files_import_in_a_circle() {
    let circles = Crate::on_disk().circles();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn imports_are_found_through_re_exports_and_macros_but_not_in_tests() {
    let files = [
        ("lib.rs", "mod a; mod b; pub use a::One;"),
        ("a/mod.rs", "mod one; mod two; pub use one::One; pub(crate) use two::Two as Second;"),
        ("a/one.rs", "use super::Second; pub struct One; #[cfg(test)] mod tests { use crate::b::f; }"),
        ("a/two.rs", "use crate::b::{self}; pub struct Two; fn g() { assert!(b::f()); }"),
        ("b.rs", "pub fn f() -> crate::One {}"),
    ];
    let small = Crate::new(files.map(|(name, text)| (name.into(), text.into())));
    assert_eq!(small.circles(), ["a::one -> a::two, a::two -> b, b -> a::one"]);
    assert_eq!(small.against(&["a", "b"]), ["a::two -> b"]);
    assert_eq!(small.against(&["b", "a"]), ["b -> a::one"]);
}
