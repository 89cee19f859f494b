"""The direct and interlingua engines."""

import re

import penman
import pytest
from hypothesis import given
from test_text import SALAD

from anuvad import InputError, graphs


@pytest.fixture(scope="module")
def meaning(translator):
    """The graph of a sentence as (concept, role, concept) edges and (concept, name) attributes."""

    def encode(english):
        graph = penman.decode("".join(graphs.encode(translator(), english)))
        names = {variable: concept for variable, _, concept in graph.instances()}
        edges = [(names[source], role, names[target]) for source, role, target in graph.edges()]
        attributes = {(names[node], name): value for node, name, value in graph.attributes()}
        return sorted(names.values()), sorted(edges), attributes

    return encode


def test_a_conflated_instrument_is_split_off(meaning):
    assert ("hit-v1", ":instrument", "knife-n1") in meaning("He stabbed him.")[1]


def test_being_on_is_an_event_in_progress(meaning):
    _, [(event, _, _)], attributes = meaning("The play is on.")
    assert attributes[event, ":aspect"] == "progressive"


@pytest.mark.parametrize(
    "english", ["It is raining.", "There is a problem.", "It is hard to sleep."]
)
def test_dummy_subjects_have_no_node(meaning, english):
    assert not any(concept.startswith(("it-", "there-")) for concept in meaning(english)[0])


def test_a_controlled_argument_is_one_node(meaning):
    concepts, edges, _ = meaning("The boy wants to sleep.")
    assert len(concepts) == 3
    assert [target for _, _, target in edges].count("boy-n1") == 2


def test_active_passive_and_dative_shift_differ_only_in_attributes(meaning):
    active, *others = map(
        meaning,
        [
            "The teacher gave the girl a book.",
            "The teacher gave a book to the girl.",
            "A book was given to the girl by the teacher.",
            "The girl was given a book by the teacher.",
        ],
    )
    for other in others:
        assert other[:2] == active[:2]
        assert other[2] != active[2]


def test_decoding_follows_an_edit(anuvad):
    graph = anuvad("interlingua", "encode", stdin=b"The boy ate a mango.").stdout
    edited = graph.replace("boy-n1", "girl-n1").replace(":tense past", ":tense future :polarity -")
    assert anuvad("interlingua", "decode", stdin=edited.encode()).stdout == "लड़की आम नहीं खाएगी।\n"


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        ("(a / boy)\n\n(a / blorp-n1)", 'graph:3: unknown concept "blorp-n1"'),
        ("(a / boy-n9)", "has 1 such senses|has . such senses"),
        ("(a / eat-v1 :agnet (b / boy))", 'did you mean "agent"'),
        ("(a / eat-v1 :tense passt)", 'did you mean "past"'),
        ("(a / eat-v1\n :agent (b / boy)", "graph:2: "),
        ("(a / eat-v1 :agent (a / boy))", "defined twice"),
        ("hello", "expected a graph"),
        ("(a / boy :kind " * 3000, "graph:1: "),
    ],
    ids=range(8),
)
def test_a_bad_graph_is_explained(translator, graph, message):
    with pytest.raises(InputError, match=message):
        graphs.decode(translator(), graph)


@given(SALAD.map(" ".join).filter(str.strip))
def test_encoding_then_decoding_is_the_engine(translator, english):
    text = "".join(graphs.encode(translator(), english))
    hindi = translator(engine="interlingua").translate(english)
    assert graphs.decode(translator(), text) == hindi + "\n"


@pytest.mark.parametrize("engine", ["direct", "interlingua"])
@given(english=SALAD.map(" ".join))
def test_no_engine_loses_a_number(translator, engine, english):
    hindi = translator(engine=engine).translate(english)
    assert sorted(re.findall(r"\d+", hindi)) == sorted(re.findall(r"\d+", english))
