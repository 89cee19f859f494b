"""Turn marked Hindi words into runs whose tags nest, with each link written once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from anuvad.documents.passage import Kind, Mark, Role, Run


@dataclass(slots=True)
class Unit:
    run: Run
    marks: set[Mark] | None = None  # None for what takes the marks that both its neighbours have


def laid_out(units: list[Unit], source: list[Run]) -> list[Run]:
    units = [unit for unit in units if unit.run.text or unit.run.raw]
    marked = [(unit.run, unit.marks) for unit in units if unit.marks is not None]
    places: dict[Mark, list[int]] = {mark: [] for run in source for mark in run.marks}
    for place, (_, marks) in enumerate(marked):
        for mark in marks:
            places[mark].append(place)
    for mark in sorted(places, key=_number):
        if mark.role in (Role.ONCE, Role.LINK) and not _gather(mark, places[mark], marked):
            # No Hindi word is free to carry it, so it keeps its English.
            english = "".join(run.text for run in source if mark in run.marks)
            units += [Unit(Run(" "), set()), Unit(Run(english.strip() or " "), {mark})]
    return _merged(_runs(units))


def neighbours(marks: list[set[Mark] | None]) -> list[tuple[set[Mark], set[Mark]]]:
    """For each place, the nearest known marks to its left and to its right, or its own."""
    return list(zip(_carried(marks), reversed(list(_carried(marks[::-1]))), strict=True))


def _carried(marks: list[set[Mark] | None]) -> Iterator[set[Mark]]:
    last: set[Mark] = set()
    for own in marks:
        last = last if own is None else own
        yield last


def _number(mark: Mark) -> int:
    return mark.number


def _links(marks: Iterable[Mark]) -> set[Mark]:
    return {mark for mark in marks if mark.role is Role.LINK}


def _gather(mark: Mark, places: list[int], marked: list[tuple[Run, set[Mark]]]) -> bool:
    """Keep a mark on the one stretch that has the most of its words and the fewest others."""

    def surroundings(place: int) -> set[Mark] | None:
        run, marks = marked[place]
        foreign = run.kind is not Kind.TEXT and mark not in marks
        if foreign or (mark.role is Role.LINK and _links(marks) - {mark}):
            return None
        return {other for other in marks if other.number < mark.number}

    best, chosen = 0, range(0)
    for around, group in groupby(range(places[0], places[-1] + 1) if places else (), surroundings):
        score = start = 0
        for place in () if around is None else group:
            run, marks = marked[place]
            if score <= 0:
                score, start = 0, place
            score += (1 + len(run.text)) * (2 if mark in marks else -1)
            if score > best:
                best, chosen = score, range(start, place + 1)
    for place in places:
        marked[place][1].discard(mark)
    for place in chosen:
        marked[place][1].add(mark)
    return bool(chosen)


def _runs(units: list[Unit]) -> Iterator[Run]:
    """An anchor may hold a link, so one that lands in another link waits for its end."""
    waiting: list[Run] = []
    link, previous = set[Mark](), set[Mark]()
    units = [*units, Unit(Run(""), set())]
    for unit, (left, right) in zip(units, neighbours([u.marks for u in units]), strict=True):
        marks = left & right
        if not link & marks:
            yield from (_with(run, previous & marks) for run in waiting)
            waiting = []
        link, previous = _links(marks), marks
        if unit.run.kind is Kind.ANCHOR and link - set(unit.run.marks):
            waiting.append(unit.run)
        else:
            yield _with(unit.run, marks)


def _with(run: Run, marks: set[Mark]) -> Run:
    return run._replace(marks=tuple(sorted(marks, key=_number)))


def _merged(runs: Iterable[Run]) -> list[Run]:
    merged: list[Run] = []
    for (raw, marks), group in groupby(runs, lambda run: (bool(run.raw), run.marks)):
        same = list(group)
        merged += same if raw else [Run("".join(run.text for run in same), marks=marks)]
    return [run for run in merged if run.text or run.raw]
