"""The names that a rule may use: features and their values, roles and word sets."""

from dataclasses import dataclass, field

from lark import Token

from rbmt.english.labels import ROLES, TAGS
from rbmt.errors import Problem, unknown
from rbmt.lexicon.entry import FRAME_KEYS, PARTS_OF_SPEECH
from rbmt.rules.syntax import Guard, Statement, unquoted

OPEN = frozenset("*")
UNSET = "none"
TREE_ROLES = frozenset([*ROLES, "root", "pred"])
RELATIONS = frozenset(["parent", "below", "previous", "following"])
ORDER_GUARDS = frozenset(["before", "after", "next", "is"])
BUILT_IN = {
    **dict.fromkeys(
        ["lemma", "word", "hindi", "ending", "prep", "case", "pause", *FRAME_KEYS], OPEN
    ),
    **dict.fromkeys([*ORDER_GUARDS, "like", "longer", "conjunct", "chosen", "refers"], OPEN),
    "tag": frozenset(TAGS),
    "pos": PARTS_OF_SPEECH | {"sym"},
    "role": TREE_ROLES,
    "gender": frozenset("mf"),
    "number": frozenset(["sg", "pl"]),
    "written": frozenset(["lower", "capital", "capitals"]),
    "side": frozenset(["left", "right"]),
}


@dataclass(slots=True)
class Vocabulary:
    problems: list[Problem]
    features: dict[str, frozenset[str]] = field(default_factory=lambda: dict(BUILT_IN))
    sets: dict[str, list[str]] = field(default_factory=dict)

    def declare(self, statement: Statement) -> None:
        """A second declaration of a feature or set adds to the first."""
        name, values = str(statement.name), [unquoted(value) for value in statement.values]
        if statement.kind == "word_set":
            self.sets.setdefault(name, []).extend(values)
        elif name in BUILT_IN and name != "role":
            self.problems.append(statement.problem(statement.name, f'"{name}" is built in'))
        else:
            self.features[name] = self.features.get(name, frozenset()).union(values)

    def words(self, tokens: list[Token], statement: Statement) -> list[str]:
        words = []
        for token in tokens:
            if token.type != "SET":
                words.append(unquoted(token))
            elif token[1:] in self.sets:
                words += self.sets[token[1:]]
            else:
                self.problems.append(statement.problem(token, unknown("set", token[1:], self.sets)))
        return words

    def values(self, guard: Guard, statement: Statement) -> list[str]:
        """The guard's values, checked against the declaration of its feature."""
        allowed = self.features.get(guard.name)
        if allowed is None:
            message = unknown("feature", guard.name, self.features)
            self.problems.append(statement.problem(guard.name, message))
        elif "*" not in allowed:
            for token in guard.values:
                if token.type not in ("SLOT", "SET") and unquoted(token) not in {*allowed, UNSET}:
                    message = unknown(guard.name, unquoted(token), allowed)
                    self.problems.append(statement.problem(token, message))
        return self.words(guard.values, statement)

    def roles(self, tokens: list[Token], statement: Statement) -> list[str]:
        known = self.features["role"] | RELATIONS
        for token in tokens:
            if token not in known | OPEN:
                message = unknown("role", token, known)
                self.problems.append(statement.problem(token, message))
        return [str(token) for token in tokens]
