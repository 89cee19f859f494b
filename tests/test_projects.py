"""A user's project over the shipped resources, and the tools for working on one."""

import re
from xml.etree import ElementTree

import openpyxl
import pytest

from anuvad import InputError, Translator

TICKETS = "दो नई पर्चियाँ"


@pytest.fixture
def project(tmp_path):
    """Writes files, and gives the project's folder."""

    def write(**files):
        for name, content in files.items():
            path = tmp_path / "p" / name.replace("__", "/").replace("_", ".")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "p"

    return write


def test_a_new_project_checks_clean_passes_its_tests_and_is_never_overwritten(anuvad, tmp_path):
    assert anuvad("init", tmp_path).returncode == 0
    assert anuvad("check", "--project", tmp_path).returncode == 0
    assert anuvad("test", "--project", tmp_path).stdout.endswith("3 passed, 0 failed\n")
    (tmp_path / "anuvad.toml").write_text("# mine")
    assert "already exists" in anuvad("init", tmp_path).stderr
    assert (tmp_path / "anuvad.toml").read_text() == "# mine"


def test_a_verb_may_be_listed_with_to(project):
    folder = project(lexicons__own_csv="english,hindi,pos\nto renew,नवीकरण करना,verb\n")
    assert "नवीकरण किया" in Translator(project=folder).translate("She renewed the card.")


def test_a_sense_can_depend_on_the_words_own_preposition_or_capital(project):
    rows = "english,hindi,pos,gender,when\nmill,चक्की,n,f,\nmill,कारखाना,n,m,prep=at\n"
    folder = project(lexicons__own_csv=rows + "mill,मिल,n,f,proper\n")
    translate = Translator(project=folder).translate
    assert "चक्की" in translate("She came from the mill.")
    assert "कारखाने" in translate("She works at the mill.")
    assert "मिल से" in translate("She came from the Sharma Mill.")


def test_a_folder_that_is_no_project_is_refused(tmp_path):
    with pytest.raises(InputError, match="anuvad init"):
        Translator(project=tmp_path)


@pytest.mark.parametrize(
    "content",
    [
        "english,hindi,pos,gender\nticket,पर्ची,noun,f\n".encode(),
        "english\thindi\nticket\tपर्ची\n".encode("utf-16"),
        "\nticket\tपर्ची\n".encode(),
        "Hindi term,English (UK),Part of speech,source\nपर्ची,ticket,noun,a leaflet\n".encode(),
        "id,sourceLang,targetLang,sourceString,targetString\n1,en,hi_IN,ticket,पर्ची\n".encode(),
        '\ufeffOur terms\r\n\r\nHindi;ENGLISH;note\r\n;;\r\n"पर्ची"; ticket ;"a; b"\r\n'.encode(),
    ],
)
def test_a_glossary_term_inflects_and_drives_agreement(project, content):
    translator = Translator(project=project(lexicons__terms_csv=content))
    assert translator.translate("two new tickets") == TICKETS


@pytest.mark.parametrize(
    ("row", "english", "hindi"),
    [
        ("tickets,पर्चियाँ", "The tickets are old.", "पर्चियाँ पुरानी हैं।"),
        ("tickets,पर्चियाँ", "with tickets", "पर्चियों"),
        ("user accounts,सदस्य खाते", "in the user accounts", "सदस्य खातों में"),
        ("documents,प्रलेख", "The documents are old.", "प्रलेख पुराने हैं।"),
        ("Cancel,निरस्त करें", "We will cancel the order.", "निरस्त करेंगे।"),
        ("to renew,नवीकरण करना", "She renewed the card.", "नवीकरण किया"),
        ("Term Deposit (TD),मियादी जमा (टीडी)", "a term deposit or a TD", "मियादी जमा या टीडी"),
        ("holder(s),धारक", "with the holders", "धारकों"),
        ("IT,सूचना प्रौद्योगिकी", "It is an IT company.", "यह एक सूचना प्रौद्योगिकी कंपनी है।"),
        ("well,कूप", "She sings well.", "वह अच्छा गाती है।"),
        ("TCP/IP,जाल नियम", "a course (TCP/IP).", "(जाल नियम)"),
        ("COVID-19 test,कोविड परख", "I took a COVID-19 test.", "कोविड परख"),
        ("sales,विक्रय", "Sales were good.", "विक्रय अच्छा था।"),
    ],
)
def test_a_glossary_row_need_not_be_in_citation_form(project, row, english, hindi):
    folder = project(lexicons__terms_csv=f"english,hindi\n{row}\n")
    assert hindi in Translator(project=folder).translate(english)


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("hindi__order", "phrase,slot"),
        ("hindi__pronouns", "pronoun,person"),
        ("english__tags", "tag,pos"),
    ],
)
def test_a_table_that_replaces_a_shipped_one_must_have_its_rows(project, name, header):
    with pytest.raises(InputError, match=r"\.tsv: has no row for"):
        Translator(project=project(**{f"grammars__{name}_tsv": header}))


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("english__wordings", "cue,pattern,becomes\nx,(x,y"),
        ("english__misspellings", "pattern,becomes\nx,\\2"),
        ("english__suffixes", "tags,ending,becomes\nNNS,[s,"),
        ("english__derivations", "pattern,pos,hindi,base,gender,classes\n(x,n,घर"),
    ],
)
def test_a_bad_pattern_is_reported_with_its_line(project, name, rows):
    with pytest.raises(InputError, match=r"\.tsv:2: bad pattern"):
        Translator(project=project(**{f"grammars__{name}_tsv": rows}))


def test_a_project_adds_wordings_and_its_words_are_no_misspellings(project, translate):
    folder = project(
        grammars__english__wordings_tsv="cue,pattern,becomes\ngr8,gr8,good",
        lexicons__a_csv="english,hindi,pos,gender\nmesage,पर्ची,n,f",
    )
    assert Translator(project=folder).translate("a gr8 mesage") == "एक अच्छी पर्ची"


def test_a_term_that_no_text_can_match_is_reported(anuvad, project):
    folder = project(lexicons__terms_csv="english,hindi\nticket,पर्ची\nbank (river),किनारा\n")
    assert "terms.csv:3: no text can match" in anuvad("check", "--project", folder).stdout


def test_a_row_of_data_is_never_taken_for_the_header(project):
    with pytest.raises(InputError, match="no header row"):
        Translator(project=project(lexicons__a_csv="n,from,to,a,b\n1,en,hi,ticket,पर्ची\n"))


def test_one_of_the_generators_words_can_be_changed_alone(project):
    folder = project(grammars__hindi__words_tsv="name,hindi\nfull_stop,.\n")
    assert Translator(project=folder).translate("The girl laughed.").endswith("ी.")


def test_workbooks_and_term_bases(project):
    tbx = """<martif><text><body><termEntry>
      <langSet xml:lang="en-GB"><tig><term>ticket</term></tig></langSet>
      <langSet xml:lang="hi-IN"><tig><term>पर्ची</term>
        <termNote type="grammaticalGender">feminine</termNote></tig></langSet>
    </termEntry></body></text></martif>"""
    folder = project(lexicons__terms_tbx=tbx)
    workbook = openpyxl.Workbook()
    for row in (["Terms"], [], ["English", "Hindi"], ["car", "मोटरगाड़ी"]):
        workbook.active.append(row)
    workbook.save(folder / "lexicons" / "more.xlsx")
    assert Translator(project=folder).translate("two new tickets\tcars") == f"{TICKETS}\tमोटरगाड़ियाँ"
    project(lexicons__terms_tbx=tbx.replace("hi-IN", "fr"))
    with pytest.raises(InputError, match="has en, fr"):
        Translator(project=folder)


@pytest.mark.parametrize("engine", ["transfer", "direct", "interlingua"])
def test_terms_win_over_phrases_names_and_rules(project, engine):
    terms = "english,hindi,translate\ncard,पर्ची,\nSmart Pay,,no\nstreet,गली,\nrepair,सुधारना,\n"
    translate = Translator(project=project(lexicons__a_csv=terms), engine=engine).translate
    assert "पर्ची" in translate("I lost my credit card.")
    assert "Smart Pay" in translate("We use Smart Pay daily.")
    assert "गली" in translate("She lives on Baker Street.")
    assert translate("He repaired two chairs.") == "उसने दो कुर्सियाँ सुधारीं।"


@pytest.mark.parametrize(
    ("setting", "english", "hindi"),
    [
        ('you = "tum"', "You will laugh.", "तुम हँसोगे।"),
        ('register = "official"', "two books", "दो पुस्तकें"),
        ('domain = "software"', "two windows", "दो विंडो"),
        ("nukta = false", "The big table fell.", "बड़ी मेज गिर गई।"),
        ('endings = "ye"', "My brother bought a new car.", "मेरे भाई ने एक नयी कार खरीदी।"),
        ('endings = "ye"', "The girl came.", "लड़की आयी।"),
        ('digits = "devanagari"', "25 books on www.a1.org", "www.a1.org पर २५ किताबें"),
        ("lakh_crore = true", "2.5 million books", "25 लाख किताबें"),
        ("lakh_crore = true", "forty million books", "4 करोड़ किताबें"),
    ],
)
def test_house_style(project, setting, english, hindi):
    assert Translator(project=project(anuvad_toml=setting)).translate(english) == hindi


def test_rules_are_added_replaced_and_switched_off(project):
    rules = (
        "rule mine\n  match  milk\n  build  दुग्ध\n"
        "rule yes-no-question\n  match  $v[inverted=yes]\n  build  $v(advmod: क्यों[slot=question])\n"
        "off bare-predicate\n"
    )
    translate = Translator(project=project(grammars__my_rules=rules)).translate
    assert translate("milk") == "दुग्ध"
    assert translate("Is she a nurse?") == "क्यों वह एक नर्स है?"


def test_a_grammar_rule_with_a_priority_changes_the_parse(anuvad, project):
    text = "She met the man with the doctor."
    for head, lark in [
        (2, "%extend verbal{verb}: a{verb}\na{v}.9: objectless{v} obj{np} obl{pp}"),
        (4, "%extend np: b\nb.9: determined nmod{pp}"),
    ]:
        output = anuvad("parse", text, "--project", project(grammars__english__my_lark=lark)).stdout
        assert f"doctor\t_\tNN\t_\t{head}\t" in output


def test_one_line_corrects_a_tag_and_one_an_attachment(anuvad, project):
    def analysis(text, word, *options):
        output = anuvad("parse", text, *options).stdout
        [row] = [line.split("\t") for line in output.splitlines() if f"\t{word}\t" in line]
        return row[4], row[6], row[7]

    folder = project(
        grammars__english__corrections_tsv="word\tcontext\ttag\thead\trole\n"
        "flies\ttime flies\tNNS\n"
        "fork\ta fork\t\trice\tnmod\n"
    )
    assert analysis("Time flies quickly.", "flies")[0] == "VBZ"
    assert analysis("Time flies quickly.", "flies", "--project", folder)[0] == "NNS"
    assert analysis("She ate rice with a fork.", "fork")[1:] == ("2", "obl")
    assert analysis("She ate rice with a fork.", "fork", "--project", folder)[1:] == ("3", "nmod")


def test_check_reports_every_mistake_at_once(anuvad, project):
    folder = project(
        anuvad_toml='nukta = "no"\nregster = "official"\n',
        grammars__a_rules="rule a\n  match  _[class=kinn]\n  build  _\nrule b\n  match  (\n",
        lexicons__a_csv="english,hindi,pos,gender\nzorb,ज़ोर्ब,noun,\ncat,बिल्ली,nown,f\ncow,गौ,n,f\ncow,गौ,n,f\n",
        lexicons__b_csv="EN,hi-IN,gender\nशेल्फ़,shelf,m\nloan,ऋण / उधार,m\n",
        grammars__b_rule="",
    )
    done = anuvad("check", "--project", folder)
    assert done.returncode == 1
    for expected in (
        'anuvad.toml:1: "nukta" is true or false',
        'anuvad.toml:2: unknown setting "regster"; did you mean "register"?',
        'a.rules:2:18: unknown class "kinn"',
        "a.rules:5:10: expected",
        'a.csv:2: "zorb" has no gender',
        'a.csv:3: unknown part of speech "nown"',
        "a.csv:5: duplicate entry",
        "b.csv:2: the Hindi is where the English should be",
        "b.csv:3: all of this goes into the translation",
        "b.rule: is not read",
    ):
        assert expected in done.stdout


def test_check_finds_rules_that_can_never_fire(anuvad, project):
    rules = (
        "rule wide\n  match  milk\n  build  दुग्ध\n"
        "rule narrow\n  match  milk[number=sg]\n  build  क्षीर\n"
        "rule torn\n  match  _[tense=past, tense=future]\n  build  _\n"
        "rule inflected\n  match  mice\n  build  चूहे\n"
    )
    output = anuvad("check", "--project", project(grammars__a_rules=rules)).stdout
    assert 'rule "narrow" can never fire: "wide"' in output
    assert 'rule "torn" can never fire' in output
    assert 'the lemma, "mouse"' in output
    explained = anuvad("explain", "milk", "--project", project()).stdout
    assert re.search(r"matched and lost\n  narrow .*a.rules:3 has chosen दुग्ध", explained)


def test_the_shipped_resources_check_clean(anuvad):
    done = anuvad("check")
    assert (done.stdout, done.returncode) == ("", 0)


def test_suites_give_rates_and_junit(anuvad, tmp_path):
    (tmp_path / "s.tsv").write_text(
        "category\tenglish\treference\tmust\tmust_not\n"
        "a\tThe girl laughed.\tलड़की हंसी।\n"
        "a\tThe boy laughed.\tलड़का हँसा।\t‹लड़का› && हँस\t‹ने›\n"
        "b\tThe boy <laughed>.\tलड़का रोया।\tरो\n",
        "utf-8",
    )
    done = anuvad("test", tmp_path / "s.tsv", "--engine", "direct", "--junit", tmp_path / "j.xml")
    assert done.returncode == 1
    assert re.search(
        r"s.tsv:4: lacks.*\na +2/2 +100%\nb +0/1 +0%\n2 passed, 1 failed", done.stdout, re.S
    )
    assert len(ElementTree.parse(tmp_path / "j.xml").findall("testcase/failure")) == 1


def test_coverage_gives_rows_that_work_once_filled_in(anuvad, project, tmp_path):
    (tmp_path / "text.txt").write_text("I saw a blorp. I sold the zorblik. The zorblik fell.")
    rows = anuvad("coverage", tmp_path / "text.txt").stdout
    assert re.search(r"zorblik\tn\t\t\t2\nblorp\tn\t\t\t1\n", rows)
    folder = project(lexicons__new_tsv=rows.replace("zorblik\tn\t\t", "zorblik\tn\tछड़ी\tf"))
    assert Translator(project=folder).translate("The zorblik fell.") == "छड़ी गिर गई।"


def test_lookup_and_inflect(anuvad):
    assert re.search(r"bank-n1  बैंक  m .*nouns.tsv:\d+", anuvad("lookup", "banks").stdout)
    assert "oblique pl: लड़कियों" in anuvad("inflect", "लड़की").stdout
    assert "future simple f: लिखूँगी" in anuvad("inflect", "write").stdout
    assert "not in the lexicon" in anuvad("lookup", "zorblik").stderr


def test_the_drawing_keeps_markup_as_text(anuvad, project, tmp_path):
    folder = project(lexicons__a_csv="english,hindi\ncat,<script>बिल्ली\n")
    anuvad("explain", "The cat ate <script>.", "--html", tmp_path / "x.html", "--project", folder)
    page = (tmp_path / "x.html").read_text("utf-8")
    assert page.count("<svg") == 3
    assert "<line" in page
    assert "<script" not in page
