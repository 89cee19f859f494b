"""Make the words of an example agree with a noun that has changed."""

from typing import NamedTuple

from ebmt.clauses import Group
from ebmt.draft import Draft
from ebmt.words import hindi_key
from rbmt.hindi.morphology import Agreement


class Change(NamedTuple):
    old: Agreement
    new: Agreement
    of_sex: bool = False  # a man has become a woman, or the reverse

    def applied_to(self, seen: Agreement) -> Agreement:
        """Only what changed changes: the example's honorific plural stays."""
        return Agreement(
            *(n if n != o else s for o, n, s in zip(self.old, self.new, seen, strict=True))
        )


def reinflect_group(draft: Draft, group: Group, change: Change) -> None:
    """A verb group, and the complement of a linking verb."""
    seen = group.shown(change.old)
    if seen.gender != change.old.gender or draft.replaced.intersection(group.places):
        return  # It agrees with something else, or is new.
    wanted = change.applied_to(seen)
    for place, verb in zip(group.places, group.verbs, strict=True):
        if verb.agrees and any(cell.gender == seen.gender for cell in verb.agreements):
            final = place == group.places[-1]
            text = draft.reader.morphology.verb(verb.infinitive, verb.form, wanted, final)
            if hindi_key(text) != draft.keys[place]:
                draft.texts[place] = text
    if group.verbs[0].infinitive in draft.clauses.linking_verbs:
        place = group.places[0] - 1
        place -= place > 0 and draft.keys[place] in draft.reader.negations
        if place in group.clause and not draft.clauses.is_relator(draft.keys, place):
            reinflect_word(draft, place, Change(seen, wanted), False)


def reinflect_word(
    draft: Draft, place: int, change: Change, oblique: bool, beside_noun: bool = False
) -> bool:
    """An adjective, participle or genitive. Returns whether it was one that agreed."""
    citation = draft.clauses.adjective(draft.written[place])
    if beside_noun and draft.reader.is_content(draft.keys[place]):
        citation = citation or draft.clauses.unlisted_adjective(draft.written[place])
    if not citation or place in draft.replaced:
        return False
    inflect = draft.reader.morphology.adjective
    for number in (change.old.number, "pl", "sg"):
        if hindi_key(inflect(citation, change.old.gender, number, oblique)) == draft.keys[place]:
            wanted = change.applied_to(change.old._replace(number=number))
            draft.texts[place] = inflect(citation, wanted.gender, wanted.number, oblique)
            return True
    return False


def reinflect_modifiers(draft: Draft, noun: range, dependents: set[int], change: Change) -> None:
    """Go left from a noun as far as its genitive, over its own dependents and loose adjectives."""
    reader, oblique = draft.reader, draft.is_marked(noun[-1])
    for place in range(noun[0] - 1, -1, -1):
        key = draft.keys[place]
        relator = place not in dependents and draft.clauses.is_relator(draft.keys, place)
        if relator or draft.in_group(place):
            return
        agreed = reinflect_word(draft, place, change, oblique, place + 1 == noun[0])
        if key in reader.genitives or key in reader.postpositions:
            return
        loose = reader.is_content(key) and not reader.noun(draft.written[place])
        joining = key in draft.clauses.coordinators or key == ","
        between = joining and place - 1 in dependents and place + 1 < noun[0]
        own = place in dependents or place in draft.replaced
        if not (agreed or loose or own or between or key in "-()'\"" or key in reader.particles):
            return
