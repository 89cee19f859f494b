"""Put a head's dependents in Hindi order, by grammars/hindi/order.tsv."""

from typing import NamedTuple

from rbmt.files import Source
from rbmt.tree import Node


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
        self.head = self.slots["HEAD"].rank
        self.case = self.slots.get("CASE", self.slots["HEAD"]).rank
        # From here on, dependents are clauses that follow the verb of the sentence.
        self.deferred = self.slots["extraposed"].rank

    def arrange(self, head: Node) -> list[Placed]:
        placed = []
        slots, pivot = self.slots, head.index
        for number, child in enumerate(head.children):
            slot = slots.get(child.features.get("slot", "")) or slots.get(child.role)
            left = child.index < pivot
            if slot is None or (
                left and child.role in ("dep", "parataxis") and "slot" not in child.features
            ):
                slot = slots["preface" if left else "dep"]
            place = 10_000_000 - number if slot.reverse and not left else number
            placed.append((slot.rank, place, slot, child))
        if len(placed) > 1:
            placed.sort()
        return placed
