//! The REPL's `save`, and the paths that Tab offers.

use crate::harness::Folder;
use crate::tty::Tty;

#[test]
fn a_session_is_not_saved_over_a_file_that_it_reads() {
    let folder = Folder::new();
    let files =
        [("work.shp", "use \"lib/inner.shp\"\n"), ("lib/inner.shp", "helper = SS--\n"), ("goals.txt", "SSSS\n")];
    for (name, text) in files {
        folder.write(name, text);
    }
    folder.run("ln -s work.shp alias.shp").clean();
    let mut tty = Tty::repl(&folder, "");
    tty.enter("use \"work.shp\"; y = rotate(helper); goals = read_shapes(\"goals.txt\"); y");
    for name in ["work.shp", "./lib/../work.shp", "alias.shp", "~/work.shp", "lib/inner.shp", "goals.txt"] {
        assert!(tty.enter(&format!("save! {name}")).contains("this session reads"), "{name}");
    }
    files.iter().for_each(|(name, text)| assert_eq!(&folder.read(name), text));
    assert_eq!(tty.enter("save! lib/next.shp"), "saved lib/next.shp");
    assert_eq!(folder.run("shapesh lib/next.shp").clean(), "-SS-\n");
}

#[test]
fn a_bound_recipe_is_saved_as_its_script() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "--time 600");
    tty.enter("r = solve(SS--:SS--); n = 1; none = solve(----:SSSS); r");
    for (line, name) in [
        ("save r claw.shp", "claw.shp"),
        ("save(r, \"x\")", "x"),
        ("save _ 'a \"b\".shp'", "a \"b\".shp"),
        ("save! r, “claw.shp”", "claw.shp"),
    ] {
        assert_eq!(tty.enter(line), format!("saved {name}"));
        assert_eq!(folder.run(&format!("shapesh check '{name}'")).clean(), "ok: SS--:SS-- in 2 steps\n");
    }
    let before = folder.run("ls").clean();
    for (line, cause) in [
        ("save r claw.shp", "already exists"),
        ("save q new.shp", "`q` is not bound"),
        ("save(q, \"new\")", "`q` is not bound"),
        ("save n new.shp", "no recipe"),
        ("save none new.shp", "no recipe"),
        ("save r", "needs a file"),
        ("save r a b", "quote it"),
        ("save \"open", "quotes closed"),
        ("save \"out\\tower.shp\"", "control character"),
    ] {
        let reply = tty.enter(line);
        assert!(reply.contains(cause), "{line}: {reply}");
    }
    assert_eq!(folder.run("ls").clean(), before);
}

#[test]
fn what_tab_offers_in_a_string_opens() {
    let folder = Folder::new();
    let names = ["a$1.shp", "b c/d.shp", "e\"f.shp", "g\\h.shp", "i'j.shp", "k`l.shp"];
    for (number, name) in names.iter().enumerate() {
        folder.write(name, format!("{number} + 100"));
    }
    let mut tty = Tty::repl(&folder, "");
    for (number, keys) in ["\"a\t\"", "\"b\t\t\"", "\"e\t\"", "\"g\t\"", "'i\t'", "\"~/k\t\""].iter().enumerate() {
        assert_eq!(tty.enter(&format!("use {keys}")), (number + 100).to_string(), "{}", tty.text());
    }
    assert_eq!(tty.enter("save b\tnew.shp\""), "saved b c/new.shp");
}
