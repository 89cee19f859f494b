import io
import shutil
import subprocess
from zipfile import ZipFile

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from lxml import etree

from anuvad import translate_file

W = nsdecls("w", "r")
OFFICE = "officeDocument/2006/relationships"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{stage}"/></w:r>' for stage in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


def english_document():
    document = docx.Document()
    document.add_heading("The new house")
    link = document.part.relate_to(
        "https://example.org/", f"http://schemas.openxmlformats.org/{OFFICE}/hyperlink", True
    )
    bold = '<w:b/><w:i/><w:sz w:val="40"/><w:u w:val="single"/>'
    for content in [
        run("Ra") + run("vi read ") + run("the new", bold) + run(" book", bold) + run("."),
        run("Ravi read ")
        + f'<w:hyperlink r:id="{link}">{run("the book")}</w:hyperlink>'
        + '<w:r><w:footnoteReference w:id="1"/></w:r>'
        + run("."),
        run("Ravi read ") + field('HYPERLINK "https://example.org/a"', "the book") + run("."),
        run("Ravi ")
        + f'<w:bookmarkStart w:id="1" w:name="b"/>{run("read the book")}<w:bookmarkEnd w:id="1"/>'
        + run(" in Delhi."),
        run("Milk") + "<w:r><w:tab/><w:t>Water</w:t><w:br/></w:r>" + field("AUTHOR", "The boy"),
        '<w:del w:id="2" w:author="A"><w:r><w:delText>Milk</w:delText></w:r></w:del>'
        f'<w:sdt><w:sdtPr/><w:sdtContent><w:ins w:id="3" w:author="A">{run("Water")}</w:ins>'
        "</w:sdtContent></w:sdt>",
        run("Milk") + '<w:r><w:pict><v:shape xmlns:v="urn:schemas-microsoft-com:vml"><v:textbox>'
        f"<w:txbxContent><w:p>{run('Water')}</w:p></w:txbxContent></v:textbox></v:shape></w:pict></w:r>",
    ]:
        document.element.body[-1].addprevious(parse_xml(f"<w:p {W}>{content}</w:p>"))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Milk", "25"], strict=True):
        cell.text = text
    document.sections[0].header.paragraphs[0].text = "The boy laughed."
    document.sections[0].footer.paragraphs[0].text = "The girl laughed."
    notes = (
        f'<w:footnotes {W}><w:footnote w:id="1"><w:p><w:r><w:footnoteRef/></w:r>'
        f"{run(' The old book.')}</w:p></w:footnote></w:footnotes>"
    )
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"
    part = Part(PackURI("/word/footnotes.xml"), kind, notes.encode(), document.part.package)
    document.part.relate_to(part, f"http://schemas.openxmlformats.org/{OFFICE}/footnotes")
    return document


@pytest.fixture(scope="module")
def folder(translator, tmp_path_factory):
    folder = tmp_path_factory.mktemp("docx")
    english_document().save(folder / "en.docx")
    translate_file(translator(), folder / "en.docx", folder / "hi.docx")
    return folder


@pytest.fixture(scope="module")
def hindi(folder):
    return docx.Document(folder / "hi.docx")


def outline(element):
    """Its text, with the names of the other things in it."""
    shown = "t fldChar footnoteReference bookmarkStart bookmarkEnd tab br delText ins".split()
    return "".join(
        child.text if child.tag == qn("w:t") else f"<{etree.QName(child).localname}>"
        for child in element.iter(*(qn(f"w:{name}") for name in shown))
    )


def test_notes_fields_and_bookmarks_stay_with_their_words(hindi):
    assert [outline(paragraph._p) for paragraph in hindi.paragraphs] == [
        "नया घर",
        "रवि ने नई किताब पढ़ी।",
        "रवि ने किताब<footnoteReference> पढ़ी।",
        "रवि ने <fldChar><fldChar>किताब<fldChar> पढ़ी।",
        "रवि ने दिल्ली में <bookmarkStart>किताब पढ़ी<bookmarkEnd>।",
        "दूध<tab>पानी<br><fldChar><fldChar>The boy<fldChar>",
        "<delText><ins>पानी",
        "दूधपानी",
    ]
    [link] = hindi.paragraphs[2].hyperlinks
    assert (link.text, link.url) == ("किताब", "https://example.org/")


def test_tables_headers_footers_and_footnotes_are_translated(hindi, folder):
    assert [cell.text for cell in hindi.tables[0].rows[0].cells] == ["दूध", "25"]
    assert hindi.sections[0].header.paragraphs[0].text == "लड़का हँसा।"
    assert hindi.sections[0].footer.paragraphs[0].text == "लड़की हँसी।"
    notes = ZipFile(folder / "hi.docx").read("word/footnotes.xml")
    assert outline(etree.parse(io.BytesIO(notes))) == " पुरानी किताब।"


def test_hindi_has_the_formatting_of_a_complex_script(hindi):
    before, bold, after = hindi.paragraphs[1].runs
    assert [(r.text, r.font.cs_bold) for r in (before, bold, after)] == [
        ("रवि ने ", None),
        ("नई किताब", True),
        (" पढ़ी।", None),
    ]
    properties = {etree.QName(child).localname: child for child in bold._r.rPr}
    assert list(properties) == "rFonts b bCs i iCs sz szCs u cs lang".split()
    assert properties["szCs"].get(qn("w:val")) == "40"
    assert properties["lang"].get(qn("w:bidi")) == "hi-IN"
    assert hindi.paragraphs[0].style.name == "Heading 1"


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_finds_the_structure_of_the_source(folder):
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", "en.docx", "hi.docx"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    english, hindi = (etree.parse(folder / name) for name in ("en.fodt", "hi.fodt"))
    kinds = [f"{{*}}{name}" for name in "h p a note table table-cell header footer".split()]
    assert [e.tag for e in hindi.iter(*kinds)] == [e.tag for e in english.iter(*kinds)]
    assert "पुरानी किताब" in "".join(hindi.find(".//{*}note").itertext())


def test_bound_controls_simple_links_and_dingbats(translator, tmp_path):
    document = docx.Document()
    content = (
        '<w:sdt><w:sdtPr><w:dataBinding w:xpath="/title"/></w:sdtPr>'
        f"<w:sdtContent>{run('Milk')}</w:sdtContent></w:sdt>"
        + run("J", '<w:rFonts w:ascii="Wingdings"/>')
        + f'<w:fldSimple w:instr="HYPERLINK a">{run("Water")}</w:fldSimple>'
    )
    document.element.body[-1].addprevious(parse_xml(f"<w:p {W}>{content}</w:p>"))
    document.save(tmp_path / "en.docx")
    translate_file(translator(), tmp_path / "en.docx", tmp_path / "hi.docx")
    body = docx.Document(tmp_path / "hi.docx").element.body
    assert outline(body) == "दूधJपानी" and not body.xpath("//w:dataBinding")


@pytest.mark.parametrize(
    ("style", "translated"),
    [("Source Code", False), ("Code Block", False), ("Code of Conduct", True), ("Zip Code", True)],
)
def test_only_the_styles_of_programs_are_left_alone(translator, tmp_path, style, translated):
    document = docx.Document()
    document.styles.add_style(style, docx.enum.style.WD_STYLE_TYPE.PARAGRAPH)
    document.add_paragraph("The girl laughed.", style)
    document.save(tmp_path / "en.docx")
    translate_file(translator(), tmp_path / "en.docx", tmp_path / "hi.docx")
    [paragraph] = docx.Document(tmp_path / "hi.docx").paragraphs
    assert paragraph.text == ("लड़की हँसी।" if translated else "The girl laughed.")
