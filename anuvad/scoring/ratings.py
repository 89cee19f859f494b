"""Sum up filled rating sheets."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from statistics import NormalDist, fmean, stdev

from anuvad.scoring.sheets import KEY_COLUMNS, QUESTIONS, SCALE, read_table
from rbmt.errors import InputError, Problem

Marks = dict[tuple[str, str], list[float]]  # by item and question, one from each sheet


@dataclass(frozen=True, slots=True)
class Mean:
    rated: int
    mean: float | None
    margin: float | None  # half of the 95% interval

    @classmethod
    def of(cls, values: Sequence[float]) -> "Mean":
        count = len(values)
        margin = NormalDist().inv_cdf(0.975) * stdev(values) / sqrt(count) if count > 1 else None
        return cls(count, fmean(values) if values else None, margin)


@dataclass(frozen=True, slots=True)
class Rating:
    system: str
    sentences: int
    adequacy: Mean
    fluency: Mean


def summarise(sheets: Sequence[Path], key: Path) -> list[Rating]:
    """Each system's means, the most adequate first. An item counts once, however many rate it."""
    systems: dict[str, list[str]] = {}
    for _, (item, _, system) in read_table(key, KEY_COLUMNS):
        systems.setdefault(system, []).append(item.lower())
    marks = _read_marks(sheets, {item for items in systems.values() for item in items}, key)

    def mean(items: list[str], question: str) -> Mean:
        return Mean.of([fmean(given) for item in items if (given := marks.get((item, question)))])

    ratings = [
        Rating(system, len(items), mean(items, "adequacy"), mean(items, "fluency"))
        for system, items in sorted(systems.items())
    ]
    return sorted(ratings, key=lambda row: (-(row.adequacy.mean or 0), -(row.fluency.mean or 0)))


def _read_marks(sheets: Sequence[Path], items: set[str], key: Path) -> Marks:
    marks: Marks = {}
    problems = []
    for sheet in sheets:
        rows = read_table(sheet, ("item", *QUESTIONS))
        if not any(item.lower() in items for _, (item, *_) in rows):
            problems.append(Problem(str(sheet), 0, f"has none of the items in the key {key}"))
            continue
        seen: dict[str, int] = {}
        for line, (written, *cells) in rows:
            item, mistakes = written.lower(), []
            if item not in items and any(cells):
                mistakes.append(f'item "{written}" is not in the key {key}')
            elif item in seen and any(cells):
                mistakes.append(f'item "{written}" is rated on line {seen[item]} too')
            for question, cell in zip(QUESTIONS, cells, strict=True):
                if (mark := _mark(cell)) is not None:
                    marks.setdefault((item, question), []).append(mark)
                    seen.setdefault(item, line)
                elif cell:
                    scale = f"a whole number from {SCALE[0]} to {SCALE[-1]}"
                    mistakes.append(f'{question} is "{cell}"; give {scale}, or leave it blank')
            problems += [Problem(str(sheet), line, mistake) for mistake in mistakes]
        if not seen:
            problems.append(Problem(str(sheet), 0, "has no ratings"))
    if problems:
        raise InputError(*problems)
    return marks


def _mark(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if value in SCALE else None
