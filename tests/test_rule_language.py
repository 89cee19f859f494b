import pytest
from hypothesis import given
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
        ("match have(!obj)\n build होना", "have(nsubj: she, obj: book(amod: old))"),
        (
            "match have\n unless _(nsubj: she)\n build होना",
            "have(nsubj: she, obj: book(amod: old))",
        ),
        ("match $v(-obj: book)\n build $v", "have(nsubj: she, amod: old)"),
        ("match have(obj: $o)\n build $o", "book(nsubj: she, amod: old)"),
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
