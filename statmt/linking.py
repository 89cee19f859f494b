"""Turn scored candidates into word links: competitive linking, helped by neighbours."""

from collections.abc import Sequence

Link = tuple[int, int]
Candidate = tuple[float, int, int]  # score, source place, target place


def link(candidates: Sequence[Candidate]) -> list[Link]:
    """The best candidates take their words first. Of equals, the one near a neighbour's link wins,
    and then the one nearer the diagonal.

    A word that is taken may still add the free word next to its partner, so that one word can
    translate a phrase.
    """
    links: dict[int, int] = {}
    taken: set[int] = set()
    by_source: dict[int, list[Candidate]] = {}
    rivals: dict[int, int] = {}
    for candidate in candidates:
        by_source.setdefault(candidate[1], []).append(candidate)
        rivals[candidate[2]] = rivals.get(candidate[2], 0) + 1

    def distance(source: int, target: int) -> float:
        near = [links[n] for n in range(source - 3, source + 4) if n in links]
        return min((abs(target - other) for other in near), default=6)

    contested = []
    for score, source, target in sorted(candidates, reverse=True):
        if len(by_source[source]) == 1 and rivals[target] == 1:
            links[source] = target
            taken.add(target)
        else:
            contested.append((score, source, target))
    height, width = max(by_source, default=0) + 1, max(rivals, default=0) + 1

    def cost(candidate: Candidate) -> float:
        score, source, target = candidate
        off_diagonal = abs(source / height - target / width)
        return 0.03 * min(distance(source, target), 8) + 0.1 * off_diagonal - score

    contested.sort(key=cost)
    spare = []
    for _, source, target in contested:
        if source in links or target in taken:
            spare.append((source, target))
        else:
            links[source] = target
            taken.add(target)
    result = set(links.items())
    linked = set(links)
    for source, target in spare * 2:
        if target not in taken and {(source, target - 1), (source, target + 1)} & result:
            taken.add(target)
        elif source not in linked and {(source - 1, target), (source + 1, target)} & result:
            linked.add(source)
        else:
            continue
        result.add((source, target))
    return sorted(result)


def fill_gaps(links: list[Link], sources: Sequence[int], targets: Sequence[int]) -> list[Link]:
    """Link a free source word to the only free target word beside its neighbours' partners.

    `sources` and `targets` are the places of the words that should have a link.
    """
    partners = dict(links)
    free_sources = [place for place in sources if place not in partners]
    free_targets = set(targets) - {target for _, target in links}
    if len(free_sources) == 1 == len(free_targets):
        return sorted([*links, (free_sources[0], min(free_targets))])
    added = []
    for source in free_sources:
        beside = {
            partners[n] + step for n, step in ((source - 1, 1), (source + 1, -1)) if n in partners
        }
        if len(found := beside & free_targets) == 1:
            added.append((source, min(found)))
            free_targets -= found
    return sorted(links + added)
