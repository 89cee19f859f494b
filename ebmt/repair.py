"""Repair a near match.

The rules translate both the example's English and the input. Where their two translations differ,
the same change is made in the example's Hindi, through its word links.
"""

from ebmt.agreement import Agreements
from ebmt.differences import Differences, Unaccounted, is_stop
from ebmt.draft import Draft
from ebmt.fitness import (
    are_akin,
    can_replace,
    is_built_alike,
    is_half,
    is_optional,
    is_paraphrased,
    keeps_marks,
    keeps_quantities,
    says_more,
    strands_marker,
)
from ebmt.locating import Locator, is_exact, with_markers
from ebmt.verification import verify
from ebmt.words import hindi_key, hindi_keys
from rbmt.english.words import UNKNOWN
from rbmt.hindi.generator import Piece
from rbmt.lexicon.entry import Entry
from rbmt.tree import Node
from rbmt.workshop import Workshop

_MEANING = ("form", "tense", "aspect", "modal", "phase", "voice", "cause")
_SHARED_START = 3  # letters that make two nouns forms of one word


class Repair:
    def __init__(self, draft: Draft, differences: Differences, workshop: Workshop) -> None:
        self._draft, self._differences, self._workshop = draft, differences, workshop
        self._old_text, self._new_text = differences.old_text, differences.new_text
        self._locator = Locator(draft, differences, workshop.transliterate)
        self._span = self._locator.span
        self._redone: set[Node] = set()  # the words, old and new, of retranslated phrases

    def run(self) -> list[Piece]:
        draft, differences = self._draft, self._differences
        if not keeps_marks(differences) or not keeps_quantities(draft, differences):
            raise Unaccounted
        for node in self._old_text:
            try:
                if node not in self._redone:
                    self._carry_over(node)
            except Unaccounted:
                if not self._retranslate_around(node):
                    raise
        self._insert_new_words()
        Agreements(draft, differences, self._locator, self._workshop.generator.concord).restore()
        self._punctuate()
        pieces = draft.pieces(differences.tokens)
        if differences.new.bullet and not differences.old.bullet:
            pieces.insert(0, (differences.new.bullet, None))
        verify(pieces, draft, differences)
        return pieces

    def _carry_over(self, node: Node) -> None:
        differences = self._differences
        if is_exact(node) and differences.is_edited(node) and self._locator.is_ambiguous(node):
            raise Unaccounted
        if twin := differences.twins.get(node):
            self._update(node, twin)
        elif differences.is_edited(node):
            self._delete(node)
        elif differences.is_absorbed(node) and (span := self._span(node)):
            self._draft.replace(span, "", None)

    def _retranslate_around(self, node: Node) -> bool:
        """Give the rules the smallest phrase, round a word, whose Hindi can be found."""
        head: Node | None = node
        if is_exact(node) and (not self._span(node) or self._locator.is_ambiguous(node)):
            return False
        while head and head.pos != "v":
            twin = self._differences.twins.get(head)
            span = self._locator.phrase(head)
            if twin and twin.pos != "v" and span and self._accounts_for(node, span):
                words = {twin, *with_markers(twin.children)}
                old = {head, *with_markers(head.children)}
                twins = self._differences.twins.items()
                crossing = any((a in old) != (b in words) for a, b in twins)
                if crossing or node not in old or not can_replace(head, twin):
                    return False
                if self._leaves_behind(old, span) or not self._has_rules_case(head):
                    return False
                pieces = [(text, word) for word, text in self._new_text.items() if word in words]
                self._draft.rewrite(span, [*pieces])
                self._redone |= old | words
                return True
            head = head.parent
        return False

    def _leaves_behind(self, words: set[Node], span: list[int]) -> bool:
        """Whether half a word, or a phrase's conjunction or demonstrative, may stand outside it."""
        draft, lost = self._draft, {word.role for word in words if not self._span(word)}
        if is_half(draft, self._differences, span):
            return True
        before = draft.keys[span[0] - 1] if span[0] else ""
        return "cc" in lost or "det" in lost and before in draft.reader.pronouns

    def _has_rules_case(self, noun: Node) -> bool:
        """Whether the rules' form of a noun and its modifiers suits the example's postposition."""
        span, twin = self._span(noun), self._differences.twins.get(noun, noun)
        plain = twin.number == "sg" and are_akin(noun, twin)
        return plain or not span or self._draft.is_marked(span[-1]) == bool(twin.marker)

    def _accounts_for(self, node: Node, span: list[int]) -> bool:
        """Whether a stretch can hold a word's Hindi: it has the word's links, or else a free word,
        or the example has none left anywhere, and so left the word out."""
        linked, free = self._draft.places(node.tokens) or self._span(node), self._draft.free()
        if linked:
            return not set(linked).isdisjoint(span)
        return not free or not set(free).isdisjoint(span) or node.role in ("amod", "compound")

    def _update(self, node: Node, twin: Node) -> None:
        old, new = self._old_text[node], self._new_text[twin]
        edited = self._differences.is_edited(node)
        if node.role == "case" and not edited:
            self._check_marker(node, twin)
        if node.pos == "v" and twin.pos == "v":
            self._update_verb(node, twin, edited)
            return
        if edited and node.text.lower() == twin.text.lower() and node.text in self._draft.written:
            self._draft.replace([self._draft.written.index(node.text)], twin.text, twin)
            return
        if self._same_pronoun(node, twin):
            return
        same_word = hindi_keys(node.entry.hindi) == hindi_keys(twin.entry.hindi)
        if old == new or not edited or same_word and node.pos == "n":
            if node.pos == "n" and node.number != twin.number:
                self._renumber(node, twin, edited)
            return
        span = self._span(node)
        if (
            not span
            or "v" in (node.pos, twin.pos)
            or (node.role == "case") != (twin.role == "case")
        ):
            raise Unaccounted
        if not self._fits(span, node, twin):
            raise Unaccounted
        self._substitute(span, node, twin)

    def _fits(self, span: list[int], node: Node, twin: Node) -> bool:
        """Whether the new word can simply take the place of the old one."""
        draft, differences = self._draft, self._differences
        if not can_replace(node, twin) or strands_marker(draft, span, node):
            return False
        if are_akin(node, twin):
            return node.pos != "n" or not is_half(draft, differences, span)
        if node.role == "det" and node.parent and not self._has_rules_case(node.parent):
            return False
        return not (
            is_paraphrased(draft, differences, span) or says_more(draft, differences, span, node)
        )

    def _check_marker(self, marker: Node, twin: Node) -> None:
        """One preposition can need another postposition with another noun: at dawn, at eight."""
        noun, other = marker.parent, twin.parent
        changed = noun and other and self._differences.is_edited(noun) and not are_akin(noun, other)
        if changed and marker.entry.hindi != twin.entry.hindi:
            span = self._span(marker)
            if not span:
                raise Unaccounted
            self._draft.replace(span, self._new_text[twin], twin)

    def _same_pronoun(self, node: Node, twin: Node) -> bool:
        """Whether two pronouns differ only in what agrees with them, as "he" and "she" do."""
        if "pron" not in (node.pos, twin.pos) or node.number != twin.number:
            return False
        forms = (self._workshop.reader.forms(word.text) for word in (node, twin))
        old, new = ({e.hindi for _, e in entries if e.pos == "pron"} for entries in forms)
        return old == new and bool(old)

    def _renumber(self, node: Node, twin: Node, edited: bool) -> None:
        """The example's own word, in the other number."""
        draft, span = self._draft, self._span(node)
        if span and (entry := draft.reader.noun(draft.texts[span[-1]])):
            oblique = draft.is_marked(span[-1])
            draft.texts[span[-1]] = draft.reader.inflect(entry, twin.number, oblique)
        elif edited and not span and self._old_text[node] != self._new_text[twin]:
            raise Unaccounted

    def _substitute(self, span: list[int], node: Node, twin: Node) -> None:
        draft, text = self._draft, self._new_text[twin]
        if self._is_spelt_out(span, node, twin):
            text = " ".join(map(self._workshop.transliterate, twin.text.split()))
        elif twin.pos == "n" and twin.entry.gender and twin.role != "compound":
            if "counted" not in twin.features:
                marked = draft.is_marked(span[-1])
                text = draft.reader.inflect(self._sense(span, twin), twin.number, marked)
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

    def _is_spelt_out(self, span: list[int], node: Node, twin: Node) -> bool:
        """In a title that the example spells by sound, the new word is spelt so too. So is a word
        that the lexicon lacks."""
        if twin.entry.is_term or not twin.text.replace(" ", "").isalpha() or twin.pos == "pron":
            return False
        if not self._locator.is_borrowed(node, span):
            return False
        if twin.entry.origin == UNKNOWN:
            return True
        titled = node.text.istitle() and twin.text.istitle() and twin.index > 0
        stem = self._draft.reader.stem
        usual = stem(hindi_key(node.entry.hindi)) == stem(self._draft.keys[span[-1]])
        spelt_by_rules = node.pos == "name" and node.role == twin.role == "compound"
        return titled and twin.pos != "name" and (spelt_by_rules or not usual)

    def _sense(self, span: list[int], twin: Node) -> Entry:
        """The rules' choice, unless the new word has a sense that is akin to the example's word."""
        start = self._draft.keys[span[-1]][:_SHARED_START]
        if twin.entry.is_term or "person" not in twin.classes or len(start) < _SHARED_START:
            return twin.entry
        senses = [twin.entry, *self._draft.reader.lexicon.entries_of(twin.lemma)]
        akin = (
            sense
            for sense in senses
            if (sense.pos, sense.gender) == ("n", twin.entry.gender)
            and hindi_key(sense.hindi).startswith(start)
        )
        return next(akin, twin.entry)

    def _update_verb(self, node: Node, twin: Node, edited: bool) -> None:
        draft = self._draft
        same_meaning = all(node.features.get(f) == twin.features.get(f) for f in _MEANING)
        same_meaning = same_meaning or not (edited or self._differences.auxiliaries_differ)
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
                draft.insert(group[-1] if node.child("pred") else group[0], (word, twin))
                return
            # Without नहीं, a habitual verb needs its auxiliary back.
            last = draft.reader.verb(draft.keys[group[-1]])
            if negations and not negated and last and last.form != "imperfective":
                draft.replace(negations, "", None)
                return
        if _cases(node) != _cases(twin) or draft.shared(span, node.tokens):
            raise Unaccounted
        fits = can_replace(node, twin) and is_built_alike(draft, self._differences)
        # The noun of a conjunct verb may stand unlinked before its light verb.
        conjunct = span[0] - 1 in draft.free()
        # What stands between its parts, as in पैदल स्कूल जाना, is not the verb's to replace.
        inner = set(span).difference(draft.places(node.tokens)).intersection(draft.free())
        if not fits or conjunct or inner or is_paraphrased(draft, self._differences, span):
            raise Unaccounted
        draft.replace(span, self._new_text[twin], twin)

    def _group_of(self, verb: Node) -> range | None:
        """The finite verbs, less a first word that only looks like one, as बजे does."""
        draft = self._draft
        if not (group := draft.group_of(verb)):
            return None
        nouns = draft.places(t for n in self._old_text if n.pos == "n" for t in n.tokens)
        return group.places[len(group.places) > 1 and group.places[0] in nouns :]

    def _delete(self, node: Node) -> None:
        if not is_optional(node) and not self._differences.is_absorbed(node):
            raise Unaccounted
        span = self._span(node)
        if (
            span
            and node.marker
            and self._draft.is_marked(span[-1])
            and node.role not in ("nsubj", "obj")
        ):
            span = span + (self._span(node.marker) or [span[-1] + 1])
        elif span and not self._leaves_cleanly(node, span):
            raise Unaccounted
        if span:
            self._draft.replace(span, "", None)
        elif node.role != "case" and "article" not in node.classes:
            raise Unaccounted
        elif node.role == "case" and node.tokens and node.parent in self._differences.twins:
            noun = self._span(node.parent)
            if noun and self._draft.is_marked(noun[-1]):
                raise Unaccounted  # The example has another postposition, which would stay.

    def _leaves_cleanly(self, node: Node, span: list[int]) -> bool:
        """Whether a modifier can go without a postposition or a paraphrase left behind."""
        draft = self._draft
        if node.role == "compound" and not self._differences.is_absorbed(node):
            return not (draft.is_marked(span[-1]) or span[-1] + 1 in draft.free())
        return not strands_marker(draft, span, node)

    def _insert_new_words(self) -> None:
        """A new word goes in front of the word that follows it in the rules' translation."""
        differences = self._differences
        originals = {twin: node for node, twin in differences.twins.items()}
        # The other words of a phrase that an edit has broken up.
        broken = (node for node in self._old_text if differences.edited.intersection(node.tokens))
        released = {
            differences.tokens[n] for node in broken for n in node.tokens if n in differences.tokens
        }
        waiting: list[Piece] = []
        for node, text in self._new_text.items():
            if node in self._redone and (node not in originals or not waiting):
                continue
            if node not in originals:
                added = node.parent and node.parent not in originals and node.parent.tokens
                if (
                    differences.fresh.intersection(node.tokens)
                    or released.intersection(node.tokens)
                    or (not node.tokens and added and waiting)
                ):
                    stranded = node.role == "case" and node.parent in originals
                    if stranded or not is_optional(node) and not released.intersection(node.tokens):
                        raise Unaccounted
                    waiting.append((text, node))
            elif waiting:
                original = originals[node]
                span = self._span(original) or (original.pos == "v" and self._group_of(original))
                if not span:
                    raise Unaccounted
                for piece in waiting:
                    self._draft.insert(span[0], piece)
                waiting = []
        for piece in waiting:
            self._draft.insert(self._stop().start, piece)

    def _stop(self) -> range:
        """The marks that end the stored Hindi. Typists write | for a danda."""
        keys = self._draft.keys
        words = (n + 1 for n, key in enumerate(keys) if key != "|" and not is_stop(key))
        return range(max(words, default=0), len(keys))

    def _punctuate(self) -> None:
        """The sentence ends as the input does."""
        differences = self._differences
        old, new, stored = differences.old.stop, differences.new.stop, self._stop()
        if old == new:
            return
        last = differences.new.rendering.pieces[-1]
        if ("?" in old) != ("?" in new) or new and last[1]:
            raise Unaccounted
        if stored:
            self._draft.replace(stored, "", None)
        if new:
            self._draft.insert(stored.stop, last)


def _cases(verb: Node) -> list[tuple[str, str]]:
    arguments = (child for child in verb.children if child.role in ("nsubj", "obj", "iobj"))
    return [(child.role, child.marker.entry.hindi if child.marker else "") for child in arguments]
