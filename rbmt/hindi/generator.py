"""From a Hindi tree to its words: inflection, agreement and order."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rbmt.files import Source
from rbmt.hindi.clause import ClausePlanner, Understood
from rbmt.hindi.morphology import AGREES, Agreement, Morphology
from rbmt.hindi.order import Order, Placed
from rbmt.hindi.style import Style
from rbmt.hindi.verb_group import VerbGroups
from rbmt.lexicon.entry import NO_CASE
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


class Generator:
    def __init__(
        self, tables: Mapping[str, Source], is_verb: Callable[[str], bool], style: Style
    ) -> None:
        self.morphology = Morphology(tables)
        self.verbs = VerbGroups(tables, self.morphology, is_verb)
        self.planner = ClausePlanner(self.morphology, self.verbs, style)
        self.clause_order, self.noun_order, self.modifier_order = (
            Order(tables["order"], kind) for kind in ("clause", "noun", "modifier")
        )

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
        self.morphology, self.planner = generator.morphology, generator.planner
        self.genitive = self.morphology.words["genitive"]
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
        pause = node.pause
        if pause or slot.comma:
            moved = node.parent and (node.index < node.parent.index) != (rank < head)
            if (
                pause == ","
                and (not slot.comma or moved)
                or pause == "-"
                and (moved or node.role not in ("conj", "compound", "flat", "nummod"))
            ):
                pause = ""
            if not pause and slot.comma in ("add", "around"):
                pause = "," if rank < head or node.role != "acl_relcl" or node.pause else ""
            if "bracketed" in node.features and pause == ",":
                pause = ""
            if pause and rank > head:
                self.pause(pause)
        self.phrase(node, host)
        if pause and (rank < head or slot.comma == "around"):
            self.pause(pause if rank < head else ",")

    def flush(self, start: int) -> None:
        """Write the clauses that were put off since `start`."""
        while len(self.deferred) > start:
            waiting, self.deferred[start:] = self.deferred[start:], []
            outer = self.understood
            for placed, self.understood in waiting:
                self.dependent(placed, _NO_HOST, 0)
            self.understood = outer

    def postposition(self, marker: Node | None, host: Host) -> None:
        while marker:
            text = marker.entry.hindi
            if text != NO_CASE:
                if marker.children:
                    for child in marker.children:
                        if child.index < marker.index:
                            self.phrase(child, host)
                self.pieces.append((self.morphology.postposition(text, *host), marker))
                if marker.children:
                    for child in marker.children:
                        if child.index > marker.index:
                            self.phrase(child, _NO_HOST)
            marker = marker.marker

    def noun_phrase(self, node: Node, host: Host) -> None:
        marker = node.marker
        if node.role == "nmod_poss" and node.pos == "pron":
            self.planner.reflexivise(node, self.understood)
        marked = marker is not None and marker.entry.hindi != NO_CASE
        oblique = marked or "oblique" in node.features
        if not oblique and host.oblique and node.role in ("nummod", "nmod_desc", "flat", "appos"):
            oblique = node.role != "nummod" or node.number == "pl"
        if not node.children:
            self.nominal(node, host, oblique, marker if marked else None)
            return
        order = self.generator.noun_order
        own = Host(
            node.gender or "m", "pl" if "honorific" in node.features else node.number, oblique
        )
        if node.pos == "num" and not node.gender:
            own = host if node.role == "nummod" else own
        dependents = order.arrange(node)
        # The postposition follows the last conjunct, unless that has one of its own.
        inner = [
            p
            for p in dependents
            if order.head < p[0] < order.case and not (p[3].marker and p[3].role == "conj")
        ]
        stage = 0
        for placed in dependents:
            if placed[0] > order.head:
                break
            self.dependent(placed, own, order.head)
            stage += 1
        self.nominal(node, host, oblique, None if inner else marker if marked else None)
        for placed in inner:
            child = placed[3]
            if child.role == "conj" and oblique and child.pos in NOMINAL:
                child.features["oblique"] = "yes"
            self.dependent(placed, own if child.role != "conj" else host, order.head)
        if inner:
            self.postposition(marker, host)
        self.rest([p for p in dependents[stage:] if p not in inner], order, host)

    def rest(self, dependents: list[Placed], order: Order, host: Host) -> None:
        for placed in dependents:
            if placed[0] >= order.deferred:
                self.deferred.append((placed, self.understood))
            else:
                self.dependent(placed, host, order.head)

    def nominal(self, node: Node, host: Host, oblique: bool, marker: Node | None) -> None:
        """A noun, name, number or pronoun, and its postposition."""
        entry, morphology = node.entry, self.morphology
        text = entry.hindi
        if node.pos == "pron":
            number = "pl" if "honorific" in node.features else node.number
            case = marker.entry.hindi if marker and not marker.children else ""
            text = morphology.pronoun(text, number, case, oblique)
            if case == self.genitive:
                text = morphology.adjective(text, *host)
            elif case:
                text = morphology.postposition(text, *host)
            self.pieces.append((text, node))
            self.postposition(marker.marker if marker and case else marker, host)
            return
        if node.pos == "n" and entry.gender:
            if oblique or node.number == "pl" or " " in text or AGREES in text:
                kind = (
                    "always_plural"
                    if entry.plural
                    else "invariant"
                    if "invariant" in node.classes
                    else ""
                )
                number = (
                    "sg"
                    if "counted" in node.features and (oblique or entry.gender == "f")
                    else node.number
                )
                text = morphology.noun(text, entry.gender, number, oblique, kind)
        elif AGREES in text and "literal" not in node.classes:
            own = (node.gender, node.number, oblique) if node.gender else host
            text = morphology.noun(text, *own, "name")
        self.pieces.append((GLUE + text if "sign" in node.classes else text, node))
        if marker:
            self.postposition(marker, host)

    def modifier(self, node: Node, host: Host) -> None:
        """An adjective, determiner or adverb, or a word that never inflects."""
        text, marker = node.entry.hindi, node.marker
        own = host
        if marker and marker.entry.hindi != NO_CASE:
            own = Host(node.gender or "m", node.number, True)
        if node.pos in ("adj", "det"):
            text = self.morphology.adjective(text, *own, "invariant" in node.classes)
        elif AGREES in text:
            text = self.morphology.adjective(text, *own, True)
        if text == NO_CASE:
            text = ""
        if not node.children and not marker:
            self.pieces.append((text, node))
            return
        order = self.generator.modifier_order
        dependents = order.arrange(node)
        for placed in dependents:
            if placed[0] < order.head:
                self.dependent(placed, own, order.head)
        self.pieces.append((text, node))
        for placed in dependents:
            if order.head < placed[0] < order.case:
                self.dependent(placed, own, order.head)
        self.postposition(marker, host)
        self.rest([placed for placed in dependents if placed[0] > order.case], order, host)

    def clause(self, node: Node, host: Host) -> None:
        outer, start = self.understood, len(self.deferred)
        participle = Agreement(
            host.gender, "pl" if host.oblique and host.gender == "m" else host.number
        )
        plan = self.planner.plan(node, outer, participle if node.role in ("acl", "amod") else None)
        self.understood = plan.understood
        order = self.generator.clause_order
        dependents = order.arrange(node)
        theme, noun = Host(*plan.theme[:2]), Host(node.gender or "m", node.number)
        after = 0
        for placed in dependents:
            if placed[0] > order.head:
                break
            role = placed[3].role
            agrees = (
                theme
                if role == "pred" or (role == "advmod" or role == "amod") and not node.gender
                else noun
            )
            self.dependent(placed, agrees, order.head)
            if role == "advcl" and (mark := placed[3].child("mark")) and "then" in mark.frame:
                self.pieces.append((mark.frame["then"], Node.new(mark.entry, node, "cc")))
            after += 1
        self.pieces.append((plan.verb, node))
        following = dependents[after:]
        shared = [
            p
            for p in following
            if p[3].role == "conj" and not plan.finite and not p[3].marker and p[3].pos == "v"
        ]
        for placed in shared:
            self.dependent(placed, host, order.head)
        self.postposition(node.marker, host)
        if plan.finite:
            for placed in following:
                if placed[0] > order.deferred and placed[3].role != "ccomp":
                    self.flush(start)
                self.dependent(placed, _NO_HOST, order.head)
            self.flush(start)
        else:
            for placed in following:
                if (
                    placed[3].role == "conj"
                    and placed not in shared
                    and placed[3].features.get("form") != "finite"
                ):
                    self.dependent(placed, host, order.head)
                elif placed not in shared:
                    self.rest([placed], order, host)
        self.understood = outer
