"""A large, slow parser that labels plain text for the small one to learn from.

It is a pretrained encoder, tuned on the treebanks. Translating never needs it.
"""

import random
from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from rbmt.batching import batched
from rbmt.english.conllu import Analysis
from rbmt.english.features import HINT, PLAIN
from rbmt.english.labels import ROLES, TAGS
from rbmt.english.training import Scorer, answers, half_precision, learn, shuffled
from rbmt.errors import InputError, Problem

LAYERS = 9  # An encoder's last layers add little to syntax.
BATCH_WORDS = 800
EPOCHS = 3
RATES = 1.3e-4, 2e-3  # of the encoder, and of the layers above it


class Teacher(Scorer):
    def __init__(self, name: str) -> None:
        """`name` is an encoder at Hugging Face, or a folder that holds one."""
        encoder = AutoModel.from_pretrained(
            name, num_hidden_layers=LAYERS, use_safetensors=True, attn_implementation="eager"
        )
        super().__init__(encoder.config.hidden_size, 192, 192, 0.1)
        self.tokeniser = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
        self.encoder = encoder.eval()  # Its dropout would double the time.
        encoder.embeddings.requires_grad_(False)

    def forward(self, trees: Sequence[Analysis], heads: Tensor | None) -> tuple[Tensor, ...]:
        """A word's state is that of its first piece."""
        words = [[w.partition(HINT)[0][:30].translate(PLAIN) for w in t.words] for t in trees]
        pieces = self.tokeniser(
            words, is_split_into_words=True, padding=True, truncation=True, return_tensors="pt"
        )
        lengths = torch.tensor(list(map(len, words)))
        firsts = torch.zeros(len(words), int(lengths.max()), dtype=torch.long)
        for row in range(len(words)):
            places = {word: at for at, word in reversed(list(enumerate(pieces.word_ids(row))))}
            found = [places.get(word, 0) for word in range(len(words[row]))]
            firsts[row, : len(found)] = torch.tensor(found)
        with half_precision():
            states = self.encoder(**pieces).last_hidden_state
        return self.score(states[torch.arange(len(words))[:, None], firsts], lengths, heads)

    def study(self, trees: Sequence[Analysis], report: Callable[[str], None]) -> None:
        chance = random.Random(0)
        batches = [batch for _ in range(EPOCHS) for batch in shuffled(trees, BATCH_WORDS, chance)]
        above = [self.distance, *self.output.parameters(), *self.role.parameters()]
        groups = [{"params": self.encoder.parameters()}, {"params": above}]
        optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        for step, batch in enumerate(batches, 1):
            for group, rate in zip(optimiser.param_groups, RATES, strict=True):
                group["lr"] = rate * min(step / 50, 1.02 - step / len(batches))
            gold = answers(batch)
            loss = learn(self(batch, gold[1]), gold, self, optimiser)
            if step % 100 == 0:
                report(f"step {step} of {len(batches)}: loss {loss:.3f}")

    def label(self, sentences: Sequence[Sequence[str]]) -> Iterator[Analysis]:
        """The shortest sentences come first. Heads are chosen word by word."""
        self.eval()
        blanks = map(Analysis, sorted(sentences, key=len))
        for batch in batched(blanks, lambda tree: len(tree.words) + 2, 2 * BATCH_WORDS):
            with torch.inference_mode():
                best = [scores.argmax(-1).tolist() for scores in self(batch, None)]
            for tree, tags, heads, roles in zip(batch, *best, strict=True):
                places = range(len(tree.words))
                tree.tags = [TAGS[tags[place]] for place in places]
                tree.heads = [-1 if heads[place] == place else heads[place] for place in places]
                tree.roles = [ROLES[roles[place]] for place in places]
                yield tree


def taught_by(
    name: str,
    trees: Sequence[Analysis],
    sentences: Sequence[Sequence[str]],
    report: Callable[[str], None],
) -> list[Analysis]:
    """The sentences, as an encoder labels them once it has studied the trees."""
    torch.manual_seed(0)
    try:
        teacher = Teacher(name)
    except (OSError, ValueError) as error:
        raise InputError(Problem(name, 0, f"cannot be loaded as an encoder: {error}")) from None
    teacher.study(trees, report)
    return list(teacher.label(sentences))
