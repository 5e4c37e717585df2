//! What `help` says of the language, and of the words that reasons use.

/// Something to ask about that is no built-in.
pub(crate) struct Topic {
    /// The first is the one that the overview lists.
    pub names: &'static [&'static str],
    pub help: &'static str,
    pub example: &'static str,
}

pub(crate) fn topics() -> impl Iterator<Item = &'static Topic> {
    LANGUAGE.iter().chain(WORDS)
}

pub(super) const LANGUAGE: &[Topic] = &[
    Topic {
        names: &["shapes", "codes", "notation"],
        help: "A code lists layers from the ground up, joined by `:`, and each layer clockwise from the top right. In \
               short notation `S` is a solid, `P` a pin, `c` a crystal and `-` nothing. Game notation has two \
               characters for each part.",
        example: "SS--:Pc--\nstructure(CuRr----:P-cb----) -> SS--:Pc--",
    },
    Topic {
        names: &["colours", "colors", "colour", "color"],
        help: "The colours are `uncolored`, `red`, `green`, `blue`, `cyan`, `magenta`, `yellow`, `white` and `black`. \
               A code has their first letters, but `k` for black.",
        example: "paint(CuCuCuCu, cyan) -> CcCcCcCc",
    },
    Topic {
        names: &["=", "_", "bindings"],
        help: "`name = value` binds a name, and `a, b = pair` takes a pair apart. `_` is the value of the last bare \
               expression, and cannot be bound.",
        example: "first, second = swap(SSSS, PPPP)\nrotate(first)\nrotate(_) -> second",
    },
    Topic {
        names: &["+=", "-=", "*=", "/=", "%=", "update"],
        help: "`x += y` is `x = x + y`, and so for `-`, `*`, `/` and `%`. `xs[i] = v` and `d[k] = v` bind the name to a \
               list or a map with that item. No other name's value changes.",
        example: "grid = [[0, 0], [0, 0]]\nbefore = grid\ngrid[1][0] += 5\nprint(grid, before)",
    },
    Topic {
        names: &["[]", "index", "slice"],
        help: "`xs[i]` is an item, counted from 0, or from the end if `i` is negative. `xs[i..j]` has the items from \
               `i` up to `j`, and either may be left out. Strings and recipes are indexed as lists are.",
        example: "xs = [1, 2, 3]\nxs[1..] -> [2, 3]\nxs[..-1] -> [1, 2]",
    },
    Topic {
        names: &["strings", "string", "f", "f-string", "format"],
        help: "A string is in double or single quotes. After an `f`, each expression in braces is replaced by its text, \
               and `{{` and `}}` are plain braces.",
        example: "x = SS--:SS--\nf\"{x} takes {len(solve(x))} steps\"",
    },
    Topic {
        names: &["args", "arguments"],
        help: "The arguments after the script's name on the command line, as a list of strings.",
        example: "for code in args { print(code, craftable(code)) }",
    },
    Topic {
        names: &["->", "→"],
        help: "`actual -> expected` is silent if the two are equal. Otherwise it stops, and shows both. It may \
               follow a binding. In a pair on the right, `_` matches anything.",
        example: "tower = stack(SSSS, SSSS) -> SSSS:SSSS\nswap(SSSS, PPPP) -> (SSPP, _)",
    },
    Topic {
        names: &["|>"],
        help: "`x |> f` is `f(x)`, and `x |> f(y)` is `f(x, y)`.",
        example: "SSSS |> destroy_half |> stack(PPPP) -> SSPP:PP--",
    },
    Topic {
        names: &["assert"],
        help: "Stops unless the claim is true. A message may follow a comma.",
        example: "assert stable(SS--:SS--), \"it should stand\"",
    },
    Topic {
        names: &["set"],
        help: "`set NAME VALUE` changes a setting, and `set NAME default` takes that back. A bare `set` lists them all, \
               and `help NAME` explains each.",
        example: "set scenario normal\nset time 0.5\nset from CuCuCuCu,RuRuRuRu\nset ops +cut,-swap",
    },
    Topic {
        names: &["existing"],
        help: "`set existing keep` lets `write` leave a file that exists as it is, and go on. `set existing error`, the \
               default, stops there. A saved session that has written files starts with the first.",
        example: "set existing keep\nwrite(\"once.txt\", 1)\nwrite(\"once.txt\", 1)",
    },
    Topic {
        names: &["goal", "check", "target"],
        help: "`set goal` says what a recipe is for: codes, with commas between. `shapesh check FILE` and `read_recipe` \
               replay a script's steps, and fail unless every goal is made.",
        example: "set goal SS--\ndestroy_half(SSSS) -> SS--",
    },
    Topic {
        names: &["if", "else", "and", "or", "not", "true", "false", "unknown"],
        help: "Chooses a block, and gives its value. Conditions join with `and`, `or` and `not`. `unknown` is neither \
               true nor false, so it is an error there. `True` and `False` are `true` and `false`, unless you bind them.",
        example: "if stable(S---:-S--) { \"stands\" } else { \"falls\" }",
    },
    Topic {
        names: &["for", "in", "while", "break", "continue", ".."],
        help: "`for` runs a block for each item of a list, range, string, set or recipe, and `for k, v` for each \
               entry of a map. `while` runs one for as long as a condition holds. `break` and `continue` work in both. \
               Elsewhere `in` and `not in` look for an item.",
        example: "x = SSSS\nfor i in 0..3 { x = pin_push(x) }\nx -> PPPP:PPPP:PPPP:SSSS",
    },
    Topic {
        names: &["fn", "return", "function", "closure", "lambda"],
        help: "Defines a function, by an expression or by a block. A block gives its last value, or that of `return`. \
               Without a name it is a value, which keeps the values of the local names that it uses. A function's `set` \
               ends with the call.",
        example: "fn pinned(x) = pin_push(x) |> destroy_half\npinned(SSSS) -> PP--:SS--\n\
                  fn under(top) = fn(s) = stack(s, top)\nmap([SS--], under(P---)) -> [SS--:P---]",
    },
    Topic {
        names: &["use"],
        help: "Runs another file, relative to this one, and keeps its bindings. Its `set` statements end with it, and \
               its functions keep its names, whatever you bind.",
        example: "use \"parts.shp\"",
    },
];

pub(super) const WORDS: &[Topic] = &[
    Topic {
        names: &["rules", "physics"],
        help: "A layer is a ring, and colours never affect the physics. Parts need `support`. After a cut, a push or a \
               stack, crystals without it vanish, and other parts `fall`. Crystals that touch are fused, and `shatter` \
               together. A shape is craftable if it can be made from SSSS by `rotate`, `stack`, `destroy_half`, `swap`, \
               `pin_push` and `crystal_generator`. `help` explains each of these words, and `trace` shows a step.",
        example: "trace destroy_half(SccS:SS--)",
    },
    Topic {
        names: &["claw", "source", "push", "shock"],
        help: "A claw is a shape that only a `pin_push` which shatters crystals can give. No cut of it leaves two halves \
               that stand, so no `swap` joins it. The shape that is pushed is its source. That has a column of crystal \
               up to the top of the board, which holds the other parts in place. The push destroys the column's top, \
               and the shock runs down through every crystal that is fused to it.",
        example: "pin_push(c-P-:cScS:c---:c---:c---) -> P-P-:--P-:-ScS\nwhy P-P-:--P-:-ScS",
    },
    Topic {
        names: &["support", "supported", "unsupported", "stand", "standing", "lean", "overhang"],
        help: "A shape stands if all its parts have support. Support starts at the ground layer. It passes up to any \
               part, sideways between solids and crystals, and down from a crystal to a crystal. A part leans on the \
               other half if its support crosses a cut.",
        example: "assert stable(S---:SS--)\nassert not stable(S---:PS--)",
    },
    Topic {
        names: &["fall", "fell", "drop", "piece", "lift", "settling"],
        help: "Solids and pins without support fall in pieces, the lowest first. A piece is one pin, or a run of solids \
               in a layer. It stops on the first thing that is under any of it. A piece lifts off a shape if `stack` \
               would drop it back in its place.",
        example: "settle(S---:----:SS-P) -> S--P:SS--",
    },
    Topic {
        names: &["shatter", "shattered", "shattering", "fuse", "fused", "scaffolding", "scaffold"],
        help: "Crystals that touch, sideways or vertically, are fused. If one is destroyed or cut from another, all that \
               are fused to it vanish. A solid stops the shock. Scaffolding is what is built to hold parts up or to \
               keep a gap open, and is shattered or cut away later.",
        example: "destroy_half(SccS:Sc--) -> S---:S---",
    },
    Topic {
        names: &["half", "halves", "east", "west", "joined", "joins", "cutting"],
        help: "A cut splits each layer in two: the east half is the first half of its code, rounded down, and the west \
               half is the rest. Crystals that are fused across the cut shatter, and each half settles alone. A shape \
               is joined if, in some rotation, both halves stand, so that `swap` can put it together.",
        example: "swap(SS--:cS--, --PP) -> (SSPP:cS--, _)",
    },
    Topic {
        names: &["part", "solid", "gap", "layer", "ground", "cell", "board", "type"],
        help: "A board has layers, counted from 1 at the ground. Each has the same number of parts, counted from 1 \
               clockwise from the top right. A part is a solid (`S`), a `pin` (`P`) or a `crystal` (`c`), and an empty \
               place is a gap (`-`). In game notation a solid also has a type, such as C for a circle, and a colour.",
        example: "layers(SPc-:S---) -> [SPc-, S---]",
    },
    Topic {
        names: &["pin", "base"],
        help: "A pin takes support only from below, and gives it only upward. It falls alone, and `crystal_generator` \
               turns it into crystal. The base of a column is the run of pins at its foot.",
        example: "pin_push(SS--) -> PP--:SS--",
    },
    Topic {
        names: &["crystal", "grow", "grown", "mould", "mold"],
        help: "Crystals are grown by `crystal_generator`, in every gap and pin of a shape, the mould, up to its \
               highest layer. They never fall: one that loses its support vanishes. Nothing can be put under a crystal \
               later, and a gap under one is left only by a solid that falls away.",
        example: "crystal_generator(SP--) -> Sccc\nstack(SSSS, Sccc) -> SSSS:S---",
    },
    Topic {
        names: &["column", "ledge", "wall", "mid-air"],
        help: "A column is one part of every layer, from the ground up. Some columns are in no craftable shape, because \
               of what lies under a crystal. The others can be grown beside a wall of solids. A solid stops in mid-air \
               when the rest of its piece lands on a ledge in the next column.",
        example: "columns(SS--:-S--:cS--)[0] -> \"S-c\"\nassert not column_craftable(\"P-c\")",
    },
    Topic {
        names: &["vortex", "rotated", "accepted", "traded", "trade"],
        help: "The game's vortex takes any rotation of a goal. It also takes a pin for a gap, or a gap for a pin, below \
               the highest part of a column. `set accept vortex` asks for any such shape. The types X and Y come from \
               trade stations and take no paint; `set factory game` starts from them too.",
        example: "set accept vortex\nlen(solve(P---:SS--)) -> 2",
    },
    Topic {
        names: &["recipe", "step", "operation", "start", "raw", "supplies", "bound", "proven"],
        help: "A recipe is a list of steps, each one operation. It starts from the start shapes: SSSS, or in game \
               notation the raw shapes. A shape that has been made can be used again for free. No recipe is shorter \
               than the lower bound, so one of that length is proven minimal.",
        example: "r = solve(SS--:SS--)\nprint(len(r), lower_bound(r), minimal(r))",
    },
];
