"""Learn the network's weights from a treebank, with PyTorch."""

import copy
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from rbmt.batching import batched
from rbmt.english.augmentation import Augmenter
from rbmt.english.conllu import Analysis
from rbmt.english.features import HINT, MAX_FEATURES, Evidence, word_features
from rbmt.english.labels import ROLES, TAGS
from rbmt.english.lstm_kernels import quantised

EMBEDDING, HIDDEN, LAYERS, ARC, LABEL = 128, 160, 3, 96, 64
REACH = 12  # Distances beyond this share one bias.
BATCH_WORDS = 1000
DROPOUT = 0.22
IGNORE = -100


class Scorer(nn.Module):
    """From each word's state to the scores of its tags, heads and roles."""

    def __init__(self, size: int, arc: int, label: int, dropout: float) -> None:
        super().__init__()
        self.parts, self.dropout = [len(TAGS), 1, arc, arc, label, label], dropout
        self.output = nn.Linear(size, sum(self.parts))
        self.role = nn.Linear(label, len(ROLES))
        self.distance = nn.Parameter(torch.zeros(2 * REACH + 1))

    def drop(self, states: Tensor) -> Tensor:
        """Drop the same units all along a sentence."""
        mask = states.new_ones(states.shape[0], 1, states.shape[2])
        return states * functional.dropout(mask, self.dropout, self.training)

    def score(self, states: Tensor, lengths: Tensor, heads: Tensor | None) -> tuple[Tensor, ...]:
        """Tags, heads (a root is its own head), and roles under `heads` or the likeliest ones."""
        count, width, _ = states.shape
        places = torch.arange(width)
        with half_precision():
            outputs = self.output(self.drop(states))
        tags, root, seeker, target, dependent, head = outputs.float().split(self.parts, -1)
        arcs = self.drop(seeker.relu()) @ target.transpose(1, 2) / 4
        arcs = arcs + self.distance[(places - places[:, None]).clamp(-REACH, REACH) + REACH]
        arcs = torch.where(torch.eye(width, dtype=torch.bool), root, arcs)
        arcs = arcs.masked_fill(places >= lengths[:, None, None], -1e4)
        heads = arcs.argmax(-1) if heads is None else heads.clamp(min=0)
        roles = self.role((dependent + head[torch.arange(count)[:, None], heads]).relu())
        return tags, arcs, roles


class Model(Scorer):
    """A bidirectional LSTM. network.py runs the same sums."""

    def __init__(self, features: int) -> None:
        super().__init__(2 * HIDDEN, ARC, LABEL, DROPOUT)
        self.embedding = nn.EmbeddingBag(features, EMBEDDING, mode="sum", padding_idx=0)
        nn.init.normal_(self.embedding.weight[1:], std=0.1)
        sizes = [EMBEDDING] + [2 * HIDDEN] * (LAYERS - 1)
        self.lstms = nn.ModuleList(
            nn.LSTM(size, HIDDEN, batch_first=True) for size in sizes for _ in range(2)
        )

    def forward(self, features: Tensor, lengths: Tensor, heads: Tensor) -> tuple[Tensor, ...]:
        count, width, _ = features.shape
        places = torch.arange(width)
        mirror = torch.where(places < lengths[:, None], lengths[:, None] - 1 - places, places)
        rows = torch.arange(count)[:, None]
        states = self.embedding(features.flatten(0, 1)).view(count, width, -1)
        with half_precision():
            for layer in range(LAYERS):
                states = self.drop(states)
                rightward = self.lstms[2 * layer](states)[0]
                leftward = self.lstms[2 * layer + 1](states[rows, mirror])[0][rows, mirror]
                states = torch.cat([rightward, leftward], -1)
        return self.score(states, lengths, heads)


def half_precision() -> torch.autocast:
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


def answers(trees: Sequence[Analysis]) -> Tensor:
    """Each word's tag, head and role, as numbers."""
    gold = np.full((3, len(trees), max(len(tree.words) for tree in trees)), IGNORE, np.int64)
    for row, tree in enumerate(trees):
        gold[:, row, : len(tree.words)] = [
            [TAGS.index(tag) if tag in TAGS else IGNORE for tag in tree.tags],
            [head if head >= 0 else place for place, head in enumerate(tree.heads)],
            [ROLES.index(role) for role in tree.roles],
        ]
    return torch.from_numpy(gold)


def learn(
    scores: Sequence[Tensor], gold: Tensor, model: nn.Module, optimiser: torch.optim.Optimizer
) -> float:
    """Take one step, and return the loss."""
    parts = [
        functional.cross_entropy(part.flatten(0, 1), wanted.flatten())
        for part, wanted in zip(scores, gold, strict=True)
    ]
    loss = torch.stack(parts).sum()
    optimiser.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(model.parameters(), 2.0)
    optimiser.step()
    return float(loss.item())


def shuffled(trees: Sequence[Analysis], words: int, chance: random.Random) -> list[list[Analysis]]:
    """Batches of sentences of about one length."""
    order = sorted(trees, key=lambda tree: len(tree.words) * chance.uniform(0.92, 1.08))
    batches = list(batched(order, lambda tree: len(tree.words) + 2, words))
    chance.shuffle(batches)
    return batches


class Batches:
    """Sentences as tensors, with the noise that prepares the network for real text."""

    def __init__(
        self, trees: Sequence[Analysis], taught: Sequence[Analysis], evidence: Evidence
    ) -> None:
        self.trees, self.extras = [*trees, *taught], len(trees)
        self.random = random.Random(0)
        describe = cache(lambda word: word_features(word, evidence))
        counts = Counter(name for t in self.trees for word in t.words for name in describe(word))
        counts.update({f"hint {tag}": 1000 for tag in TAGS})
        self.augmenter = Augmenter(trees, evidence, self.random)
        self.names = ["", *sorted(name for name, count in counts.items() if count > 1)]
        ids = {name: number for number, name in enumerate(self.names)}
        # Rare features are hidden most often, so that unknown words are no surprise.
        self.hiding = torch.tensor([0.05 + 0.8 / (1 + counts[name]) for name in self.names])

        @cache
        def encode(word: str) -> list[int]:
            row = [ids.get(name, 0) for name in describe(word)]
            return row + [0] * (MAX_FEATURES - len(row))

        self.encode = encode

    def recased(self, words: Sequence[str]) -> Sequence[str]:
        chance = self.random.random()
        if chance < 0.05:
            return [word.lower() for word in words]
        if chance < 0.08 and len(words) < 16:
            return [word.capitalize() if len(word) > 3 else word for word in words]
        return words

    def hinted(self, tree: Analysis) -> Sequence[str]:
        words = self.recased(tree.words)
        if self.random.random() > 0.15:
            return words
        return [
            word + HINT + tag if self.random.random() < 0.15 else word
            for word, tag in zip(words, tree.tags, strict=True)
        ]

    def tensors(self, trees: Sequence[Analysis]) -> tuple[Tensor, Tensor, Tensor]:
        width = max(len(tree.words) for tree in trees)
        features = np.zeros((len(trees), width, MAX_FEATURES), np.int64)
        for row, tree in enumerate(trees):
            features[row, : len(tree.words)] = list(map(self.encode, self.hinted(tree)))
        ids = torch.from_numpy(features)
        ids = ids * (torch.rand(ids.shape) > self.hiding[ids])
        return ids, torch.tensor([len(tree.words) for tree in trees]), answers(trees)

    def __iter__(self) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
        extra = [self.augmenter.sentence() for _ in range(self.extras)]
        trees = [*self.trees, *filter(None, extra)]
        return map(self.tensors, shuffled(trees, BATCH_WORDS, self.random))


def train(
    trees: Sequence[Analysis],
    taught: Sequence[Analysis],
    evidence: Evidence,
    output: Path,
    epochs: int,
    report: Callable[[str], None],
) -> None:
    """Train on the treebanks and on what a teacher labelled, and write the weights' average."""
    torch.manual_seed(0)
    batches = Batches(trees, taught, evidence)
    model = Model(len(batches.names))
    average = copy.deepcopy(model)
    optimiser = torch.optim.AdamW(
        model.parameters(), betas=(0.9, 0.95), weight_decay=0.03, fused=True
    )
    steps = 0
    for epoch in range(epochs):
        optimiser.param_groups[0]["lr"] = 3e-3 * min(1.0, 1.5 * (1 - epoch / epochs))
        losses = []
        for features, lengths, gold in batches:
            losses.append(learn(model(features, lengths, gold[1]), gold, model, optimiser))
            steps += 1
            if steps % 8 == 0:
                for mean, weight in zip(average.parameters(), model.parameters(), strict=True):
                    mean.data.lerp_(weight.data, max(0.02, 40 / (steps + 32)))
        report(f"epoch {epoch + 1} of {epochs}: loss {sum(losses) / len(losses):.3f}")
    _save(average, batches.names, output)


def _save(model: Model, names: list[str], output: Path) -> None:
    """Store each matrix as 8-bit integers, with a scale for each column."""
    weights = {name: value.detach().numpy() for name, value in model.state_dict().items()}
    arrays: dict[str, Any] = {
        "features": np.frombuffer("\n".join(names).encode(), np.uint8),
        "sizes": np.array([HIDDEN, LAYERS, ARC, LABEL]),
        "distance": weights["distance"],
        "role": weights["role.weight"].T,
        "role_bias": weights["role.bias"],
        "output_bias": weights["output.bias"],
    }

    def quantise(name: str, matrix: Any) -> None:
        arrays[name], arrays[name + "_scale"] = quantised(matrix)

    arrays["embedding_scale"] = step = np.abs(weights["embedding.weight"]).max() / 127
    arrays["embedding"] = np.round(weights["embedding.weight"] / step).astype(np.int8)
    quantise("output", weights["output.weight"].T)
    for number in range(2 * LAYERS):
        lstm = f"lstms.{number}."
        quantise(f"input{number}", weights[lstm + "weight_ih_l0"].T)
        quantise(f"state{number}", weights[lstm + "weight_hh_l0"].T)
        arrays[f"bias{number}"] = weights[lstm + "bias_ih_l0"] + weights[lstm + "bias_hh_l0"]
    with output.open("wb") as file:
        np.savez(file, **arrays)
