"""Decide which words of an example agree with the nouns and pronouns that have changed.

The English tree says who does what. The stored Hindi says what the translator made of it: a verb
does not agree with a noun that has a postposition, and a clause with no subject borrows the last.
"""

from collections.abc import Iterable, Iterator

from ebmt.clauses import Group, Voice
from ebmt.differences import Differences
from ebmt.draft import Draft
from ebmt.locating import Locator
from ebmt.reinflection import Change, reinflect_group, reinflect_modifiers
from ebmt.words import hindi_keys
from rbmt.hindi.agreement import Concord
from rbmt.hindi.morphology import Agreement
from rbmt.tree import NOMINAL, Node

_SAME_PERSON = ("appos", "amod", "flat", "compound", "nmod_desc")


class Agreements:
    def __init__(
        self, draft: Draft, differences: Differences, locator: Locator, concord: Concord
    ) -> None:
        self._draft, self._differences, self._span = draft, differences, locator.span
        self._changes = dict(self._stated_changes(concord))
        pronouns = (c for node, c in self._changes.items() if c.of_sex and node.pos == "pron")
        self._he_or_she = next(pronouns, None)
        self._imply_changes()

    def restore(self) -> None:
        draft = self._draft
        for node, change in self._changes.items():
            if node.pos != "pron" and (span := self._span(node)):
                self._feminise(node, span[-1], change)
                below = (word for child in node.children for word in _modifiers(child))
                dependents = set(draft.places(t for word in below for t in word.tokens))
                # A phrase that is kept has modifiers inside it: जाँच का नतीजा.
                start = span[0] if span[-1] in draft.replaced else span[-1]
                noun = range(start, span[-1] + 1)
                reinflect_modifiers(draft, noun, dependents.union(span), change)
        verbs: dict[Group | None, list[Node]] = {}
        for verb in self._differences.old_text:
            if verb.pos == "v":
                verbs.setdefault(draft.group_of(verb), []).append(verb)
        last: Change | None = None
        for group in draft.groups:
            main = self._main(group, verbs.get(group, []))
            found = self._controller(group, main, last if self._continues(group) else None)
            if found:
                reinflect_group(draft, group, found)
                self._reinflect_complement(group, found)
            if group.voice is not Voice.ERGATIVE and (found or self._names_subject(group)):
                last = found

    def _reinflect_complement(self, group: Group, change: Change) -> None:
        """The modifiers of a noun that describes the subject follow the subject's sex."""
        draft, place = self._draft, group.places[0] - 1
        linking = group.verbs[0].infinitive in draft.clauses.linking_verbs
        if change.of_sex and linking and place in group.clause and place not in draft.replaced:
            noun = draft.reader.noun(draft.written[place])
            unlisted = not noun and not draft.clauses.adjective(draft.written[place])
            person = noun and "person" in noun.classes
            if person or unlisted and draft.reader.is_content(draft.keys[place]):
                reinflect_modifiers(draft, range(place, place + 1), set(), change)

    def _stated_changes(self, concord: Concord) -> Iterator[tuple[Node, Change]]:
        draft = self._draft
        for node, twin in self._differences.twins.items():
            old, new = concord.of(node), concord.of(twin)
            sexes = self._sex(node), self._sex(twin)
            if all(sexes) and sexes[0] != sexes[1] and old.gender == new.gender:
                # The parser took them for names or adjectives, or another noun decides.
                old, new = old._replace(gender=sexes[0]), new._replace(gender=sexes[1])
                yield node, Change(old, new, True)
                continue
            if node.pos not in NOMINAL or twin.pos not in NOMINAL:
                continue
            span, person = self._span(node), _is_person(node)
            if span and span[-1] in draft.replaced and node.pos == "n" and not person:
                # The example may have had another word than the rules have.
                entry = draft.reader.noun(draft.written[span[-1]])
                old = old._replace(gender=entry.gender) if entry else old
            if node.number == twin.number and not node.child("conj") and node.pos != "pron":
                new = new._replace(number=old.number)  # Respect is the translator's choice.
            elif node.number == twin.number and node.entry.hindi == twin.entry.hindi:
                new = new._replace(number=old.number)
            if old != new:
                of_sex = person and _is_person(twin) and old.gender != new.gender
                yield node, Change(old, new, of_sex)

    def _sex(self, node: Node) -> str:
        """The gender of a word as a noun for a person, however it was tagged."""
        lexicon = self._draft.reader.lexicon
        entries = (e for word in node.lemma.lower().split() for e in lexicon.entries_of(word))
        people = (e.gender for e in entries if e.pos == "n" and "person" in e.classes)
        return next(people, "") if node.pos in ("n", "name", "adj") else ""

    def _imply_changes(self) -> None:
        """Words for the same person change sex together: a subject and its predicate, a name and
        its title, and a subject and the pronoun that has no other noun to refer to."""
        changes, nodes = self._changes, self._differences.old_text
        claimed = any(
            change.of_sex and node.pos != "pron" and node.role == "nsubj"
            for node, change in changes.items()
        )
        claimed |= any(n.pos == "pron" and n.role == "nsubj" and n.index < 2 for n in changes)
        subjects = [n for n in nodes if n.role == "nsubj" and self._is_open(n) and n.number == "sg"]
        if self._he_or_she and subjects and not claimed:
            changes[min(subjects, key=lambda n: (n.pos != "name", n.index))] = self._he_or_she
        pairs = [(n, n.parent) for n in nodes if n.role in _SAME_PERSON and n.parent]
        for node in filter(self._is_predicate, nodes):
            if node.parent and (subject := _subject(node.parent)):
                conjuncts = (child for child in node.children if child.role == "conj")
                pairs += [(word, subject) for word in (node, *conjuncts)]
        for pair in pairs * 2:
            for one, other in (pair, pair[::-1]):
                if one in changes and changes[one].of_sex and self._is_open(other):
                    old, new, _ = changes[one]
                    cells = (Agreement(cell.gender, other.number) for cell in (old, new))
                    changes[other] = Change(next(cells), next(cells), True)

    def _is_predicate(self, node: Node) -> bool:
        marker = hindi_keys(node.marker.entry.hindi) if node.marker else []
        role = not self._draft.clauses.role_markers.isdisjoint(marker)
        return role or node.role in ("pred", "xcomp")

    def _is_open(self, node: Node) -> bool:
        """Whether an unchanged word can stand for a person of either sex."""
        return (
            node.pos in ("n", "name")
            and node not in self._changes
            and _is_person(node)
            and node.classes.isdisjoint(("kin", "masculine", "feminine"))
            and not self._differences.is_edited(node)
        )

    def _feminise(self, node: Node, place: int, change: Change) -> None:
        """A noun whose English fits both sexes, such as "singer", follows the person's."""
        draft = self._draft
        noun = draft.reader.noun(draft.written[place])
        if not change.of_sex or node.pos != "n" or place in draft.replaced or not noun:
            return
        if noun.gender == change.old.gender and (other := draft.clauses.of_other_sex(noun)):
            senses = draft.reader.lexicon.entries_of(node.lemma)
            if any(sense.hindi == other.hindi for sense in senses):
                draft.texts[place] = draft.reader.inflect(
                    other, node.number, draft.is_marked(place)
                )

    def _main(self, group: Group, verbs: list[Node]) -> Node | None:
        """Of the English verbs in a clause, the one that its finite verb translates."""

        def nearness(verb: Node) -> tuple[bool, bool, int]:
            places = self._draft.places(verb.tokens)
            beside = bool(places) and places[-1] >= group.places[0] - 1
            return beside, "tense" in verb.features, max(places, default=0)

        return max(verbs, key=nearness, default=None)

    def _controller(self, group: Group, verb: Node | None, last: Change | None) -> Change | None:
        """The change, if any, in what a verb group agrees with."""
        draft, changes = self._draft, self._changes
        keys = [draft.keys[place] for place in group.clause]
        subject = _subject(verb) if verb else None
        change = changes.get(subject) if subject else None
        bare = [node for node in changes if self._is_bare(node, group)]
        pronoun = not draft.clauses.anaphors.isdisjoint(keys)
        ergative = not draft.reader.ergatives.isdisjoint(keys)
        if group.voice is Voice.ERGATIVE and (ergative or not (pronoun or subject in bare)):
            return _last(changes[node] for node in bare if node.role == "obj")
        dative = not draft.reader.datives.isdisjoint(keys)
        neutral = group.shown(Agreement()) == Agreement()
        if group.voice is Voice.PASSIVE and neutral and not pronoun:
            if subject in bare and not dative:
                return change
            return _last(changes[node] for node in bare if not changes[node].of_sex)
        if subject in bare:
            return change
        if group.verbs[0].infinitive in draft.clauses.linking_verbs and not (ergative or dative):
            for node in bare:
                if changes[node].of_sex and self._span(node)[-1] + 1 == group.places[0]:
                    return changes[node]
        if pronoun and (change or self._he_or_she):
            other = subject and not change and _is_person(subject)
            other = other and subject and (subject.pos == "pron" or subject.number == "pl")
            return None if other else change or self._he_or_she
        if subject and not change and self._is_bare(subject, group):
            return None
        if subject and subject.pos != "pron" and change and self._stands_in(subject, group):
            if not self._is_marked(subject):
                return change
            change = None
        if self._has_own_subject(group, dative):
            return _last(changes[node] for node in bare if dative or node.role != "obj")
        return self._of_dropped_subject(group, subject, change, last)

    def _of_dropped_subject(
        self, group: Group, subject: Node | None, change: Change | None, last: Change | None
    ) -> Change | None:
        draft = self._draft
        keys = [draft.keys[place] for place in group.clause]
        if group.shown(Agreement()) == Agreement():
            # This is also the form of a verb that agrees with nothing.
            mentioned = any(key in draft.reader.pronouns for key in keys)
            if mentioned or not draft.clauses.possessives.isdisjoint(keys):
                return None
        return change if change or subject and not self._is_marked(subject) else last

    def _continues(self, group: Group) -> bool:
        """Whether a clause is joined to the one before by a coordinator or a comma alone."""
        draft = self._draft
        keys = [draft.keys[place] for place in group.clause]
        openers = draft.reader.openers - draft.clauses.coordinators - draft.reader.postpositions
        return openers.isdisjoint(keys) and not self._names_subject(group)

    def _names_subject(self, group: Group) -> bool:
        return any(self._draft.keys[n] in self._draft.clauses.nominatives for n in group.clause)

    def _has_own_subject(self, group: Group, dative: bool) -> bool:
        """Whether an intransitive verb has a noun to agree with, in a clause about someone who is
        there in another case, as in "his birth took place"."""
        draft, reader = self._draft, self._draft.reader
        if group.voice is Voice.ACTIVE and draft.clauses.is_transitive(group.verbs[0]):
            infinitive = group.verbs[0].form in ("infinitive", "agreeing_infinitive")
            return dative and infinitive
        keys = [draft.keys[place] for place in group.clause]
        for place in group.clause:
            noun = reader.is_content(draft.keys[place]) and reader.noun(draft.written[place])
            if noun and not draft.is_marked(place):
                shown = group.shown(Agreement(noun.gender))
                singular = draft.written[place] == noun.hindi and not noun.plural
                fits = shown.gender == noun.gender and not (singular and shown.number == "pl")
                owned = any(key in reader.genitives for key in keys[: place - group.clause.start])
                if (fits or place in draft.replaced) and (dative or owned):
                    return True
        return False

    def _stands_in(self, node: Node, group: Group) -> bool:
        span = self._span(node)
        return bool(span) and span[-1] < group.places[0]

    def _is_marked(self, node: Node) -> bool:
        names = [child for child in node.children if child.role in ("flat", "appos")]
        places = [place for word in (node, *names) for place in self._span(word)[-1:]]
        return node.pos != "pron" and any(map(self._draft.is_marked, places))

    def _is_bare(self, node: Node, group: Group) -> bool:
        """Whether a word is in a clause, with no postposition."""
        span, draft = self._span(node), self._draft
        if not span or span[-1] not in group.clause or draft.is_marked(span[-1]):
            return False
        if node.pos == "pron":
            return draft.keys[span[-1]] in draft.clauses.nominatives
        return node.role not in ("compound", "nmod_desc") and not self._is_marked(node)


def _last(changes: Iterable[Change]) -> Change | None:
    """Of several nouns, a verb agrees with the nearest."""
    return next(reversed([*changes]), None)


def _is_person(node: Node) -> bool:
    unknown = node.pos == "name" and node.classes.isdisjoint(("place", "org", "country", "time"))
    return "person" in node.classes or unknown and "literal" not in node.classes


def _modifiers(node: Node) -> list[Node]:
    return node.subtree() if node.role in ("amod", "compound", "nummod") else [node]


def _subject(verb: Node) -> Node | None:
    """The English subject, through coordination, control and relative clauses."""
    clause: Node | None = verb
    while clause:
        subject = clause.child("obj" if "voice" in clause.features else "nsubj")
        if subject and "relative" in subject.classes and clause.role == "acl_relcl":
            return clause.parent
        if subject or clause.role not in ("conj", "xcomp", "advcl"):
            return subject
        clause = clause.parent
    return None
