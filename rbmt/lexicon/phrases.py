"""Multi-word entries whose words stand together: "prime minister", "in front of"."""

from rbmt.english.tokens import Kind, Token
from rbmt.lexicon.entry import TERM, Condition, Entry
from rbmt.lexicon.senses import best_sense, closeness
from rbmt.lexicon.store import Lexicon, Phrase
from rbmt.tree import Node

_MODIFIERS = frozenset("compound amod flat nummod nmod_desc det advmod fixed det_predet".split())
_ADVERBIAL = frozenset("obl obl_unmarked nmod nmod_unmarked advcl obj parataxis".split())
_LINKS = {"case": "prep", "mark": "conj", "cc": "conj", "advmod": "conj"}
# So many words together are the phrase, whatever the parser made of them.
_CERTAIN, _NEVER = {"adv": 4, "num": 3, "n": 4}, 99
_FINITE = frozenset(["VBD", "VBZ", "VBP", "MD"])


def join_phrases(
    words: list[Node],
    openers: list[tuple[int, dict[str, list[Phrase]]]],
    tokens: list[Token],
    parsed: bool = True,
) -> list[Node]:
    """Make each phrase one word of the tree. `openers` are the words that can start one."""
    free, join = 0, _join if parsed else _join_unparsed
    gone: set[Node] = set()
    for start, phrases in openers:
        if start < free:
            continue
        second = words[start + 1]
        found = phrases.get(second.word, [])
        if second.lemma != second.word and second.lemma in phrases:
            found = found + phrases[second.lemma]
        if len(found) > 1:  # The third word rules out most of the many that start with "in the".
            third = words[min(start + 2, len(words) - 1)]
            nexts = "", third.word, third.lemma
            found = [phrase for phrase in found if phrase.third in nexts]
        for phrase in found:
            end, ending = start + len(phrase.words), phrase.words[-1]
            if end >= len(words) or words[end].word != ending != words[end].lemma:
                continue
            span = words[start : end + 1]
            if _spells(span, phrase) and (head := join(span, phrase, tokens)):
                gone.update(node for node in span if node is not head)
                free = start + len(span)
                break
    return [node for node in words if node not in gone] if gone else words


def starts_predicate_phrase(auxiliary: Node, lexicon: Lexicon) -> bool:
    """Whether a seeming passive is an entry of its own: "be born", "be interested in"."""
    verb = auxiliary.parent
    if verb is None:
        return False
    for phrase in lexicon.lookup(auxiliary.lemma).verb_phrases.get(verb.word, ()):
        nearby = {node.word for child in verb.children for node in (child, *child.children)}
        agent = verb.child("obl_agent") and "by" not in phrase.words
        if nearby.issuperset(phrase.words[1:]) and not agent and _may_hold(phrase, verb):
            return True
    return False


def _may_hold(phrase: Phrase, verb: Node) -> bool:
    """Whether a sense's conditions hold, as far as can be seen before the rules have run."""
    infinitive = any(child.tag == "VB" and child.role != "aux_pass" for child in verb.children)
    subject = verb.child("nsubj_pass")
    objects = [c for c in verb.children if any(p.word == phrase.words[-1] for p in c.children)]

    def fails(condition: Condition) -> bool:
        if condition.key == "subj" and subject:
            return bool(closeness(condition, [subject])) == condition.denied
        if condition.key == "obj" and objects:
            return bool(closeness(condition, objects)) == condition.denied
        return condition.key == "inf" and infinitive == condition.denied

    return any(not any(map(fails, entry.conditions)) for entry in phrase.entries)


def _spells(span: list[Node], phrase: Phrase) -> bool:
    """Whether the words between match too, and a last word that is inflected is a plural."""
    last = span[-1]
    ends = last.word == phrase.words[-1] or last.number == "pl"
    return ends and [node.word for node in span[1:-1]] == phrase.words[:-1]


def _depth(node: Node | None) -> int:
    depth = 0
    while node:
        depth, node = depth + 1, node.parent
    return depth


def _allowed(span: list[Node], phrase: Phrase, tokens: list[Token]) -> list[Entry]:
    """A phrase does not reach across punctuation, or swallow a project's term."""
    between = tokens[span[0].index : span[-1].index]
    broken = len(between) >= len(span) and any(token.text in ",;:()" for token in between)
    entries = [entry for entry in phrase.entries if not broken or "," in entry.english]
    terms = [entry for entry in entries if entry.is_term]
    return terms if terms or any(TERM in node.classes for node in span) else entries


def _stands_alone(span: list[Node], tokens: list[Token]) -> bool:
    edges = tokens[span[0].index - 1 : span[0].index] + tokens[span[-1].index + 1 :][:1]
    return all(token.kind in (Kind.MARK, Kind.EMOJI) for token in edges)


def _join_unparsed(span: list[Node], phrase: Phrase, tokens: list[Token]) -> Node | None:
    """With tags alone to go by, a phrase is refused only if it would swallow a finite verb."""
    verbal = any(node.tag in _FINITE for node in span)
    following = tokens[span[-1].index + 1 :][:1]
    for entry in _allowed(span, phrase, tokens):
        if entry.pos == "intj":
            fits = _stands_alone(span, tokens)
        else:
            determiner = entry.pos == "conj" and span[-1].tag == "DT"  # "in that house"
            fits = not verbal and not determiner and not entry.conditions
        if fits and (entry.pos != "prep" or following):
            _merge(span, span[0], entry, (entry,))
            return span[0]
    return None


def _join(span: list[Node], phrase: Phrase, tokens: list[Token]) -> Node | None:
    allowed = _allowed(span, phrase, tokens)
    tops = [node for node in span if node.parent not in span]
    head = min(reversed(tops), key=_depth) if len(tops) > 1 else tops[0]
    link = _link(span)
    for pos in dict.fromkeys(entry.pos for entry in allowed):
        senses = tuple(entry for entry in allowed if entry.pos == pos)
        links = pos in ("prep", "conj") or (pos == "det" and span[-1].role == "case")
        if links and link and not _is_verbal(span) and _links(pos, link, phrase):
            return _join_link(span, head, link, senses)
        if links or not _fits(senses[0], span, tops, head, tokens):
            continue
        features = head.features
        if pos == "name" and span[-1].text[0].isupper():
            head.features = features | {"proper": "yes"}
        if entry := best_sense(head, senses):
            _merge(span, head, entry, senses)
            return head
        head.features = features
    return None


def _is_verbal(span: list[Node]) -> bool:
    return any(child.role in ("aux", "aux_pass", "cop") for node in span for child in node.children)


def _fits(
    entry: Entry, span: list[Node], tops: list[Node], head: Node, tokens: list[Token]
) -> bool:
    """Whether the parser's view of the words agrees with the entry's part of speech."""
    if entry.pos == "intj":
        return _stands_alone(span, tokens)
    if entry.is_term and entry.pos in ("n", "name"):
        return head.tag not in _FINITE
    last = span[-1]
    if (
        entry.pos == "n"
        and last.text.islower()
        and last.child("conj")
        and last.child("case") in span
    ):
        return False  # "a waste of time and money"
    if len(span) >= _CERTAIN.get(entry.pos, _NEVER) and not span[-1].child("nmod"):
        return True
    if entry.pos == "name":
        capitals = span[0].text[0].isupper() or all(node.tag.startswith("NNP") for node in span)
        return (
            capitals or not any(token.text[0].isupper() for token in tokens[1:]) and len(tops) == 1
        )
    if any(node.role not in _MODIFIERS for node in tops if node is not head):
        return False
    unhyphenated = "-" in entry.english and span[-1].index - span[0].index < len(span)
    describes = head.role in ("amod", "compound", "root") and not head.child("det")
    describes &= not (head.role == "root" and head.tag in ("VB", *_FINITE))  # "Sit down."
    describes &= not (head.role == "root" and last.tag == "NNS")  # "It is five days."
    if unhyphenated and entry.pos == "adj" and not describes:
        return False
    if unhyphenated and entry.pos == "n" and head.pos == "v" and head.role != "amod":
        return False  # "sign in" is not "sign-in"
    outside = {child.role for node in span for child in node.children if child not in span}
    if entry.pos == "adv":
        plural = span[-1].word != entry.english.lower()[-len(span[-1].word) :]
        whole = len(tops) == 1 or head.role == "advmod"
        held = outside & {
            "nmod",
            "case",
            "det",
            "amod",
            "obj",
            "nummod",
            "nmod_poss",
            "acl",
            "acl_relcl",
            "compound",
            "ccomp",
            "xcomp",
            "aux",
        }
        clause = head.pos == "v" and "nsubj" in outside
        return whole and not (
            plural
            or held
            or clause
            or head.role in ("nsubj", "nsubj_pass", "compound", "case", "mark")
            or (
                head.role == "obj" and "time" not in entry.classes and "degree" not in entry.classes
            )
        )
    if head.pos == "v" and (
        head.tag in _FINITE
        or head.role not in _MODIFIERS
        and outside & {"aux", "mark", "nsubj", "obj", "aux_pass"}
    ):
        return False
    return entry.pos == "n" or not outside & {"nmod", "obj"} or entry.pos != "adj"


def _link(span: list[Node]) -> Node | None:
    """The word through which a phrase governs what follows it, such as its last preposition."""
    link: Node | None = span[-1]
    while link and link.parent in span:
        link = link.parent
    governed = link and link.parent
    return (
        link
        if link and link.role in _LINKS and governed and governed.index > span[-1].index
        else None
    )


def _links(pos: str, link: Node, phrase: Phrase) -> bool:
    if pos == "det":
        return link.role == "case"
    assert link.parent
    gerund = link.parent.tag == "VBG" and not link.parent.child("aux")
    wanted = "prep" if gerund and link.role == "mark" else _LINKS[link.role]
    return (
        pos == wanted
        or (link.role == "cc" or gerund)
        and all(e.pos != wanted for e in phrase.entries)
    )


def _join_link(span: list[Node], head: Node, link: Node, senses: tuple[Entry, ...]) -> Node:
    """ "in front of the house" hangs from "house", not the other way round."""
    governed, pos = link.parent, senses[0].pos
    assert governed
    above: Node | None = governed
    while above and above not in span:
        above = above.parent
    if above:
        while above.parent and above.parent in span:
            above = above.parent
        above.yield_to(governed)
        if (
            governed.role not in ("nsubj", "obj", "nmod", "obl", "conj", "root", "nsubj_pass")
            and pos != "det"
        ):
            governed.role = "advcl" if governed.pos == "v" else "obl"
    role = (
        "det"
        if pos == "det"
        else "cc"
        if link.role == "cc"
        else "case"
        if pos == "prep"
        else "mark"
    )
    link.detach()
    for node in span:
        if node is not link:
            node.children = [child for child in node.children if child not in span]
            for child in node.children[:]:
                if child.role != "case" or pos == "det":
                    governed.attach(child, "dep" if child.role == "case" else child.role)
                    child.role = (
                        "case" if child.role == "dep" and child.pos == "prep" else child.role
                    )
            node.children = [child for child in node.children if child.parent is node]
    governed.attach(link, "dep")
    link.role = role
    _merge(span, link, senses[0], senses)
    return link


def _merge(span: list[Node], head: Node, entry: Entry, senses: tuple[Entry, ...]) -> None:
    for node in span:
        if node is not head:
            for child in node.children[:]:
                if child not in span:
                    role = child.role
                    head.attach(child, "dep")
                    child.role = role
            if node.parent and node in node.parent.children:
                node.parent.children.remove(node)
            node.parent = None
    english = entry.english.lower()
    inflected = not english.endswith(span[-1].word) or not english.startswith(span[0].word)
    unchanging = span[-1].tag == "NNS" and span[-1].word == span[-1].lemma  # "species"
    head.number = "pl" if (inflected or unchanging) and entry.pos == "n" else "sg"
    head.tokens = tuple(node.index for node in span)
    head.text = " ".join(node.text for node in span)
    head.word, head.lemma, head.pos = head.text.lower(), english, entry.pos
    head.features = {"proper": "yes"} if "proper" in head.features or "NNP" in head.tag else {}
    head.senses = senses if len(senses) > 1 else ()
    head.use(entry)
    if entry.pos == "adv" and head.role in _ADVERBIAL:
        head.role = "advmod"
