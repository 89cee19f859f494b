"""The meaning graph, and its names for roles and attributes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rbmt.files import Source

SEQUENCE, PART = "sequence", "part"  # for a sentence that has no one head


@dataclass(slots=True, eq=False)
class Concept:
    """A node. The first edge to it defines it; a later one, marked True, only refers to it."""

    name: str
    attributes: dict[str, str] = field(default_factory=dict)
    edges: list[tuple[str, "Concept", bool]] = field(default_factory=list)
    tokens: tuple[int, ...] = ()  # for word links only; PENMAN does not hold them


class Terms:
    """Reads grammars/interlingua/roles.tsv and attributes.tsv."""

    def __init__(self, tables: Mapping[str, Source]) -> None:
        roles = [row for _, row in tables["roles"].rows(("role", "side", "syntax"))]
        self.precedes = {role for role, side, _ in roles if side == "before"}
        self.syntax = {role: syntax.split()[0] for role, _, syntax in roles if syntax}
        self.semantics = {name: role for role, _, syntax in roles for name in syntax.split()}
        self.roles = {role for role, _, _ in roles}
        rows = [
            row
            for _, row in tables["attributes"].rows(("feature", "value", "attribute", "written"))
        ]
        self.written = {(feature, value): (name, text) for feature, value, name, text in rows}
        self.meant = {written: meant for meant, written in self.written.items()}
