"""Where the grammars and lexicons are, and the cache of their compiled forms."""

import hashlib
import os
import pickle
import sys
import tempfile
from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from anuvad.settings import read_style
from rbmt.english.lemmas import Lemmatiser
from rbmt.english.words import WordReader
from rbmt.errors import InputError, Problem, unknown
from rbmt.files import Source
from rbmt.hindi.style import Register, Style
from rbmt.lexicon.index import Declarations, Row, build_index, read_rows
from rbmt.lexicon.store import Lexicon
from rbmt.rules.model import RuleSet

if TYPE_CHECKING:
    from anuvad.glossaries import GlossaryReader
    from rbmt.english.grammar import Grammar

T = TypeVar("T")
Report = Callable[[str], None]
KEPT_VERSIONS = 8  # of each compiled resource
SETTINGS = "anuvad.toml"
MODEL = "models/statistical.npz"
PROJECT_PARTS = ("models", SETTINGS, "grammars", "lexicons", "examples_db")
GLOSSARY_SUFFIXES = (".csv", ".tsv", ".xlsx", ".tbx")
# In these the first row that fits wins, so a project adds rows. It replaces other tables whole.
LAYERED_TABLES = frozenset(
    "nouns adjectives verbs tenses spelling irregular suffixes derivations tokens "
    "corrections clues topics loanwords words wordings misspellings".split()
)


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
def _code_digest() -> str:
    """Compiled resources depend on the compilers too."""
    digest = hashlib.sha256(sys.version.encode())
    folder = Path(__file__).parent.parent
    files = (folder / package for package in ("anuvad", "ebmt", "rbmt", "statmt"))
    for path in sorted(path for package in files for path in package.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def _versions(prefix: str) -> list[Path]:
    """Cached files, the oldest first."""
    return sorted(cache_folder().glob(f"{prefix}-*"), key=lambda path: path.stat().st_mtime)


class Resources:
    """The shipped linguistic data, with a project's laid over it. Parts compile when needed."""

    def __init__(self, project: Path | None = None, report: Report = lambda _: None) -> None:
        if project and not any((project / part).exists() for part in PROJECT_PARTS):
            message = f"not a project; make one with: anuvad init {project}"
            raise InputError(Problem(str(project), 0, message))
        self.root, self.project, self.report = data_root(), project, report

    @property
    def own_model(self) -> Path | None:
        """The project's statistical model, if it has trained one."""
        return path if self.project and (path := self.project / MODEL).exists() else None

    def source(self, name: str) -> Source:
        """A project's file of this name replaces the shipped one."""
        if self.project and (self.project / name).is_file():
            return Source.read(self.project / name)
        return Source.read(self.root / name, name)

    def shipped(self, pattern: str) -> list[Source]:
        names = (path.relative_to(self.root).as_posix() for path in self.root.glob(pattern))
        return [Source.read(self.root / name, name) for name in sorted(names)]

    def own(self, folder: str, *suffixes: str) -> list[Source]:
        """The project's files, without those that editors hide or lock."""
        paths = sorted((self.project / folder).rglob("*")) if self.project else []
        return [
            Source.read(path)
            for path in paths
            if path.suffix.lower() in suffixes and not path.name.startswith((".", "~$"))
        ]

    def tables(self, folder: str) -> dict[str, Source]:
        """The tables of a folder by name, with the project's rows first where it may add any."""
        tables = {Path(table.name).stem: table for table in self.shipped(f"{folder}/*.tsv")}
        for table in self.own(folder, ".tsv"):
            name = Path(table.name).stem
            if name not in tables:
                raise InputError(Problem(table.name, 0, unknown("table", name, tables)))
            tables[name] = replace(table, base=tables[name]) if name in LAYERED_TABLES else table
        return tables

    @cached_property
    def style(self) -> Style:
        if not self.project or not (self.project / SETTINGS).is_file():
            return Style()
        files = [*self.root.glob("lexicons/domains/*"), *self.project.glob("lexicons/**/*.*")]
        return read_style(Source.read(self.project / SETTINGS), {path.stem for path in files})

    @cached_property
    def rules(self) -> RuleSet:
        def compile_them() -> RuleSet:
            from rbmt.rules.compiler import compile_rules

            latest = _versions(f"rules-{_code_digest()}")[-1:]
            return compile_rules(shipped, own, *(pickle.loads(p.read_bytes()) for p in latest))

        shipped, own = self.shipped("grammars/**/*.rules"), self.own("grammars", ".rules")
        return self.pickled("rules", shipped + own, compile_them)

    @cached_property
    def grammar(self) -> "Grammar":
        from rbmt.english.grammar import compile_grammar

        sources = self.shipped("grammars/english/*.lark") + self.own("grammars", ".lark")
        return self.pickled("grammar", sources, lambda: compile_grammar(sources))

    def lexicon_sources(self) -> list[Source]:
        """A domain's senses come after the general ones, unless a project prefers the domain."""
        return sorted(self.shipped("lexicons/**/*.tsv"), key=lambda s: "/domains/" in s.name)

    def glossary_reader(self, classes: Set[str]) -> "GlossaryReader":
        from anuvad.glossaries import GlossaryReader

        shipped = Lexicon([self._shipped_index(classes)])
        return GlossaryReader(shipped, self._lemmatiser, self.tables("grammars/hindi")["glossary"])

    def glossaries(
        self, classes: Set[str], problems: list[Problem]
    ) -> tuple[list[Row], list[Problem]]:
        """The rows of the project's glossaries, and the doubts about them."""
        reader = self.glossary_reader(classes)
        return reader.read(self.own("lexicons", *GLOSSARY_SUFFIXES), problems), reader.doubts

    def _build_glossary(self, declared: Declarations, path: Path) -> None:
        problems: list[Problem] = []
        rows, _ = self.glossaries(declared.classes, problems)
        if problems:
            raise InputError(*problems)
        build_index(rows, declared, path)

    def _shipped_index(self, classes: Set[str]) -> Path:
        sources = self.lexicon_sources()
        return self.built(
            "lexicon",
            [*sources, self.source("grammars/features.rules")],
            lambda to: build_index(read_rows(sources), Declarations(classes), to),
        )

    @cached_property
    def lexicon(self) -> Lexicon:
        classes = self.rules.features["class"]
        indexes = [self._shipped_index(classes)]
        if own := self.own("lexicons", *GLOSSARY_SUFFIXES):
            declared = Lexicon(indexes).declarations(classes)
            keys = [*own, self.source("grammars/hindi/glossary.tsv")]
            keys += [
                *self.own("grammars/english", ".tsv"),
                Source(f"{indexes[0].name} {sorted(classes)}", b""),
            ]
            path = self.built("glossary", keys, lambda to: self._build_glossary(declared, to))
            indexes.insert(0, path)
        register = "" if self.style.register == Register.NEUTRAL else self.style.register
        return Lexicon(indexes, self.style.domain, register)

    @cached_property
    def _lemmatiser(self) -> Lemmatiser:
        tables = self.tables("grammars/english")
        return Lemmatiser(tables["irregular"], tables["suffixes"])

    @cached_property
    def reader(self) -> WordReader:
        tables = self.tables("grammars/english")
        return WordReader(self.lexicon, self._lemmatiser, tables)

    def pickled(self, kind: str, sources: Sequence[Source], make: Callable[[], T]) -> T:
        path = self.built(kind, sources, lambda to: to.write_bytes(pickle.dumps(make())))
        result: T = pickle.loads(path.read_bytes())
        return result

    def built(self, kind: str, sources: Sequence[Source], write: Callable[[Path], object]) -> Path:
        """The cached file for this content. It appears whole or not at all."""
        digest = hashlib.sha256()
        for source in sources:
            digest.update(f"{source.name} {len(source.data)}\n".encode(errors="replace"))
            digest.update(source.data)
        folder = cache_folder()
        path = folder / f"{kind}-{_code_digest()}-{digest.hexdigest()[:24]}"
        if not path.exists():
            self.report(f"Compiling the {kind}…")
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                write(Path(scratch, kind))
                Path(scratch, kind).replace(path)
            for old in _versions(kind)[:-KEPT_VERSIONS]:
                old.unlink(missing_ok=True)
        return path
