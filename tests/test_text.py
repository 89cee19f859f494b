"""Splitting, spelling and punctuation, seen through the translator."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st


@pytest.fixture(scope="module")
def sentences(translator):
    def split(text):
        return [s.english for part in translator().paragraphs(text) for s in part.sentences]

    return split


@pytest.mark.parametrize(
    "parts",
    [
        ["Dr. Iyer paid Rs. 4.50 for it.", "Then he left."],
        ["A. P. J. Abdul Kalam spoke.", "We listened."],
        ["She lives in the U.S.", "Her son lives here."],
        ["Take bus No. 7 at 6 p.m. today.", "Is that clear?", "Yes!"],
        ['"Is it far?" Mala asked.', "Nobody knew."],
        ['He said, "Stop."', "They stopped."],
        ["It is hot.", "[2][3]", "It burns."],
        ["Error:", "the file (size: 4 MB) is open."],
        ["Mix them in the ratio 3 : 2 today."],
        ["i am here.", "where are you?"],
    ],
)
def test_sentence_boundaries(sentences, parts):
    assert sentences(" ".join(parts)) == parts


def test_wrapped_lines_are_one_paragraph_but_headings_and_lists_are_not(sentences):
    text = (
        "Weather\n"
        "The farmers of the northern districts are waiting for the\n"
        "rain.\n"
        "\n"
        "- rice\n"
        "- wheat"
    )
    assert sentences(text) == [
        "Weather",
        "The farmers of the northern districts are waiting for the rain.",
        "- rice",
        "- wheat",
    ]


@pytest.mark.parametrize(
    "variant",
    [
        "She doesn't eat meat.",
        "She doesn’t eat meat.",
        "she doesnt eat meat.",
        "SHE DOES NOT EAT MEAT.",
        "She  does\u00a0not eat meat.",
        "She doesn´t eat meat.",
        "She doesn`t eat me\u00adat.",
    ],
)
def test_spellings_of_one_sentence(translate, variant):
    assert translate(variant) == translate("She does not eat meat.")


@pytest.mark.parametrize(
    "literal",
    [
        "https://example.org/a_(b)?x=1&y=%20#top",
        "www.example.org",
        "first.last+tag@example.co.in",
        "%s",
        "%1$s",
        "%B",
        "X7K9P2",
        "SBIN0001234",
        "%(name)s",
        "{0}",
        "{{ user name }}",
        "report_2027.pdf",
        "मेरा घर",
        "1,23,456.70",
        "४२",
    ],
)
def test_a_literal_takes_part_in_the_sentence_unchanged(translate, literal):
    assert re.fullmatch(f"मैंने {re.escape(literal)} (को )?भेज[ाे]।", translate(f"I sent {literal}."))


@pytest.mark.parametrize("emoji", ["😀", "👩‍👩‍👧", "🇮🇳", "👍🏽", "❤️", ":)"])
def test_emoji_stay_where_they_are(translate, emoji):
    assert translate(f"The girl laughed {emoji}") == f"लड़की हँसी {emoji}"
    assert translate(f"{emoji} The girl laughed.") == f"{emoji} लड़की हँसी।"


@pytest.mark.parametrize(
    ("english", "hindi"),
    [
        ("a red flower", "एक लाल फूल"),
        ("The girl laughed", "लड़की हँसी"),
        ("Two girls – Mala and Sita – ate rice.", "दो लड़कियों – माला और सीता – ने चावल खाया।"),
        ("The girl laughed!", "लड़की हँसी!"),
        ("The girl laughed...", "लड़की हँसी..."),
        ("(The girl laughed.)", "(लड़की हँसी।)"),
        ("The girl read “two books”.", "लड़की ने “दो किताबें” पढ़ीं।"),
        ("  milk\twater", "  दूध\tपानी"),
        ("*** --- ***", "*** --- ***"),
        ("यह पहले से हिंदी में है। ठीक है?", "यह पहले से हिंदी में है। ठीक है?"),
    ],
)
def test_punctuation(translate, english, hindi):
    assert translate(english) == hindi


def test_an_unknown_word_is_kept_and_reported(translator):
    [paragraph] = translator().paragraphs("The boy bought a zorblik.")
    assert "zorblik" in paragraph.hindi
    assert paragraph.sentences[0].unknown == ["zorblik"]


@pytest.mark.parametrize(
    "text",
    [
        "the dog of " * 700 + "Ravi",
        "He said that " * 700 + "it rained.",
        "(" * 3000 + "dog" + ")" * 3000,
        "( dog " * 3000,
        "a" * 50_000,
        "a." * 25_000,
        "1111 + " * 3000,
        "*a _b " * 1000,
        "x+" * 1000,
    ],
    ids=[
        "nouns",
        "clauses",
        "brackets",
        "open brackets",
        "letters",
        "initials",
        "sums",
        "emphases",
        "ambiguous",
    ],
)
def test_extreme_input_gives_output(translate, text):
    assert len(translate(text)) > len(text) / 10


@given(st.lists(st.sampled_from([*"<>{}`$%&-.,\"' ", "  ", "dog", "7", "घर"]), max_size=14))
def test_any_run_of_marks_gives_output(translate, pieces):
    text = "".join(pieces)
    assert translate(text).count("7") == text.count("7")


def test_a_decomposed_accent_reads_like_a_composed_one(translate):
    assert translate("The cafe\u0301 is open.") == translate("The caf\u00e9 is open.")


def test_a_phrasal_verb_is_not_read_as_its_hyphenated_noun(translate):
    assert translate("Please sign in now.") == "कृपया अब साइन इन करें।"


def test_spaces_inside_doubled_brackets_are_kept(translate):
    assert translate("<<red book>>") == "<<लाल किताब>>"


WORDS = """the a of to and but not no he she it they who that which is was has have had been
    go went gone going give gave take off up in on with than more book books girl tall very , . ? "
    will can ( ) - : 's if when said there Ravi Delhi July $ %""".split()
SALAD = st.lists(st.sampled_from(WORDS) | st.integers(10, 99_999).map(str), max_size=25)


@given(SALAD)
def test_no_number_is_lost_whatever_the_word_order(translate, words):
    english = " ".join(words)
    assert sorted(re.findall(r"\d+", translate(english))) == sorted(re.findall(r"\d+", english))


@given(st.lists(SALAD.map(" ".join), min_size=2, max_size=4))
def test_a_line_is_translated_alike_alone_and_in_company(translate, lines):
    assert translate("\n".join(lines), lines=True).split("\n") == list(map(translate, lines))


@given(st.text(st.characters(exclude_characters="\r", exclude_categories=["Cs"]), max_size=60))
def test_any_text_gives_a_line_for_each_line(translate, text):
    assert translate(text, lines=True).count("\n") == text.count("\n")


@pytest.mark.parametrize("engine", ["direct", "interlingua"])
def test_extreme_input_gives_output_in_other_engines(translator, engine):
    text = "\n".join(["the dog of " * 700 + "Ravi", "(" * 3000 + "dog" + ")" * 3000, "a" * 50_000])
    nouns, brackets, letters = translator(engine=engine).translate(text, lines=True).split("\n")
    assert nouns.count("कुत्त") == 700
    assert brackets == "(" * 3000 + "कुत्ता" + ")" * 3000
    assert letters == "a" * 50_000


def test_a_quotation_that_its_speaker_divides_is_joined(translate):
    assert translate('"We are ready," he said, "but the ground is wet."').count('"') == 2
    assert translate('She wrote the words "red", "green" and "blue".').count('"') == 6


def test_a_phrase_may_be_plural_in_its_first_word_but_takes_no_half_of_a_pair(translate):
    assert "राष्ट्राध्यक्षों" in translate("She spoke to three heads of state.")
    assert "समय और पैसे की" in translate("It is a waste of time and money.")


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("The \ufb01le is well\u2011known.", "The file is well-known."),
        ("The student(s) left.", "The students left."),
        ("Buy 500g of rice.", "Buy 500 grams of rice."),
        ("It is open 10am-6pm.", "It is open 10am–6pm."),
        ("Walk 5km-10km daily.", "Walk 5-10 km daily."),
        ("Come at 5 p.m.", "Come at 5 pm."),
    ],
)
def test_short_and_typeset_spellings(translate, written, plain):
    assert translate(written) == translate(plain)


@pytest.mark.parametrize("label", ["1.", "12)", "a)", "(b)", "(iv)", "ii.", "2.1"])
def test_an_items_label_stays_in_front(translate, label):
    assert translate(f"{label} Open the box.") == f"{label} {translate('Open the box.')}"


@pytest.mark.parametrize(
    "code",
    [
        "98765 43210",
        "+44 20 7946 0958",
        "(011) 2345 6789",
        "5%-7%",
        "§4.2(b)",
        "2 + 2 = 4",
        "3x4=12",
        "2x + y = 7",
        "E = mc²",
        "p < 0.05",
        "12 × 7",
        "os.path.join",
        "print()",
        "82*",
        "04-Jan-27",
        "XX1234",
        "userName",
        "~5",
        ">10",
        ".NET",
    ],
)
def test_a_code_is_not_taken_apart(translate, code):
    assert f" {code} " in translate(f"She wrote {code} on the board.")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("I recieved your mesage.", "I received your message."),
        ("The goverment anounced a new polcy.", "The government announced a new policy."),
        ("where r u going with ur bag", "where are you going with your bag"),
        ("Its a nice day.", "It's a nice day."),
        ("He 's here , is n't he ?", "He's here, isn't he?"),
        ("Nothin' can stop me.", "Nothing can stop me."),
        ("I'd've come . . . but it rained.", "I'd have come... but it rained."),
        ("We set short- and long-term goals.", "We set short-term and long-term goals."),
        ("Patients aged > 65 were excluded.", "Patients aged >65 were excluded."),
    ],
)
def test_what_people_type_is_read_as_they_mean_it(translate, typed, meant):
    assert translate(typed) == translate(meant)


@pytest.mark.parametrize(
    "kept",
    ["`its a . . . recieve`", "{ur name}", "https://a.org/y-o-y", "4-Jan-2027.pdf", "wuggle"],
)
def test_code_and_strange_words_are_not_respelt(translate, kept):
    assert kept in translate(f"She wrote {kept} on the board.")


@pytest.mark.parametrize(
    ("english", "hindi"),
    [
        ("This is *very* important.", "यह *बहुत* महत्वपूर्ण है।"),
        ("**Do not** open the __red box__.", "__लाल डिब्बा__ **न खोलें**।"),
        ('"[The door] is open."', '"[दरवाज़ा] खुला है।"'),
        ("P.S. Bring the keys.", "P.S. चाबियाँ लाएँ।"),
    ],
)
def test_highlights_follow_their_words(translate, english, hindi):
    assert translate(english) == hindi


@pytest.mark.parametrize(
    ("english", "hindi"),
    [
        ("India vs. Australia", "भारत बनाम ऑस्ट्रेलिया"),
        ("They cited Rao v. Kumar.", "राव बनाम कुमार"),
        ("Date: Monday, May 4, 2024 10:32 AM", "सोमवार, 4 मई, 2024"),
        ("Deadline: 31 Mar 2025", "31 मार्च 2025"),
    ],
)
def test_sides_and_dates_keep_their_order(translate, english, hindi):
    assert hindi in translate(english)


def test_two_words_that_come_to_one_are_said_once(translate):
    assert translate("It is really very good.").count("बहुत") == 1
    assert translate("It is very very good.").count("बहुत") == 2


def test_a_clause_after_a_copula_keeps_its_auxiliary(translate):
    assert "नहीं जानता" in translate("The thing is, I don't know him.")
    assert "नहीं जानता" in translate("My worry is, I don't know him.")


def test_the_owner_of_a_gerund_is_no_misspelling(sentences):
    for text in ["Your going to Delhi surprised us.", "Its not working worried me."]:
        assert sentences(text) == [text]


def test_a_phrases_preposition_must_belong_to_its_noun(translate):
    assert "जगह" in translate("It is a nice place in India.")
    assert "जगह" not in translate("The rules are in place.")


def test_a_placeholder_may_be_a_possessor(translate):
    assert translate("{0}'s house is big.") == "{0} का घर बड़ा है।"
