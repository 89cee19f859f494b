"""Find rules that can never fire."""

from collections.abc import Iterator, Sequence

from rbmt.english.words import WordReader
from rbmt.errors import Problem
from rbmt.files import Source
from rbmt.rules.model import RuleSet
from rbmt.rules.syntax import Pattern, Statement, parse, unquoted


def never_firing(
    rules: RuleSet, sources: Sequence[Source], reader: WordReader
) -> Iterator[Problem]:
    """`sources` are the files that the rules were compiled from."""
    statements = {statement.origin: statement for statement in parse(sources, [])}
    active = [(statements[rule.origin], rule.stage) for rule in rules.rules]
    yield from _beaten(active)
    for rule, _ in active:
        for part in (part for pattern in rule.parts["match"] for part in pattern.walk()):
            yield from _contradictions(rule, part)
            yield from _inflected_lemmas(rule, part, reader)


def _inflected_lemmas(rule: Statement, pattern: Pattern, reader: WordReader) -> Iterator[Problem]:
    """Patterns match lemmas, so one that names "children" or "Delhi" never fires."""
    for token in pattern.words:
        word = unquoted(token)
        lemma = word.lower() if reader.lexicon.entries_of(word) else reader.lemma_of(word)
        if token.type != "SET" and lemma and lemma != word:
            yield rule.problem(token, f'this can never match: patterns take the lemma, "{lemma}"')


def _beaten(rules: Sequence[tuple[Statement, str]]) -> Iterator[Problem]:
    translators: list[tuple[Statement, str, Pattern]] = []
    for rule, stage in rules:
        for pattern in rule.parts["match"]:
            if not _translates_root(rule, pattern):
                continue
            for earlier, earlier_stage, wider in translators:
                if earlier_stage == stage and earlier is not rule and _covers(wider, pattern):
                    message = (
                        f'rule "{rule.name}" can never fire: "{earlier.name}" at {earlier.origin}'
                        " always translates the word first"
                    )
                    yield rule.problem(rule.name, message)
            if "unless" not in rule.parts:
                translators.append((rule, stage, pattern))


def _contradictions(rule: Statement, pattern: Pattern) -> Iterator[Problem]:
    allowed: dict[str, set[str]] = {}
    for guard in sorted(pattern.guards, key=lambda guard: guard.operator != "="):
        values = {str(value) for value in guard.values}
        if guard.name == "class" or any(value.type in ("SLOT", "SET") for value in guard.values):
            continue
        if guard.operator == "=":
            allowed[guard.name] = allowed.get(guard.name, values) & values
        elif guard.name in allowed and guard.operator != "present":
            allowed[guard.name] -= values or allowed[guard.name] - {"none"}
        if allowed.get(guard.name) == set():
            message = f'rule "{rule.name}" can never fire: no "{guard.name}" passes all its tests'
            yield rule.problem(guard.name, message)
    for child in pattern.children:
        if child.prefix == "!" and _is_open(child.pattern):
            for other in pattern.children:
                if other.prefix != "!" and not other.optional and {*other.roles} <= {*child.roles}:
                    message = f'rule "{rule.name}" can never fire: it needs and forbids this role'
                    yield rule.problem(other.roles[0], message)


def _is_open(pattern: Pattern) -> bool:
    return not (pattern.words or pattern.guards or pattern.children)


def _translates_root(rule: Statement, pattern: Pattern) -> bool:
    return any(
        build.words and not build.words[0].isascii() and build.slot in (None, pattern.slot)
        for build in rule.parts.get("build", [])
    )


def _covers(wide: Pattern, narrow: Pattern) -> bool:
    """Whether `wide` matches wherever `narrow` does, as far as their text shows."""
    if wide.words and not (narrow.words and {*narrow.words} <= {*wide.words}):
        return False
    return all(guard in narrow.guards for guard in wide.guards) and all(
        child.optional
        or any(
            other.prefix != "!" != child.prefix
            and not other.optional
            and {*other.roles} <= {*child.roles}
            and _covers(child.pattern, other.pattern)
            for other in narrow.children
        )
        for child in wide.children
    )
