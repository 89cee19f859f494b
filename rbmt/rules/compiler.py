"""Check .rules files and compile them."""

import marshal
from collections.abc import Sequence
from types import CodeType

from rbmt.errors import InputError, Problem, unknown
from rbmt.files import Source
from rbmt.rules.codegen import FunctionWriter
from rbmt.rules.lint import never_firing
from rbmt.rules.model import Matcher, Rule, RuleSet, Stage
from rbmt.rules.needs import NeedFinder
from rbmt.rules.syntax import Statement, parse, unquoted
from rbmt.rules.vocabulary import BUILT_IN, Vocabulary


def compile_rules(shipped: Sequence[Source], project: Sequence[Source] = ()) -> RuleSet:
    """Rules apply in the order of their files and lines; docs/rules.md places a project's."""
    problems: list[Problem] = []
    statements = list(parse([*shipped, *project], problems))
    vocabulary = Vocabulary(problems)
    for statement in statements:
        if statement.kind in ("feature", "word_set"):
            vocabulary.declare(statement)
    rules = RuleSet(features=vocabulary.features)
    rules.declared = sorted(vocabulary.features.keys() - {*BUILT_IN, "class"})
    functions: dict[str, list[CodeType]] = {stage: [] for stage in Stage}
    active = _active(statements, {source.name for source in project}, problems)
    for statement, stage in active:
        divergence = str(statement.values[0]) if statement.values else ""
        examples = statement.parts.get("test", [])
        rule = Rule(str(statement.name), divergence, statement.origin, stage, examples)
        rules.rules.append(rule)
        finder = NeedFinder(statement, vocabulary)
        for pattern in statement.parts["match"]:
            name = f"match{len(rules.matchers)}"
            source = FunctionWriter(statement, vocabulary, rules.entries).write(name, pattern)
            try:
                functions.setdefault(stage, []).append(compile(source, statement.origin, "exec"))
            except SyntaxError:  # Python allows 20 nested loops.
                problems.append(statement.problem(statement.name, "the pattern is too large"))
            rules.matchers.append(Matcher(rule, name, finder.needs(pattern), finder.renames()))
            for word in (word for part in pattern.walk() for word in part.words):
                if word.type != "SET":
                    rules.lemmas[unquoted(word)] = statement.problem(word, "")
    rules.warnings = list(never_firing(active))
    if problems:
        raise InputError(*sorted(set(problems), key=lambda p: (p.file, p.line, p.column)))
    rules.code = {str(stage): marshal.dumps(code) for stage, code in functions.items()}
    return rules


def _active(
    statements: list[Statement], project_files: set[str], problems: list[Problem]
) -> list[tuple[Statement, str]]:
    """The rules in their order, each with its stage, without those replaced or switched off."""
    stages: dict[str, str] = {}
    rules: dict[str, tuple[Statement, str]] = {}
    added = set()
    for statement in statements:
        name, own = statement.name, statement.file in project_files
        if statement.kind == "stage":
            stages[statement.file] = str(name)
            if name not in list(Stage):
                problems.append(statement.problem(name, unknown("stage", name, Stage)))
        elif statement.kind == "rule":
            earlier, stage = rules.get(name, (None, Stage.TRANSFER.value))
            if earlier and (earlier.file in project_files) == own:
                message = f'rule "{name}" is already defined at {earlier.origin}'
                problems.append(statement.problem(name, message))
            rules[name] = statement, stages.get(statement.file, stage)
            if own and not earlier and rules[name][1] != Stage.ANALYSIS:
                added.add(name)
    off = set()
    for statement in statements:
        for name in [statement.name, *statement.values] if statement.kind == "off" else []:
            off.add(name)
            if name not in rules:
                problems.append(statement.problem(name, unknown("rule", name, rules)))
    return [rules[name] for name in sorted(rules, key=lambda n: n not in added) if name not in off]
