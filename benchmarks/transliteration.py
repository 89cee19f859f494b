"""Score and time the transliterator: python benchmarks/transliteration.py NAMES.tsv

Each line of the file is a name and then its accepted spellings, separated by tabs.
"""

import argparse
import time
from pathlib import Path

from rbmt.files import Source
from rbmt.transliteration.speller import Speller

HINDI = Path(__file__).resolve().parent.parent / "grammars" / "hindi"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", type=Path)
    parser.add_argument("--weights", type=Path, default=HINDI / "transliteration.npz")
    arguments = parser.parse_args()
    lines = Source.read(arguments.names).normalised().splitlines()
    rows = [line.split("\t") for line in lines if line.strip()]
    if not rows:
        parser.error(f"{arguments.names} has no names")
    tables = {path.stem: Source.read(path) for path in HINDI.glob("*.tsv")}
    speller = Speller(arguments.weights.read_bytes(), tables)
    # Some lists are all in one case, and capitals would be taken for acronyms.
    names = [row[0].title() for row in rows]
    speller.spell("Warm")

    start = time.perf_counter()
    spellings = [speller.spell(name) for name in names]
    seconds = time.perf_counter() - start
    right = sum(spelling in row[1:] for spelling, row in zip(spellings, rows, strict=True))
    print(f"{len(rows)} names: {100 * right / len(rows):.1f}% exactly right")
    print(f"{1e6 * seconds / len(rows):.1f} µs per name")


if __name__ == "__main__":
    main()
