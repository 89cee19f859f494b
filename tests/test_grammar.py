"""The compiled chart against Lark's own parser, and what the grammar must reject."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lark.exceptions import UnexpectedInput

from anuvad import InputError
from anuvad.resources import Resources
from rbmt.english.chart import WORD_TERMINALS, ChartParser
from rbmt.english.grammar import GrammarText, compile_grammar
from rbmt.english.labels import ROLES, TAGS
from rbmt.english.network import Scores
from rbmt.files import Source

SOURCES = Resources().shipped("grammars/english/*.lark")
GRAMMAR = compile_grammar(SOURCES)
EARLEY = GrammarText(SOURCES).load()
CHART = ChartParser(GRAMMAR)
COMMON = """DT NN NNS NNP JJ PRP PRPS VB VBD VBZ VBG VBN MD RB IN TO CC CD WP WRB COMMA STOP LRB RRB
    BE_FINITE HAVE_FINITE DO_FINITE BE BEEN""".split()


def run_chart(sequence, grammar=GRAMMAR, chart=CHART):
    """Parse terminals under scores that favour nothing. Gives heads, or None for no whole parse."""
    size, names = len(sequence), list(grammar.terminals)
    tags = np.full((size, len(TAGS)), -100, np.float32)
    terminals = np.full((size, WORD_TERMINALS), -1, np.int32)
    terminals[:, 0] = [names.index(name) for name in sequence]
    heads = np.tile(np.arange(size, dtype=np.int32), (size, 1))
    scores = Scores(tags, heads, np.zeros((size, size, len(ROLES)), np.float32))
    result, fragments = chart.parse(scores, terminals, np.array([0, size], np.int32))
    return None if fragments[0] else result[:, 1].tolist()


def earley_accepts(sequence):
    try:
        EARLEY.parse(" ".join(sequence))
    except UnexpectedInput:
        return False
    return True


@settings(max_examples=80)
@given(st.lists(st.sampled_from(COMMON), min_size=1, max_size=4))
def test_chart_and_earley_accept_the_same_sequences(sequence):
    assert (run_chart(sequence) is not None) == earley_accepts(sequence)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("PRP VBD TO VB", "PRP TO VBD VB"),  # he wanted to go / he to wanted go
        ("PRP BE_FINITE VBG", "PRP VBG BE_FINITE"),  # he is going / he going is
        ("PRP HAVE_FINITE BEEN VBG", "PRP BEEN HAVE_FINITE VBG"),  # he been has going
        ("PRP HAVE_FINITE VBN", "PRP VBN HAVE_FINITE"),  # he gone has
        ("PRP HAVE_FINITE VBN", "PRP HAVE_FINITE VBG"),  # he has going
        ("PRP MD BE VBN", "PRP BE MD VBN"),  # it be will done
        ("DO_FINITE PRP VB", "VB PRP DO_FINITE"),  # did he go / go he did
        ("PRP BE_FINITE JJ", "PRP JJ BE_FINITE"),  # he happy is
        ("NN CC NN", "NN NN CC"),  # tea coffee and
        ("IN DT NN", "DT NN IN"),  # the house in
        ("NNP POS NN", "POS NNP NN"),  # 's Ravi book
        ("LRB NN RRB", "RRB NN LRB"),
    ],
)
def test_ungrammatical_orders_are_rejected(good, bad):
    assert run_chart(good.split()) is not None
    assert run_chart(bad.split()) is None
    assert earley_accepts(good.split())
    assert not earley_accepts(bad.split())


def toy(rules):
    text = "%declare NN VB\nnsubj{x}: x\nobj{x}: x\n" + rules
    return compile_grammar([Source("a.lark", b"// nothing\n"), Source("b.lark", text.encode())])


@pytest.mark.parametrize(("priorities", "heads"), [((2, 1), [1, -1]), ((1, 2), [-1, 0])])
def test_a_priority_is_a_bonus(priorities, heads):
    grammar = toy("start: a | b\na.{}: nsubj{{NN}} VB\nb.{}: NN obj{{VB}}".format(*priorities))
    assert run_chart(["NN", "VB"], grammar, ChartParser(grammar)) == heads


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("start: NN VB", "b.lark:4: .*exactly one child without a role"),
        ("start: NN obj{missing}", "b.lark:4: .*missing"),
        ("start: NN (", "b.lark:4"),
    ],
)
def test_a_mistake_names_its_file_and_line(rules, message):
    with pytest.raises(InputError, match=message):
        toy(rules)


def test_a_label_that_could_well_be_a_command_is_one(translate):
    assert translate("Show lyrics").endswith("दिखाएँ")
    assert not translate("Word count").endswith(("ें", "एँ"))
