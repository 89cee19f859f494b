"""Find where the words of an example's English stand in its Hindi."""

from collections.abc import Callable, Iterable

from rapidfuzz.distance import Indel

from ebmt.differences import Differences
from ebmt.draft import Draft
from ebmt.words import hindi_key, hindi_keys
from rbmt.english.words import UNKNOWN
from rbmt.tree import Node

_ALIKE = 0.7  # the least similarity of two spellings of one word
_CLOSE = 3  # words


def is_exact(node: Node) -> bool:
    """Whether a word is a number, a name or a negation, whose place must never be guessed."""
    return node.pos in ("num", "name", "sym") or not node.classes.isdisjoint(
        ("literal", "negative", "ordinal")
    )


def with_markers(nodes: Iterable[Node]) -> list[Node]:
    found = list(nodes)
    for node in found:
        found += [word for word in (node.marker, *node.children) if word and word not in found]
    return found


class Locator:
    def __init__(
        self, draft: Draft, differences: Differences, transliterate: Callable[[str], str]
    ) -> None:
        self._draft, self._texts, self.transliterate = draft, differences.old_text, transliterate
        self._twins = differences.twins
        self._found: dict[Node, list[int]] = {}
        edited = [n for n in self._texts if differences.is_edited(n) and n.role != "case"]
        for guess in (self._by_spelling, self._by_kind, self._by_place):
            for node in edited:
                if not self.span(node) and (place := guess(node)) is not None:
                    self._found[node] = [place]
                    draft.link(node.tokens, place)

    def span(self, node: Node) -> list[int]:
        draft = self._draft
        if node in self._found:
            return self._found[node]
        if node.role == "case" and node.parent:
            noun = draft.places(node.parent.tokens)
            keys = hindi_keys(self._texts.get(node, ""))
            after = list(range(noun[-1] + 1, noun[-1] + 1 + len(keys))) if noun else []
            return after if [draft.keys[n] for n in after if n < len(draft.keys)] == keys else []
        linked, places = draft.places(node.tokens), draft.find(self._texts.get(node, ""))
        if not places or not ("literal" in node.classes or set(places) & set(linked)):
            places = linked or places
            scattered = places and places[-1] - places[0] > len(places) + 1
            if scattered or draft.shared(places, node.tokens):
                return []
        return list(range(places[0], places[-1] + 1)) if places else []

    def is_ambiguous(self, node: Node) -> bool:
        """Whether the word stands twice in the Hindi, as in "2 pills for 2 days", and its
        neighbours do not bear out its link."""
        keys, span = self._draft.keys, self.span(node)
        word = [keys[n] for n in span]
        starts = (n for n in range(len(keys)) if word and keys[n : n + len(word)] == word)
        rivals = (n for n in starts if n != span[0])
        return any(self._distance(node, n) <= self._distance(node, span[0]) for n in rivals)

    def is_borrowed(self, node: Node, span: list[int]) -> bool:
        """Whether the example spells out the English word where the rules translate it."""
        text = " ".join(self._draft.keys[place] for place in span)
        spelt = hindi_key(self.transliterate(node.text))
        sound = self._draft.reader.sound
        alike = Indel.normalized_similarity(text, spelt) >= _ALIKE
        return alike or len(sound(text)) > 1 and sound(text) == sound(spelt)

    def _by_spelling(self, node: Node) -> int | None:
        """A free word that is spelt much like the English, or like one of its translations."""
        draft, stem = self._draft, self._draft.reader.stem
        if node.pos in ("num", "sym", "pron") or "literal" in node.classes:
            return None
        spellings = [self.transliterate(word) for word in node.text.split()[-1:]]
        spellings += [e.hindi.rpartition(" ")[2] for e in (node.entry, *node.senses)]
        stems = {stem(hindi_key(spelling)) for spelling in spellings if spelling}
        scores = {
            place: max(Indel.normalized_similarity(stem(draft.keys[place]), s) for s in stems)
            for place in {*draft.free(), *draft.places(node.tokens)}
            if stems
        }
        best = max(scores.values(), default=0)
        return self._nearest(node, [p for p in scores if scores[p] == best >= _ALIKE])

    def _by_kind(self, node: Node) -> int | None:
        """Words for people have many synonyms: take a free one of the same sex."""
        draft = self._draft
        known = self._twins.get(node, node) if node.entry.origin == UNKNOWN else node
        if node.pos != "n" or "person" not in known.classes:
            return None
        nouns = {place: draft.reader.noun(draft.texts[place]) for place in draft.free()}
        people = [
            place
            for place, noun in nouns.items()
            if noun
            and "person" in noun.classes
            and (known is not node or noun.gender == node.gender)
        ]
        return self._nearest(node, people)

    def _by_place(self, node: Node) -> int | None:
        """A free word that the lexicon lacks, close to the Hindi of a noun's neighbours."""
        draft = self._draft
        if node.pos != "n" or is_exact(node):
            return None
        places = [place for place in draft.free() if not draft.reader.is_listed(draft.texts[place])]
        return self._nearest(node, [p for p in places if self._distance(node, p) <= _CLOSE])

    def _nearest(self, node: Node, places: list[int]) -> int | None:
        return min(sorted(places), key=lambda place: self._distance(node, place), default=None)

    def _distance(self, node: Node, place: int) -> int:
        """How far a place is from the Hindi of a word's head and dependents."""
        tokens = (n for word in (node.parent, *node.children) if word for n in word.tokens)
        near = self._draft.places(tokens)
        return min((abs(place - other) for other in near), default=len(self._draft.keys))

    def phrase(self, head: Node) -> list[int]:
        """The Hindi of a word with its dependents, if it stands together.

        Words that translate nothing else are taken in at both ends, since one of them may be the
        word that could not be found.
        """
        draft = self._draft
        tokens = [token for word in with_markers([head]) for token in word.tokens]
        words = [word for word in head.subtree() if word.pos != "pron"]
        located = {word: draft.places(word.tokens) or self.span(word) for word in words}
        places = sorted({place for word in words for place in located[word]})
        if not places:
            return []
        start, end = places[0], places[-1] + 1
        free = set(draft.free())

        def joins(place: int, step: int) -> bool:
            linking = 0 <= place < len(draft.keys) and draft.keys[place] in draft.reader.genitives
            return place in free or linking and place + step in free

        while joins(start - 1, -1):
            start -= 1
        while joins(end, 1):
            end += 1
        span = list(range(start, end))
        content = [place for place in span if draft.reader.is_content(draft.keys[place])]
        if draft.shared(content, tokens) or any(map(draft.in_group, span)):
            return []
        # A free word needs a claimant: a word not found, or one for a person, often paraphrased.
        taken = free.intersection(span).difference(places)
        claims = (w in self._texts and (not located[w] or "person" in w.classes) for w in words)
        return span if not taken or any(claims) else []
