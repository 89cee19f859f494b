import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from anuvad import Translator
from ebmt.example import Example, Status
from ebmt.words import words


@pytest.fixture(scope="module")
def knowing(tmp_path_factory, own_cache):
    """Gives an example engine whose project holds these pairs."""

    def make(*pairs):
        project = tmp_path_factory.mktemp("project")
        (project / "examples_db").mkdir()
        translator = Translator(project=project, engine="example")
        translator.examples.add(p if isinstance(p, Example) else Example(*p) for p in pairs)
        return translator

    return make


def rendered(translator, english):
    """The Hindi, and the examples that it came from."""
    (paragraph,) = translator.paragraphs(english)
    uses = [use for sentence in paragraph.sentences for use in sentence.rendering.examples]
    return paragraph.hindi, uses


def test_an_exact_match_comes_back_as_stored(knowing):
    english, stored = "Mind the gap, please.", "कृपया दूरी का ध्यान रखें !"
    hindi, (use,) = rendered(knowing((english, stored)), english)
    assert (hindi, use.way, use.score) == (stored, "exact", 1)


def test_the_preferred_match_is_used_and_one_under_review_never(knowing):
    translator = knowing(
        Example("Close the valve.", "वाल्व बंद करें।"),
        Example("Close the valve.", "वाल्व बंद कर दीजिए।", status=Status.PREFERRED),
        Example("Close the valve.", "वाल्व बंद करो।"),
        Example("Open the valve.", "जाँच बाकी है।", status=Status.REVIEW),
    )
    assert translator.translate("Close the valve.") == "वाल्व बंद कर दीजिए।"
    assert "जाँच" not in translator.translate("Open the valve.")


# The stored pair, the input, and its repair. Each stored Hindi has a word that the rules would
# not choose, which shows that the example was used.
REPAIRS = {
    "gender of the subject": (
        ("He goes to the market every day.", "वह हर रोज़ हाट जाता है।"),
        ("She goes to the market every day.", "वह हर रोज़ हाट जाती है।"),
    ),
    "gender of a modifier": (
        ("My little brother lives in the city.", "मेरा छोटा भाई नगर में रहता है।"),
        ("My little sister lives in the city.", "मेरी छोटी बहन नगर में रहती है।"),
    ),
    "number": (
        ("The boy plays in the garden every day.", "लड़का हर रोज़ बगिया में खेलता है।"),
        ("The boys play in the garden every day.", "लड़के हर रोज़ बगिया में खेलते हैं।"),
    ),
    "oblique case": (
        ("Please put the box in the car.", "मेहरबानी करके डिब्बा गाड़ी में रखिए।"),
        ("Please put the box in the room.", "मेहरबानी करके डिब्बा कमरे में रखिए।"),
    ),
    "an ergative verb follows its object": (
        ("Yesterday Ram bought a new house.", "कल राम ने एक नया मकान मोल लिया।"),
        ("Yesterday Ram bought a new book.", "कल राम ने एक नई किताब मोल ली।"),
    ),
    "an ergative verb ignores its subject": (
        ("Yesterday he bought a new house.", "कल उसने एक नया मकान मोल लिया।"),
        ("Yesterday she bought a new house.", "कल उसने एक नया मकान मोल लिया।"),
    ),
    "another verb": (
        ("The farmer sells milk every day.", "कृषक हर रोज़ दूध बेचता है।"),
        ("The farmer buys milk every day.", "कृषक हर रोज़ दूध खरीदता है।"),
    ),
    "a negation comes": (
        ("The shop is open on Sunday.", "दुकान इतवार को खुली है।"),
        ("The shop is not open on Sunday.", "दुकान इतवार को खुली नहीं है।"),
    ),
    "a negation goes": (
        ("The shop is not open on Sunday.", "दुकान इतवार को खुली नहीं है।"),
        ("The shop is open on Sunday.", "दुकान इतवार को खुली है।"),
    ),
    "a subject that Hindi drops": (
        ("He said that he lives in the city.", "उसने बताया कि नगर में रहता है।"),
        ("She said that she lives in the city.", "उसने बताया कि नगर में रहती है।"),
    ),
    "a passive whose subject has को": (
        ("He was arrested on Sunday.", "उसे इतवार को गिरफ्तार किया गया।"),
        ("She was arrested on Sunday.", "उसे इतवार को गिरफ्तार किया गया।"),
    ),
    "a postposition is not a verb": (
        ("He is famous for his songs.", "वह मशहूर है अपने नग़मों के लिए।"),
        ("She is famous for her songs.", "वह मशहूर है अपने नग़मों के लिए।"),
    ),
    "a predicate's genitive and ordinal": (
        ("He was the third president of the club.", "वह क्लब का तीसरा सदर था।"),
        ("She was the third president of the club.", "वह क्लब की तीसरी सदर थी।"),
    ),
    "an independent possessive": (
        ("The old farmer is a friend of his.", "वृद्ध कृषक उसका दोस्त है।"),
        ("The old farmer is a friend of hers.", "वृद्ध कृषक उसका दोस्त है।"),
    ),
    "a title spelt by sound": (
        ("He teaches at Delhi Boys College.", "वह दिल्ली बॉयज़ कॉलेज में तालीम देता है।"),
        ("He teaches at Delhi Girls College.", "वह दिल्ली गर्ल्स कॉलेज में तालीम देता है।"),
    ),
    "a genitive inside a plural": (
        ("The test result is positive.", "जाँच का नतीजा पॉज़िटिव है।"),
        ("The test results are positive.", "जाँच के नतीजे पॉज़िटिव हैं।"),
    ),
    "a counted noun": (
        ("The child is 2 years old today.", "शिशु आज 2 साल का है।"),
        ("The child is 2 months old today.", "शिशु आज 2 महीने का है।"),
    ),
    "the final mark": (
        ("Please call the office.", "मेहरबानी करके दफ़्तर फ़ोन करें।"),
        ("Please call the office:", "मेहरबानी करके दफ़्तर फ़ोन करें:"),
    ),
    "a bullet": (
        ("Please call the office.", "मेहरबानी करके दफ़्तर फ़ोन करें।"),
        ("- Please call the office.", "- मेहरबानी करके दफ़्तर फ़ोन करें।"),
    ),
    "the case of a code": (
        ("Your code is AB12x.", "आपका कूट AB12x है।"),
        ("Your code is ab12X.", "आपका कूट ab12X है।"),
    ),
    "several sentences": (
        ("He came home at night. He was very tired.", "वह रात को घर लौटा। वह बेहद थका था।"),
        ("She came home at night. She was very tired.", "वह रात को घर लौटी। वह बेहद थकी थी।"),
    ),
}


@pytest.mark.parametrize("feature", REPAIRS)
def test_a_near_match_is_repaired(knowing, feature):
    stored, (english, expected) = REPAIRS[feature]
    hindi, uses = rendered(knowing(stored), english)
    assert hindi == expected
    assert [use.way for use in uses] == ["repaired"]


# The stored pair, an input, and a word that a word-for-word repair would leave behind.
MISFITS = {
    "a paraphrase": (("This is an egg.", "यह मुर्गी का अंडा है।"), "This is an apple.", "मुर्गी"),
    "another frame": (("He is from Germany.", "वे जर्मनी से हैं।"), "He is my husband.", "से"),
    "another case": (
        ("What were you thinking?", "आपको सूझा क्या था?"),
        "What were you doing?",
        "आपको",
    ),
    "quotation marks": (
        ("Do you want to remove '%s'?", "क्या '%s' हटाना है?"),
        "Do you want to remove it?",
        "'",
    ),
    "the time of day": (
        ("The show starts at 3 pm.", "खेल दोपहर 3 बजे शुरू होता है।"),
        "The show starts at 3 am.",
        "दोपहर",
    ),
    "a conjunction that became a postposition": (
        ("Lock the door before you leave.", "जाने से पहले दरवाज़े पर ताला लगाएँ।"),
        "Lock the door after you leave.",
        "पहले",
    ),
    "a converted number": (
        ("The city has 2 million residents.", "शहर में 20 लाख निवासी हैं।"),
        "The city has 2 billion residents.",
        "20",
    ),
    "an equivalent": (
        ("The road is 10 miles long.", "सड़क 10 मील (16 किमी) लंबी है।"),
        "The road is 12 miles long.",
        "16",
    ),
    "another conjunction": (
        ("Bring your passport and your ticket.", "अपना पासपोर्ट तथा टिकट साथ लाएँ।"),
        "Bring your passport or your ticket.",
        "तथा",
    ),
    "a demonstrative": (
        ("All students passed the exam this year.", "इस साल सभी विद्यार्थी परीक्षा में उत्तीर्ण हुए।"),
        "All students passed the exam last year.",
        "इस",
    ),
    "an adverb's postposition": (
        ("Where did you buy this car?", "यह गाड़ी आपने कहाँ से ली?"),
        "When did you buy this car?",
        "से",
    ),
    "half a word": (
        ("The tenant shall pay the landlord.", "किरायेदार मकान-मालिक को भुगतान करेगा।"),
        "The landlord shall pay the tenant.",
        "-",
    ),
    "a question with no mark": (
        ("Is the door closed now", "क्या किवाड़ अब बंद है"),
        "The door is closed now",
        "क्या",
    ),
    "a preposition that goes": (("Add to panel", "पैनल पर जोड़ें"), "Add new panel", "पर"),
    "a noun that the example repeats": (
        ("The file is too big to open.", "फ़ाइल बहुत बड़ी है, फ़ाइल खुल नहीं सकती।"),
        "The folder is too big to open.",
        "फ़ाइल",
    ),
    "an acronym": (
        ("Please contact us for more details.", "अधिक जानकारी के लिए कृपया हमसे संपर्क करें।"),
        "Please contact US for more details.",
        "हमसे",
    ),
}


@pytest.mark.parametrize("kind", MISFITS)
def test_nothing_is_left_of_a_construction_that_no_longer_fits(knowing, kind):
    stored, english, leftover = MISFITS[kind]
    assert leftover not in words(knowing(stored).translate(english))


# The stored pair, an input, and words that a careless repair would lose or part.
LOSSES = {
    "one of two equal numbers": (
        ("Take 2 pills for 2 days.", "2 दिन तक 2 गोलियाँ लें।"),
        "Take 3 pills for 2 days.",
        "2 दिन",
    ),
    "a word inside a verb": (
        ("She walks to school every day.", "वह रोज़ पैदल पाठशाला जाती है।"),
        "She runs to school every day.",
        "स्कूल",
    ),
    "a modifier inside a word": (
        ("The dose is 5 mg per day.", "खुराक 5 मिलीग्राम प्रतिदिन है।"),
        "The dose is 5 mg per hour.",
        "प्रति",
    ),
    "a noun that looks like a verb": (
        ("The meeting will be held on 12 March at 3 pm.", "बैठक 12 मार्च को दोपहर 3 बजे होगी।"),
        "The meeting will not be held on 12 March at 3 pm.",
        "3 बजे",
    ),
    "an inner question mark": (
        ("The office is closed. Please come tomorrow.", "कार्यालय बंद है। कृपया कल आइए।"),
        "The office is closed? Please come tomorrow.",
        "?",
    ),
}


@pytest.mark.parametrize("kind", LOSSES)
def test_a_repair_loses_nothing_that_the_input_has(knowing, kind):
    stored, english, kept = LOSSES[kind]
    assert kept in knowing(stored).translate(english)


@pytest.mark.parametrize("english", ["See the \u200bsecond table.", "You gotta see the new table."])
def test_what_the_tokeniser_rewrites_does_not_hide_an_exact_match(knowing, english):
    stored = "दूजी सारणी देखिए।"
    assert rendered(knowing((english, stored)), english)[1][0].way == "exact"


def test_an_auxiliary_is_never_the_fragment_for_a_verb(knowing):
    stored = Example("He is coming.", "वह पधार रहा है।", links="0-0 2-2")
    again = Example("I am coming.", "मैं पधार रहा हूँ।", links="0-0 2-2")
    assert "आ" in knowing(stored, again).translate("Seven goats will come here tomorrow.")


def test_a_fragment_is_never_part_of_a_hyphenated_word(knowing):
    translator = knowing(("A 90-year-old farmer voted.", "90 साल के एक किसान ने वोट डाला।"))
    assert "बूढ़" in translator.translate("The children listened to the old farmer all evening.")


@pytest.mark.parametrize(
    ("stored", "english", "negated"),
    [
        (("The office is now open.", "दफ़्तर अब खुला है।"), "The office is not open.", True),
        (("The office is now open.", "दफ़्तर खुल गया।"), "The office is not open.", True),
        (("The office is not open.", "दफ़्तर खुला नहीं है।"), "The office is now open.", False),
    ],
)
def test_now_open_never_answers_not_open(knowing, stored, english, negated):
    hindi = words(knowing(stored).translate(english))
    assert ("नहीं" in hindi) == negated
    assert ("अब" in hindi) != negated


def test_a_negation_that_the_example_leaves_implicit_is_not_kept(knowing):
    translator = knowing(("The office is not open.", "दफ़्तर बंद है।"))
    assert "बंद" not in translator.translate("The office is now open.")


NAMES = {"Mohan": "मोहन", "Sita": "सीता", "Rahul": "राहुल", "Geeta": "गीता", "Peter": "पीटर"}
# The number is written in digits of either script, in words, or not at all.
FRAMES = [
    ("{} paid {} rupees at the counter.", "मोहन ने खिड़की पर 25 रुपये चुकाए।"),
    ("The clerk gave {} {} forms today.", "बाबू ने आज मोहन को २५ प्रपत्र दिए।"),
    ("{} has lived here for {} years.", "मोहन पच्चीस बरस से यहाँ रहता है।"),
    ("Please send {} to room {} now.", "मोहनजी को अभी पच्चीसवें कमरे में भेजिए।"),
]


@pytest.fixture(scope="module")
def about_mohan(knowing):
    return knowing(*((english.format("Mohan", 25), hindi) for english, hindi in FRAMES))


@given(st.sampled_from(FRAMES), st.sampled_from(sorted(NAMES)), st.just(25) | st.integers(2, 999))
def test_an_old_number_or_name_never_survives(about_mohan, frame, name, number):
    assume(number == 25 or "25" not in str(number))
    hindi = about_mohan.translate(frame[0].format(name, number))
    assert NAMES[name] in hindi
    assert name == "Mohan" or "मोहन" not in hindi
    if number != 25:
        assert str(number) in hindi
        assert not any(old in hindi for old in ("25", "२५", "पच्चीस"))


PIECES = [
    ("He buys vegetables in the morning.", "वह सुबह सब्ज़ियाँ खरीदता है।"),
    ("I am reading a book.", "मैं एक पुस्तक पढ़ रहा हूँ।"),
    ("They wrote an article on history.", "उन्होंने इतिहास पर एक लेख लिखा।"),
    ("Machine Translation is difficult.", "मशीन अनुवाद कठिन है।"),
]


def test_fragments_of_several_examples_are_recombined(knowing):
    hindi, uses = rendered(knowing(*PIECES), "He buys a book on Machine Translation.")
    assert hindi == "वह मशीन अनुवाद पर एक पुस्तक खरीदता है।"
    assert {use.way for use in uses} == {"fragment"}
    assert {use.english for use in uses} >= {PIECES[n][0] for n in (0, 1, 3)}


def test_rules_fill_the_gaps_and_inflect_the_fragments(knowing, translate):
    translator = knowing(*PIECES)
    assert translator.translate("The girls found mistakes in the books.").count("पुस्तकों में") == 1
    unrelated = "Seven goats crossed the bridge."
    assert translator.translate(unrelated) == translate(unrelated)


def test_explain_and_json_name_the_example_and_its_score(knowing, anuvad):
    stored, (english, _) = REPAIRS["gender of the subject"]
    options = "--engine", "example", "--project", knowing(stored).resources.project
    explanation = anuvad("explain", english, *options).stdout
    assert all(part in explanation for part in ("example 1", "repaired", stored[0]))
    assert "0.88" in explanation or "88%" in explanation
    result = json.loads(anuvad("translate", english, "--json", *options).stdout)
    (use,) = result["sentences"][0]["examples"]
    assert (use["example"], use["way"], use["score"]) == ("example 1", "repaired", 0.88)
