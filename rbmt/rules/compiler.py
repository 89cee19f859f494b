"""Check .rules files and compile them."""

import hashlib
import marshal
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rbmt.errors import InputError, Problem, unknown
from rbmt.files import Source
from rbmt.lexicon.entry import Entry
from rbmt.rules.codegen import FunctionWriter
from rbmt.rules.model import Definition, Matcher, Rule, RuleSet, Stage
from rbmt.rules.needs import NeedFinder
from rbmt.rules.syntax import Statement, parse
from rbmt.rules.vocabulary import BUILT_IN, Vocabulary

_NAME = re.compile(r"[^\s\[\](),:=|!?+@#]+")


def compile_rules(
    shipped: Sequence[Source], project: Sequence[Source] = (), earlier: RuleSet | None = None
) -> RuleSet:
    """Rules apply in the order of their files and lines; docs/rules.md places a project's.

    Files that are as they were in an `earlier` result are not compiled again.
    """
    problems: list[Problem] = []
    sources = [*shipped, *project]
    declarations = list(parse(sources, problems, rules=False))
    vocabulary = Vocabulary(problems)
    for statement in declarations:
        if statement.kind in ("feature", "word_set"):
            vocabulary.declare(statement)
    rules = RuleSet(features=vocabulary.features)
    rules.declared = sorted(vocabulary.features.keys() - {*BUILT_IN, "class"})
    known = earlier.files if earlier else {}
    for source in sources:
        key = _key(source, vocabulary)
        rules.files[key] = known[key] if key in known else [*_compile_file(source, vocabulary)]
    for definition in _active(rules.files, declarations, {s.name for s in project}, problems):
        rules.rules.append(definition.rule)
        rules.matchers += definition.matchers
    if problems:
        raise InputError(*sorted(set(problems), key=lambda p: (p.file, p.line, p.column)))
    return rules


def _key(source: Source, vocabulary: Vocabulary) -> bytes:
    """A digest of a file, and of the declarations that it may refer to."""
    names = {"role", *_NAME.findall(source.normalised())}
    features = [(n, sorted(vocabulary.features[n])) for n in sorted(names & {*vocabulary.features})]
    sets = [(name, vocabulary.sets[name]) for name in sorted(names & {*vocabulary.sets})]
    return hashlib.sha256(ascii((source.name, features, sets)).encode() + source.data).digest()


def _compile_file(source: Source, vocabulary: Vocabulary) -> Iterator[Definition]:
    stage = ""
    for statement in parse([source], vocabulary.problems):
        name = statement.name
        if statement.kind == "stage":
            stage = str(name)
            if name not in list(Stage):
                vocabulary.problems.append(statement.problem(name, unknown("stage", name, Stage)))
        elif statement.kind == "rule":
            divergence = str(statement.values[0]) if statement.values else ""
            examples = statement.parts.get("test", [])
            rule = Rule(str(name), divergence, statement.origin, stage, examples)
            matchers = [*_matchers(rule, statement, vocabulary)]
            yield Definition(rule, statement.problem(name, ""), stage, matchers)


def _matchers(rule: Rule, statement: Statement, vocabulary: Vocabulary) -> Iterator[Matcher]:
    finder = NeedFinder(statement, vocabulary)
    for pattern in statement.parts["match"]:
        entries: list[Entry] = []
        text = FunctionWriter(statement, vocabulary, entries).write(pattern)
        try:
            code = compile(text, statement.origin, "exec").co_consts[0]
        except SyntaxError:  # Python allows 20 nested loops.
            problem = statement.problem(statement.name, "the pattern is too large")
            vocabulary.problems.append(problem)
            continue
        yield Matcher(rule, marshal.dumps(code), entries, finder.needs(pattern), finder.renames())


def _active(
    files: Mapping[bytes, list[Definition]],
    declarations: list[Statement],
    project_files: set[str],
    problems: list[Problem],
) -> list[Definition]:
    """The rules in their order, each with its stage, without those replaced or switched off."""
    rules: dict[str, Definition] = {}
    added = set()
    for definition in (definition for file in files.values() for definition in file):
        rule, place, stage, _ = definition
        own, earlier = place.file in project_files, rules.get(rule.name)
        if earlier and (earlier.place.file in project_files) == own:
            message = f'rule "{rule.name}" is already defined at {earlier.rule.origin}'
            problems.append(replace(place, message=message))
        rule.stage = stage or (earlier.rule.stage if earlier else Stage.TRANSFER.value)
        rules[rule.name] = definition
        if own and not earlier and rule.stage != Stage.ANALYSIS:
            added.add(rule.name)
    off = set()
    for statement in declarations:
        for name in [statement.name, *statement.values] if statement.kind == "off" else []:
            off.add(name)
            if name not in rules:
                problems.append(statement.problem(name, unknown("rule", name, rules)))
    return [rules[name] for name in sorted(rules, key=lambda n: n not in added) if name not in off]
