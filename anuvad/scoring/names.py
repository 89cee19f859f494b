"""The metrics on offer. The command line reads this without importing any of them."""

from enum import StrEnum


class MetricName(StrEnum):
    CHRF = "chrf"
    BLEU = "bleu"
    TER = "ter"
    METEOR = "meteor"
    RIBES = "ribes"
    CHARACTER = "character"
    CDER = "cder"

    @property
    def label(self) -> str:
        return {"chrf": "chrF++", "character": "CharacTER"}.get(self, self.upper())

    @property
    def counts_errors(self) -> bool:
        """Whether a lower score is the better one."""
        return self in (MetricName.TER, MetricName.CHARACTER, MetricName.CDER)

    @property
    def aligns_words(self) -> bool:
        """Whether its time grows much faster than a line's length."""
        return self.counts_errors or self is MetricName.RIBES
