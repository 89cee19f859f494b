"""Translate passages, and put their markup on the Hindi."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from anuvad.documents.layout import Unit, laid_out
from anuvad.documents.passage import Kind, Role, Run, Translation, has_words
from anuvad.documents.projection import Stretch
from anuvad.results import Sentence
from anuvad.translator import Translator

_SEPARATOR = re.compile(r"((?<!\S)[|•·»›](?!\S))")
_LATIN, _DEVANAGARI = re.compile("[A-Za-z]+"), re.compile("[\u0900-\u097f]+")


def translate_passages(
    translator: Translator, passages: Sequence[list[Run]]
) -> tuple[list[Translation], list[str]]:
    """The translations, and the unknown words in them."""
    divided = [list(_divided(runs)) if _needs_work(runs) else [] for runs in passages]
    rows = [part.row for parts in divided for part in parts if isinstance(part, Stretch)]
    paragraphs = translator.translate_rows(rows)
    translations, unknown = [], []
    for runs, parts in zip(passages, divided, strict=True):
        units: list[Unit] = []
        sentences: list[Sentence] = []
        for part in parts:
            if isinstance(part, Stretch):
                found = next(paragraphs).sentences
                units += part.projected(found, translator)
                sentences += found
            else:
                units.append(Unit(part, None if part.text.isspace() else set(part.marks)))
        unknown += [word for sentence in sentences for word in sentence.unknown]
        translations.append(
            Translation(laid_out(units, runs) if parts else runs, *_origin(sentences))
        )
    return translations, unknown


def _needs_work(runs: list[Run]) -> bool:
    """Text that is mostly Hindi already stays as it is."""
    text = "".join(run.text for run in runs)
    return len(_LATIN.findall(text)) > len(_DEVANAGARI.findall(text))


def _divided(runs: list[Run]) -> Iterator[Stretch | Run]:
    """The stretches between breaks, and the runs that stay in place around them."""
    for is_break, found in groupby(_with_separators(runs), lambda run: run.kind is Kind.BREAK):
        group = list(found)
        solid = [n for n, run in enumerate(group) if run.text.strip() or run.kind is Kind.WORD]
        if is_break or not _needs_work(group):
            yield from group
        else:
            yield from group[: solid[0]]
            yield Stretch(group[solid[0] : solid[-1] + 1])
            yield from group[solid[-1] + 1 :]


def _with_separators(runs: list[Run]) -> Iterator[Run]:
    """The items of a menu are not one sentence: "Home | Help", or links and nothing else."""
    links = [next((m for m in run.marks if m.role is Role.LINK), None) for run in runs]
    menu = all(link or not has_words(run.text) for run, link in zip(runs, links, strict=True))
    pairs = zip(pairwise([Run(""), *runs]), pairwise([None, *links]), strict=True)
    for (before, run), (previous, link) in pairs:
        if (menu and link != previous) or _abut(before, run):
            yield Run("", kind=Kind.BREAK)
        parts = _SEPARATOR.split(run.text)
        if len(parts) == 1:
            yield run
            continue
        for place, part in enumerate(parts):
            yield Run(part, "", Kind.BREAK if place % 2 else Kind.TEXT, run.marks)


def _abut(first: Run, second: Run) -> bool:
    """Two labels that only a style sheet sets apart: <span>Price</span><span>Size</span>."""
    seam = first.text[-1:] + second.text[:1]
    left, right = set(first.marks), set(second.marks)
    return bool(left - right and right - left and re.fullmatch(r"[a-z\d][A-Z]", seam))


def _origin(sentences: list[Sentence]) -> tuple[str, int]:
    names, scores = [], []
    for sentence in sentences:
        whole = [use for use in sentence.rendering.examples if use.way != "fragment"]
        names.append(whole[0].example if whole else f"{sentence.rendering.engine} engine")
        scores.append(whole[0].score if whole else 0)
    return ", ".join(dict.fromkeys(names)) or "copied", round(100 * min(scores, default=0))
