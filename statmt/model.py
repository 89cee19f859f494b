"""A trained model, and its file: NumPy arrays in a zip archive, with nothing pickled."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from statmt.corpus import Floats, Text, Vocabulary
from statmt.edits import EDITS
from statmt.language_model import Grams
from statmt.ngram_index import Index, index_of
from statmt.phrases import KEPT, PhraseTable

VERSION = 2
# The features and their untuned weights. The first four depend on a phrase's neighbours.
FEATURES = {
    "language model": 1.0,
    "distortion": 0.4,
    "orientation before": 0.8,
    "orientation after": 0.8,
    "phrase": 0.4,
    "inverse phrase": 0.3,
    "lexical": 0.2,
    "inverse lexical": 0.2,
    "seen once": -0.2,
    "words": 1.0,
    "phrases": 0.0,
    "supplied": -1.0,
    "copied": -10.0,
    **dict.fromkeys(EDITS, 0.0),
}
CONTEXTUAL = 4


@dataclass
class Model:
    sources: Vocabulary
    targets: Vocabulary
    text: Text  # the target side of the corpus, which the table points into
    table: PhraseTable
    language: list[Grams]
    weights: Floats
    notes: dict[str, Any]  # whatever the caller wants to keep with the model

    @cached_property
    def index(self) -> Index:
        return index_of(self.language)

    def save(self, path: Path) -> None:
        header = {
            "version": VERSION,
            "sources": list(self.sources),
            "targets": list(self.targets),
            "order": len(self.language),
            "weights": dict(zip(FEATURES, self.weights.tolist(), strict=True)),
            "notes": self.notes,
        }
        parts: dict[str, Any] = {"text": self.text, "table": self.table}
        parts |= {f"grams{length}": grams for length, grams in enumerate(self.language, 1)}
        arrays = {
            f"{name}.{field}": array
            for name, part in parts.items()
            for field, array in part._asdict().items()
        }
        with path.open("wb") as file:
            np.savez(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)

    @classmethod
    def load(cls, path: Path) -> "Model":
        """Raises ValueError for a newer format, or for arrays that do not fit together."""
        with np.load(path) as file:
            header = json.loads(file["header"].tobytes())
            if header["version"] > VERSION:
                raise ValueError(f"it has format {header['version']}, and needs a newer release")

            def part(name: str, kind: Any) -> Any:
                return kind(*(file[f"{name}.{field}"] for field in kind._fields))

            model = cls(
                {word: number for number, word in enumerate(header["sources"])},
                {word: number for number, word in enumerate(header["targets"])},
                part("text", Text),
                part("table", PhraseTable),
                [part(f"grams{length + 1}", Grams) for length in range(header["order"])],
                np.array([header["weights"].get(name, 0) for name in FEATURES], np.float32),
                header["notes"],
            )
        if header["version"] == 1:  # It had no gains.
            model.table = model.table._replace(scores=np.pad(model.table.scores, ((0, 0), (0, 1))))
        keys = model.table.keys
        crowded = (keys[KEPT:] <= keys[:-KEPT]).any()
        if crowded or any(len(set(map(len, part))) > 1 for part in (model.table, *model.language)):
            raise ValueError("its arrays do not fit together")
        return model
