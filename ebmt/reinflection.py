"""Make the words of an example agree with a noun that has changed."""

from collections import Counter
from typing import NamedTuple

from ebmt.draft import Draft
from ebmt.words import hindi_key
from rbmt.hindi.morphology import Agreement


class Change(NamedTuple):
    old: Agreement
    new: Agreement

    def applied_to(self, seen: Agreement) -> Agreement:
        """Only what changed changes: the example's honorific plural stays."""
        return Agreement(
            *(n if n != o else s for o, n, s in zip(self.old, self.new, seen, strict=True))
        )


def reinflect_group(draft: Draft, group: range, change: Change) -> None:
    """A verb group, and a predicate adjective just before it."""
    reader = draft.reader
    verbs = {place: verb for place in group if (verb := reader.verb(draft.keys[place]))}
    votes = Counter(cell for verb in verbs.values() for cell in verb.agreements)
    likeliest = [cell for cell, count in votes.items() if count == max(votes.values())]
    seen = max(
        likeliest,
        key=lambda cell: (sum(a == b for a, b in zip(cell, change.old, strict=True)), cell),
    )
    if seen.gender != change.old.gender or draft.replaced.intersection(group):
        return  # It agrees with something else, or is new.
    wanted = change.applied_to(seen)
    for place, verb in verbs.items():
        if len(verb.agreements) < 12:
            text = reader.morphology.verb(verb.infinitive, verb.form, wanted, place == group[-1])
            if reader.verb(draft.keys[place]) != reader.verb(hindi_key(text)):
                draft.texts[place] = text
    if verbs[group[0]].infinitive == reader.morphology.words["copula"]:
        place = group[0] - 1 - (group[0] > 0 and draft.keys[group[0] - 1] in reader.negations)
        reinflect_word(draft, place, Change(seen, wanted), False)


def reinflect_word(draft: Draft, place: int, change: Change, oblique: bool) -> bool:
    """An adjective, participle or genitive. Returns whether it was one that agreed."""
    reader = draft.reader
    citation = place >= 0 and place not in draft.replaced and reader.adjective(draft.texts[place])
    if not citation:
        return False
    inflect = reader.morphology.adjective
    for number in (change.old.number, "pl", "sg"):
        if hindi_key(inflect(citation, change.old.gender, number, oblique)) == draft.keys[place]:
            wanted = change.applied_to(change.old._replace(number=number))
            draft.texts[place] = inflect(citation, wanted.gender, wanted.number, oblique)
            return True
    return False


def reinflect_modifiers(draft: Draft, noun: range, dependents: set[int], change: Change) -> None:
    """Go left from a noun as far as its genitive, over its own dependents and loose adjectives."""
    oblique = draft.is_marked(noun[-1])
    for place in range(noun[0] - 1, -1, -1):
        key = draft.keys[place]
        if any(place in group for group in draft.groups):
            return
        agreed = reinflect_word(draft, place, change, oblique)
        if key in draft.reader.genitives or key in draft.reader.postpositions:
            return
        loose = draft.reader.is_content(key) and not draft.reader.noun(draft.texts[place])
        if not (agreed or loose or place in dependents or place in draft.replaced or key == "-"):
            return
