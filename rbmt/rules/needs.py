"""What a pattern needs of a word, so that the engine tries few rules that cannot match."""

from collections.abc import Iterator

from rbmt.rules.codegen import ATTRIBUTES
from rbmt.rules.model import Need
from rbmt.rules.syntax import Child, Pattern, Statement
from rbmt.rules.vocabulary import RELATIONS, UNSET, Vocabulary

_NOTHING = frozenset([None, ""])


def needs_of(pattern: Pattern, rule: Statement, vocabulary: Vocabulary) -> dict[str, Need]:
    """Needs by the name of a fact: "tag", or "child tag" for that of any one dependent."""
    found = [*_own(pattern, rule, vocabulary)]
    for child in _required(pattern):
        roles, facts = _roles(child), [*_own(child.pattern, rule, vocabulary)]
        if roles == {"case"}:
            found.append(("prep", Need(frozenset([None]), True)))
            found += [("prep", need) for name, need in facts if name == "lemma" and not need.denied]
        elif "case" not in roles:
            facts += [] if "*" in roles else [("role", Need(roles))]
            facts += [
                ("child role", Need(_roles(below)))
                for below in _required(child.pattern)
                if _roles(below).isdisjoint(["*", "case"])
            ]
            found += [(f"child {name}", need) for name, need in facts if not need.denied]
    return dict(sorted(found, key=lambda item: _breadth(item[1]), reverse=True))


def _breadth(need: Need) -> tuple[bool, bool, int]:
    """Nearly every verb has a subject, so any other role says more."""
    return need.denied, "nsubj" in need.values, len(need.values)


def _roles(child: Child) -> frozenset[str]:
    return frozenset(map(str, child.roles))


def _required(pattern: Pattern) -> Iterator[Child]:
    for child in pattern.children:
        if child.prefix != "!" and not child.optional and _roles(child).isdisjoint(RELATIONS):
            yield child


def _own(pattern: Pattern, rule: Statement, vocabulary: Vocabulary) -> Iterator[tuple[str, Need]]:
    if pattern.words:
        yield "lemma", Need(frozenset(vocabulary.words(pattern.words, rule)))
    for guard in pattern.guards:
        name = str(guard.name)
        if not guard.values:
            need = Need(_NOTHING, guard.operator == "present")
        elif guard.values[0].type == "SLOT":
            continue
        else:
            unset = "" if name in ATTRIBUTES else None
            values = [unset if v == UNSET else v for v in vocabulary.words(guard.values, rule)]
            need = Need(frozenset(values), guard.operator == "!=")
        if name != "class" or not (need.denied or None in need.values):
            yield name, need
