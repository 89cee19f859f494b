"""Whole texts to and from PENMAN."""

import json
import re
from collections.abc import Iterator

from anuvad.translator import Translator, batches, indentation
from rbmt.english.tokens import spell
from rbmt.errors import InputError, Problem
from rbmt.hindi.text import join
from rbmt.interlingua import notation
from rbmt.interlingua.concepts import UnknownConcept
from rbmt.interlingua.engine import InterlinguaEngine
from rbmt.reference import Discourse

SPACING = "after"  # metadata: the white space before a sentence, unless it is one line break
_GAP = re.compile(r'"(?: |\\[nt])*"')


def encode(translator: Translator, text: str, lines: bool = False) -> Iterator[str]:
    engine = InterlinguaEngine(translator.workshop)
    gap = ""
    for rows in batches(text, lines):
        for english, row in zip(rows, translator.analyse(rows), strict=True):
            discourse = Discourse()
            gap += "\n" + indentation(english)
            for number, cell in enumerate(row):
                gap += "\t" * bool(number)
                for tokens, analysis in cell:
                    metadata = {"snt": spell(tokens).replace("::", ": :")}
                    if gap != "\n":
                        metadata[SPACING] = json.dumps(gap or " ")
                    graph = engine.encode(tokens, analysis, discourse, None)
                    yield notation.write(graph, metadata) + "\n\n"
                    gap = ""


def decode(translator: Translator, text: str, name: str = "graph") -> str:
    engine = InterlinguaEngine(translator.workshop)
    parts, problems = [], []
    for line, graph, metadata in notation.read(text.replace("\r\n", "\n"), name):
        gap = metadata.get(SPACING, '"\\n"').strip()
        if not _GAP.fullmatch(gap):
            problems.append(Problem(name, line, f'"::{SPACING}" needs white space in quotes'))
            continue
        try:
            parts.append(json.loads(gap) + join(engine.decode(graph, None).pieces))
        except UnknownConcept as error:
            problems.append(Problem(name, line, str(error)))
    if problems:
        raise InputError(*problems)
    return "".join(parts).removeprefix("\n") + "\n" * bool(parts)
