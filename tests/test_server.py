"""The two protocols, through a real server and real clients, and the project behind them."""

import asyncio
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import httpx
import pytest
from deep_translator import LibreTranslator
from fastapi import HTTPException
from hypothesis import given, settings
from hypothesis import strategies as st
from libretranslatepy import LibreTranslateAPI
from serving import SCRIPT, serving

from anuvad import Translator
from anuvad.server import desks
from anuvad.server.access import Access
from anuvad.server.app import create_app
from ebmt.example import Example

ENGLISH, HINDI = "The girl wrote a letter.", "लड़की ने एक पत्र लिखा।"
PAIR = {"source": "en", "target": "hi"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("project")


@pytest.fixture(scope="module")
def url(own_cache, folder):
    with serving(folder) as address:
        yield address


@pytest.fixture(scope="module")
def client(url):
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture
def served(client):
    return lambda q: client.post("/translate", json={"q": q, **PAIR}).json()["translatedText"]


def stored(client, text):
    return client.get("/workbench/examples", params={"text": text}).json()["examples"]


def refused(response, status, cause):
    return response.status_code == status and cause in response.json()["error"]


def test_it_listens_on_loopback(url, client):
    assert url.startswith("http://127.0.0.1:")
    assert client.get("/health").json() == {"status": "ok"}


def test_libretranslatepy(url):
    api = LibreTranslateAPI(url)
    assert api.translate(ENGLISH, "en", "hi") == HINDI
    assert {"code": "en", "name": "English", "targets": ["hi"]} in api.languages()
    assert api.detect(ENGLISH) == [{"confidence": 100, "language": "en"}]
    assert api.detect(HINDI) == [{"confidence": 100, "language": "hi"}]
    assert api.detect("Nous voudrions acheter quelque chose")[0]["confidence"] < 50


def test_deep_translator(url):
    api = LibreTranslator(source="auto", target="hi", api_key="unused", custom_url=url)
    assert api.translate_batch([ENGLISH, ENGLISH]) == [HINDI, HINDI]


@pytest.mark.parametrize("way", ["json", "data", "params", "files"])
def test_fields_come_in_any_way(client, way):
    fields = {"q": ENGLISH, "format": "text", "alternatives": "0", "api_key": "", **PAIR}
    fields = {name: (None, value) for name, value in fields.items()} if way == "files" else fields
    assert client.post("/translate", **{way: fields}).json() == {"translatedText": HINDI}


def test_a_list_gets_lists(client):
    answer = client.post("/translate", json={"q": [ENGLISH, "", HINDI], "source": "auto"}).json()
    assert answer["translatedText"] == [HINDI, "", HINDI]
    assert [found["language"] for found in answer["detectedLanguage"]] == ["en", "en", "hi"]
    assert client.post("/translate", data={"q": [ENGLISH] * 2}).json()["translatedText"][1] == HINDI


def test_lines_and_outer_spaces_stay(served):
    layout = " {0}\r\n\n{0} {0}\t{0} \n"
    assert served(layout.format(ENGLISH)) == layout.format(HINDI)


def test_html_keeps_its_markup(client):
    fields = {"q": "Ravi read <b>the new book</b>. &lt;script&gt;", "format": "html"}
    hindi = client.post("/translate", json=fields).json()["translatedText"]
    assert hindi == "रवि ने <b>नई किताब</b> पढ़ी। &lt;script&gt;"


def test_alternatives_are_whole_texts(client):
    fields = {"q": f"{ENGLISH} 12\n34", "alternatives": 2}
    answer = client.post("/translate", json=fields).json()
    assert 1 <= len(answer["alternatives"]) <= 2
    for other in answer["alternatives"]:
        assert other != answer["translatedText"]
        assert other.endswith("। 12\n34")
    assert client.post("/translate", json=fields | {"q": ["12"]}).json()["alternatives"] == [[]]


@pytest.mark.parametrize("pair", ["eng|hin", "en|hi", "en_US|hi_IN"])
def test_apertium(client, pair):
    fields = {"langpair": pair, "q": ENGLISH, "markUnknown": "no", "key": "unused"}
    envelope = {"responseDetails": None, "responseStatus": 200}
    for response in client.get("/translate", params=fields), client.post("/translate", data=fields):
        assert response.json() == {"responseData": {"translatedText": HINDI}, **envelope}
    pairs = [{"sourceLanguage": "eng", "targetLanguage": "hin"}]
    assert client.get("/listPairs").json() == {"responseData": pairs, **envelope}


@pytest.mark.parametrize("query", ["langpair=eng|spa&q=a", "langpair=eng&q=a", "langpair=en|hi"])
def test_apertium_errors_come_in_its_envelope(client, query):
    response = client.get(f"/translate?{query}")
    assert response.status_code == response.json()["responseStatus"] == 400
    assert response.json()["responseDetails"]


@pytest.mark.parametrize(
    "body, cause",
    [
        ("{}", "q: is missing"),
        ('{"q": 3}', "q: should be"),
        ('{"q": "a", "target": "fr"}', '"fr" is not supported'),
        ('{"q": "a", "source": "hi"}', '"hi" is not supported'),
        ('{"q": "a", "format": "pdf"}', "format"),
        ('{"q": "a", "alternatives": -1}', "alternatives"),
        ('{"q": "\\ud800"}', "UTF-8"),
        ('{"q": "a"', "JSON"),
        ("[]", "JSON"),
        pytest.param("[" * 10_000, "JSON", id="deep"),
        pytest.param(json.dumps({"q": "a " * 50_001}), "100,000 characters", id="long"),
        pytest.param(json.dumps({"q": [""] * 1001}), "1,000 texts", id="many"),
        pytest.param([b" " * 600_000] * 2, "1,000,000 bytes", id="chunked"),
    ],
)
def test_bad_requests_name_the_cause(client, body, cause):
    response = client.post("/translate", content=body, headers={"Content-Type": "application/json"})
    assert refused(response, 400, cause)


WORDS = ["the", "cat", "Ravi", "has", "not", "eaten", "which", "12", SCRIPT, "घर", *'.,?"(\n\t\r\0']


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12).map(" ".join))
def test_any_text_is_translated_and_explained(client, text):
    answer = client.post("/translate", json={"q": text, "alternatives": 1}).json()
    assert answer["translatedText"].count("\n") == text.count("\n")
    for sentence in client.post("/workbench/explain", json={"text": text}).json()["sentences"]:
        pieces = (" " * piece["spaced"] + piece["text"] for piece in sentence["pieces"])
        assert "".join(pieces) == sentence["hindi"]


def test_each_word_names_its_cause(client):
    text = "The helpdesk is down. Zorbapur trusts my frobnitz."
    first, second = client.post("/workbench/explain", json={"text": text}).json()["sentences"]
    term, rule = first["pieces"][:2]
    assert (term["cause"], term["origin"]) == ("term", "lexicons/glossary.csv:2")
    assert (rule["english"], rule["rule"]["origin"]) == ("down", "grammars/house.rules:5")
    assert rule["rule"]["text"].count("\n") == 3
    causes = [piece.get("cause") for piece in second["pieces"]]
    assert causes == ["transliterated", "entry", "unknown", "frame", "entry", None]


def test_search_finds_parts_of_words_and_similar_sentences(client):
    for text in ("take a tok", "टोकन ले", "Please take a number and wait for your turn."):
        assert [found["origin"] for found in stored(client, text)] == ["examples_db/notices.tsv:2"]
    assert not stored(client, "%' OR 1 --")


def test_only_listed_suites_can_be_run(client, folder):
    [terms] = client.get("/workbench/suite", params={"name": "tests/suite.tsv"}).json()
    assert [item["failure"] for item in terms["items"]] == ["", ""]
    response = client.get("/workbench/suite", params={"name": str(folder / "anuvad.toml")})
    assert refused(response, 400, "there is no suite")


def test_markup_in_an_example_stays_text_in_the_reports(anuvad, client, folder, tmp_path):
    english, page, junit = f"Run {SCRIPT} now.", tmp_path / "a.html", tmp_path / "a.xml"
    client.post("/workbench/examples", json={"english": english, "hindi": f"अभी {SCRIPT} चलाएँ।"})
    anuvad("explain", english, "--html", page, "--project", folder)
    assert "अभी &lt;script&gt;" in page.read_text("utf-8")
    assert "<script" not in page.read_text("utf-8")
    (suite := tmp_path / "a.tsv").write_text(f"english\treference\n{english}\t{SCRIPT}", "utf-8")
    anuvad("test", suite, "--junit", junit, "--project", folder)
    assert ElementTree.parse(junit).findtext("testcase/failure").count(SCRIPT) == 2


def test_a_suggestion_is_not_used_until_it_is_approved(client, served):
    english, hindi = "Mind the gap.", "खाली जगह का ध्यान रखिए।"
    before = served(english)
    for _ in range(2):  # as `curl -d` sends it
        response = client.post("/suggest", content=f"q={english}&s={hindi}&source=en&target=hi")
        assert response.json() == {"success": True}
    [example] = stored(client, english)
    assert (example["status"], served(english)) == ("review", before)
    client.patch(f"/workbench/examples/{example['id']}", json={"status": "approved"})
    assert served(english) == hindi
    client.delete(f"/workbench/examples/{example['id']}")
    assert served(english) == before
    assert refused(client.post("/suggest", json={"q": hindi, "s": english}), 400, "the Hindi is")


def test_the_last_correction_wins_even_if_it_was_stored_before(client, served):
    for hindi in ("पहला रूप।", "दूसरा रूप।", "पहला रूप।"):
        client.post("/workbench/examples", json={"english": "Come aboard.", "hindi": hindi})
        assert served("Come aboard.") == hindi
    assert [e["status"] for e in stored(client, "aboard")] == ["approved", "preferred"]


def test_another_process_can_add_an_example_whose_words_are_used_at_once(folder, served):
    examples = Translator(project=folder).examples
    examples.add([Example("Good night.", "शुभ रात्रि।")])
    assert "zorb" in served("Her brother has never seen my zorb.")
    examples.add([Example("This is a zorb.", "यह एक गोला है।", links="0-0 1-3 2-1 3-2")])
    assert "गोला" in served("Her brother has never seen my zorb.")


def test_edits_on_disk_show_at_once_and_so_do_mistakes(client, folder, served):
    glossary = folder / "lexicons/new.csv"
    for hindi in ("पाती", "रपटी"):
        revision = client.get("/workbench/revision").json()
        glossary.write_text(f"english,hindi,gender\nletter,{hindi},f\n", "utf-8")
        assert served(ENGLISH) == f"लड़की ने एक {hindi} लिखी।"
        assert client.get("/workbench/revision").json() != revision
    glossary.write_text("english,hindi,gender\nletter,पाती,x\n", "utf-8")
    assert refused(client.post("/translate", json={"q": ENGLISH}), 400, "new.csv:2")
    glossary.unlink()
    assert served(ENGLISH) == HINDI


def test_a_term_is_added_replaced_and_removed(client, folder, served):
    before = served("two tickets")
    for hindi, plural in [("पर्ची", "दो पर्चियाँ"), ("रसीद", "दो रसीदें")]:
        client.post("/workbench/terms", json={"english": "ticket", "hindi": hindi, "gender": "f"})
        assert served("two tickets") == plural
    file = folder / "lexicons/added.tsv"
    file.write_text(file.read_text("utf-8").replace("\n", "\r\n") + "# Mine\r\n", "utf-16")
    [term] = client.get("/workbench/terms", params={"text": "TICK"}).json()["terms"]
    assert (term["origin"], term["removable"]) == ("lexicons/added.tsv:2", True)
    client.delete("/workbench/terms", params={"english": "ticket", "pos": term["pos"]})
    assert served("two tickets") == before
    assert file.read_text("utf-8") == "english\thindi\tpos\tgender\n# Mine\n"


@pytest.mark.parametrize(
    "term, cause",
    [
        ({"hindi": " "}, "needs its English and its Hindi"),
        ({"hindi": "=1+1"}, "formula"),
        ({"gender": "x"}, 'unknown gender "x"'),
        ({"english": "kiosk"}, "a.csv:2 would win"),
    ],
)
def test_a_term_that_would_not_work_is_not_saved(client, folder, term, cause):
    (folder / "lexicons/a.csv").write_text("english,hindi\nkiosk,गुमटी\n", "utf-8")
    response = client.post("/workbench/terms", json={"english": "booth", "hindi": "खोखा"} | term)
    assert refused(response, 400, cause)
    assert not client.get("/workbench/terms", params={"text": "खोखा"}).json()["terms"]


def test_many_clients_at_once_get_their_own_answers_while_examples_are_added(client, served):
    def work(number):
        if number % 10 == 0:
            pair = {"english": f"Gate {number} shuts.", "hindi": f"फाटक {number} बंद।"}
            client.post("/workbench/examples", json=pair).raise_for_status()
        return served(f"The girl wrote {number} letters.")

    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(work, range(2, 202)))
    assert answers == [f"लड़की ने {number} पत्र लिखे।" for number in range(2, 202)]
    assert len(stored(client, "shuts")) == 20


def test_a_full_queue_refuses_with_429(monkeypatch):
    async def crowd():
        desk, release = desks.Desk(), threading.Event()
        first = asyncio.ensure_future(desk.run(lambda _: release.wait(60)))
        await asyncio.sleep(0)
        with pytest.raises(HTTPException, match="429"):
            await desk.run(bool)
        release.set()
        return await first and await desk.run(bool)

    monkeypatch.setattr(desks, "MOST_WAITING", 1)
    assert asyncio.run(crowd())


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "other.test", "Origin": "http://other.test"},  # a name that was rebound
        {"Host": "localhost.other.test"},
    ],
)
def test_another_site_can_neither_change_nor_read_the_project(client, headers):
    pair = {"q": "Planted.", "s": "रोपा।", "english": "Planted.", "hindi": "रोपा।"}
    for path in ("/suggest", "/workbench/examples", "/workbench/terms"):
        assert client.post(path, json=pair, headers=headers).status_code == 403
    assert client.get("/workbench/examples", headers=headers).status_code == 403
    response = client.post("/translate", json=pair, headers=headers)
    assert "access-control-allow-origin" not in response.headers
    assert (response.status_code == 403) == ("Host" in headers)
    assert not stored(client, "Planted")


def test_the_page_can_load_nothing_from_elsewhere_and_cannot_be_framed(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert client.get("/docs").status_code == 404


def in_process(app):
    """Calls the application with no socket at all."""

    async def call(path, **options):
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await client.post(path, **options)

    return lambda path, **options: asyncio.run(call(path, **options))


def test_beyond_loopback_the_project_needs_a_key_and_translation_does_not(url, folder):
    access = Access.at("0.0.0.0", ["Office"])
    assert access.key != Access.at("0.0.0.0").key
    assert Access.at("127.0.0.1", ["proxy"]).key
    assert not Access.at("::1").key
    post = in_process(create_app(access, project=folder))
    pair = {"q": "Keyed.", "s": "कुंजी सहित।", "english": "Keyed.", "hindi": "कुंजी सहित।"}
    for path in ("/suggest", "/workbench/examples", "/workbench/terms", "/workbench/explain"):
        assert refused(post(path, json=pair), 403, "needs the server's API key")
    for path in ("/suggest", "/translate"):
        assert refused(post(path, json=pair | {"api_key": "ग़लत"}), 403, "wrong")
    assert post("/suggest", json=pair | {"api_key": access.key}).is_success
    bearer = {"Authorization": f"Bearer {access.key}"}
    assert post("/workbench/examples", json=pair, headers=bearer).is_success
    assert post("/translate", json=pair, headers={"Host": "office:5000"}).is_success


def test_without_a_project_changes_say_how_to_make_one():
    post = in_process(create_app(Access(), speaker="f"))
    assert post("/translate", json={"q": "I am going."}).json()["translatedText"] == "मैं जा रही हूँ।"
    pair = {"q": ENGLISH, "s": HINDI, "english": ENGLISH, "hindi": HINDI}
    for path in ("/suggest", "/workbench/examples", "/workbench/terms"):
        assert refused(post(path, json=pair), 400, "anuvad init")


def test_a_server_that_cannot_start_says_why(anuvad, url):
    done = anuvad("serve", "--port", httpx.URL(url).port)
    assert done.returncode == 1
    assert done.stderr.startswith("cannot listen on 127.0.0.1")
    code = "import sys, anuvad.cli; sys.modules['fastapi'] = None; anuvad.cli.main()"
    done = subprocess.run([sys.executable, "-c", code, "serve"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.endswith('pip install ".[serve]"\n')
