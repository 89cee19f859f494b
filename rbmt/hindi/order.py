"""Put a head's dependents in Hindi order, by grammars/hindi/order.tsv."""

from typing import NamedTuple

from rbmt.files import Source
from rbmt.tree import Node

_LAST = 10**9
_NEEDED = ("HEAD", "det_predet", "extraposed", "preface", "dep")


class Slot(NamedTuple):
    rank: int
    reverse: bool
    comma: str


# A dependent's rank, its place within the rank, its slot and itself.
Placed = tuple[int, int, Slot, Node]


class Order:
    """The slots of one kind of phrase."""

    def __init__(self, table: Source, phrase: str) -> None:
        self.slots = {
            name: Slot(line, order == "reverse", comma)
            for line, (kind, names, order, comma) in table.rows(
                ("phrase", "slot", "order", "comma")
            )
            if kind == phrase
            for name in names.split()
        }
        table.require(f"the {phrase} slot", _NEEDED, self.slots)
        self.head = self.slots["HEAD"].rank
        self.case = self.slots.get("CASE", self.slots["HEAD"]).rank
        self.determiner = self.slots["det_predet"].rank
        # From here on, dependents are clauses that follow the verb of the sentence.
        self.deferred = self.slots["extraposed"].rank

    def arrange(self, head: Node) -> tuple[list[Placed], list[Placed], list[Placed]]:
        """The dependents before the head, between it and its postposition, and after that."""
        before: list[Placed] = []
        inner: list[Placed] = []
        after: list[Placed] = []
        slots, pivot = self.slots, head.index
        for number, child in enumerate(head.children):
            role, left = child.role, child.index < pivot
            slot = slots.get(child.features.get("slot", role))
            if slot is None:
                slot = slots.get(role) or slots["dep"]
            if left and slot is slots["dep"] and role != "conj":
                slot = slots["preface"]
            rank = slot.rank
            placed = (rank, _LAST - number if slot.reverse and not left else number, slot, child)
            if rank < self.head:
                before.append(placed)
            elif rank < self.case and not (role == "conj" and child.marker):
                inner.append(placed)
            else:
                after.append(placed)
        if len(head.children) > 1:
            before.sort()
            inner.sort()
            after.sort()
        return before, inner, after
