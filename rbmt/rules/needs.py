"""What a pattern needs of a word and its sentence, so that few rules are tried in vain."""

from collections.abc import Iterator
from dataclasses import dataclass

from rbmt.rules.codegen import ATTRIBUTES, ENGLISH
from rbmt.rules.model import Need
from rbmt.rules.syntax import Child, Pattern, Statement
from rbmt.rules.vocabulary import RELATIONS, UNSET, Vocabulary

_NOTHING = frozenset([None, ""])
_NOT_DEPENDENTS = RELATIONS | {"case"}
_ANY_WORD = Pattern(None, [], [], [])


@dataclass(slots=True)
class NeedFinder:
    rule: Statement
    vocabulary: Vocabulary

    def needs(self, pattern: Pattern) -> list[Need]:
        """The narrowest come first.

        A fact is a guard's name, "child NAME" for that of any dependent, or "anywhere" for the
        words of the sentence.
        """
        found = [*self._own(pattern), *_roles_below(pattern)]
        for child in _required(pattern):
            found += self._anywhere(child.pattern)
            if _roles(child).isdisjoint(_NOT_DEPENDENTS):
                needs = [*self._own(child.pattern), *_roles_below(child.pattern)]
                found += [Need(f"child {n.fact}", n.values) for n in needs if not n.denied]
        # Nearly every verb has a subject, so any other role says more.
        return sorted(found, key=lambda need: ("nsubj" in need.values, len(need.values)))

    def renames(self) -> bool:
        """Whether the rule may bring new English words into the sentence."""
        return any(
            any(map(ENGLISH.search, self.vocabulary.words(part.words, self.rule)))
            or any(guard.name in ("lemma", "word") for guard in part.guards)
            for pattern in (*self.rule.parts.get("build", ()), *self.rule.parts.get("change", ()))
            for part in pattern.walk()
        )

    def _own(self, pattern: Pattern) -> Iterator[Need]:
        yield from self._guards(pattern)
        for child in _required(pattern):
            if _roles(child) == {"case"}:
                yield Need("prep", frozenset([None]), True)
                lemmas = (need for need in self._guards(child.pattern) if need.fact == "lemma")
                yield from (need._replace(fact="prep") for need in lemmas)

    def _anywhere(self, pattern: Pattern) -> Iterator[Need]:
        for fact, values, denied in self._guards(pattern):
            if fact in ("lemma", "word", "prep") and not denied and values.isdisjoint(_NOTHING):
                yield Need("anywhere", values)
        for child in _required(pattern):
            yield from self._anywhere(child.pattern)

    def _guards(self, pattern: Pattern) -> Iterator[Need]:
        if pattern.words:
            yield Need("lemma", frozenset(self.vocabulary.words(pattern.words, self.rule)))
        for guard in pattern.guards:
            name = str(guard.name)
            if not guard.values:
                yield Need(name, _NOTHING, guard.operator == "present")
            elif guard.values[0].type != "SLOT":
                unset = "" if name in ATTRIBUTES else None
                words = self.vocabulary.words(guard.values, self.rule)
                values = frozenset([unset if word == UNSET else word for word in words])
                yield Need(name, values, guard.operator == "!=")


def _roles_below(pattern: Pattern) -> Iterator[Need]:
    for child in pattern.children:
        roles = _roles(child)
        certain = child.pattern == _ANY_WORD if child.prefix == "!" else not child.optional
        if certain and roles.isdisjoint([*_NOT_DEPENDENTS, "*"]):
            yield Need("child role", roles, child.prefix == "!")


def _roles(child: Child) -> frozenset[str]:
    return frozenset(map(str, child.roles))


def _required(pattern: Pattern) -> Iterator[Child]:
    return (child for child in pattern.children if child.prefix != "!" and not child.optional)
