"""Importing and exporting examples."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from anuvad import InputError, Translator
from anuvad.exchange import formats, tables
from ebmt.example import FIELDS, Example, Status
from ebmt.words import tidy

DOOR, TEA = ("Open the door.", "दरवाज़ा खोलिए।"), ("Tea, please.", "चाय दीजिए।")
SUFFIXES = [".tsv", ".csv", ".xlsx", ".tmx", ".xlf", ".po"]


def fields(examples):
    return [[str(getattr(example, name)) for name in FIELDS] for example in examples]


def tmx(body, prologue=""):
    return f'{prologue}<tmx version="1.4">\n<header/><body>\n{body}\n</body></tmx>'


def unit(english, hindi, codes=("en-GB", "hi-IN"), attributes=""):
    sides = zip(codes, (english, hindi), strict=True)
    variants = "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in sides)
    return f"<tu {attributes}>{variants}</tu>"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project/examples_db").mkdir(parents=True)
    return tmp_path / "project"


@pytest.fixture
def read(tmp_path):
    def run(name, text, encoding="utf-8"):
        (path := tmp_path / name).write_bytes(text.encode(encoding))
        return list(formats.with_hindi(formats.format_of(path)[0](path), path))

    return run


def pairs(examples):
    return [(tidy(example.english), tidy(example.hindi)) for example in examples]


AWKWARD = [*"\"'=+-@,;|\\<>&# \t\n", "]]>", "%s", "\\n", "english", "_x000D_", "x005F_", "है", "a"]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=6).map("".join).map(tidy)
dates = st.datetimes().map(lambda moment: moment.isoformat(timespec="seconds") + "Z")
examples = st.builds(
    Example,
    *[texts.filter(bool)] * 2,
    *[texts] * 2,
    st.sampled_from([status.value for status in Status]),
    dates,
    dates,
    st.sampled_from(["", "0-0"]),
)


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(max_examples=40)
@given(st.lists(examples, max_size=4))
def test_any_text_survives_a_round_trip(tmp_path_factory, suffix, stored):
    path = tmp_path_factory.getbasetemp() / f"round{suffix}"
    reader, writer = formats.format_of(path)
    writer(stored, path)
    assert fields(reader(path)) == fields(stored)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_export_then_import_loses_nothing(project, tmp_path, suffix):
    first = Translator(project=project).examples
    first.add(
        [
            Example(*DOOR, "home", "Meera", Status.PREFERRED, "2020-01-02", links="0-1 2-0"),
            Example(*TEA, status=Status.REVIEW),
        ]
    )
    (other := tmp_path / "other/examples_db").mkdir(parents=True)
    reader, writer = formats.format_of(path := tmp_path / f"all{suffix}")
    writer(first.database.select(), path)
    second = Translator(project=other.parent).examples
    second.add(reader(path))
    assert fields(second.database.select()) == fields(first.database.select())


def test_line_pairs_leave_out_what_awaits_review(anuvad, project, tmp_path):
    Translator(project=project).examples.add([Example(*DOOR), Example(*TEA, status="review")])
    files = tmp_path / "a.en", tmp_path / "a.hi"
    assert "Left out 1" in anuvad("examples", "export", *files, "--project", project).stderr
    assert pairs(tables.read_line_pairs(*files)) == [DOOR]
    files[0].write_text("One.\nTwo.\n")
    with pytest.raises(InputError, match="has 2 lines, but .* has 1"):
        list(tables.read_line_pairs(*files))


def test_an_export_holds_no_formulas(tmp_path):
    stored = [Example("=1+1", "@दो")]
    tables.write_text_table(stored, tmp_path / "a.csv")
    rows = csv.reader((tmp_path / "a.csv").read_text("utf-8").splitlines())
    assert list(rows)[1][:2] == ["'=1+1", "'@दो"]
    tables.write_workbook(stored, tmp_path / "a.xlsx")
    cell = load_workbook(tmp_path / "a.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.TSV", "english\thindi\r\n{0}\t{1}\r\n\r\n{2}\t{3}"),
        ("a.tsv", "{0}\t{1}\n{2}\t{3}\n"),
        ("a.tsv", 'english\thindi\n"Open\n\nthe door."\t{1}\n"Tea,\tplease."\t"चाय\nदीजिए।"\n'),
        ("a.csv", '{0},{1}\n"{2}",{3}\n'),
        ("a.csv", "Our sentences\n\nHindi;Note;ENGLISH\n{1};;{0}\n;;\n{3};x;{2}\n"),
        ("a.po", 'msgid "{0}"\r\nmsgstr "{1}"\r\n\r\nmsgid ""\r\n"{2}"\r\nmsgstr "{3}"\r\n'),
        ("a.tmx", tmx(unit(*DOOR) + unit(*TEA, codes=("EN", "hi_IN")))),
    ],
)
def test_files_as_people_save_them(read, name, text, encoding):
    assert pairs(read(name, text.format(*DOOR, *TEA), encoding)) == [DOOR, TEA]


def test_a_lone_quotation_mark_in_tsv_is_text(read):
    found = read("a.tsv", 'english\thindi\n"Wait.\t"रुकिए।\nGo."\tजाइए।"\n')
    assert pairs(found) == [('"Wait.', '"रुकिए।'), ('Go."', 'जाइए।"')]


def test_a_workbook_with_a_title(tmp_path):
    book = Workbook()
    for row in (["Our sentences"], [], ["English", "Hindi"], DOOR, [], TEA):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert pairs(tables.read_workbook(tmp_path / "a.xlsx")) == [DOOR, TEA]


def test_inline_tags_go_and_placeholders_stay(read):
    english = "<bpt>&lt;b></bpt>Hello<ept>&lt;/b></ept><ph>&lt;br/></ph><hi>dear</hi> <ph>%s</ph>"
    assert read("a.tmx", tmx(unit(english, "नमस्ते")))[0].english == "Hello dear %s"
    [example] = read(
        "a.xlf",
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="hi" trgLang="en-US"><file>'
        '<unit id="1"><originalData><data id="d">{0}</data></originalData><segment state="initial">'
        '<source>नमस्ते <ph dataRef="d"/></source><target><pc>Hello</pc> <ph dataRef="d"/></target>'
        "</segment></unit></file></xliff>",
    )
    assert (example.english, example.hindi, example.status) == ("Hello {0}", "नमस्ते {0}", "review")


def xliff(*units):
    body = "".join(f"<trans-unit>{unit}</trans-unit>" for unit in units)
    return f'<xliff><file source-language="en" target-language="hi">{body}</file></xliff>'


def test_xliff_segments_are_paired_and_tracked_deletions_dropped(read):
    first, second = '<mrk mtype="seg" mid="1">{}</mrk>', '<mrk mtype="seg" mid="2">{}</mrk>'
    revised = '<mrk mtype="x-sdl-deleted">4</mrk><mrk mtype="x-sdl-added">5</mrk> दीजिए।'
    text = xliff(
        f"<source>Pay 5. Go.</source><seg-source>{first.format('Pay 5.')} {second.format('Go.')}"
        f"</seg-source><target>{first.format(revised)} {second.format('')}</target>"
    )
    assert pairs(read("a.xlf", text)) == [("Pay 5.", "5 दीजिए।"), ("Go.", "")]


def test_rejected_suggested_and_untranslated_targets_await_review(read):
    targets = {
        f'<target state="x-rejected">{DOOR[1]}': "review",
        f'<target state-qualifier="fuzzy-match">{DOOR[1]}': "review",
        f'<target state="final" state-qualifier="fuzzy-match">{DOOR[1]}': "approved",
        f"<target>{DOOR[0]}": "review",
        "<target>Door Opener 2": "approved",
    }
    text = xliff(*(f"<source>{DOOR[0]}</source>{target}</target>" for target in targets))
    assert [example.status for example in read("a.xlf", text)] == [*targets.values()]


def test_romanised_hindi_is_no_translation(read):
    text = tmx(unit(*DOOR) + unit(TEA[0], "Chai dijiye.", ("en", "hi-Latn")))
    assert pairs(read("a.tmx", text)) == [DOOR, (TEA[0], "")]


def test_po_plurals_fuzzy_and_obsolete_messages(read):
    found = read(
        "a.po",
        '#, fuzzy\nmsgid "%d boy"\nmsgid_plural "%d boys"\n'
        'msgstr[0] "%d लड़का"\nmsgstr[1] "%d लड़के"\n\n#~ msgid "Old"\n#~ msgstr "पुराना"\n',
    )
    assert [(e.english, e.status) for e in found] == [("%d boy", "review"), ("%d boys", "review")]


def test_a_review_finished_in_another_tool_counts(read, tmp_path):
    formats.FORMATS[".po"][1]([Example(*DOOR, status="review")], tmp_path / "a.po")
    reviewed = (tmp_path / "a.po").read_text("utf-8").replace("#, fuzzy\n", "")
    assert read("b.po", reviewed)[0].status == "approved"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tmx", tmx(unit("Yes", "Oui", ("en", "fr-CA"))), "it holds en, fr-ca"),
        ("a.tmx", tmx(unit(*DOOR))[:-9], "a.tmx:4: not well-formed XML, or cut off"),
        ("a.tmx", "<html><p>Sign in</p></html>", "a.tmx:1: is not TMX"),
        ("a.tmx", tmx(unit("&a;", "क"), '<!DOCTYPE tmx [<!ENTITY a "b">]>'), 'entity "a"'),
        ("a.tmx", tmx(unit("&a;", "क"), '<!DOCTYPE tmx [<!ENTITY a SYSTEM "a.txt">]>'), "entity"),
        ("a.tmx", tmx(unit("&a;", "क"), '<!DOCTYPE tmx SYSTEM "a.dtd">'), ':3: has the entity "a"'),
        ("a.tmx", tmx(unit("<hi>" * 2000, "क")), "nests elements"),
        ("a.po", 'msgid ""\nmsgstr "Language: de\\n"\n', "it holds de"),
        ("a.po", 'msgid "Yes"\nmsgstr "हा', "a.po:2: not PO, or cut off"),
        ("a.po", "", "is empty"),
        ("a.csv", 'english,hindi\nYes,"हा', "a.csv:2: bad or cut-off CSV"),
        ("a.csv", "english,hindi\nYes,???\n", "no Devanagari.*UTF-8"),
        ("a.csv", "one,two\nYes,हाँ\n", "no header row names english and hindi"),
        ("a.tsv", "\t".join(FIELDS) + "\nYes\tहा", "a.tsv:2: seems to be cut off"),
        ("a.xlsx", "PK", "not an XLSX workbook"),
        ("a.docx", "PK", "is not one of .tsv"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_is_explained(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(name, text)


def test_an_import_reports_what_it_skipped(anuvad, project, tmp_path):
    rows = [
        "english\thindi\tstatus\tcreated",
        "Yes\tहाँ\tPreferred\t2024-01-31T05:30+05:30",
        "Yes\tहाँ",
        "No\t",
        "नहीं\tNo",
        "No\tनहीं\tdone",
        "No\tनहीं\t\t01/02/2024",
    ]
    (tmp_path / "a.tsv").write_text("\n".join(rows), "utf-8")
    lines = anuvad("examples", "import", tmp_path / "a.tsv", "--project", project).stdout
    added, *skipped = lines.splitlines()
    assert added == "Added 1 example."
    reasons = ["already there", "empty", "where the English should be", "status", "date"]
    for number, (line, reason) in enumerate(zip(skipped, reasons, strict=True), 3):
        assert reason in line and line.endswith(f"a.tsv:{number}")
    anuvad("examples", "export", tmp_path / "a.tmx", "--project", project)
    [example] = formats.FORMATS[".tmx"][0](tmp_path / "a.tmx")
    assert fields([example])[0][3:6] == ["a.tsv", "preferred", "2024-01-31T00:00:00Z"]


def test_the_sentences_of_two_documents_are_paired(anuvad, project, tmp_path):
    english, hindi = tmp_path / "a.en", tmp_path / "a.hi"
    english.write_text(
        "Dr. Rao opened the hospital in 1998. It has forty beds. The doctors work at night too.\n\n"
        "Patients pay nothing for medicine. The village is proud of it.\n"
    )
    hindi.write_text(
        "डॉ. राव ने 1998 में अस्पताल खोला। इसमें चालीस बिस्तर हैं और डॉक्टर रात में भी काम करते हैं।\n\n"
        "मरीज़ दवा के लिए कुछ नहीं देते। गाँव को इस पर गर्व है।\n",
        "utf-8",
    )
    rows = anuvad("align", "--sentences", english, hindi).stdout.splitlines()
    assert len(rows) == 5
    assert rows[2].startswith("It has forty beds. The doctors work at night too.\tइसमें")
    done = anuvad("examples", "import", "--sentences", english, hindi, "--project", project)
    assert done.stdout == "Added 4 examples.\n"


def test_links_of_tokenized_text_count_its_tokens(anuvad, tmp_path):
    (tmp_path / "a.en").write_text("red book, here\n\n")
    (tmp_path / "a.hi").write_text("यहाँ लाल किताब,\n\n", "utf-8")
    done = anuvad("align", "--tokenized", tmp_path / "a.en", tmp_path / "a.hi")
    assert done.stdout == "0-1 1-2 2-0\n\n"
