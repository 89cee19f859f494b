"""The workbench in headless Chromium. These skip without Playwright or a browser.

$ANUVAD_BROWSER names the browser, and makes its absence a failure.
"""

import os
import re
import shutil

import pytest
from serving import SCRIPT, serving

BROWSER = os.environ.get("ANUVAD_BROWSER")
if BROWSER is None:
    pytest.importorskip("playwright")
    BROWSER = shutil.which("chromium") or pytest.skip("no chromium", allow_module_level=True)

from playwright.sync_api import expect, sync_playwright  # noqa: E402

PATIENCE = 180_000  # milliseconds: the first comparison of engines may train a model
KEY = "चाबी 1"
MARKUP = f'{SCRIPT} <img src="x" onerror="alert(2)">'
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("project")


@pytest.fixture(scope="module")
def url(own_cache, folder):
    with serving(folder, "--key", KEY) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=["--disable-gpu"])


@pytest.fixture
def page(browser, url):
    """Unlocked. It must raise no error, show no alert and ask no other server for anything."""
    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(url) or faults.append(sent.url))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("dialog", lambda box: (box.type == "alert" and faults.append(box), box.accept()))
        page.goto(url)
        submit(page, "#unlock", key=KEY)
        yield page
    assert not faults


def submit(page, dialog, **fields):
    for name, value in fields.items():
        page.fill(f"{dialog} [name={name}]", value)
    page.keyboard.press("Control+Enter")
    expect(page.locator(dialog)).to_be_hidden()


def word(page, hindi):
    return page.locator("#hindi").get_by_role("button", name=hindi, exact=True)


def test_typing_gives_hindi_from_every_engine_and_each_word_has_its_cause(page):
    page.locator("#english").press_sequentially("I have two sisters.")
    expect(page.locator("#hindi")).to_have_text("मेरी दो बहनें हैं।")
    expect(page.locator("#engines span")).to_have_text([re.compile("बहनें हैं।")] * 6)
    word(page, "बहनें").hover()
    expect(page.locator("#mirror mark")).to_have_text("sisters")
    expect(page.locator("#cause")).to_contain_text(re.compile(r"lexicons/\S+\.tsv:\d+"))
    expect(page.locator(".tree .lit")).to_contain_text(["sisters", "बहनें"])
    word(page, "बहनें").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#cause pre")).to_contain_text("rule possession-kin")

    page.fill("#english", "I want to go.")
    page.select_option("[name=speaker]", "f")
    expect(page.locator("#hindi")).to_contain_text("चाहती हूँ")
    page.get_by_label("Meaning graph").check()
    expect(page.locator(".tree .refers")).to_have_text("i-pron1")
    page.check("[name=engine][value=direct]")
    expect(page.locator("#verdict")).to_contain_text("direct")


def test_a_term_a_correction_and_an_edit_on_disk_each_show_at_once(page, folder):
    hindi = page.locator("#hindi")
    page.fill("#english", "We sold two zorbs.")
    word(page, "zorbs").press("Enter")
    page.select_option("#term [name=gender]", "f")
    submit(page, "#term", english="zorb", hindi="गेंद")
    expect(hindi).to_have_text("हमने दो गेंदें बेचीं।")

    (folder / "anuvad.toml").write_text("you = 3", "utf-8")
    expect(page.locator("#trouble")).to_contain_text("anuvad.toml:1")
    (folder / "anuvad.toml").unlink()
    expect(page.locator("#trouble")).to_be_hidden()

    page.press("#english", "Control+Enter")
    expect(page.locator("#correction [name=hindi]")).to_have_value("हमने दो गेंदें बेचीं।")
    submit(page, "#correction", hindi="हमारी दो गेंदें बिकीं।")
    expect(hindi).to_have_text("हमारी दो गेंदें बिकीं।")
    expect(page.locator("#cause")).to_contain_text("exact, 100%")

    page.keyboard.press("Alt+3")
    page.get_by_role("row", name="zorb").get_by_text("Remove").click()
    expect(page.locator("#terms")).not_to_contain_text("zorb")


def test_a_suggestion_is_found_realigned_approved_edited_and_deleted(page, url):
    pair = {"q": "Ravi drinks tea.", "s": "रवि चाय पीता है।", "api_key": KEY}
    assert page.request.post(f"{url}suggest", data=pair).ok
    expect(page.locator("#awaiting")).to_have_text("1")
    page.keyboard.press("Alt+2")
    page.fill("#example-search", "चाय")
    expect(page.locator("#example-list button")).to_have_count(1)
    cell = page.get_by_label("tea – चाय")
    expect(cell).to_have_attribute("aria-pressed", "true")
    cell.click()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Space")
    page.click("[value=approve]")
    expect(page.locator("#awaiting")).to_be_hidden()

    page.reload()
    expect(page.get_by_label("tea – रवि")).to_have_attribute("aria-pressed", "true")
    expect(cell).to_have_attribute("aria-pressed", "false")
    page.fill("#example [name=hindi]", " ")
    page.click("[value=save]")
    expect(page.locator("#example .error")).to_contain_text("one side is empty")
    page.fill("#example [name=hindi]", "रवि चाय पीते हैं।")
    page.click("[value=save]")
    expect(page.locator("#example-list")).to_contain_text("पीते हैं")
    expect(cell).to_have_attribute("aria-pressed", "true")
    page.click("[value=remove]")
    expect(page.locator("#example-list")).not_to_contain_text("Ravi")


def test_suites_show_by_class_and_a_failure_opens_in_the_translator(page, folder):
    rows = ["category,english,reference", "a,I am going.,मैं जा रहा हूँ।", "b,He came.,वह गया।"]
    (folder / "tests/two.csv").write_text("\n".join(rows), "utf-8")
    page.keyboard.press("Alt+4")
    page.select_option("#suite", "tests/two.csv")
    expect(page.locator("#classes summary")).to_have_text(["b0 / 1", "a1 / 1"])
    page.click("[data-name=b] summary")
    page.get_by_role("link", name="He came.").click()
    expect(page.locator("#hindi")).to_have_text("वह आया।")


def test_markup_stays_text_and_every_view_fits_a_narrow_screen(page, folder):
    def shows(selector):
        expect(page.locator(selector)).to_contain_text("<script>")
        assert page.locator("body :is(script, img[onerror])").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.set_viewport_size({"width": 360, "height": 700})
    row = f"category\tenglish\treference\n{MARKUP}\t{MARKUP} ran.\t{MARKUP}"
    (folder / "tests/markup.tsv").write_text(row, "utf-8")
    page.fill("#english", f"The cat saw {MARKUP}.")
    page.click("#term-from-word")
    submit(page, "#term", english="cat", hindi=f"{MARKUP} बिल्ली")
    page.locator(".word.term").hover()
    for selector in ("#hindi", "#cause", "#mirror", "[data-engine=direct]", "#drawings"):
        shows(selector)
    page.get_by_label("Meaning graph").check()
    shows("#drawings")
    page.click("#correct")
    submit(page, "#correction", hindi=f"{MARKUP} दिखा।")
    expect(page.locator("#cause")).to_contain_text("exact")
    shows("#cause")
    page.click("[href='#examples']")
    shows("#example-list")
    expect(page.locator("#grid")).to_contain_text("<script>")
    page.click("[href='#glossary']")
    shows("#terms")
    page.click("[href='#suites']")
    page.select_option("#suite", "tests/markup.tsv")
    page.locator("#classes summary", has_text="script").click()
    shows("#classes")
