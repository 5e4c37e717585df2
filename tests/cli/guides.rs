//! `shapesh test`, and the project's own manual under it.

use crate::harness::{Folder, objects, repository, run};

#[test]
fn the_manual_and_the_examples_pass() {
    let line = format!("cd {:?} && shapesh test --console README.md docs examples tests/cases", repository());
    let summary = run(&line).clean();
    let passed: usize = summary.lines().last().unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(passed > 80, "{summary}");
}

const GUIDE: &str = "\
# Guide

```shp
rotate(SS--)
```

```output
-SS-
```

```shp
1 + 1
2 + 2
```
```output
2
5
```

1. In a list:

   ~~~shp
   print(\"~~~\\n\\nx\")
   ~~~
   ~~~output
   ~~~

````text
```shp
not run
```
````

```shp
a = SSSS
rotat(a)
```
```output
SSSS
```
";

#[test]
fn every_failure_is_reported_with_its_file_and_line() {
    let folder = Folder::new();
    folder.write("docs/guide.md", GUIDE).write("good.shp", "SSSS").write("sub/bad.shp", "\nrotate(SS--) -> SS--");
    folder.write(".hidden/bad.shp", "?").write("target/bad.shp", "?").write("notes.md", "No examples.");
    let outcome = folder.run("ln -s .. sub/circle; shapesh test").ended(1, "");
    let places: Vec<_> =
        outcome.err.lines().filter_map(|line| line.strip_prefix("error: ")?.split(": ").next()).collect();
    assert_eq!(places, ["docs/guide.md:17", "docs/guide.md:26", "docs/guide.md:36", "sub/bad.shp:2"]);
    assert_eq!(
        outcome.out,
        "failed: docs/guide.md (3 examples)\nok: good.shp\nfailed: sub/bad.shp\n2 passed, 4 failed\n"
    );
    let reports = objects(&folder.run("shapesh test --json sub missing.md").ended(1, "cannot read missing.md").out);
    assert!(reports[0]["failures"][0]["line"] == 2 && reports[1]["file"] == "missing.md", "{reports:?}");
    folder.run("shapesh test notes.md").ended(1, "nothing to test");
    folder
        .write("open.md", "\n```shp\n1\n")
        .run("shapesh test open.md")
        .ended(1, "open.md:2: this block is never closed");
}

#[test]
fn an_output_is_compared_or_fails() {
    let test = |guide: String| Folder::new().write("g.md", guide).run("shapesh test g.md");
    let guide = |between: &str, output: &str| format!("```shp\n1\n```\n{between}\n```output\n{output}\n```\n");
    for between in ["prints", "## Result\n\n- a list\n", "<!-- a remark -->"] {
        test(guide(between, "1")).clean();
        test(guide(between, "2")).ended(1, "the output differs");
    }
    for between in ["```sh\necho 1\n```", "```output\n1\n```", "```console\n$ echo 1\n```"] {
        test(guide(between, "1")).ended(1, "g.md:7: this output belongs to no script");
    }
}

#[test]
fn a_script_runs_however_its_block_is_written() {
    let headed =
        ["{shp}", "SHP", "shp,title=a", "{.shp}", "{ #id .shp }", " shp title=\"to ignore\"", "shp:a", "shp{1}"];
    let headed = headed.map(|heading| format!("```{heading}\nCODE\n```\n"));
    let placed = [
        "~~~shp\nCODE\n~~~\n",
        "    ```shp\n    CODE\n    ```\n",
        "Text\n\t```shp\n\tCODE\n\t```\n",
        "!!! note\n\n    ```shp\n    1\n\n    CODE\n    ```\n",
        "- a\n  1. ```shp\n     CODE\n     ```\n",
        "> ```shp\n> CODE\n> ```\n",
        ">     ```shp\n>     CODE\n>     ```\n",
        "<details>\n```shp\nCODE\n```\n</details>\n",
    ];
    let folder = Folder::new();
    let guides = Vec::from_iter(headed.iter().map(String::as_str).chain(placed));
    for (number, guide) in guides.iter().enumerate() {
        folder.write(&format!("good/{number}.md"), guide.replace("CODE", "assert true"));
        folder.write(&format!("bad/{number}.md"), guide.replace("CODE", "assert false"));
    }
    assert!(folder.run("shapesh test good").clean().ends_with(&format!("\n{} passed, 0 failed\n", guides.len())));
    assert!(
        folder.run("shapesh test bad").ended(1, "").out.ends_with(&format!("\n0 passed, {} failed\n", guides.len()))
    );

    let indented = "    ```shp\n    1\n    ```\n\n    ```output\n    2\n    ```\nText\n";
    folder.write("g.md", indented).run("shapesh test --update g.md").clean();
    assert_eq!(folder.read("g.md"), indented.replace('2', "1"));
}

#[test]
fn what_is_skipped_is_counted() {
    let guide = "```shp\n1\n```\n```shp ignore\n?\n```\n```output\n!\n```\n<!--\n```shp\n?\n```\n-->\n```console\n$ false\n```\n";
    let folder = Folder::new();
    assert_eq!(
        folder.write("g.md", guide).run("shapesh test").clean(),
        "ok: g.md (1 example, 3 skipped)\n1 passed, 0 failed, 3 skipped (--console runs 1 console block)\n"
    );
    assert_eq!(objects(&folder.run("shapesh test --json").clean())[0]["skipped"], 3);
    folder.write("g.md", "```console\n$ false\n```\n").run("shapesh test").ended(1, "--console runs 1 console block");
}

#[test]
fn update_rewrites_the_output_and_no_other_byte() {
    let fresh = GUIDE.replace("2\n5\n", "2\n4\n").replace("~~~output\n   ~~~", "~~~~output\n   ~~~\n\n   x\n   ~~~~");
    for end in ["\n", "\r\n", "\r"] {
        let saved = |text: &str| [b"\xef\xbb\xbf", text.replace('\n', end).as_bytes(), b"\xb5 no end"].concat();
        let folder = Folder::new();
        // A script that fails is never made to pass by writing its error down.
        let outcome = folder.write("guide.md", saved(GUIDE)).run("shapesh test --update").ended(1, "rotat");
        assert!(outcome.out.ends_with("1 passed, 2 updated, 1 failed\n"), "{outcome:?}");
        assert_eq!(std::fs::read(folder.path("guide.md")).unwrap(), saved(&fresh));
        assert!(folder.run("shapesh test").out.ends_with("3 passed, 1 failed\n"));
    }
}

#[test]
fn output_may_be_an_error_a_picture_or_have_gaps() {
    let folder = Folder::new();
    let guide = "```shp\nx\n```\n```output\nerror: old\n```\n\n> ```shp\n> SS--\n> ```\n> ```output pictures\n> ```\n\n\
                 ```shp\nfor n in 0..9 { n }\n```\n```output\n0\n...\n4\n...\n8\n```\n";
    folder.write("guide.md", guide).run("shapesh test --update && shapesh test").clean();
    let updated = folder.read("guide.md");
    assert!(["--> example.shp:1:1", "> SS--\n>  ", "0\n...\n4"].iter().all(|part| updated.contains(part)), "{updated}");
    folder.write("guide.md", updated.replace("...\n4", "...\n8")).run("shapesh test").ended(1, "differs");
}

#[test]
fn a_guide_reads_the_files_beside_it_and_changes_none() {
    let folder = Folder::new();
    let guide = "```shp\nuse \"parts.shp\"\nsvg(half, \"old.svg\"); svg(half, \"new.svg\")\n```\n```console\n$ touch ran\n```\n";
    folder
        .write("docs/guide.md", guide)
        .write("docs/parts.shp", "half = SS--; svg(half, \"x.svg\")")
        .write("docs/old.svg", "old");
    folder.run("shapesh test docs --update").clean();
    assert_eq!(
        folder.run("ls . docs; cat docs/old.svg").clean(),
        ".:\ndocs\n\ndocs:\nguide.md\nold.svg\nparts.shp\nold"
    );
}

#[test]
fn console_blocks_run_when_asked() {
    let folder = Folder::new();
    let test = |block: &str, options| {
        folder.write("guide.md", format!("```console\n{block}```\n")).run(&format!("shapesh test --console {options}"))
    };
    test("$ shapesh -e '1; 2; 3' > out\n$ cat out\n...\n3\n$ shapesh -e x\nerror: unknown name `x`\n...\n", "").clean();
    test("$ true\n$ shapesh -e '1; 2; 3'\n...\n2\n", "").ended(1, "guide.md:4: the output differs");
    test("$ shapesh -e nonsense\n", "--update").ended(1, "guide.md:2: the command failed");
    test("$ echo 1\n$ echo 2\n3\n", "--update").clean();
    assert_eq!(folder.run("ls; cat guide.md").clean(), "guide.md\n```console\n$ echo 1\n$ echo 2\n2\n```\n");
}

#[test]
fn a_missing_fence_costs_no_prose() {
    // The first output is out of date, and stays so too.
    let start = "```shp\n1\n```\n```output\n0\n```\n```shp\n1+1\n```\n";
    let folder = Folder::new();
    for rest in [
        "```output\n2\n\nMy text\n\n```shp\nSSSS\n```\n",
        "```output\n2\n\nMy text\n\n1. Next:\n   ```shp\n   2+2\n   ```\n",
        "```output\n2\n\nMy text\n\n- ```shp\n  2+2\n  ```\n",
        "```output\n2\n\nMy text\n\n```\nplain\n```\n",
        "```output\n2\n    ```\nMy text\n\n```\n",
        "```output\n2\n\nMy text\n\n~~~shp\n2+2\n~~~\n```\n",
        "````output\n2\n```\nMy text\n\n```shp\n2+2\n````\n",
        "> ```output\n> 2\n\nMy text\n",
        "\n    ```output\n    2\n\nMy text\n\n    ```\n",
        "```text\nMy text\n\n1. ```shp\n   2+2\n   ```\n",
    ] {
        let guide = format!("{start}{rest}");
        folder.write("g.md", &guide).run("shapesh test --update g.md").ended(1, "so the guide is not updated");
        assert_eq!(folder.read("g.md"), guide);
    }
}

#[test]
fn a_recipe_in_a_guide_must_make_its_goal() {
    let guide = |goal| format!("```shp\nset goal {goal}\ndestroy_half(SSSS) -> SS--\n```\n");
    Folder::new().write("g.md", guide("SS--")).run("shapesh test g.md").clean();
    Folder::new().write("g.md", guide("cc--")).run("shapesh test g.md").ended(1, "cc--");
}

#[test]
fn an_update_drops_no_prose_after_a_mistyped_fence() {
    let (folder, guide) = (Folder::new(), "```shp\n1\n```\n~~~output\n2\n```\nProse.\n\n```python\nprint(1)\n~~~\n");
    folder.write("guide.md", guide).run("shapesh test --update guide.md").ended(1, "is not updated");
    assert_eq!(folder.read("guide.md"), guide);
}

/// A guide of blocks with a blank line after each. A block's first line is its heading.
fn guide_of(blocks: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write("docs/g.md", String::from_iter(blocks.iter().map(|block| format!("```{block}\n```\n\n"))));
    folder
}

#[test]
fn a_block_may_continue_the_one_before() {
    let folder = guide_of(&[
        "shp\nset parts 2\nuse \"lib.shp\"\nfn twice(s) = turn(turn(s))\nwrite(\"l\", S-)",
        "shp ignore\n?",
        "shp continue\na = twice(read_shapes(\"l\")[0])",
        "shp continue\nnothing",
        "output\nerror: unknown name `nothing`\n...",
        "shp continue\na",
        "output\nS-",
        "shp\nrotate(SS--)\na",
        "output\n-SS-\nerror: unknown name `a`\n...",
    ]);
    folder.write("docs/lib.shp", "fn turn(s) = rotate(s)").write("lib.shp", "?");
    assert!(folder.run("shapesh test docs/g.md").clean().ends_with("5 passed, 0 failed, 1 skipped\n"));
}

#[test]
fn a_fault_in_an_earlier_block_has_its_line_and_no_cascade() {
    let blocks =
        ["shp\n1", "shp continue\nfn f(s) = rotat(s)", "shp continue\n1\nf(SS--)", "shp continue\n?", "shp\n1"];
    let outcome = guide_of(&blocks).run("shapesh test").ended(1, "error: docs/g.md:6: ");
    let remarks = ["--> docs/g.md:6:11", "at docs/g.md:11:1", "g.md:14: skipped, as it continues the block on line 9,"];
    assert!(remarks.iter().all(|remark| outcome.err.contains(remark)), "{}", outcome.err);
    assert!(outcome.out.ends_with("3 passed, 1 failed, 1 skipped\n"), "{}", outcome.out);
    let orphans = guide_of(&["shp continue\n1"; 2]).run("shapesh test").ended(1, "g.md:1: this block has nothing to");
    assert!(orphans.out.ends_with("0 passed, 1 failed, 1 skipped\n"), "{}", orphans.out);
}

#[test]
fn an_unknown_word_in_a_fence_gets_a_warning() {
    let folder = guide_of(&["shp contine\n1", "shp,no_run\n1", "shp ignore=true\n1"]);
    let outcome = folder.run("shapesh test --json").ended(0, "g.md:1: `contine` after `shp` means nothing to a test");
    assert!(outcome.err.contains("did you mean `continue`?"), "{}", outcome.err);
    let report = &objects(&outcome.out)[0];
    assert!(report["passed"] == 3 && report["warnings"][2]["line"] == 9, "{report}");
}
