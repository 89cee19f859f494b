"""Examples, terms and suite results, as the workbench lists them."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any

from anuvad.server.explanations import place
from anuvad.tools import suites as testing
from anuvad.tools import terms
from anuvad.translator import Translator
from ebmt.example import Example
from ebmt.retrieval import Memory
from ebmt.words import tidy, words

PAGE = 50  # examples
TERMS_SHOWN = 200
_terms = lru_cache(maxsize=1)(terms.rows)  # An edit brings new Resources.


def example(found: Example) -> dict[str, Any]:
    """With the words that its links count."""
    return asdict(found) | {"words": [words(found.english), words(found.hindi)]}


def examples(
    translator: Translator, text: str, status: str | None, shipped: bool, page: int
) -> dict[str, Any]:
    memory = translator.examples.memory if shipped else Memory(translator.examples.own)
    found = list(islice(memory.browse(tidy(text), status), page * PAGE, (page + 1) * PAGE + 1))
    return {
        "examples": [
            example(each) | {"origin": place(translator, each.origin)} for each in found[:PAGE]
        ],
        "more": len(found) > PAGE,
    }


def glossary(translator: Translator, text: str) -> dict[str, Any]:
    resources, text = translator.resources, tidy(text).lower()
    rows = [row for row in _terms(resources) if text in "\t".join(row.cells[:2]).lower()]
    shown = [
        dict(zip(("english", "hindi", "pos", "gender"), row.cells, strict=False))
        | {
            "origin": place(translator, f"{row.file}:{row.line}"),
            "removable": place(translator, row.file) == terms.FILE,
        }
        for row in rows[:TERMS_SHOWN]
    ]
    return {"terms": shown, "count": len(rows)}


def suites(translator: Translator) -> dict[str, Callable[[], Iterable[testing.Result]]]:
    """What can be run, by name."""
    resources = translator.resources
    found: dict[str, Callable[[], Iterable[testing.Result]]] = {
        place(translator, source.name): partial(testing.run_suites, translator, [source])
        for source in chain(testing.own_suites(resources), resources.shipped("tests/suites/*.tsv"))
    }
    if resources.project:
        found["The project's rules"] = partial(testing.run_examples, translator)
    found["The shipped rules"] = lambda: testing.run_examples(
        Translator(engine=translator.engine_name)
    )
    return found


def by_class(translator: Translator, results: Iterable[testing.Result]) -> list[dict[str, Any]]:
    classes: dict[str, list[dict[str, str]]] = {}
    for item, hindi, failure in results:
        classes.setdefault(item.category, []).append(
            {
                "english": item.english,
                "hindi": hindi,
                "reference": item.reference,
                "failure": failure,
                "origin": place(translator, item.origin),
            }
        )
    return [{"name": name, "items": items} for name, items in sorted(classes.items())]
