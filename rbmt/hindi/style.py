"""The choices that English leaves open."""

from dataclasses import dataclass
from enum import StrEnum


class Politeness(StrEnum):
    AAP = "aap"
    TUM = "tum"
    TU = "tu"


class Gender(StrEnum):
    MASCULINE = "m"
    FEMININE = "f"


@dataclass(frozen=True, slots=True)
class Style:
    you: Politeness = Politeness.AAP
    speaker: Gender = Gender.MASCULINE
    listener: Gender = Gender.MASCULINE
    drop_subject: bool = False
