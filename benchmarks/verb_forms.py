"""Compare the generator's verb forms with UniMorph's Hindi file.

Usage: python benchmarks/verb_forms.py unimorph-hin.tsv
"""

import re
import sys
import unicodedata
from collections import Counter
from pathlib import Path

from anuvad.resources import Resources
from rbmt.hindi.morphology import Agreement, Morphology
from rbmt.hindi.verb_group import VerbGroups, VerbSpec

TENSES = {
    "PRS": "present",
    "PST": "past",
    "SBJV": "subjunctive",
    "LGSPEC3": "presumptive",
    "LGSPEC4": "counterfactual",
}
ASPECTS = {"HAB": "habitual", "PROG": "progressive", "PRF": "perfect"}
PRONOUN = re.compile("^(मैं|तू|यह|वह|हम|तुम|ये|वे|आप) ")


def tags_for(labels: set[str]) -> tuple[str, ...]:
    if "NFIN" in labels:
        return ("infinitive", "marked" if "LGSPEC2" in labels else "")
    if "V.PTCP" in labels:
        return ("plain_perfective" if "PFV" in labels else "plain_imperfective",)
    if "IMP" in labels:
        if "INFM" in labels:
            return ("finite", "imperative", "tu")
        return ("finite", "request" if "PL" in labels else "imperative")
    aspect = next((ASPECTS[label] for label in labels if label in ASPECTS), "simple")
    tense = next(TENSES[label] for label in labels if label in TENSES)
    if aspect == "simple" and labels & {"MASC", "FEM"}:
        tense = "future"  # UniMorph labels the future as a subjunctive with a gender.
    return ("finite", tense, aspect)


def agreement_for(labels: set[str]) -> Agreement:
    plural = "PL" in labels or {"IMP", "FORM"} <= labels
    person = next((label for label in labels if label in "123"), "3")
    return Agreement("f" if "FEM" in labels else "m", "pl" if plural else "sg", person)


def fold(text: str) -> str:
    """Erase spelling variants: गये and गए, हूँ and हूं, हूँगा and होऊँगा."""
    text = text.replace("ँ", "ं").replace("ये", "ए").replace("यी", "ई")
    return re.sub("हूं(?=ग)", "होऊं", text)


def main(path: str) -> None:
    resources = Resources()
    tables = resources.tables("grammars/hindi")
    verbs = VerbGroups(tables, Morphology(tables), lambda _: False)
    kinds: Counter[str] = Counter()
    samples: dict[str, str] = {}
    for line in unicodedata.normalize("NFC", Path(path).read_text("utf-8")).splitlines():
        if not line.strip():
            continue
        lemma, form, features = line.split("\t")
        labels = set(features.split(";"))
        agreement = agreement_for(labels)
        group = verbs.plan(VerbSpec(lemma, tags=tags_for(labels)))
        ours, theirs = verbs.inflect(group, agreement, agreement, "", ""), PRONOUN.sub("", form)
        kind = classify(lemma, ours, theirs, labels)
        kinds[kind] += 1
        samples.setdefault(kind, f"{lemma} {features}: ours {ours}, theirs {theirs}")
    for kind, count in kinds.most_common():
        print(f"{100 * count / kinds.total():6.2f}%  {count:6}  {kind}  ({samples[kind]})")


def classify(lemma: str, ours: str, theirs: str, labels: set[str]) -> str:
    if ours == theirs:
        return "same"
    if fold(ours) == fold(theirs):
        return "spelling variant"
    if {"1", "SG", "SBJV"} <= labels and fold(ours).replace("होऊं", "हूं") == fold(theirs):
        return "variant: हूँ for the subjunctive होऊँ"
    if {"FEM", "PL", "LGSPEC4"} <= labels and fold(ours) == fold(theirs) + "ं":
        return "variant: होती for the plural होतीं"
    stem = lemma.removesuffix("ना")
    ending = theirs.removeprefix(stem)
    if re.search("[ा-ौ]$", stem) and re.match("[ा-ौ]", ending):
        return "UniMorph's error: a vowel sign after a vowel"
    if re.search("[क-ह़]$", stem) and re.match("[इईऊएओय]", ending):
        return "UniMorph's error: a vowel stem's ending on a consonant stem"
    if stem.endswith("हो") and "हु" in ours and re.match("[यएई]", ending):
        return "UniMorph's error: होया for हुआ"
    if "कियी" in theirs:
        return "UniMorph's error: कियी for की"
    return "different"


if __name__ == "__main__":
    main(*sys.argv[1:])
