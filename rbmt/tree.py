"""The dependency tree that rules turn, step by step, from English into Hindi."""

from collections.abc import Mapping
from dataclasses import dataclass

from rbmt.lexicon.entry import Entry

NO_ENTRY = Entry("", "", "", "")
NOMINAL = frozenset(["n", "name", "pron", "num", "sym"])


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A word with its dependents. A preposition is its noun's `marker`, not one of them."""

    index: int  # of the English token; a word that a rule adds has its neighbour's
    text: str  # as written
    word: str  # in lower case
    lemma: str
    tag: str
    pos: str
    role: str
    features: dict[str, str]
    children: list["Node"]
    entry: Entry = NO_ENTRY
    classes: frozenset[str] = frozenset()
    gender: str = ""
    number: str = "sg"
    senses: tuple[Entry, ...] = ()  # the entries that context may still choose between
    tokens: tuple[int, ...] = ()  # the English tokens that the word stands for
    parent: "Node | None" = None
    marker: "Node | None" = None
    pause: str = ""  # the punctuation between this word's phrase and its head
    refers: "Node | None" = None  # the word that this one is another mention of
    settled: bool = False  # a rule has chosen the Hindi, so later rules do not
    seen: object = None  # marks the last pass of rules that came here
    frame_override: Mapping[str, str] | None = None

    @classmethod
    def top(cls) -> "Node":
        """The wordless node that stands above a sentence's root."""
        return cls(-1, "", "", "", "", "", "", {}, [])

    @classmethod
    def new(cls, entry: Entry, beside: "Node", role: str = "dep") -> "Node":
        """A word that stands for no English word of its own."""
        node = cls(beside.index, "", "", entry.english, "", entry.pos, role, {}, [])
        node.use(entry)
        return node

    @property
    def frame(self) -> Mapping[str, str]:
        return self.frame_override or self.entry.frame

    @property
    def written(self) -> str:
        if len(self.text) > 1 and self.text.isupper():
            return "capitals"
        return "capital" if self.text[:1].isupper() else "lower"

    def use(self, entry: Entry) -> None:
        """Take an entry's Hindi, with its gender, number and classes."""
        self.entry = entry
        self.classes = entry.classes
        self.gender = entry.gender
        if entry.plural:
            self.number = "pl"

    def child(self, role: str) -> "Node | None":
        for child in self.children:
            if child.role == role:
                return child
        return None

    def sibling(self, offset: int) -> "Node | None":
        """The dependent of the same head that stands `offset` places further on."""
        siblings = self.parent.children if self.parent and self.role != "case" else [self]
        place = siblings.index(self) + offset
        return siblings[place] if 0 <= place < len(siblings) else None

    def summit(self) -> "Node":
        """The node above the whole sentence."""
        node = self
        while node.parent:
            node = node.parent
        return node

    def subtree(self) -> list["Node"]:
        """This word and all below it, heads first, without markers."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes

    def with_markers(self) -> list["Node"]:
        """This word and all below it."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
            if node.marker:
                nodes.append(node.marker)
        return nodes

    def detach(self) -> None:
        if parent := self.parent:
            if parent.marker is self:
                parent.marker = None
            elif self in parent.children:
                parent.children.remove(self)
            self.parent = None

    def attach(self, child: "Node", role: str) -> None:
        """Make `child` a dependent, keeping the dependents in English order."""
        child.detach()
        child.parent, child.role = self, role
        if role == "case":
            # "from behind the door": the outer preposition marks the inner one.
            if self.marker and self.marker.index < child.index:
                child.attach(self.marker, role)
            if self.marker:
                self.marker.attach(child, role)
            else:
                self.marker = child
            return
        place = len(self.children)
        while place and self.children[place - 1].index > child.index:
            place -= 1
        self.children.insert(place, child)

    def dissolve(self, heir: "Node | None" = None) -> None:
        """Remove this word. Its dependents pass to `heir`, or else to its head."""
        heir = heir or self.parent
        self.detach()
        if heir and self.children:
            for child in self.children[:]:
                heir.attach(child, child.role)

    def yield_to(self, other: "Node") -> None:
        """Let `other` take this word's place under its head, with its punctuation."""
        parent = self.parent
        other.detach()
        self.detach()
        if parent:
            parent.attach(other, self.role)
        other.pause, self.pause = self.pause, ""

    def mark(self, postposition: Entry) -> None:
        """Give the phrase a postposition in place of the translation of its preposition."""
        if self.marker is None:
            self.attach(Node.new(postposition, self), "case")
        else:
            self.marker.use(postposition)


def draw(node: Node, depth: int = 0) -> list[str]:
    """The tree as indented lines."""
    facts = [node.pos, node.gender, node.number if node.number == "pl" else ""]
    facts += [f"{name}={value}" for name, value in node.features.items()]
    words = " → ".join(word for word in (node.lemma, node.entry.hindi) if word)
    lines = [f"{'  ' * depth}{node.role}: {words} [{' '.join(filter(None, facts))}]"]
    for child in [node.marker, *node.children] if node.marker else node.children:
        lines += draw(child, depth + 1)
    return lines
