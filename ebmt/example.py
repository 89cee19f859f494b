"""One stored translation."""

from dataclasses import dataclass
from enum import StrEnum

from statmt.linking import Link

LONGEST = 10_000  # characters on each side


class Status(StrEnum):
    APPROVED = "approved"
    PREFERRED = "preferred"  # approved, and used before others with the same English
    REVIEW = "review"  # never used


@dataclass(slots=True)
class Example:
    english: str
    hindi: str
    domain: str = ""
    source: str = ""
    status: str = Status.APPROVED
    created: str = ""  # ISO 8601, in UTC
    updated: str = ""
    links: str = ""  # "0-0 1-2": English word, Hindi word
    id: int = 0
    origin: str = ""  # file:line, for an example that comes from a TSV file

    @property
    def name(self) -> str:
        return self.origin or f"example {self.id}"

    def linked(self) -> list[Link]:
        return parse_links(self.links)


# What is stored, imported and exported.
FIELDS = ("english", "hindi", "domain", "source", "status", "created", "updated", "links")


def parse_links(text: str) -> list[Link]:
    """Raises ValueError unless the text is like "0-0 1-2"."""
    return [(int(source), int(target)) for source, target in (x.split("-") for x in text.split())]


def write_links(links: list[Link]) -> str:
    return " ".join(f"{source}-{target}" for source, target in links)
