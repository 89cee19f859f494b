"""Markdown, subtitles, PO and XLIFF."""

import re
import shutil
import subprocess
from xml.etree.ElementTree import fromstring

import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from anuvad import InputError, Translator, translate_file


@pytest.fixture(scope="module")
def translated(translator, tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")

    def run(suffix, content, by=None):
        source, target = folder / f"in{suffix}", folder / f"out{suffix}"
        source.write_bytes(content.encode() if isinstance(content, str) else content)
        translate_file(by or translator(), source, target)
        return target.read_text("utf-8")

    return run


@pytest.mark.parametrize(
    ("english", "hindi"),
    [
        ("Ravi read **the new book**.", "रवि ने **नई किताब** पढ़ी।"),
        ('Ravi read [the book](a_b.html "Milk").', 'रवि ने [किताब](a_b.html "दूध") पढ़ी।'),
        (
            "Ravi read [the book].\n\n[the book]: /x",
            "रवि ने [किताब][the book] पढ़ी।\n\n[the book]: /x",
        ),
        ("Ravi read the book[^a].\n\n[^a]: Milk", "रवि ने किताब[^a] पढ़ी।\n\n[^a]: दूध"),
        ('+++\ntitle = "Milk"\n+++\n\nMilk', '+++\ntitle = "Milk"\n+++\n\nदूध'),
        ("[Milk](#milk)\n# Milk", '[दूध](#milk)\n# <a id="milk"></a>दूध'),
        ("Ravi read [the book]({{ a }}/b).", "रवि ने [किताब]({{ a }}/b) पढ़ी।"),
        ("Ravi read a/b#12 :tada:", "रवि ने a/b#12 पढ़ा :tada:"),
        ("!!! note\n    Milk\n\n:::tip\nMilk\n:::", "!!! note\n    दूध\n\n:::tip\nदूध\n:::"),
        ("Note: Ravi did *not* laugh.", "नोट: रवि *नहीं* हँसा।"),
        ("Ravi read ``a`b``.", "रवि ने ``a`b`` पढ़ा।"),
        ("Ravi read <b>the book</b>.", "रवि ने <b>किताब</b> पढ़ी।"),
        ("## Milk {#milk} ##\nWater\n---", "## दूध {#milk} ##\nपानी\n---"),
        ("> 1. The boy laughed.\n>    The girl laughed.", "> 1. लड़का हँसा।\n>    लड़की हँसी।"),
        ("- Ravi read the\n  new book.", "- रवि ने\n  नई किताब पढ़ी।"),
        ("- [x] Milk  \n  Water\\\n  ![Milk](a.png)", "- [x] दूध  \n  पानी\\\n  ![दूध](a.png)"),
        (
            "| Milk | Milk |\n|--|-:|\n| `a\\|b` | Water |",
            "| दूध | दूध |\n|--|-:|\n| `a\\|b` | पानी |",
        ),
        ("<div>\n<p title=Milk>Water</p>\n</div>", '<div>\n<p title="दूध">पानी</p>\n</div>'),
    ],
)
def test_markdown(translated, english, hindi):
    assert translated(".md", english + "\n") == hindi + "\n"


def test_markdown_that_is_not_prose_is_copied(translated):
    text = (
        "---\ntitle: The boy\n---\n\n```sh\nthe boy\n```\n\n    the girl\n\n$$\nx + the\n$$\n\n"
        "<!-- the boy -->\n\n<div translate='no'>\n\nThe *boy*\n\n</div>\n\n<https://example.org/the>\n"
    )
    assert translated(".md", text) == text


INLINES = [
    *"The boy,read,the new book,25.,- then,# 1,did not laugh.,`the code`,*two words*".split(","),
    *"**not _here_**,[a link](/the),![milk](a.png)".split(","),
    *r"\* \_\_x\_\_ &lt;script&gt; \[x\](y) a\|b".split(),
]
MARGINS = [("", ""), ("> ", "> "), ("- ", "  "), ("1. > ", "   > "), ("# ", "\n")]
LINES = st.lists(st.sampled_from(INLINES), min_size=1, max_size=6).map(
    lambda w: "so " + " ".join(w)
)


@settings(max_examples=80)
@given(st.lists(st.tuples(st.sampled_from(MARGINS), LINES, LINES), min_size=1, max_size=2))
def test_markdown_keeps_its_blocks_and_links_and_gains_no_markup(translated, blocks):
    def structure(text):
        tokens = MarkdownIt().parse(text)
        inline = [child for token in tokens for child in token.children or []]
        kinds = [child.type for child in inline if child.type not in ("text", "softbreak")]
        return [token.type for token in tokens], set(kinds), kinds.count("link_open")

    text = "\n\n".join(f"{first}{a}\n{later}{b}" for (first, later), a, b in blocks)
    assert structure(translated(".md", text)) == structure(text)


def cues(*texts):
    return "".join(
        f"{n + 1}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n\n"
        for n, text in enumerate(texts)
    )


@pytest.mark.parametrize(
    ("english", "hindi"),
    [
        (["Ravi read", "the new book."], ["रवि ने", "नई किताब पढ़ी।"]),
        (["<i>Ravi read</i>", "<i>the new book.</i>"], ["<i>रवि ने</i>", "<i>नई किताब पढ़ी।</i>"]),
        (["{\\an8}Ravi read <b>the book</b>."], ["{\\an8}रवि ने <b>किताब</b> पढ़ी।"]),
        (["- Milk\n- Water", "Milk", "", "25"], ["- दूध\n- पानी", "दूध", "", "25"]),
        (["The", "milk"], ["दूध", "दूध"]),
    ],
)
def test_a_sentence_is_translated_whole_and_dealt_out_over_its_cues(translated, english, hindi):
    assert translated(".srt", cues(*english)) == cues(*hindi)


@settings(max_examples=60)
@given(st.lists(st.sampled_from([" ", "\n", "|"]), min_size=12, max_size=12))
def test_however_cues_are_cut_they_keep_their_times_and_all_the_words(translated, translate, cuts):
    text = "the boy did not go to Delhi because his old mother was ill."
    texts = "".join(map("".join, zip(text.split(), [*cuts, ""], strict=True))).split("|")
    blocks = [b.split("\n", 2) for b in translated(".srt", cues(*texts)).strip().split("\n\n")]
    assert [b[:2] for b in blocks] == [b.split("\n")[:2] for b in cues(*texts).split("\n\n")[:-1]]
    assert set(" ".join(block[2] for block in blocks).split()) == set(translate(text).split())


def test_webvtt_keeps_its_notes_styles_names_and_settings(translated):
    frame = (
        "WEBVTT the film\n\nSTYLE\n::cue {{ color: red }}\n\nthe start\n"
        "00:01.000 --> 00:02.000 line:0\n<v The boy>{}\n\nNOTE the end\nof it\n"
    )
    assert translated(".vtt", frame.format("Milk &amp; <c.x>&lt;b&gt;</c>")) == frame.format(
        "दूध और <c.x>&lt;b&gt;</c>"
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\r\r\n"])
def test_subtitles_as_people_save_them(translated, encoding, line_end):
    text = cues("The girl’s café", "costs £5.")
    saved = text.replace("\n", line_end).encode(encoding)
    assert translated(".SRT", saved) == translated(".srt", text)


KEPT = '# mine\n#, fuzzy\nmsgid "Water"\nmsgstr ""\n"ज"\n"ल"\n\n#~ msgid "Old"\n#~ msgstr ""\n'
CATALOGUE = rf"""
msgid ""
msgstr ""
"Project-Id-Version: shop 1\nPO-Revision-Date: 2025-01-01 10:00+0000\n"
"Last-Translator: A <a@example.org>\nLanguage-Team: Hindi\nLanguage: \n"
"Content-Type: text/plain; charset=CHARSET\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"

# a remark
#: shop.c:1
msgctxt "menu"
msgid "_Milk..."
msgstr ""

#, c-format
msgid "%d book"
msgid_plural "%d books"
msgstr[0] ""
msgstr[1] ""

#, c-format
msgid "Read %.2f books in %s.\n"
msgstr ""

#, python-format
msgid "Read %d books in %s."
msgstr ""

msgid "\nRavi read <b>the book</b>.\tMilk"
msgstr ""

msgid "%A, %B %d"
msgstr ""

{KEPT}"""


def test_po_fills_only_what_is_empty_and_marks_it_for_review(translated):
    text = translated(".po", CATALOGUE)
    milk, books, numbered, fixed, tagged, date, *_ = catalogue = polib.pofile(text)
    assert text.endswith(KEPT) and catalogue.metadata["Language"] == "hi"
    assert (milk.msgctxt, milk.msgstr, milk.flags) == ("menu", "दूध (_M)...", ["fuzzy"])
    assert milk.tcomment == "a remark\nAnuvad: transfer engine, 0% match"
    assert books.msgstr_plural == {0: "%d किताब", 1: "%d किताबें"}
    assert re.findall(r"%\S+|\n", numbered.msgstr) == ["%2$s", "%1$.2f", "\n"]
    assert re.findall(r"%.", fixed.msgstr) == ["%d", "%s"]
    assert tagged.msgstr == "\nरवि ने <b>किताब</b> पढ़ी।\tदूध"
    assert date.msgstr == date.msgid
    assert translated(".po", text) == text


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs GNU gettext")
def test_msgfmt_accepts_even_the_fuzzy_messages(translated):
    command = ["msgfmt", "-c", "--use-fuzzy", "-o", "-", "-"]
    done = subprocess.run(
        command, input=translated(".pot", CATALOGUE).encode(), capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("english", "pattern"),
    [
        ('Ravi read <a href="%s">the book</a> in %s', '[^%]*<a href="%s">किताब</a>[^%]*%s[^%]*'),
        ("Copy %d/%d files to %s", r"%3\$s में %1\$d/%2\$d .*"),
        ("Yesterday %H:%M", "कल %H:%M"),
        ("Read %<PRIu64> books", "%<PRIu64> किताबें .*"),
        ("Ravi read %{title}.", "रवि ने %{title} पढ़ा।"),
        ("Ravi read $1.", r"रवि ने \$1 पढ़ा।"),
        ("Ravi read <0>the book</0>.", "रवि ने <0>किताब</0> पढ़ी।"),
        ("{n, plural, one {Milk} other {the water}}", "{n, plural, one {दूध} other {पानी}}"),
        ("<b>_Milk</b>", r"<b>दूध</b> \(_M\)"),
        ("Milk     Water", "दूध     पानी"),
        ("MMM d, yyyy", "MMM d, yyyy"),
        ("translator-credits", ""),
    ],
)
def test_a_message_still_works_in_its_program(translated, english, pattern):
    (entry,) = polib.pofile(translated(".po", str(polib.POEntry(msgid=english))))
    assert re.fullmatch(pattern, entry.msgstr)


def test_a_quoted_mail_is_unwrapped_and_its_headers_are_not(translated):
    header = "Subject: The boy read the new book in the old library\nDate: Monday\n"
    text = translated(".txt", f"{header}> Ravi read the\n> new book.\n>> Milk\n")
    assert text.splitlines()[2:] == ["> रवि ने नई किताब पढ़ी।", ">> दूध"]


def old_xliff(units, languages='source-language="en"'):
    return (
        f'<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><file {languages}>'
        f"<body>{units}</body></file></xliff>"
    )


def new_xliff(units, languages='srcLang="en"'):
    return (
        f'<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" {languages}>'
        f'<file id="f">{units}</file></xliff>'
    )


def targets(text):
    return re.findall(r"<target[^>]*>(.*?)</target>", text)


def test_xliff_1(translated):
    text = translated(
        ".xlf",
        old_xliff(
            '<trans-unit approved="yes"><source><x id="1"/> read <g id="2">the book</g>.</source>'
            '</trans-unit><trans-unit><source>Milk</source><target state="new">Milk</target>'
            "</trans-unit><trans-unit><source>Water</source><target>जल</target></trans-unit>"
            '<group translate="no"><trans-unit><source>Water</source></trans-unit></group>'
            '<trans-unit><source>Milk Water</source><seg-source><mrk mtype="seg">Milk</mrk> '
            '<mrk mtype="seg">Water</mrk></seg-source></trans-unit>'
        ),
    )
    assert targets(text) == [
        '<x id="1"/> ने <g id="2">किताब</g> पढ़ी।',
        "दूध",
        "जल",
        '<mrk mtype="seg">दूध</mrk> <mrk mtype="seg">पानी</mrk>',
    ]
    root, review = fromstring(text), "needs-review-translation"
    assert [t.get("state") for t in root.findall(".//{*}target")] == [review, review, None, review]
    assert root[0].get("target-language") == "hi" and 'approved="no"' in text


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("&lt;b&gt;", "&lt;/b&gt;"),
        ('<ph id="1">&lt;b&gt;</ph>', '<ph id="2">&lt;/b&gt;</ph>'),
        ('<x id="1" equiv-text="&lt;b&gt;"/>', '<x id="2" equiv-text="&lt;/b&gt;"/>'),
    ],
)
def test_html_in_xliff_follows_its_words(translated, opening, closing):
    unit = f"<trans-unit><source>Ravi read {opening}the book{closing}.\\nMilk</source></trans-unit>"
    hindi = f"रवि ने {opening}किताब{closing} पढ़ी।\\nदूध"
    assert targets(translated(".xlf", old_xliff(unit))) == [hindi]


def test_xliff_2(translated):
    text = translated(
        ".xliff",
        new_xliff(
            '<unit id="1"><segment><source><sc id="1"/>Ravi<ec startRef="1"/> read '
            '<pc id="2">the book</pc>.</source></segment></unit>'
        ),
    )
    assert targets(text) == ['<sc id="1"/>रवि<ec startRef="1"/> ने <pc id="2">किताब</pc> पढ़ी।']
    notes, segment = (root := fromstring(text))[0][0]
    assert (root.get("trgLang"), segment.get("subState")) == ("hi", "anuvad:needs-review")
    assert notes[0].text == "Anuvad: transfer engine, 0% match"


def test_a_message_from_an_example_says_so(anuvad, translated, tmp_path):
    anuvad("init", tmp_path)
    rows = (
        "english\thindi\n_Save %s\t%s सहेजें (_S)\nThe old man bought a red car.\tबूढ़े ने लाल कार ली।\n"
    )
    (tmp_path / "examples_db/own.tsv").write_text(rows, "utf-8")
    messages = 'msgid "_Save %s"\nmsgstr ""\nmsgid "The old man bought a blue car."\nmsgstr ""\n'
    exact, near = polib.pofile(translated(".po", messages, Translator(project=tmp_path)))
    assert (exact.msgstr, near.msgstr) == ("%s सहेजें (_S)", "बूढ़े ने नीली कार ली।")
    assert exact.tcomment.endswith("own.tsv:2, 100% match")
    assert re.search(r"own.tsv:3, [6-9]\d% match$", near.tcomment)


@pytest.mark.parametrize(
    ("suffix", "content", "message"),
    [
        (".po", 'msgid ""\nmsgstr "Language: pt_BR\\n"\n', '"pt_BR", not Hindi'),
        (".po", 'msgid "Yes"\nmsgstr "Oui"\n', 'not Hindi: it has "Oui"'),
        (".po", 'msgid "a"\nmsgstr ""\n\nmsgid "b"\nwhat\nmsgstr ""\n', "in.po:5: not valid PO"),
        (".xlf", old_xliff("", 'target-language="fr"'), '"fr", not Hindi'),
        (".xlf", new_xliff("", 'srcLang="de" trgLang="hi"'), '"de", not English'),
        (".xlf", "<xliff>\n<file>", "in.xlf:2: is not well-formed"),
        (".xlf", '<!DOCTYPE xliff [<!ENTITY a "b">]><xliff>&a;</xliff>', 'entity "a"'),
        (".srt", "1\n00:00:01,000 --> soon\nMilk\n", "in.srt:2: cannot read"),
        (".vtt", "The boy laughed.\n", "has no cues"),
        (".docx", "The boy laughed.\n", "not a DOCX file"),
        (".pdf", "%PDF-1.4\n", "is none of text, markdown"),
        (".txt", "é".encode() + b"\n" * 70_000 + b"\xe9\n", "in.txt:70001: changes its encoding"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_and_the_old_output_stays(
    translator, tmp_path, suffix, content, message
):
    source, target = tmp_path / f"in{suffix}", tmp_path / f"out{suffix}"
    source.write_bytes(content.encode() if isinstance(content, str) else content)
    target.write_text("earlier work")
    with pytest.raises(InputError, match=re.escape(message)):
        translate_file(translator(), source, target)
    assert target.read_text() == "earlier work" and len(list(tmp_path.iterdir())) == 2


def test_a_page_that_names_no_encoding_gets_a_byte_order_mark(translated):
    assert translated(".html", "<html>Milk") == "\ufeff<html>दूध"
    assert translated(".htm", "<html><meta charset=latin1>Milk") == '<html><meta charset="utf-8">दूध'
