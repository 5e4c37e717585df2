//! A script's own names come before all that is built in.

use super::{new_session, output};
use crate::lang::syntax::KEYWORDS;
use crate::lang::{builtins::topics, eval::setting_names};

/// The only words that cannot be names.
const RESERVED: &str = "and assert break continue else fn for if in not or return set use while \
                        true false unknown";
/// At the start of a statement these were commands already.
const COMMANDS: [&str; 5] = ["craftable", "solve", "why", "trace", "help"];

#[test]
fn every_builtin_constant_and_command_gives_way() {
    let known = new_session().names();
    let others = topics().flat_map(|topic| topic.names).copied().chain(setting_names()).chain(["save", "test"]);
    let is_word = |name: &&str| name.starts_with(char::is_alphabetic) && !name.contains('-');
    let is_free = |name: &&str| !RESERVED.split(' ').any(|word| word == *name) && !COMMANDS.contains(name);
    let names: Vec<_> = known
        .iter()
        .map(String::as_str)
        .chain(others.map(|name| name as &str))
        .filter(is_word)
        .filter(is_free)
        .collect();
    assert!(["sort", "write", "improve", "red", "args", "True"].iter().all(|name| names.contains(name)));
    assert!(KEYWORDS.iter().all(|keyword| !is_free(keyword)));
    let script = "for NAME in [1] { NAME }
                  fn own(NAME) = NAME + 1; own(1)
                  NAME = 3; NAME; NAME - 1; -NAME; NAME -> 3
                  NAME, other = [[4], SS--]; NAME [0]; NAME |> own_length
                  NAME = SS--; set from NAME; set from default; NAME
                  fn NAME(x) = x + 1; NAME(4); NAME (5); 6 |> NAME; own_map([7], NAME)";
    for name in names {
        let script = format!("own_length = len; own_map = map\n{}", script.replace("NAME", name));
        assert_eq!(output(&script), "1\n2\n3\n2\n-3\n4\n1\nSS--\n5\n6\n7\n[8]\n", "{name}");
    }
}
