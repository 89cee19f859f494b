"""An example's Hindi while it is being repaired."""

from collections.abc import Iterable, Sequence

from ebmt.clauses import ClauseReader, Group
from ebmt.differences import is_stop
from ebmt.example import Example
from ebmt.words import hindi_key, spans
from rbmt.english.tokens import Token
from rbmt.hindi.generator import GLUE, Piece
from rbmt.lexicon.entry import Entry
from rbmt.tree import Node


def word_places(tokens: Sequence[Token], text: str) -> list[list[int]] | None:
    """For each of the parser's tokens, the example's words that it covers."""
    owners = [n for n, (start, end) in enumerate(spans(text)) for _ in range(start, end)]
    sizes = [len("".join(token.text.split())) for token in tokens]
    if sum(sizes) != len(owners):
        return None
    places, start = [], 0
    for size in sizes:
        places.append(sorted(set(owners[start : start + size])))
        start += size
    return places


class Draft:
    """Words keep their places: an edit changes a word's text, or adds pieces in front of it."""

    def __init__(self, example: Example, places: list[list[int]], clauses: ClauseReader) -> None:
        self.example, self.clauses, self.reader = example, clauses, clauses.words
        bounds = spans(example.hindi)
        self.written = [example.hindi[start:end] for start, end in bounds]
        self.texts = self.written.copy()
        self.keys = list(map(hindi_key, self.texts))
        self._glued = [n > 0 and bounds[n - 1][1] == start for n, (start, _) in enumerate(bounds)]
        self._sources: dict[int, Node] = {}
        self._inserted: dict[int, list[Piece]] = {}
        links = [(word, place) for word, place in example.linked() if place < len(self.texts)]
        self._linked = [{place for word, place in links if word in words} for words in places]
        self.groups = clauses.groups(self.keys)
        self.replaced: set[int] = set()

    def places(self, tokens: Iterable[int]) -> list[int]:
        """The Hindi words that translate some English tokens."""
        return sorted({place for token in tokens for place in self._linked[token]})

    def link(self, tokens: Iterable[int], place: int) -> None:
        for token in tokens:
            self._linked[token] = {place}

    def free(self) -> list[int]:
        """The content words that are linked to nothing."""
        linked = {place for places in self._linked for place in places}
        return [
            place
            for place, key in enumerate(self.keys)
            if place not in linked and self.reader.is_content(key) and not self.in_group(place)
        ]

    def in_group(self, place: int) -> bool:
        return any(place in group.places for group in self.groups)

    def group_of(self, verb: Node) -> Group | None:
        """The finite verbs for an English verb: the first after it, or after what it governs."""
        close = [c for c in verb.children if c.role in ("pred", "obj", "xcomp", "obl", "nsubj")]
        places = self.places(verb.tokens)
        places = places or self.places(t for c in close if c.pos != "pron" for t in c.tokens)
        if not places and verb.role == "root":
            return self.groups[-1] if self.groups else None
        return next((g for g in self.groups if places and g.places[-1] >= places[-1]), None)

    def shared(self, places: Iterable[int], tokens: Iterable[int]) -> bool:
        """Whether other tokens are translated by these words too."""
        others = set(range(len(self._linked))) - set(tokens)
        return any(self._linked[token].intersection(places) for token in others)

    def find(self, hindi: str) -> list[int]:
        """Where some Hindi stands, if it stands exactly once."""
        keys = [hindi_key(hindi[start:end]) for start, end in spans(hindi)]
        starts = [n for n in range(len(self.keys)) if keys and self.keys[n : n + len(keys)] == keys]
        return list(range(starts[0], starts[0] + len(keys))) if len(starts) == 1 else []

    def is_hyphen(self, place: int) -> bool:
        return 0 < place < len(self.keys) and self.keys[place] == "-" and self._glued[place]

    def is_marked(self, place: int) -> bool:
        following = self.keys[place + 1 : place + 2]
        in_verb = self.in_group(place + 1)
        return bool(following) and following[0] in self.reader.postpositions and not in_verb

    def replace(self, places: Sequence[int], text: str, source: Node | None) -> None:
        for place in places:
            self.texts[place] = ""
        self.texts[places[0]] = text
        self.replaced.update(places)
        if source:
            self._sources[places[0]] = source

    def rewrite(self, places: Sequence[int], pieces: list[Piece]) -> None:
        """Put a whole phrase in place of some words, and of any edits made among them."""
        self.replace(places, "", None)
        for place in places:
            self._inserted.pop(place, None)
        self._inserted[places[0]] = pieces

    def insert(self, place: int, piece: Piece) -> None:
        self._inserted.setdefault(place, []).append(piece)

    def pieces(self, tokens: dict[int, int]) -> list[Piece]:
        """`tokens` maps the example's tokens to the input's."""
        pieces: list[Piece] = []
        for place, text in enumerate([*self.texts, ""]):
            pieces += self._inserted.get(place, [])
            if text:
                node = self._sources.get(place) or self._word(place, tokens)
                parted = place in self._inserted and not is_stop(text)
                glued = self._glued[place] and not parted and bool(pieces)
                pieces.append((GLUE * glued + text, node))
        return pieces

    def _word(self, place: int, tokens: dict[int, int]) -> Node | None:
        if not self.keys[place][0].isalnum():
            return None
        linked = [
            tokens[n] for n, places in enumerate(self._linked) if place in places and n in tokens
        ]
        entry = Entry("", self.texts[place], "", self.example.name)
        return Node(place, "", "", "", "", "", "", {}, [], entry, tokens=tuple(linked))
