"""From a Hindi tree to its words: inflection, agreement and order."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rbmt.files import Source
from rbmt.hindi.agreement import Concord, is_marked
from rbmt.hindi.clause import ClausePlanner, Understood
from rbmt.hindi.morphology import AGREES, Agreement, Morphology
from rbmt.hindi.order import Order, Placed
from rbmt.hindi.style import Style
from rbmt.hindi.verb_group import VerbGroups
from rbmt.lexicon.entry import NO_CASE
from rbmt.lexicon.store import Lexicon
from rbmt.tree import NOMINAL, Node

GLUE = "\ufdd0"  # A noncharacter that stands where no space may go.
COMMA = GLUE + ","

# A stretch of output, and the word of the tree that it renders (None for punctuation).
Piece = tuple[str, Node | None]


class Host(NamedTuple):
    """What a dependent agrees with."""

    gender: str = "m"
    number: str = "sg"
    oblique: bool = False


_NO_HOST = Host()
_SHARES_CASE = frozenset(["nmod_desc", "flat", "appos"])
_PERSONAL = frozenset(["personal", "person"])
_HYPHENATED = frozenset(["conj", "compound", "flat", "nummod"])


class Generator:
    def __init__(self, tables: Mapping[str, Source], lexicon: Lexicon, style: Style) -> None:
        self._lexicon = lexicon
        self.morphology = Morphology(tables)
        self.concord = Concord(self.morphology)
        verbs = VerbGroups(tables, self.morphology, lexicon.is_hindi_verb)
        self.planner = ClausePlanner(self.morphology, verbs, self.concord, style)
        self.clause_order, self.noun_order, self.modifier_order = (
            Order(tables["order"], kind) for kind in ("clause", "noun", "modifier")
        )

    def host_in_adverb(self, adverb: str) -> Host:
        """What modifies an adverb agrees with its noun, if it has one: इतनी तेज़ी से, थोड़ा धीरे."""
        noun, _, rest = adverb.partition(" ")
        marked = rest in self.morphology.words["postpositions"].split()
        entry = self._lexicon.by_hindi(noun, "n") if marked else None
        return Host(entry.gender, "sg", True) if entry else _NO_HOST

    def generate(self, top: Node) -> list[Piece]:
        writer = _Writer(self)
        for root in top.children:
            if root.pause:
                writer.pause(root.pause)
            writer.phrase(root, _NO_HOST)
            writer.flush(0)
        return writer.pieces


class _Writer:
    """Writes one sentence."""

    def __init__(self, generator: Generator) -> None:
        self.generator = generator
        self.morphology = generator.morphology
        self.pieces: list[Piece] = []
        self.deferred: list[tuple[Placed, Understood]] = []  # clauses that wait for the verb
        self.understood = Understood()

    def phrase(self, node: Node, host: Host) -> None:
        if node.pos in NOMINAL:
            self.noun_phrase(node, host)
        elif node.pos == "v":
            self.clause(node, host)
        else:
            self.modifier(node, host)

    def pause(self, text: str) -> None:
        self.pieces.append((COMMA if text == "," else GLUE + text + GLUE, None))

    def dependent(self, placed: Placed, host: Host, head: int) -> None:
        """Write a dependent, with its punctuation on the side that faces the head."""
        rank, _, slot, node = placed
        pause = (node.pause or slot.comma) and _pause(node, slot.comma, rank < head)
        if pause and rank > head:
            self.pause(pause)
        self.phrase(node, host)
        if pause and (rank < head or slot.comma == "around"):
            self.pause(pause if rank < head else ",")

    def following(self, dependents: list[Placed], order: Order, host: Host) -> None:
        """Write what follows a head, but put off the clauses that belong after the verb."""
        for placed in dependents:
            if placed[0] >= order.deferred:
                self.deferred.append((placed, self.understood))
            else:
                self.dependent(placed, host, order.head)

    def flush(self, start: int) -> None:
        """Write the clauses that were put off since `start`."""
        outer = self.understood
        while len(self.deferred) > start:
            waiting, self.deferred[start:] = self.deferred[start:], []
            for placed, self.understood in waiting:
                self.dependent(placed, _NO_HOST, 0)
        self.understood = outer

    def postposition(self, marker: Node | None, host: Host) -> None:
        while marker:
            if marker.entry.hindi != NO_CASE:
                self.pieces.append(
                    (self.morphology.postposition(marker.entry.hindi, *host), marker)
                )
            for child in marker.children:
                self.phrase(child, _NO_HOST)
            marker = marker.marker

    def noun_phrase(self, node: Node, host: Host) -> None:
        marker = node.marker
        if node.pos == "pron" and node.role == "nmod_poss":
            self.generator.concord.reflexivise(node, self.understood.subject)
        oblique = (
            (marker is not None and marker.entry.hindi != NO_CASE)
            or "oblique" in node.features
            or (host.oblique and node.role in _SHARES_CASE)
        )
        if not node.children:
            self.nominal(node, host, oblique, marker)
            return
        own = Host(
            node.gender or "m", "pl" if "honorific" in node.features else node.number, oblique
        )
        order = self.generator.noun_order
        before, inner, after = order.arrange(node)
        modifiers = len(self.pieces)  # where those after any genitive start
        for placed in before:
            self.dependent(placed, own, order.head)
            if placed[0] < order.determiner:
                modifiers = len(self.pieces)
        place = len(self.pieces)
        if marker and _has_pronoun_conjunct(node):  # उसने और मैंने: each fuses with its own.
            for placed in inner:
                if placed[3].role == "conj":
                    placed[3].marker = placed[3].marker or marker
            self.nominal(node, host, oblique, marker)
            marker = None
        else:
            self.nominal(node, host, oblique, None if inner else marker)
        if "split" in node.features:
            self.split_noun(node, place, modifiers)
        if inner:
            for placed in inner:
                conjunct = placed[3].role == "conj"
                if conjunct and oblique:
                    placed[3].features["oblique"] = "yes"
                self.dependent(placed, host if conjunct else own, order.head)
            self.postposition(marker, host)
        if after:
            self.following(after, order, host)

    def split_noun(self, node: Node, place: int, modifiers: int) -> None:
        """Put the genitive of an entry before its modifiers: दिल के दो दौरे."""
        *owner, noun = self.pieces[place][0].split(" ")
        if len(owner) > 1 and owner[-1] in self.morphology.genitives:
            self.pieces[place] = noun, node
            self.pieces.insert(modifiers, (" ".join(owner), _part_of(node)))

    def nominal(self, node: Node, host: Host, oblique: bool, marker: Node | None) -> None:
        """A noun, name, number or pronoun, and its postposition."""
        entry, morphology = node.entry, self.morphology
        text = entry.hindi
        if node.pos == "pron":
            number = "pl" if "honorific" in node.features else node.number
            case = ""
            if marker and is_marked(node) and not marker.children:
                case, marker = marker.entry.hindi, marker.marker
            text = morphology.pronoun(text, number, case, oblique, host)
        elif node.pos == "n" and entry.gender:
            if oblique or node.number == "pl" or " " in text or AGREES in text:
                counted = "counted" in node.features and (oblique or entry.gender == "f")
                number = "sg" if counted else node.number
                kind = (
                    "always_plural" if entry.plural else "invariant" * ("invariant" in node.classes)
                )
                if node.role == "compound" and text.endswith(AGREES):  # सोने का~
                    text = morphology.adjective(text, *host)
                else:
                    text = morphology.noun(text, entry.gender, number, oblique, kind)
        elif " " in text or AGREES in text:
            if "literal" not in node.classes:
                own = (node.gender, node.number, oblique) if node.gender else host
                text = morphology.noun(text, *own, "name")
        elif text == NO_CASE and "literal" not in node.classes:
            text = ""
        self.pieces.append((GLUE + text if "sign" in node.classes else text, node))
        if marker:
            self.postposition(marker, host)

    def modifier(self, node: Node, host: Host) -> None:
        """An adjective, determiner or adverb, or a word that never inflects."""
        text = node.entry.hindi
        own = (
            Host(node.gender or "m", node.number, True) if node.marker and is_marked(node) else host
        )
        if text == NO_CASE:
            text = ""
        elif node.pos == "adj" or node.pos == "det":
            text = self.morphology.adjective(text, *own, "invariant" in node.classes)
        elif AGREES in text:
            text = self.morphology.adjective(text, *own, True)
        elif node.pos == "adv" and node.role == "advmod" and node.parent and node.parent.pos == "v":
            own = self.generator.host_in_adverb(text) if node.children else own
        if not node.children and not node.marker:
            self.pieces.append((text, node))
            return
        order = self.generator.modifier_order
        before, inner, after = order.arrange(node)
        for placed in before:
            self.dependent(placed, own, order.head)
        self.pieces.append((text, node))
        for placed in inner:
            self.dependent(placed, own, order.head)
        self.postposition(node.marker, host)
        self.following(after, order, host)

    def clause(self, node: Node, host: Host) -> None:
        outer, start = self.understood, len(self.deferred)
        modified = None
        first = node.parent if node.role == "conj" and node.parent else node
        if first.role in ("acl", "amod") or node.role == "pred" and "voice" in node.features:
            masculine_oblique = host.oblique and host.gender == "m"
            modified = Agreement(host.gender, "pl" if masculine_oblique else host.number)
            if node.marker or first.marker or node.features.get("form") == "finite":
                modified = None
        plan = self.generator.planner.plan(node, outer, modified)
        self.understood = plan.understood
        order = self.generator.clause_order
        before, _, after = order.arrange(node)
        theme = Host(plan.theme.gender, plan.theme.number)
        verb, owner = plan.verb, _owner_of_noun(node) if "split" in node.features else None
        for placed in before:
            child = placed[3]
            if child.features.get("slot") == "inside" and verb is plan.verb and plan.conjunct:
                *conjunct, verb = verb.split(" ", plan.conjunct)
                self.pieces.append((" ".join(conjunct), _part_of(node)))
            owns_verb = child.role == "nsubj" and not (plan.finite or node.gender)  # आपका आना
            self.dependent(placed, _NO_HOST if owns_verb else theme, order.head)
            if child is owner:
                noun, _, verb = verb.partition(" ")
                self.pieces.append((noun, _part_of(node)))
            if child.role == "advcl" and (mark := child.child("mark")) and "then" in mark.frame:
                self.pieces.append((mark.frame["then"], Node.new(mark.entry, node, "cc")))
        self.pieces.append((verb, node))
        if plan.finite:
            self.postposition(node.marker, host)
            for placed in after:
                if placed[0] > order.deferred and placed[3].role != "ccomp":
                    self.flush(start)
                self.dependent(placed, _NO_HOST, order.head)
            self.flush(start)
        elif after:
            self.conjoined_nonfinite(node, after, host)
        else:
            self.postposition(node.marker, host)
        self.understood = outer

    def conjoined_nonfinite(self, node: Node, after: list[Placed], host: Host) -> None:
        """ "to read and write" has one postposition, after its last verb."""
        order = self.generator.clause_order
        conjuncts = [
            placed
            for placed in after
            if placed[3].role == "conj" and placed[3].features.get("form") != "finite"
        ]
        for placed in conjuncts:
            if not placed[3].marker:
                self.dependent(placed, host, order.head)
        self.postposition(node.marker, host)
        for placed in conjuncts:
            if placed[3].marker:
                self.dependent(placed, host, order.head)
        self.following([placed for placed in after if placed not in conjuncts], order, host)


def _part_of(word: Node) -> Node:
    """Stands for the noun that has left an entry of several words."""
    return replace(word, children=[], marker=None, pos="n")


def _owner_of_noun(verb: Node) -> Node | None:
    """The first argument of a conjunct verb, whose noun is to follow it: लकड़ी का उपयोग … होता है."""
    arguments = (child for child in verb.children if child.role in ("nsubj", "obj"))
    return next(arguments, None) if verb.gender and " " in verb.entry.hindi else None


def _has_pronoun_conjunct(node: Node) -> bool:
    conjuncts = [child for child in node.children if child.role == "conj"]
    return len(conjuncts) == 1 and any(each.classes >= _PERSONAL for each in (node, *conjuncts))


def _pause(node: Node, comma: str, precedes: bool) -> str:
    """The punctuation between a dependent and its head. `comma` is its slot's policy."""
    pause = node.pause
    moved = node.parent and (node.index < node.parent.index) != precedes
    if pause == "-" and (moved or node.role not in _HYPHENATED):
        return ""
    if pause and pause != ",":
        return pause
    if "bracketed" in node.features or not comma:
        return ""
    if comma == "keep":
        return "" if moved else pause
    return "," if pause or precedes or node.role != "acl_relcl" else ""
