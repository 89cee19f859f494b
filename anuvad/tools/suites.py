"""Run the rules' examples and test suites."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from anuvad.engines import EngineName
from anuvad.resources import Resources
from anuvad.translator import Translator
from rbmt.errors import InputError, Problem
from rbmt.files import Source
from rbmt.rules.model import Stage

_LETTER = r"[\u0900-\u0963]"
_ENGINE_OF_STAGE = {
    **dict.fromkeys([Stage.GROUPING, Stage.ORDERING, Stage.FINISHING], EngineName.DIRECT),
    **dict.fromkeys([Stage.ENCODE, Stage.DECODE], EngineName.INTERLINGUA),
}
_EXAMPLE_OPTIONS = ("you", "speaker", "listener", "drop_subject")


class Item(NamedTuple):
    origin: str
    category: str
    english: str
    reference: str
    must: Sequence[re.Pattern[str]] = ()
    must_not: Sequence[re.Pattern[str]] = ()


class Result(NamedTuple):
    item: Item
    hindi: str
    failure: str  # empty if it passed


def fold(text: str) -> str:
    """Erase the spelling differences that tests ignore: nukta, chandrabindu, joiners."""
    text = re.sub(f"\u093c|(?<={_LETTER})[\u200c\u200d]", "", unicodedata.normalize("NFD", text))
    return " ".join(unicodedata.normalize("NFC", text).replace("\u0901", "\u0902").split())


def read_suite(source: Source) -> list[Item]:
    items, problems = [], []
    columns = ("english", "reference", "hindi", "category", "must", "must_not")
    for line, (english, reference, hindi, category, *patterns) in source.rows(columns):
        try:
            compiled = [_patterns(cell) for cell in patterns]
        except re.error as error:
            problems.append(Problem(source.name, line, f"bad pattern: {error}"))
            continue
        if not english or not (reference or hindi or any(compiled)):
            message = "a test needs its English, and a reference or a pattern"
            problems.append(Problem(source.name, line, message))
        origin = f"{source.name}:{line}"
        items.append(
            Item(origin, category or Path(source.name).stem, english, reference or hindi, *compiled)
        )
    if problems:
        raise InputError(*problems)
    return items


def _patterns(cell: str) -> list[re.Pattern[str]]:
    text = fold(cell).replace("‹", f"(?<!{_LETTER})").replace("›", f"(?!{_LETTER})")
    return [re.compile(pattern) for pattern in text.split(" && ") if pattern]


def judge(item: Item, hindi: str) -> Result:
    """With patterns, they and the word order decide. Without, the reference must be matched."""
    text, failure = fold(hindi), ""
    if not item.must and not item.must_not:
        failure = "" if text == fold(item.reference) else "differs from the reference"
    elif not all(pattern.search(text) for pattern in item.must):
        failure = "lacks something that it must have"
    elif any(pattern.search(text) for pattern in item.must_not):
        failure = "has something that it must not"
    elif not _in_order(text, fold(item.reference)):
        failure = "has its words in another order than the reference"
    return Result(item, hindi, failure)


def _in_order(hindi: str, reference: str) -> bool:
    got, wanted = (re.findall(f"{_LETTER}+", text) for text in (hindi, reference))
    places = [wanted.index(word) for word in got if got.count(word) == wanted.count(word) == 1]
    return sum(1 if a < b else -1 for a, b in combinations(places, 2)) >= 0


def own_suites(resources: Resources) -> list[Source]:
    return resources.own("tests", ".tsv", ".csv")


def run(translator: Translator, paths: Sequence[Path]) -> list[Result]:
    results = run_suites(translator, [*map(Source.read, paths)] or own_suites(translator.resources))
    return results if paths else [*run_examples(translator), *results]


def run_suites(translator: Translator, sources: Sequence[Source]) -> list[Result]:
    items = [item for source in sources for item in read_suite(source)]
    paragraphs = translator.translate_rows([item.english for item in items])
    return [judge(item, part.hindi) for item, part in zip(items, paragraphs, strict=True)]


def run_examples(translator: Translator) -> Iterator[Result]:
    """Each rule must fire on its examples, under the engine that it belongs to.

    In a project only its own rules are tested, since its style changes what the others give.
    """
    project = translator.resources.project

    @cache
    def variant(engine: str, options: tuple[str, ...]) -> Translator:
        settings = {}
        for option in options:
            name, _, value = option[2:].replace("-", "_").partition("=")
            if name not in _EXAMPLE_OPTIONS:
                raise ValueError(option)
            settings[name] = value or True
        return Translator(**{**translator.settings, "engine": engine, **settings})  # type: ignore[arg-type]

    for rule in translator.resources.rules.rules:
        if project and not Path(rule.origin).is_relative_to(project):
            continue
        default = (
            EngineName.TRANSFER
            if translator.engine_name == EngineName.AUTO
            else translator.engine_name
        )
        for english, reference, options in rule.examples:
            engine = _ENGINE_OF_STAGE.get(Stage(rule.stage), default)
            try:
                [paragraph] = variant(engine, options).translate_rows([english], tracing=True)
            except ValueError:
                message = "a test's options are --you=, --speaker=, --listener= and --drop-subject"
                raise InputError(Problem(rule.origin, 0, message)) from None
            item = Item(rule.origin, rule.divergence or "other", english, reference)
            result = judge(item, paragraph.hindi)
            steps = [step for sentence in paragraph.sentences for step in sentence.rules]
            fired = any(step.rule.name == rule.name and not step.lost for step in steps)
            foreign = engine != EngineName.TRANSFER and rule.stage not in _ENGINE_OF_STAGE
            yield (
                result if fired or foreign else result._replace(failure=f"{rule.name} did not fire")
            )


def summary(results: Sequence[Result]) -> Iterator[str]:
    for item, hindi, failure in results:
        if failure:
            yield f"{item.origin}: {failure}\n  {item.english}"
            yield f"  got   {hindi}\n  want  {item.reference}"
    totals = Counter(result.item.category for result in results)
    passes = Counter(result.item.category for result in results if not result.failure)
    width = max(map(len, totals), default=0)
    for category, total in sorted(totals.items()):
        yield f"{category:{width}}  {passes[category]:4}/{total:<4} {passes[category] / total:4.0%}"
    yield f"{passes.total()} passed, {totals.total() - passes.total()} failed"


def junit(results: Sequence[Result]) -> str:
    def clean(text: str) -> str:
        return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", text)  # XML cannot hold these.

    failures = str(sum(bool(result.failure) for result in results))
    suite = ElementTree.Element(
        "testsuite", name="anuvad", tests=str(len(results)), failures=failures
    )
    for item, hindi, failure in results:
        names = {
            "classname": clean(item.category),
            "name": clean(item.english),
            "file": item.origin,
        }
        case = ElementTree.SubElement(suite, "testcase", names)
        if failure:
            detail = ElementTree.SubElement(case, "failure", message=failure)
            detail.text = clean(f"got: {hindi}\nwant: {item.reference}")
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(suite, "unicode") + "\n"
    )
