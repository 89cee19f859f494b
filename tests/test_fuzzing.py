"""Damaged text, graphs and entries give a result or an InputError, never a traceback."""

import io
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anuvad import InputError, graphs
from rbmt.files import Source, text_blocks
from rbmt.lexicon.entry import COLUMNS
from rbmt.lexicon.index import Declarations, build_index, read_rows
from rbmt.lexicon.store import Lexicon


def damaged(texts, pieces):
    """Texts with a stretch replaced by other pieces."""

    def damage(text, place, size, new):
        place %= len(text)
        return text[:place] + "".join(new) + text[place + size :]

    new = st.lists(st.sampled_from(pieces), max_size=2)
    return st.builds(damage, st.sampled_from(texts), st.integers(0, 999), st.integers(0, 6), new)


MARKS = [*"<>{}`$%&-.,\"'’“”()[]/\\@#_:;!?~ \u200d\u0301½°İ²०😀।", "n't", "www.", "Rs", "1st", "e"]


@given(st.lists(st.sampled_from(MARKS), max_size=12).map("".join))
def test_tokens_hold_all_of_the_text(translator, text):
    tokens = translator().analyser.tokeniser.tokenise(text)
    assert all(token.text and token.seen_as for token in tokens)
    written = "".join(token.text for token in tokens).replace(" ", "")
    assert normalize("NFC", written) == normalize("NFC", text.replace(" ", ""))


GRAPH = """(h / have-v1 :tense present :polarity - :ends "."
    :bearer (s / she-pron1) :theme (d / dog-n1 :quantity (n / number :value "2") :possessor s))"""


@given(damaged([GRAPH], [*'()/:"\\~\n', "\n\n", " h ", "()", '""', "\\ud800", "-of", ":value"]))
def test_a_damaged_graph_is_decoded_or_refused_with_its_line(translator, text):
    try:
        graphs.decode(translator(), text, "g.txt").encode()
    except InputError as error:
        assert all(problem.file == "g.txt" and problem.line for problem in error.problems)


def test_half_a_character_in_a_graph_is_refused(translator):
    with pytest.raises(InputError, match="g.txt:1: .*half of a character"):
        graphs.decode(translator(), GRAPH.replace('"2"', '"\\ud800"'), "g.txt")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GRAPH.replace('"."', '".")'), 'g.txt:2: .*":bearer" is outside'),
        (f"{GRAPH}\nand {GRAPH}", 'g.txt:3: .*"and" is outside'),
        (f"# ::after 5\n{GRAPH}", "g.txt:1: .*needs white space"),
        (f"# ::after {'[' * 5000}\n{GRAPH}", "g.txt:1: .*needs white space"),
    ],
    ids=range(4),
)
def test_nothing_around_a_graph_is_dropped_or_let_in(translator, text, message):
    with pytest.raises(InputError, match=message):
        graphs.decode(translator(), text, "g.txt")


@given(st.text("aé£½°×©™€’—\n ", min_size=1, max_size=6), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_is_read_however_little_it_looks_like_prose(text, encoding):
    data = text.encode(encoding)
    assert Source("a", data).text() == "".join(text_blocks("a", io.BytesIO(data))) == text


@pytest.mark.parametrize("text", ["25°C", "© 2020 Acme™", "It’s 5 × 3 ± 1", "€", "“voilà…”"])
def test_a_short_windows_file_may_be_full_of_symbols(text):
    assert Source("a", text.encode("cp1252")).text() == text


@pytest.mark.parametrize("text", ["It’s a café", "गाड़ी"])
def test_cut_off_unicode_is_not_taken_for_a_windows_file(text):
    with pytest.raises(InputError, match="cut off"):
        Source("a", text.encode()[:-1]).text()


ROWS = [
    "old man\tबूढ़ा~ आदमी\tn\tm.pl\tperson\t\t",
    "put on\tपहनना\tv\t\t\tsubj=ने, to=को\tobj=coat|@person, !passive",
]


@settings(max_examples=60)
@given(damaged(ROWS, [*"\t\n,=|@!~-'\"0 \f", "adj", "prep", "subj", "the", "one's"]))
def test_a_damaged_entry_is_found_or_refused_with_its_line(tmp_path_factory, row):
    path = tmp_path_factory.mktemp("lexicon") / "index"
    source = Source("my.tsv", "\n".join(["\t".join(COLUMNS), row]).encode())
    try:
        rows = read_rows([source])
        build_index(rows, Declarations({"person"}, {"to"}), path)
    except InputError as error:
        assert all(problem.file == "my.tsv" and problem.line > 1 for problem in error.problems)
    else:
        lexicon = Lexicon([path])
        assert all(lexicon.entries_of(row.cells[0]) for row in rows)
