"""Complete the links of Hindi word groups, whose small words counts alone leave out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from anuvad.resources import Resources
from statmt.linking import Link

GROUPS = "grammars/statistical/groups.tsv"


class Groups:
    def __init__(self, resources: Resources) -> None:
        self._words: defaultdict[str, set[str]] = defaultdict(set)
        for _, (role, words) in resources.source(GROUPS).rows(("role", "words"), 2):
            self._words[role].update(words.split())

    def _hosts(self, hindi: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The place of each word that leans on a neighbour, and of that neighbour."""
        words = self._words
        for place, (first, second) in enumerate(zip(hindi, hindi[1:], strict=False)):
            if first in words["link"] and second in words["noun"]:
                yield from ((place, place + 1), (place + 1, place))
            elif second in words["follower"] or (
                first in words["noun"] and second in words["postposition"]
            ):
                yield place + 1, place

    def completed(
        self, english: Sequence[str], hindi: Sequence[str], links: Sequence[Link]
    ) -> list[Link]:
        partners: defaultdict[int, list[int]] = defaultdict(list)
        for source, target in links:
            if english[source] not in self._words["untranslated"]:
                partners[target].append(source)
        for place, host in self._hosts(hindi):
            partners[place] = partners[place] or partners[host]
        return sorted((source, target) for target, found in partners.items() for source in found)
