import re
from collections import Counter
from html import escape, unescape
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anuvad import Translator
from anuvad.documents.html import translate_html


@pytest.fixture
def html(translator):
    return lambda text: translate_html(translator(), text)


@pytest.mark.parametrize(
    ("english", "hindi"),
    [
        ("Ravi read <b>the new book</b>.", "रवि ने <b>नई किताब</b> पढ़ी।"),
        ("<b>Ravi read</b> the book.", "<b>रवि</b> ने किताब <b>पढ़ी</b>।"),
        ("Ravi read <i>the</i> book.", "रवि ने <i>किताब</i> पढ़ी।"),
        ("The boy did <b>not</b> laugh.", "लड़का <b>नहीं</b> हँसा।"),
        ("The boy <b>didn't</b> laugh.", "लड़का <b>नहीं</b> हँसा।"),
        ("<b>T</b>he <i>boy</i> laughed<u>.</u>", "<b><i>लड़का</i></b> हँसा<u>।</u>"),
        ("Ravi read the book<sup>1</sup>.", "रवि ने किताब<sup>1</sup> पढ़ी।"),
        ("Ravi read <code>the book</code>.", "रवि ने <code>the book</code> पढ़ा।"),
        ("<td> The boy\n laughed.\n</td>", "<td> लड़का हँसा।\n</td>"),
        ("Milk<br>Water", "दूध<br>पानी"),
        ("<span>Milk</span><span>Water</span>", "<span>दूध</span><span>पानी</span>"),
        ("<a href=1>Milk</a> » Water", "<a href=1>दूध</a> » पानी"),
        ("<i class=material-icons>home</i> Milk", "<i class=material-icons>home</i> दूध"),
        ("<option>Milk<option value=1>Water", '<option value="Milk">दूध<option value=1>पानी'),
        ("Ravi read the book<sup>[a]</sup>.", "रवि ने किताब<sup>[a]</sup> पढ़ी।"),
        ("H<sub>2</sub>O", "H<sub>2</sub>O"),
        ("<?php if ($a->b): ?>Milk<?php endif ?>", "<?php if ($a->b): ?>दूध<?php endif ?>"),
        ("<a href=1>Milk</a> <a href=2>Water</a>", "<a href=1>दूध</a> <a href=2>पानी</a>"),
        ("<img src='milk' alt=Milk>", "<img src='milk' alt=\"दूध\">"),
        ("<p translate=no>Milk<p>Milk", "<p translate=no>Milk<p>दूध"),
        ('<html lang="en-IN"><title>Milk</title>', '<html lang="hi"><title>दूध</title>'),
    ],
)
def test_markup_follows_its_words(html, english, hindi):
    assert html(english) == hindi


def test_values_that_a_template_computes_are_left_alone(html):
    page = """<img alt="{% t 'Milk' %}"><option><?= $a ?></option><option>{{ b }}</option>"""
    assert html(page) == page


def test_an_ordinal_is_not_raised(html):
    assert html("He came on the 21<sup>st</sup> of May.") == html("He came on the 21st of May.")


def test_statements_of_a_template_keep_their_order(html):
    hindi = html("Ravi gave {% if a %}the book{% endif %} to {{#b}}Sita{{/b}}.")
    assert re.search("{% if a %}किताब{% endif %}.*{{#b}}सीता{{/b}}", hindi)


@pytest.mark.parametrize(
    "text",
    [
        "<!DOCTYPE html>\n<!-- the boy --><pre>The <b>boy</b>  ran.</pre>",
        "<script>if (a<b) say('<p>The boy</p>')</script><style>a>b{color:red}</style>",
        "<div translate='no'><p title='milk'>The boy &amp; the girl</div>",
        "<p lang=fr>Il mange du pain.</p><p>&copy;&nbsp;2024</p>",
        "<input type=submit name=action value=Save><textarea>The boy</textarea>",
        "<script>The boy",
    ],
)
def test_what_is_not_prose_is_copied_as_written(html, text):
    assert html(text) == text


def test_markup_written_as_text_stays_text(html):
    hindi = html('<p title="&quot;&lt;b&gt;&quot;">Type &lt;script&gt; or &amp;lt; here.</p>')
    page = fromstring(hindi)
    assert (len(page), page.get("title")) == (0, '"<b>"')
    assert "<script>" in page.text and "&lt;" in page.text


def test_markup_survives_a_stored_example(anuvad, tmp_path):
    anuvad("init", tmp_path / "p")
    pair = "Ravi read the new book.", "नई पुस्तक <i> रवि ने पढ़ डाली।"
    anuvad("examples", "add", *pair, "--project", tmp_path / "p")
    hindi = translate_html(
        Translator(project=tmp_path / "p"), "<u>Ravi</u> read <b>the new book</b>."
    )
    assert hindi == "<b>नई पुस्तक</b> &lt;i&gt; <u>रवि</u> ने पढ़ डाली।"


WORDS = "The boy did not read a new book , . and won't go to Delhi 25 <x> & ( ) ? HELLO".split()
TREES = st.recursive(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(lambda w: escape(" ".join(w))),
    lambda inner: st.tuples(st.sampled_from(["b", "i", "q", "abbr"]), st.lists(inner)).map(
        lambda pair: f"<{pair[0]}>{' '.join(pair[1])}</{pair[0]}>"
    ),
    max_leaves=5,
)


@given(st.lists(st.tuples(TREES, st.booleans()), max_size=5))
def test_tags_nest_and_none_is_lost_and_no_link_is_repeated(translator, parts):
    english = " ".join(f"<a>{tree}</a>" if link else tree for tree, link in parts)
    hindi = translate_html(translator(), english)
    before, after = (
        Counter(e.tag for e in fromstring(f"<p>{t}</p>").iter()) for t in (english, hindi)
    )
    assert after >= before
    assert [after[tag] for tag in ("a", "q", "abbr")] == [before[tag] for tag in ("a", "q", "abbr")]
    assert fromstring(f"<p>{hindi}</p>").find(".//a//a") is None
    assert hindi.count("25") >= english.count("25")


@given(st.lists(st.tuples(st.sampled_from(WORDS), st.booleans()), min_size=1, max_size=12))
def test_styles_do_not_change_the_hindi(translator, words):
    english = " ".join(f"<b>{escape(word)}</b>" if bold else escape(word) for word, bold in words)
    hindi = unescape(re.sub("</?b>", "", translate_html(translator(), english)))
    plain = " ".join(word for word, _ in words)
    assert hindi == (translator().translate(plain) if re.search("[A-Za-z]", plain) else plain)
