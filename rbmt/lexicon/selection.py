"""Lexical transfer: give every word of a tree its entry, and apply the entries' frames."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from string import ascii_letters

from rbmt.english.words import COPIED, UNKNOWN, WordReader, default_sense
from rbmt.files import Source
from rbmt.lexicon.entry import TERM, Entry
from rbmt.lexicon.senses import best_sense, complement_kind
from rbmt.lexicon.store import CACHED_WORDS
from rbmt.lexicon.verb_phrases import join_verb_phrase
from rbmt.tree import Node

Revise = Callable[[Node], None]  # may give a word another sense than its conditions chose
TRANSLITERATED = "transliterated"
_TIMES = frozenset(["time", "weekday", "month", "year"])
_CIRCUMSTANCES = _TIMES | {"place", "city", "country", "org"}


@lru_cache(maxsize=CACHED_WORDS)
def _postposition(hindi: str, origin: str) -> Entry:
    return Entry("", hindi, "prep", origin)


class Selector:
    def __init__(
        self, reader: WordReader, transliterate: Callable[[str], str], loanwords: Source
    ) -> None:
        self._loanwords = {
            english.lower(): (hindi, f"{layer.name}:{line}")
            for layer in loanwords.layers()[::-1]
            for line, (english, hindi) in layer.rows(("english", "hindi"), 2)
        }
        self._reader, self._transliterate = reader, transliterate
        self.spell_name = lru_cache(maxsize=CACHED_WORDS)(self._spell_name)

    def _spell_name(self, text: str) -> Entry:
        if not text.isupper() and (known := self._loanwords.get(text.lower())):
            return Entry(text, known[0], "name", known[1])
        hindi = self._transliterate(text)
        return Entry(text, hindi, "name", TRANSLITERATED if hindi != text else COPIED)

    def select(self, head: Node, govern: bool = True, revise: Revise | None = None) -> None:
        """Choose the senses of everything below `head`, heads first, and apply their frames."""
        for node in head.children:
            if not node.settled:
                self._choose(node, revise)
                node.settled = TERM in node.classes
            marker = node.marker
            while marker:
                if not marker.settled:
                    self._choose(marker)
                marker = marker.marker
            if node.children:
                if govern and node.entry.frame:
                    _govern(node, node.entry)
                self.select(node, govern, revise)

    def govern(self, top: Node) -> None:
        """Once the words have their senses, translate the prepositions and apply the frames."""
        for node in top.subtree():
            node.settled = node.settled or TERM in node.classes
            if node.marker and not node.marker.settled:
                self._choose(node.marker)
            if node.entry.frame:
                _govern(node, node.entry)

    def reword(self, node: Node, lemma: str) -> None:
        """Translate a word as if it were another."""
        node.lemma = lemma
        node.word = node.word or lemma
        senses = self._reader.senses(lemma, node.pos)
        node.senses = senses
        node.use(
            best_sense(node, senses)
            or (senses[0] if senses else Entry(lemma, lemma, node.pos, UNKNOWN))
        )

    def _choose(self, node: Node, revise: Revise | None = None) -> None:
        entry = node.entry
        if node.pos == "v" and node.children:
            phrases = self._reader.lexicon.lookup(node.lemma).verb_phrases
            if phrases and join_verb_phrase(node, phrases):
                return
        if TERM in entry.classes and node.pos != "v":
            node.pos = entry.pos
        elif node.pos != entry.pos:  # A rule has changed the part of speech.
            read = self._reader.senses
            if senses := read(node.text, node.pos) or read(node.lemma, node.pos):
                node.senses = senses
                node.use(default_sense(senses))
            elif node.pos == "num" and "literal" in node.classes:  # the "2nd" of a date
                node.entry = replace(entry, hindi=node.text.rstrip(ascii_letters), pos="num")
            elif entry.pos == "v" and node.pos != "name":
                node.pos = "v"
            elif node.pos == "name" and entry.origin != COPIED:
                node.senses = ()
                node.use(self.spell_name(node.text))
        elif node.pos == "name" and entry.origin == UNKNOWN:
            classes = node.classes
            node.use(self.spell_name(node.text))
            node.classes = classes
        if node.senses and (sense := best_sense(node, node.senses)) and sense is not node.entry:
            if node.entry.plural and node.tag == "NN":
                node.number = "sg"
            node.use(sense)
        if revise:
            revise(node)
        if node.number == "pl" and node.pos == "n" and not node.entry.plural:
            # An entry for the plural itself ("savings") says what number its Hindi has.
            own = node.entry.english == node.word != node.lemma and "person" not in node.classes
            if (own and not node.child("nummod")) or "mass" in node.classes:
                node.number = "sg"


def _govern(head: Node, entry: Entry) -> None:
    """Give each dependent that the frame names its postposition."""
    frame = entry.frame
    if head.pos == "v" and (obj := head.child("obj")):
        _reattach(head, obj)
    for child in head.children:
        key = child.marker.lemma if child.marker else child.pos == "v" and complement_kind(child)
        if not key or key not in frame or child.role in ("conj", "nmod_poss", "nsubj"):
            continue
        if child.marker and (child.marker.settled or _is_circumstance(child, head)):
            continue
        child.features["governed"] = "yes"
        if frame[key] != "obj":
            child.mark(_postposition(frame[key], entry.origin))
            assert child.marker
            child.marker.settled = True
        elif head.pos == "v" and not head.child("obj"):
            child.role, child.marker = "obj", None


def _is_circumstance(child: Node, head: Node) -> bool:
    """A time is no complement, whatever its preposition: "waited for an hour"."""
    timed = not child.classes.isdisjoint(_TIMES)
    return head.pos == "v" and (child.index < head.index and child.pos != "pron" or timed)


def _reattach(verb: Node, obj: Node) -> None:
    """The frames know better than the parser whether a phrase goes with a verb or its object."""
    for phrase in [child for child in (*verb.children, *obj.children) if child.marker]:
        assert phrase.marker
        preposition, for_verb = phrase.marker.lemma, phrase.parent is verb
        if phrase.role not in ("obl", "nmod", "advcl", "acl") or phrase.index < obj.index:
            continue
        if for_verb and preposition in obj.frame and preposition not in verb.frame:
            if phrase.classes.isdisjoint(_CIRCUMSTANCES) and obj.pos == "n":
                obj.attach(phrase, "acl" if phrase.pos == "v" else "nmod")
        elif (
            not for_verb
            and preposition in verb.frame
            and "person" in obj.classes
            and phrase.classes.isdisjoint(_CIRCUMSTANCES)
            and preposition not in obj.frame
        ):
            verb.attach(phrase, "advcl" if phrase.pos == "v" else "obl")
