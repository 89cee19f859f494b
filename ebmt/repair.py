"""Repair a near match.

The rules translate both the example's English and the input. Where their two translations differ,
the same change is made in the example's Hindi, through its word links.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ebmt.draft import Draft
from ebmt.reinflection import Change, reinflect_group, reinflect_modifiers
from ebmt.words import hindi_key, hindi_keys
from rbmt.english.tokens import Kind, Token
from rbmt.hindi.agreement import Concord
from rbmt.hindi.generator import GLUE, Piece
from rbmt.tree import NOMINAL, Node
from rbmt.workshop import Rendering

_MEANING = ("form", "tense", "aspect", "modal", "phase", "voice", "cause")
_ENDS = frozenset(".?!।")


class Version(NamedTuple):
    """An English sentence and what the rules make of it."""

    tokens: Sequence[Token]
    rendering: Rendering


class Unaccounted(Exception):
    """A difference that the repair cannot carry over, so the match must not be used."""


def _compared(token: Token) -> str:
    return token.text.lower().replace("’", "'") if token.kind is Kind.WORD else token.text


def _token_map(old: Sequence[Token], new: Sequence[Token]) -> dict[int, int]:
    """Replaced stretches are matched from their ends, where English has its heads."""
    mapping: dict[int, int] = {}
    blocks = Levenshtein.opcodes([*map(_compared, old)], [*map(_compared, new)])
    i = j = 0
    for block in [*(b for b in blocks if b.tag == "equal"), None]:
        start, other = (block.src_start, block.dest_start) if block else (len(old), len(new))
        left = [n for n in range(i, start) if old[n].kind is not Kind.MARK]
        right = [n for n in range(j, other) if new[n].kind is not Kind.MARK]
        mapping.update(zip(reversed(left), reversed(right), strict=False))
        if block:
            i, j = block.src_end, block.dest_end
            mapping.update(zip(range(start, i), range(other, j), strict=True))
    return mapping


class Repair:
    def __init__(self, draft: Draft, old: Version, new: Version, concord: Concord) -> None:
        self._draft, self._old, self._new, self._concord = draft, old, new, concord
        self._map = _token_map(old.tokens, new.tokens)
        self._edited = {
            n for n in range(len(old.tokens))
            if n not in self._map or _compared(old.tokens[n]) != _compared(new.tokens[self._map[n]])
        }  # fmt: skip
        kept = {self._map[n] for n in self._map if n not in self._edited}
        self._fresh = set(range(len(new.tokens))) - kept
        self._old_text = {n: t.replace(GLUE, "") for t, n in old.rendering.pieces if n}
        self._new_text = {n: t.replace(GLUE, "") for t, n in new.rendering.pieces if n}
        self._auxiliaries_differ = any(
            node_less and token.text[-1].isalpha()
            for version, changed in ((old, self._edited), (new, self._fresh))
            for used in [{t for _, node in version.rendering.pieces if node for t in node.tokens}]
            for n, token in enumerate(version.tokens)
            for node_less in [n in changed and n not in used]
        )
        self._by_token = by_token = {
            token: node for node in self._new_text for token in node.tokens
        }
        self._twins: dict[Node, Node] = {}
        for node in self._old_text:
            twins = [by_token[self._map[n]] for n in node.tokens if self._map.get(n) in by_token]
            if twins and twins[-1] not in self._twins.values():
                self._twins[node] = twins[-1]

    def run(self) -> list[Piece]:
        for node in self._old_text:
            twin = self._twins.get(node)
            if twin:
                self._update(node, twin)
            elif self._edited.intersection(node.tokens):
                self._delete(node)
            elif self._is_absorbed(node) and (span := self._span(node)):
                self._draft.replace(span, "", None)
        self._insert_new_words()
        self._agree()
        self._punctuate()
        pieces = self._draft.pieces(self._map)
        self._verify(pieces)
        return pieces

    def _is_absorbed(self, node: Node) -> bool:
        """Whether a word has become part of a new phrase, as "young" does in "young woman"."""
        phrases = (self._by_token.get(self._map.get(token, -1)) for token in node.tokens)
        return any(phrase and self._fresh.intersection(phrase.tokens) for phrase in phrases)

    def _span(self, node: Node) -> list[int]:
        """Where a word of the example's English is in its Hindi."""
        draft = self._draft
        if node.role == "case" and node.parent:
            noun = draft.places(node.parent.tokens)
            keys = hindi_keys(self._old_text[node])
            after = list(range(noun[-1] + 1, noun[-1] + 1 + len(keys))) if noun else []
            return after if [draft.keys[n] for n in after if n < len(draft.keys)] == keys else []
        places = draft.find(self._old_text[node])
        if not places or not (
            "literal" in node.classes or set(places) & {*draft.places(node.tokens)}
        ):
            places = draft.places(node.tokens) or places
            if (
                draft.shared(places, node.tokens)
                or places
                and places[-1] - places[0] > len(places) + 1
            ):
                return []
        return list(range(places[0], places[-1] + 1)) if places else []

    def _update(self, node: Node, twin: Node) -> None:
        old, new = self._old_text[node], self._new_text[twin]
        edited = self._edited.intersection(node.tokens) or self._fresh.intersection(twin.tokens)
        if node.pos == "v" and twin.pos == "v":
            self._update_verb(node, twin, bool(edited))
            return
        if self._same_pronoun(node, twin):
            return
        if old == new or (
            not edited
            and (
                node.entry.hindi == twin.entry.hindi
                or "female" not in {*node.features, *twin.features}
            )
        ):
            if node.pos == "n" and node.number != twin.number and (span := self._span(node)):
                self._renumber(span, twin)
            return
        span = self._span(node) if edited else self._draft.find(old)
        if edited and (
            not span
            or (node.pos == "v") != (twin.pos == "v")
            or (node.role == "case") != (twin.role == "case")
        ):
            raise Unaccounted
        if span and edited and node.pos == "n" and node.entry.hindi == twin.entry.hindi:
            self._renumber(span, twin)
        elif span:
            self._substitute(span, node, twin)

    def _same_pronoun(self, node: Node, twin: Node) -> bool:
        """Whether two pronouns differ only in what agrees with them, as "he" and "she" do."""
        if node.pos != "pron" or twin.pos != "pron":
            return False
        senses = [self._draft.reader.lexicon.entries_of(pronoun.lemma) for pronoun in (node, twin)]
        old, new = ({entry.hindi for entry in entries if entry.pos == "pron"} for entries in senses)
        return old == new and bool(old) and node.number == twin.number

    def _renumber(self, span: list[int], twin: Node) -> None:
        """The example's own word, in the other number."""
        draft = self._draft
        if entry := draft.reader.noun(draft.texts[span[-1]]):
            kind = "always_plural" if entry.plural else "invariant" * ("invariant" in entry.classes)
            oblique = draft.is_marked(span[-1])
            draft.texts[span[-1]] = draft.reader.morphology.noun(
                entry.hindi, entry.gender, twin.number, oblique, kind
            )

    def _substitute(self, span: list[int], node: Node, twin: Node) -> None:
        draft, text = self._draft, self._new_text[twin]
        if twin.pos == "n" and twin.entry.gender and twin.role != "compound":
            entry = twin.entry
            kind = "always_plural" if entry.plural else "invariant" * ("invariant" in twin.classes)
            number = "sg" if "counted" in twin.features else twin.number
            text = draft.reader.morphology.noun(
                entry.hindi, entry.gender, number, draft.is_marked(span[-1]), kind
            )
        elif "pron" in (node.pos, twin.pos):
            # A pronoun holds its postposition, so the example must have had the rules' case.
            if [draft.keys[n] for n in span] != hindi_keys(self._old_text[node]):
                raise Unaccounted
            if node.pos != "pron" and draft.is_marked(span[-1]):
                if not node.marker or not (marker := self._span(node.marker)):
                    raise Unaccounted
                span = span + marker
            elif twin.pos != "pron" and twin.marker and twin.marker in self._new_text:
                text += " " + self._new_text[twin.marker]
        draft.replace(span, text, twin)

    def _update_verb(self, node: Node, twin: Node, edited: bool) -> None:
        draft = self._draft
        same_meaning = all(node.features.get(f) == twin.features.get(f) for f in _MEANING)
        same_meaning = same_meaning or not (edited or self._auxiliaries_differ)
        same_verb = node.entry.hindi == twin.entry.hindi or not edited
        negated = "neg" in twin.features
        if same_meaning and same_verb and ("neg" in node.features) == negated:
            return
        group = self._group_of(node)
        span = draft.places(node.tokens) or ([*group] if group else [])
        if not span:
            raise Unaccounted
        if group and group[0] - span[-1] <= 2:
            span = list(range(min(span[0], group[0]), group[-1] + 1))
        elif "tense" in node.features:
            raise Unaccounted
        else:
            while span[-1] + 1 < len(draft.keys) and draft.reader.is_auxiliary(
                draft.keys[span[-1] + 1]
            ):
                span = [*span, span[-1] + 1]
        if span[0] and draft.keys[span[0] - 1] in draft.reader.negations:
            span = [span[0] - 1, *span]
        if same_meaning and same_verb and group:
            negations = [n for n in span if draft.keys[n] in draft.reader.negations]
            if negated and not negations:
                words = self._new_text[twin].split()
                word = next(word for word in words if hindi_key(word) in draft.reader.negations)
                draft.insert(group[0], (word, twin))
                return
            if negations and not negated:
                draft.replace(negations, "", None)
                return
        if _cases(node) != _cases(twin) or draft.shared(span, node.tokens):
            raise Unaccounted
        draft.replace(span, self._new_text[twin], twin)

    def _group_of(self, verb: Node) -> range | None:
        """The example's finite verb group for an English verb: the first after what it governs."""
        draft = self._draft
        close = [c for c in verb.children if c.role in ("pred", "obj", "xcomp", "obl", "nsubj")]
        places = draft.places(verb.tokens) or draft.places(t for c in close for t in c.tokens)
        if not places and verb.role == "root":
            return draft.groups[-1] if draft.groups else None
        return next((group for group in draft.groups if places and group[-1] >= places[-1]), None)

    def _delete(self, node: Node) -> None:
        span = self._span(node)
        if (
            span
            and node.marker
            and self._draft.is_marked(span[-1])
            and node.role not in ("nsubj", "obj")
        ):
            span += self._span(node.marker) or [span[-1] + 1]
        if span:
            self._draft.replace(span, "", None)
        elif node.role != "case" and "article" not in node.classes:
            raise Unaccounted

    def _insert_new_words(self) -> None:
        """A new word goes in front of the word that follows it in the rules' translation."""
        originals = {twin: node for node, twin in self._twins.items()}
        # The other words of a phrase that an edit has broken up.
        broken = (node for node in self._twins if self._edited.intersection(node.tokens))
        released = {self._map[n] for node in broken for n in node.tokens if n in self._map}
        waiting: list[Piece] = []
        for node, text in self._new_text.items():
            if node not in originals:
                added = node.parent and node.parent not in originals and node.parent.tokens
                if (
                    self._fresh.intersection(node.tokens)
                    or released.intersection(node.tokens)
                    or (not node.tokens and added and waiting)
                ):
                    waiting.append((text, node))
            elif waiting:
                original = originals[node]
                span = self._span(original) or (original.pos == "v" and self._group_of(original))
                if not span:
                    raise Unaccounted
                for piece in waiting:
                    self._draft.insert(span[0], piece)
                waiting = []
        end = len(self._draft.keys) - (self._draft.keys[-1] in _ENDS)
        for piece in waiting:
            self._draft.insert(end, piece)

    def _changes(self) -> Iterator[tuple[Node, Change]]:
        for node, twin in self._twins.items():
            if node.pos in NOMINAL and twin.pos in NOMINAL:
                old, new = self._concord.of(node), self._concord.of(twin)
                span = self._span(node)
                used = (
                    span
                    and span[-1] in self._draft.replaced
                    and node.pos == "n"
                    and "person" not in node.classes
                )
                if used and (entry := self._draft.reader.noun(self._draft.keys[span[-1]])):
                    old = old._replace(
                        gender=entry.gender
                    )  # The example may have had another word.
                if ("honorific" in node.features) != ("honorific" in twin.features):
                    new = new._replace(number=old.number) if node.number == twin.number else new
                if old != new:
                    yield node, Change(old, new)

    def _agree(self) -> None:
        draft = self._draft
        changes = dict(self._changes())
        for node, change in changes.items():
            if node.pos != "pron" and (span := self._span(node)):
                dependents = set(draft.places(t for child in node.children for t in child.tokens))
                reinflect_modifiers(draft, range(span[0], span[-1] + 1), dependents, change)
        done: set[range] = set()
        for verb in self._old_text:
            group = self._group_of(verb) if verb.pos == "v" and "tense" in verb.features else None
            if (
                group
                and group not in done
                and (controller := self._controller(verb, group)) in changes
            ):
                assert controller
                done.add(group)
                reinflect_group(draft, group, changes[controller])

    def _controller(self, verb: Node, group: range) -> Node | None:
        """What the example's verb agrees with: its subject, unless that has a postposition."""
        draft, reader = self._draft, self._draft.reader
        subject, obj = _subject(verb), verb.child("obj")
        start = max((other.stop for other in draft.groups if other.stop <= group.start), default=0)
        clause = draft.keys[start : group.start]
        places = (
            [n for n in draft.places(subject.tokens) if start <= n < group.start] if subject else []
        )
        places = [n for n in places if draft.keys[n] not in reader.genitives]
        perfective = any(
            (form := reader.verb(draft.keys[n])) and form.form == "perfective" for n in group[:2]
        )
        passive = len(group) > 1 and "voice" in verb.features
        if places:
            marked = (
                draft.is_marked(places[-1])
                or draft.keys[places[-1]] in reader.datives | reader.ergatives
            )
        else:
            # With no subject in sight, the rules' own verb shows whether it agrees with one.
            twin = self._twins.get(verb)
            marked = not twin or self._old_text[verb] == self._new_text[twin]
            marked = marked and reader.nominatives.isdisjoint(clause)
        marked |= perfective and not reader.ergatives.isdisjoint(clause) and not passive
        marked |= (
            not reader.datives.isdisjoint(clause)
            and not places
            and reader.nominatives.isdisjoint(clause)
            and passive
        )
        if subject and not marked:
            return subject
        span = self._span(obj) if obj else []
        return obj if span and not draft.is_marked(span[-1]) and not verb.gender else None

    def _punctuate(self) -> None:
        """The sentence ends as the input does."""
        old, new = (version.tokens[-1].text for version in (self._old, self._new))
        if old == new or not {old, new} & _ENDS:
            return
        if "?" in (old, new):
            raise Unaccounted
        last = len(self._draft.keys) - 1
        if old in _ENDS and self._draft.keys[last] in {*_ENDS, "|"}:
            self._draft.replace([last], "", None)
        if new in _ENDS:
            self._draft.insert(last + 1, self._new.rendering.pieces[-1])

    def _verify(self, pieces: list[Piece]) -> None:
        """Numbers, placeholders, signs and negations change just as they do in the rules' Hindi."""

        def vital(texts: Sequence[str]) -> Counter[str]:
            keys = hindi_keys(" ".join(texts).replace(GLUE, ""))
            negations = self._draft.reader.negations
            found = ("not" if key in negations else key for key in keys)
            vital = (key for key in found if key.isascii() or not key[0].isalnum())
            return Counter(key for key in vital if key not in "।.,;:!?-\"'|()")

        def difference(
            after: Counter[str], before: Counter[str]
        ) -> tuple[Counter[str], Counter[str]]:
            return after - before, before - after

        old, new = (vital([text for text, _ in v.rendering.pieces]) for v in (self._old, self._new))
        repaired, stored = vital([text for text, _ in pieces]), vital([self._draft.example.hindi])
        if difference(repaired, stored) != difference(new, old):
            raise Unaccounted


def _cases(verb: Node) -> list[tuple[str, str]]:
    arguments = (child for child in verb.children if child.role in ("nsubj", "obj", "iobj"))
    return [(child.role, child.marker.entry.hindi if child.marker else "") for child in arguments]


def _subject(verb: Node) -> Node | None:
    """The English subject, through coordination and relative clauses."""
    clause: Node | None = verb
    while clause:
        subject = clause.child("obj" if "voice" in clause.features else "nsubj")
        if subject and "relative" in subject.classes and clause.role == "acl_relcl":
            return clause.parent
        if subject or clause.role != "conj":
            return subject
        clause = clause.parent
    return None
