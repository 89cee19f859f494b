"""Where the grammars and lexicons are, and the cache of their compiled forms."""

import hashlib
import os
import pickle
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import rbmt
from rbmt.files import Source
from rbmt.lexicon.store import Lexicon, build_index
from rbmt.rules.model import RuleSet

if TYPE_CHECKING:
    from rbmt.english.grammar import Grammar

T = TypeVar("T")
Report = Callable[[str], None]
KEPT_VERSIONS = 8  # of each compiled resource


def data_root() -> Path:
    """The folder that holds grammars/ and lexicons/: the package, or else the checkout."""
    package = Path(__file__).resolve().parent
    return package if (package / "grammars").is_dir() else package.parent


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("ANUVAD_CACHE") or user_cache_path("anuvad"))
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    return folder


@cache
def _code_digest() -> bytes:
    """Compiled resources depend on the compilers too."""
    digest = hashlib.sha256(sys.version.encode())
    package = Path(rbmt.__file__).parent
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.lark")]):
        digest.update(path.read_bytes())
    return digest.digest()


class Resources:
    """The linguistic data under one root. Each part is compiled when first needed."""

    def __init__(self, root: Path | None = None, report: Report = lambda _: None) -> None:
        self.root = root or data_root()
        self.report = report

    def source(self, name: str) -> Source:
        return Source.read(self.root / name, name)

    def sources(self, pattern: str) -> list[Source]:
        names = (path.relative_to(self.root).as_posix() for path in self.root.glob(pattern))
        return [self.source(name) for name in sorted(names)]

    def tables(self, folder: str) -> dict[str, Source]:
        return {Path(table.name).stem: table for table in self.sources(f"{folder}/*.tsv")}

    @cached_property
    def rules(self) -> RuleSet:
        def compile_them() -> RuleSet:
            from rbmt.rules.compiler import compile_rules

            return compile_rules(sources)

        sources = self.sources("grammars/**/*.rules")
        return self._pickled("rules", sources, compile_them)

    @cached_property
    def grammar(self) -> "Grammar":
        from rbmt.english.grammar import compile_grammar

        sources = self.sources("grammars/english/*.lark")
        return self._pickled("grammar", sources, lambda: compile_grammar(sources))

    @cached_property
    def lexicon(self) -> Lexicon:
        sources = self.sources("lexicons/**/*.tsv")
        classes = self.rules.features["class"]
        keys = [*sources, Source(" ".join(sorted(classes)), b"")]
        return Lexicon(self._built("lexicon", keys, lambda to: build_index(sources, classes, to)))

    def _pickled(self, kind: str, sources: Sequence[Source], make: Callable[[], T]) -> T:
        path = self._built(kind, sources, lambda to: to.write_bytes(pickle.dumps(make())))
        result: T = pickle.loads(path.read_bytes())
        return result

    def _built(self, kind: str, sources: Sequence[Source], write: Callable[[Path], object]) -> Path:
        """The cached file for this content. It appears whole or not at all."""
        digest = hashlib.sha256(_code_digest())
        for source in sources:
            digest.update(f"{source.name} {len(source.data)}\n".encode(errors="replace"))
            digest.update(source.data)
        folder = cache_folder()
        path = folder / f"{kind}-{digest.hexdigest()[:24]}"
        if not path.exists():
            self.report(f"Compiling the {kind}…")
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                write(Path(scratch, kind))
                Path(scratch, kind).replace(path)
            versions = sorted(folder.glob(f"{kind}-*"), key=lambda old: old.stat().st_mtime)
            for old in versions[:-KEPT_VERSIONS]:
                old.unlink(missing_ok=True)
        return path
