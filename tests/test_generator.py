"""Hindi grammar that no single rule is responsible for."""

import pytest


@pytest.mark.parametrize(
    ("english", "hindi"),
    [
        # ने, and what the verb then agrees with
        ("The boy read two books.", "लड़के ने दो किताबें पढ़ीं।"),
        ("The girl brought a mango.", "लड़की एक आम लाई।"),
        ("The girl could not read the letter.", "लड़की पत्र नहीं पढ़ सकी।"),
        ("The women saw the boys.", "महिलाओं ने लड़कों को देखा।"),
        ("He helped me.", "उसने मेरी मदद की।"),
        ("She came and wrote a letter.", "वह आई और उसने एक पत्र लिखा।"),
        # conjunct verbs
        ("They did not wait for us.", "उन्होंने हमारा इंतज़ार नहीं किया।"),
        ("The house was cleaned.", "घर साफ़ किया गया।"),
        # obliques and pronouns
        ("in those big rooms", "उन बड़े कमरों में"),
        ("for me and for them", "मेरे लिए और उनके लिए"),
        ("the sons of the kings", "राजाओं के बेटे"),
        # अपना
        ("Sita sold her car.", "सीता ने अपनी कार बेची।"),
        ("Sita sold his car.", "सीता ने उसकी कार बेची।"),
        # gender and rank across a paragraph
        ("The teacher lost her pen.", "शिक्षिका ने अपना पेन खो दिया।"),
        ("My father came. He was tired.", "मेरे पिता आए। वे थके हुए थे।"),
        ("I bought a car. It runs well.", "मैंने एक कार खरीदी। यह अच्छी तरह चलती है।"),
    ],
)
def test_case_and_agreement(translate, english, hindi):
    assert translate(english) == hindi


@pytest.mark.parametrize(
    ("options", "english", "hindi"),
    [
        ({}, "You are singing.", "आप गा रहे हैं।"),
        ({"you": "tum", "listener": "f"}, "You are singing.", "तुम गा रही हो।"),
        ({"you": "tu"}, "I saw your brother.", "मैंने तेरे भाई को देखा।"),
        ({"speaker": "f"}, "I will go.", "मैं जाऊँगी।"),
        ({"drop_subject": True}, "We are going.", "जा रहे हैं।"),
        ({"drop_subject": True}, "I wrote a letter.", "मैंने एक पत्र लिखा।"),
    ],
)
def test_options(translator, options, english, hindi):
    assert translator(**options).translate(english) == hindi


def test_a_possessive_shows_that_an_unknown_subject_is_a_person(translate):
    hindi = translate("In her speech, Waters was cautious.")
    assert "अपने" in hindi and "वॉटर्स" in hindi
    assert "अपन" not in translate("Microsoft praised his work.")


def test_a_pronoun_in_a_pair_takes_its_own_postposition(translate):
    assert translate("She and her family founded it.").startswith("उसने और उसके परिवार ने")


def test_quotation_marks_close_around_their_words(translate):
    assert translate('"We will win," he said.').endswith('जीतेंगे।"')
    assert '"नया"' in translate('He bought a "new" house.')
    assert '""' not in translate('He said that he was "not happy" with the deal.')


def test_a_comparative_with_its_own_entry_keeps_its_degree(translate):
    assert "अधिक" in translate("It has greater importance.")


def test_a_verb_alone_is_a_label_and_so_transitive(translate):
    assert (translate("Open"), translate("Stop!")) == ("खोलें", "रुकें!")


def test_a_postposition_inside_a_verb_is_no_stem(translate):
    assert "गंभीरता से लेना" in translate("We must take it seriously.")


def test_an_article_keeps_a_noun_out_of_an_idiom(translate):
    assert "गर्म जगह" in translate("Put the dough in a warm place.")


def test_an_adjective_in_a_command_agrees_with_the_listener(translator):
    assert translator().translate("Stand up.").startswith("खड़े ")
    assert translator(listener="f").translate("Stand up.").startswith("खड़ी ")


def test_a_participles_own_noun_keeps_its_genitive(translate):
    assert "बस का इंतज़ार" in translate("People waiting for the bus were angry.")


def test_a_degree_agrees_with_the_noun_in_its_adverb(translate):
    assert "इतनी तेज़ी से" in translate("The boys ran so quickly.")
    assert "थोड़ा धीरे" in translate("The girls walked a little slowly.")


def test_a_negation_undoes_the_compound_of_going(translate):
    assert translate("She went away.") == "वह चली गई।"
    assert translate("She did not go away.") == "वह नहीं गई।"


def test_going_is_simple_in_progress_and_under_an_auxiliary(translate):
    assert translate("She is going away.") == "वह जा रही है।"
    assert "चल" not in translate("She can go away.")


def test_a_state_in_progress_has_the_forms_of_its_verb(translate):
    assert translate("She is not sleepy.") == "उसे नींद नहीं आ रही है।"
    assert "सोने का" in translate("She pretended to be asleep.")


def test_a_negation_precedes_the_participle_of_a_state(translate):
    assert translate("I am not hungry.") == "मुझे भूख नहीं लगी है।"


def test_keeping_on_agrees_with_nothing_before_an_infinitive(translate):
    assert translate("She should keep reading books.") == "उसे किताबें पढ़ते रहना चाहिए।"
    assert "खेलते रहना" in translate("She wants to keep playing.")
    assert translate("She kept playing.") == "वह खेलती रही।"


def test_a_persons_posture_is_oblique_before_a_postposition(translate):
    assert "खड़े होने" in translate("He decided to stand up.")


def test_the_owner_of_a_marked_gerund_is_oblique(translate):
    assert "मेरे वहाँ" in translate("She objected to my going there alone.")


def test_a_pronoun_in_the_dative_is_repeated_for_a_second_verb(translate):
    assert "और मैं " in translate("I like him and want to meet him.")


def test_a_passive_infinitive_agrees_with_nothing(translate):
    assert "किया जाना" in translate("She likes being praised.")


def test_a_second_participle_agrees_with_the_noun_too(translate):
    assert "वाला" not in translate("Workers planting rice or sheltering under trees were hurt.")


def test_what_is_let_be_does_not_agree_with_the_listener(translate):
    assert "ठंडा होने दें" in translate("Let the milk cool.")


def test_an_entrys_participle_agrees_as_its_verb_does(translate):
    assert "देते रहें" in translate("Keep me informed.")


def test_a_plural_subject_does_not_own_what_is_his(translate):
    assert "उसकी घड़ी" in translate("They robbed him of his watch.")


def test_someone_does_not_own_what_is_hers(translate):
    assert "उसका" in translate("Someone opened her bag.")
    assert "अपन" in translate("Everyone brought their books.")
