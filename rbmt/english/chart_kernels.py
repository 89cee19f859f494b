"""A Viterbi chart over spans, symbols and head words.

Scores are at most 0, apart from a rule's bonus: they say how much worse a choice is than the
network's favourite. An item is dropped once it falls `beam` below that.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
Bits = NDArray[np.int64]  # a set of symbols in each row

NEVER = np.float32(-1e9)
# The columns of an item. For a single word, LEFT is -1 and LABEL is its tag, not a role.
SYMBOL, HEAD, LEFT, RIGHT, LABEL = range(5)
# The columns of a rule.
PARENT, ROLE, HEAD_IS_LEFT = range(3)


class Tables(NamedTuple):
    """The grammar. Terminals are the tags, then the word terminals."""

    pair_starts: Ints  # left symbol * symbols + right symbol: its first rule
    precedes: Bits  # by right symbol: the left symbols of its rules
    rules: Ints
    rule_bonuses: Floats
    terminal_symbols: Ints
    terminal_bonuses: Floats
    as_sentence: Floats
    as_fragment: Floats
    ignored: NDArray[np.bool_]  # by tag
    marks: NDArray[np.bool_]  # by tag: punctuation, which attaches at no cost
    punct: int
    loose: int  # the role of a fragment that fits nowhere


class Chart(NamedTuple):
    items: Ints
    scores: Floats
    spans: Ints  # start, end: the first item of the span and the one after its last
    slots: Ints  # head, symbol: where that item is, if it lies in the span being built
    ranks: Ints  # word, head: the rank of that arc, or -1
    outside: Floats  # by head: its best arc out of the span being built


@njit(forceinline=True, _nrt=False)  # Counting references to the arrays would double its time.
def _add(
    items: Ints,
    scores: Floats,
    slots: Ints,
    first: int,
    count: int,
    item: tuple[int, int, int, int, int],
    score: float,
) -> int:
    """Keep the better of the new item and its rival in the span; return the new count."""
    symbol, head = item[SYMBOL], item[HEAD]
    slot = slots[head, symbol]
    if not (first <= slot < count and items[slot, SYMBOL] == symbol and items[slot, HEAD] == head):
        if count == len(scores):
            return count
        slot = slots[head, symbol] = count
        count += 1
    elif scores[slot] >= score:
        return count
    scores[slot] = score
    items[slot, SYMBOL], items[slot, HEAD], items[slot, LEFT] = symbol, head, item[LEFT]
    items[slot, RIGHT], items[slot, LABEL] = item[RIGHT], item[LABEL]
    return count


@njit(cache=True)
def _seed(
    grammar: Tables, chart: Chart, places: Ints, tags: Floats, terminals: Ints, margin: float
) -> int:
    """Enter each word under its likely tags and its word terminals."""
    count = 0
    for start, word in enumerate(places):
        first, best = count, tags[word].argmax()
        for choice in range(tags.shape[1] + terminals.shape[1]):
            if choice < tags.shape[1]:
                terminal, tag, score = choice, choice, tags[word, choice]
            else:
                terminal, tag, score = terminals[word, choice - tags.shape[1]], best, 0.0
            if terminal >= 0 and score > -margin:
                item = (np.int64(grammar.terminal_symbols[terminal]), np.int64(word), -1, -1, tag)
                score += grammar.terminal_bonuses[terminal]
                count = _add(chart.items, chart.scores, chart.slots, first, count, item, score)
        chart.spans[start, start + 1, 0], chart.spans[start, start + 1, 1] = first, count
    return count


@njit(inline="always")
def _has(sets: Bits, row: int, symbol: int) -> bool:
    return bool(sets[np.uint32(row), np.uint32(symbol) >> 6] >> (symbol & 63) & 1)


@njit(inline="always")
def _look_outside(heads: Ints, best_arcs: Floats, low: int, high: int, outside: Floats) -> None:
    """Note each word's best arc to a head that is not between `low` and `high`."""
    for word in range(low, high + 1):
        best = NEVER
        for rank in range(heads.shape[1]):
            head = heads[word, rank]
            leaves = (head == word) | (head < low) | (head > high)
            best = max(best, best_arcs[word, rank] if leaves else NEVER)
        outside[word] = best


@njit(cache=True)
def _fill(
    grammar: Tables,
    chart: Chart,
    places: Ints,
    count: int,
    heads: Ints,
    roles: Floats,
    best_arcs: Floats,
    free: NDArray[np.bool_],
    beam: float,
    fragments: Ints,
    fragment_scores: Floats,
) -> None:
    """Build every span from two shorter ones, and note the best fragment of each."""
    items, scores, spans, slots, ranks, outside = chart
    pair_starts, rules, bonuses = grammar.pair_starts, grammar.rules, grammar.rule_bonuses
    punct, as_fragment, precedes = grammar.punct, grammar.as_fragment, grammar.precedes
    size, symbols = len(places), len(as_fragment)
    # Most spans are empty and most pairs of items fit no rule, so neither is visited.
    ends, end_counts = np.empty((size, size), np.int32), np.zeros(size, np.int32)
    wanted = np.zeros((size * size, precedes.shape[1]), np.int64)  # by span: what may precede it
    for width in range(1, size + 1):
        for start in range(size - width + 1):
            end = start + width
            low, high, first, prepared = places[start], places[end - 1], count, False
            for split in range(end_counts[start]):
                middle = ends[start, split]
                first_right, last_right = spans[middle, end, 0], spans[middle, end, 1]
                if first_right == last_right:
                    continue
                for left in range(spans[start, middle, 0], spans[start, middle, 1]):
                    symbol, left_head = items[left, SYMBOL], items[left, HEAD]
                    if not _has(wanted, middle * size + end - 1, symbol):
                        continue
                    for right in range(first_right, last_right):
                        if not _has(precedes, items[right, SYMBOL], symbol):
                            continue
                        right_head = items[right, HEAD]
                        linked = (
                            max(ranks[left_head, right_head], ranks[right_head, left_head]) >= 0
                        )
                        if not (linked | free[left_head] | free[right_head]):
                            continue
                        if not prepared:
                            prepared = True
                            _look_outside(heads, best_arcs, low, high, outside)
                        pair = symbol * symbols + items[right, SYMBOL]
                        for rule in range(pair_starts[pair], pair_starts[pair + 1]):
                            head, word = right_head, left_head
                            if rules[rule, HEAD_IS_LEFT]:
                                head, word = word, head
                            role = rules[rule, ROLE]
                            score = scores[left] + scores[right] + bonuses[rule]
                            if role != punct or not free[word]:
                                if ranks[word, head] < 0:
                                    continue
                                score += roles[word, ranks[word, head], role]
                            if score + outside[head] > -beam:
                                parent = np.int64(rules[rule, PARENT])
                                item = (parent, np.int64(head), left, right, np.int64(role))
                                count = _add(items, scores, slots, first, count, item, score)
            if width > 1:
                spans[start, end, 0], spans[start, end, 1] = first, count
            elif free[low]:
                outside[low] = 0
            else:
                _look_outside(heads, best_arcs, low, high, outside)
            fragments[start, end], fragment_scores[start, end] = -1, NEVER
            for k in range(spans[start, end, 0], spans[start, end, 1]):
                symbol = items[k, SYMBOL]
                score = scores[k] + as_fragment[symbol] + max(outside[items[k, HEAD]], -2 * beam)
                if score > fragment_scores[start, end]:
                    fragments[start, end], fragment_scores[start, end] = k, score
                for part in range(precedes.shape[1]):
                    wanted[start * size + end - 1, part] |= precedes[symbol, part]
            if spans[start, end, 0] < spans[start, end, 1]:
                ends[start, end_counts[start]] = end
                end_counts[start] += 1


@njit(cache=True)
def _best_cover(fragments: Ints, fragment_scores: Floats, cost: float) -> tuple[Ints, float]:
    """The items of the best sequence of fragments, and its score. A lone word may have none."""
    size = len(fragments) - 1
    best = np.zeros(size + 1)
    starts = np.zeros(size + 1, np.int32)
    for end in range(1, size + 1):
        best[end], starts[end] = best[end - 1] - 100, end - 1
        for start in range(end):
            score = best[start] + fragment_scores[start, end] - cost
            if score > best[end]:
                best[end], starts[end] = score, start
    chosen = np.empty(size, np.int32)
    count, end = 0, size
    while end:
        chosen[count] = fragments[starts[end], end]
        count, end = count + 1, starts[end]
    return chosen[:count], best[size] + cost


@njit(cache=True)
def _read_off(items: Ints, top: int, result: Ints) -> None:
    """Write the tags, heads and roles below an item."""
    stack = [np.int64(top)]
    while stack:
        item = items[stack.pop()]
        if item[LEFT] < 0:
            result[item[HEAD], 0] = item[LABEL]
        else:
            word = items[item[LEFT], HEAD] + items[item[RIGHT], HEAD] - item[HEAD]
            result[word, 1], result[word, 2] = item[HEAD], item[LABEL]
            stack.append(np.int64(item[LEFT]))
            stack.append(np.int64(item[RIGHT]))


@njit(cache=True)
def _join(root: int, heads: Ints, roles: Floats, loose: int, result: Ints) -> None:
    """Hang each word that has no head yet on its likeliest one that makes no cycle."""
    for word in range(len(result)):
        if word != root and result[word, 1] < 0:
            chosen, role = root, loose
            for rank in range(heads.shape[1]):
                above = heads[word, rank]
                while above >= 0 and above != word:
                    above = result[above, 1]
                if heads[word, rank] >= 0 and above < 0:
                    chosen, role = heads[word, rank], roles[word, rank].argmax()
                    break
            result[word, 1], result[word, 2] = chosen, role


@njit(cache=True)
def parse(
    grammar: Tables,
    starts: Ints,
    all_tags: Floats,
    all_terminals: Ints,
    all_heads: Ints,
    all_roles: Floats,
    room: int,
    beam: float,
    tag_margin: float,
    fragment_cost: float,
) -> tuple[Ints, Ints]:
    """Each word's tag, head and role, and each sentence's number of fragments (0: whole)."""
    results = np.full((len(all_tags), 3), -1, np.int32)
    pieces = np.zeros(len(starts) - 1, np.int32)
    items, scores = np.empty((room, 5), np.int32), np.empty(room, np.float32)
    slots = np.zeros(((starts[1:] - starts[:-1]).max(), len(grammar.as_fragment)), np.int32)
    for sentence in range(len(pieces)):
        rows = slice(starts[sentence], starts[sentence + 1])
        tags, heads, roles, result = all_tags[rows], all_heads[rows], all_roles[rows], results[rows]
        size = len(tags)
        ranks = np.full((size, size), -1, np.int32)
        best_arcs = np.full(heads.shape, NEVER, np.float32)
        rooted = np.full(size, -2 * beam)
        free, places, kept = np.empty(size, np.bool_), np.empty(size, np.int32), 0
        for word in range(size):
            tag = result[word, 0] = tags[word].argmax()
            free[word] = grammar.marks[tag]
            if not grammar.ignored[tag]:
                places[kept] = word
                kept += 1
            for rank in range(heads.shape[1]):
                if heads[word, rank] >= 0:
                    ranks[word, heads[word, rank]] = rank
                    best_arcs[word, rank] = roles[word, rank].max()
                if heads[word, rank] == word:
                    rooted[word] = best_arcs[word, rank]
        places = places[:kept]
        spans = np.zeros((kept + 1, kept + 1, 2), np.int32)
        fragments = np.empty((kept + 1, kept + 1), np.int32)
        fragment_scores = np.empty((kept + 1, kept + 1), np.float32)
        chart = Chart(items, scores, spans, slots, ranks, np.empty(size, np.float32))
        count = _seed(grammar, chart, places, tags, all_terminals[rows], tag_margin)
        _fill(
            grammar, chart, places, count, heads, roles, best_arcs, free, beam,
            fragments, fragment_scores,
        )  # fmt: skip
        chosen, score = _best_cover(fragments, fragment_scores, fragment_cost)
        whole, whole_score = -1, score - fragment_cost * (len(chosen) == 1) - 1e-3
        for k in range(spans[0, kept, 0], spans[0, kept, 1]):
            score = scores[k] + grammar.as_sentence[items[k, SYMBOL]] + rooted[items[k, HEAD]]
            if score > whole_score:
                whole, whole_score = k, score
        if whole >= 0:
            _read_off(items, whole, result)
            root = items[whole, HEAD]
        else:
            pieces[sentence] = max(len(chosen), 1)
            for k in chosen:
                if k >= 0:
                    _read_off(items, k, result)
            root = -1
            for word in range(size):
                if result[word, 1] < 0 and (root < 0 or rooted[word] > rooted[root]):
                    root = word
        _join(root, heads, roles, grammar.loose, result)
    return results, pieces
