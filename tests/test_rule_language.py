import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anuvad import InputError
from rbmt.files import Source
from rbmt.rules.compiler import compile_rules
from rbmt.rules.engine import StageRules
from rbmt.rules.model import Stage
from rbmt.tree import Node

HEADER = "feature class = kin place\nfeature tense = past present\n"


def compiled(text):
    return compile_rules([Source("my.rules", (HEADER + text).encode())])


def word(index, lemma, role, *children):
    node = Node(index, lemma, lemma, lemma, "NN", "n", role, {}, [])
    for child in children:
        node.attach(child, child.role)
    return node


def show(node):
    inner = ", ".join(f"{child.role}: {show(child)}" for child in node.children)
    features = "".join(f"[{name}={value}]" for name, value in node.features.items())
    return (node.entry.hindi or node.lemma) + features + (f"({inner})" if inner else "")


def rewritten(rules):
    """What the rules make of "she has old books"."""
    books = word(3, "book", "obj", word(2, "old", "amod"))
    top = word(-1, "", "", word(1, "have", "root", word(0, "she", "nsubj"), books))
    StageRules(compiled(rules), Stage.TRANSFER, lambda *_: None).apply(top, None)
    return " ".join(map(show, top.children))


@pytest.mark.parametrize(
    ("body", "result"),
    [
        ("match have\n build होना", "होना(nsubj: she, obj: book(amod: old))"),
        ("match have[written=lower]\n build होना", "होना(nsubj: she, obj: book(amod: old))"),
        ("match old[written=capital]\n build nothing", "have(nsubj: she, obj: book(amod: old))"),
        ("match have(!obj)\n build होना", "have(nsubj: she, obj: book(amod: old))"),
        (
            "match have\n unless _(nsubj: she)\n build होना",
            "have(nsubj: she, obj: book(amod: old))",
        ),
        ("match $v(-obj: book)\n build $v", "have(nsubj: she, amod: old)"),
        ("match have(obj: $o)\n build $o", "book(nsubj: she, amod: old)"),
        (
            "match have(nsubj: $s, obj: $o)\n change $s[hindi=$o]",
            "have(nsubj: book, obj: book(amod: old))",
        ),
        ("match old\n build nothing", "have(nsubj: she, obj: book)"),
        (
            "match old(parent: $p)\n change $p[tense=past]",
            "have(nsubj: she, obj: book[tense=past](amod: old))",
        ),
        (
            "match have(below: $a=old, iobj?: $i)\n build _(advmod: $a, obl: $i)",
            "have(nsubj: she, advmod: old, obj: book)",
        ),
        (
            "match have(+*: $x)\n change $x[tense=past]",
            "have(nsubj: she[tense=past], obj: book[tense=past](amod: old))",
        ),
    ],
)
def test_patterns_and_what_they_build(body, result):
    assert rewritten(f"rule a\n {body}") == result


def test_a_new_postposition_outlives_the_removed_one():
    first = "rule a\n match she\n build _[case=को]\n"
    second = "rule b\n match have(nsubj: $s(-case: _))\n change $s[case=से]\n"
    top = word(-1, "", "", word(1, "have", "root", she := word(0, "she", "nsubj")))
    for rules in (first, second):
        StageRules(compiled(rules), Stage.TRANSFER, lambda *_: None).apply(top, None)
    assert she.marker.entry.hindi == "से"


def test_the_first_rule_to_translate_a_word_wins_unless_it_is_off():
    rules = "rule a\n match she\n build वह\nrule b\n match she\n build यह\n"
    assert "वह" in rewritten(rules)
    assert "यह" in rewritten(rules + "off a")


def test_all_mistakes_are_reported_together():
    with pytest.raises(InputError) as caught:
        compiled(
            "rule a\n  match  have(obj: $k[class=kinn])\n  build  $x\n"
            "rule b\n  match  have(obj $k)\n"
            "rule c\n  match  _[tens=past](subject)\n  build  _\n"
        )
    report = str(caught.value)
    assert (
        'my.rules:4:29: unknown class "kinn"; did you mean "kin"?\n'
        "  match  have(obj: $k[class=kinn])\n"
        "                            ^^^^\n"
    ) in report
    assert "my.rules:5:10: $x is not named" in report
    assert "my.rules:7:19: expected" in report
    assert 'unknown feature "tens"; did you mean "tense"?' in report
    assert 'unknown role "subject"' in report


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("\nmatch old\nbuild नया", "4:1: indent this line"),
        ("\n match $x\n change $x\n build $x", "6:2: a rule's lines go in the order"),
        ("\n match old\n build नया\n test “a” => “b”", "6:7: write straight quotation marks"),
        ('\n match old\n build नया\n test "a" -> "b"', '6:11: expected "=>"'),
        (" b\n match old\n build नया", "3:8: a rule's name has no spaces"),
        ("\n match $X\n build नया", "4:8: a slot's name is in lower case"),
        ("\n match _(nmod:poss: $x)\n build नया", '4:19: a role has "_" for ":"'),
        ("\n match old\n build बहुत नया", "5:13: put a phrase in quotation marks"),
        ("\n match have(obj\n build नया", '5:2: expected ")"'),
    ],
)
def test_a_common_mistake_gets_its_remedy(body, message):
    with pytest.raises(InputError) as caught:
        compiled("rule a" + body)
    [problem] = caught.value.problems
    assert str(problem).startswith(f"my.rules:{message}")


def test_a_rule_pasted_from_a_page_may_have_hard_spaces_and_joiners():
    assert "शक्\u200dल" in rewritten("rule a\n\xa0match\xa0book\n build शक्\u200dल")


def test_a_word_in_a_rule_is_never_code():
    hostile = "'+str(1/0)+'"
    assert "have" in rewritten(f'rule a\n match "{hostile}"|have[word!="{hostile}"]\n build _')


PIECES = [
    "$a",
    "$b",
    "_",
    "have",
    "होना",
    "(",
    ")",
    "[",
    "]",
    ",",
    "obj:",
    "-obj:",
    "parent:",
    "=",
    "tense",
    "past",
    "!",
    "@x",
    "\n build ",
    "\n change ",
    "|",
    "case",
    "like",
    "longer",
    "nothing",
]


@given(st.lists(st.sampled_from(PIECES), max_size=10))
def test_any_rule_compiles_or_is_explained(pieces):
    try:
        assert isinstance(rewritten("rule a\n match " + " ".join(pieces)), str)
    except InputError as error:
        assert str(error).startswith("my.rules:")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("match $w\n change $w(amod: नया)", 'my.rules:3: rule "r" goes on matching'),
        ("match old(parent: $p)\n build $p", 'my.rules:3: rule "r" would put a word below itself'),
        ("match $v=have(-parent)\n build $v", "would put a word below itself"),
        ("match $v=have(parent: $p)\n change $v(obj: $p)", "would put a word below itself"),
        ("match have(iobj?: $i)\n build $i", r"my.rules:5:8: \$i may be absent"),
        ("match have\n build होना[like=none]", r'my.rules:5:.*"like" needs a \$slot'),
    ],
)
def test_a_rule_that_would_break_the_tree_is_refused(body, message):
    with pytest.raises(InputError, match=message):
        rewritten(f"rule r\n {body}")


def patterns(heads, guards, prefixes=("", "", "", "-", "+", "!"), suffixes=("", "", "?")):
    def pattern(children):
        child = st.builds(
            "{}{}{}: {}".format,
            st.sampled_from(prefixes),
            st.sampled_from("* obj nsubj amod case parent below previous".split()),
            st.sampled_from(suffixes),
            children,
        )
        inner = st.lists(child, min_size=1, max_size=2).map(", ".join)
        return st.builds("{}({})".format, words, inner)

    guarded = st.sampled_from([""] * len(guards) + [f"[{guard}]" for guard in guards])
    words = st.builds("{}{}".format, st.sampled_from(heads), guarded)
    return st.recursive(words, pattern, max_leaves=3)


GUARDS = """role=obj role!=amod tag=NN side=left tense=none !tense pause=none class=none class!=kin
    prep=none case!=को word=she""".split()
MATCHES = patterns(["_", "$b", "book", "$c=have|old"], [*GUARDS, "lemma=$a", "after=$b"])
BUILDS = patterns(["$a", "$a", "$b", "नया"], "tense=past case=को like=$b class=$b".split())


@settings(max_examples=300)
@given(MATCHES, st.sampled_from(["build", "change"]), BUILDS)
def test_any_rule_leaves_a_tree_or_names_its_place(match, keyword, build):
    try:
        result = rewritten(f"rule r\n match $a(*?: {match})\n {keyword} {build}")
    except InputError as error:
        assert str(error).startswith("my.rules:")
    else:
        assert result.count("book") <= 1


@given(patterns(["_", "_", "book", "have|old"], GUARDS, ["", "", "!"], [""]))
def test_the_index_of_rules_hides_no_match(match):
    """An `unless` line is not indexed, so it shows which words the pattern really fits."""
    fitting = rewritten(f"rule r\n match {match}\n build _[tense=past]")
    others = rewritten(f"rule r\n match _\n unless {match}\n build _[tense=past]")
    assert fitting.count("past") + others.count("past") == 4


def test_a_word_that_one_rule_brings_is_seen_by_the_next():
    renaming = "rule a\n match have(obj: _(amod: $a))\n change $a[lemma=new]\n"
    assert "have[tense=past]" in rewritten(
        renaming + "rule b\n match have(below: new)\n build _[tense=past]"
    )


def test_an_unchanged_file_follows_the_declarations_of_another():
    rules = Source("b.rules", b"rule r\n match @things[tense=none]\n build _[tense=past]")

    def again(declarations, earlier):
        return compile_rules([Source("a.rules", declarations.encode()), rules], (), earlier)

    first = again(HEADER + "set things = book", None)
    assert again(HEADER + "set things = book\n# A remark.", first).matchers == first.matchers
    for thing, result in ("book", "book[tense=past]"), ("pen", "book"):
        top = word(-1, "", "", word(0, "book", "root"))
        rule_set = again(f"{HEADER}set things = {thing}", first)
        StageRules(rule_set, Stage.TRANSFER, lambda *_: None).apply(top, None)
        assert show(top.children[0]) == result
    with pytest.raises(InputError, match='unknown tense "past"'):
        again("feature tense = present\nset things = book", first)
