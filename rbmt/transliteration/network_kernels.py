"""The features of a letter in its word, and the beam search over the network's choices.

A feature is a row of the embedding. Letters are 1 to 26, and 0 is the space around a word.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
Bytes = NDArray[np.uint8]

ALPHABET = 27
REACH = 5  # letters seen on each side
MOST_CHUNKS = 512
HISTORY = 3  # earlier chunks seen
SPANS = ((-1, 0), (0, 1), (1, 2), (-2, 0), (-1, 1), (0, 2))
SPAN_ROWS = 4093

NAME_ROW = 1  # Row 0 is padding.
FIRST_LETTER_ROW = 2
FIRST_HISTORY_ROW = FIRST_LETTER_ROW + (2 * REACH + 1) * ALPHABET
FIRST_SPAN_ROW = FIRST_HISTORY_ROW + HISTORY * MOST_CHUNKS
FIRST_WORD_ROW = FIRST_SPAN_ROW + SPAN_ROWS
ROWS = FIRST_WORD_ROW + ALPHABET**2
LETTER_FEATURES = 2 * REACH + 1 + len(SPANS)

BEAM = 3
MARGIN = 3.0  # A spelling this far behind the best, in log probability, is dropped.


@njit
def _code(letters: Bytes, first: int, last: int) -> int:
    code = 0
    for place in range(first, last + 1):
        code = code * ALPHABET + (letters[place] if 0 <= place < len(letters) else 0)
    return code


@njit
def letter_features(letters: Bytes, place: int, rows: Ints) -> None:
    """Fill `rows` with the letters, pairs and triples around a place."""
    for slot in range(2 * REACH + 1):
        at = place + slot - REACH
        rows[slot] = FIRST_LETTER_ROW + slot * ALPHABET + _code(letters, at, at)
    for slot in range(len(SPANS)):
        code = _code(letters, place + SPANS[slot][0], place + SPANS[slot][1])
        rows[2 * REACH + 1 + slot] = FIRST_SPAN_ROW + (code * len(SPANS) + slot) % SPAN_ROWS


@njit
def word_feature(letters: Bytes, place: int) -> int:
    """Every letter sees all the pairs in its word, which hint at the word's origin."""
    return FIRST_WORD_ROW + int(_code(letters, place - 1, place))


@njit
def history_feature(chunks: Ints, place: int, back: int) -> int:
    """What was chosen for an earlier letter. Chunk 0 is silence."""
    chunk = chunks[place - back - 1] if place > back else 0
    return FIRST_HISTORY_ROW + back * MOST_CHUNKS + int(chunk)


@njit(fastmath=True)
def _add(total: Floats, matrix: NDArray[np.generic], row: int, factor: np.float32) -> None:
    for unit in range(len(total)):
        total[unit] += factor * np.float32(matrix[row, unit])


@njit(cache=True, fastmath=True, error_model="numpy")
def best_chunks(
    letters: Bytes,
    embedding: NDArray[np.int8],
    scales: Floats,
    hidden: Floats,
    output: Floats,
    choices: Ints,
    starts: Ints,
) -> Ints:
    """The likeliest chunk for each letter of a name.

    Letter k may sound as choices[starts[k]:starts[k + 1]]. The last row of `hidden` and the last
    column of `output` are biases.
    """
    size, width, depth = len(letters), embedding.shape[1], hidden.shape[1]
    word = np.zeros(width, np.float32)
    context = np.zeros(width, np.float32)
    first = np.zeros(width, np.float32)
    second = np.zeros(depth, np.float32)
    logits = np.zeros(MOST_CHUNKS, np.float32)
    rows = np.zeros(LETTER_FEATURES, np.int32)
    active = np.zeros(width, np.int32)
    paths, new_paths = np.zeros((BEAM, size), np.int32), np.zeros((BEAM, size), np.int32)
    scores, new_scores = np.zeros(BEAM, np.float32), np.zeros(BEAM, np.float32)

    for place in range(size + 2):
        row = word_feature(letters, place) if place <= size else NAME_ROW
        _add(word, embedding, row, scales[row])
    for place in range(size):
        letter_features(letters, place, rows)
        for unit in range(width):
            context[unit] = word[unit]
        for slot in range(LETTER_FEATURES):
            row = int(rows[slot])
            _add(context, embedding, row, scales[row])
        start, end = starts[letters[place]], starts[letters[place] + 1]
        for path in range(BEAM):
            new_scores[path] = -1e9
        for path in range(BEAM if place else 1):
            if scores[path] < scores[0] - MARGIN:
                break
            for unit in range(width):
                first[unit] = context[unit]
            for back in range(HISTORY):
                row = history_feature(paths[path], place, back)
                _add(first, embedding, row, scales[row])
            count = 0
            for unit in range(width):
                active[count] = unit
                count += first[unit] > 0
            for unit in range(depth):
                second[unit] = hidden[width, unit]
            for k in range(count):
                _add(second, hidden, active[k], first[active[k]])
            top = np.float32(-1e9)
            for k in range(end - start):
                chunk = choices[start + k]
                logit = output[chunk, depth]
                for unit in range(depth):
                    logit += max(second[unit], np.float32(0)) * output[chunk, unit]
                logits[k] = logit
                top = max(top, logit)
            total = np.float32(0)
            for k in range(end - start):
                total += np.exp(logits[k] - top)
            base = scores[path] - top - np.log(total)
            for k in range(end - start):
                _offer(
                    new_paths, new_scores, paths[path], place, choices[start + k], base + logits[k]
                )
        paths, new_paths, scores, new_scores = new_paths, paths, new_scores, scores
    best: Ints = paths[0]
    return best


@njit(inline="always")
def _offer(paths: Ints, scores: Floats, path: Ints, place: int, chunk: int, score: float) -> None:
    """Put a path with one more chunk into a beam, which stays sorted."""
    rank = BEAM
    while rank and score > scores[rank - 1]:
        rank -= 1
        if rank + 1 < BEAM:
            scores[rank + 1] = scores[rank]
            for earlier in range(place + 1):
                paths[rank + 1, earlier] = paths[rank, earlier]
    if rank < BEAM:
        scores[rank] = score
        for earlier in range(place):
            paths[rank, earlier] = path[earlier]
        paths[rank, place] = chunk
