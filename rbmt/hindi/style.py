"""The choices that English leaves open, and those of a house style."""

from dataclasses import dataclass
from enum import StrEnum


class Politeness(StrEnum):
    AAP = "aap"
    TUM = "tum"
    TU = "tu"


class Gender(StrEnum):
    MASCULINE = "m"
    FEMININE = "f"


class Register(StrEnum):
    NEUTRAL = "neutral"
    OFFICIAL = "official"
    EVERYDAY = "everyday"


class Endings(StrEnum):
    VOWEL = "e"  # गई, गए
    GLIDE = "ye"  # गयी, गये


class Digits(StrEnum):
    AS_WRITTEN = "as written"
    DEVANAGARI = "devanagari"


@dataclass(frozen=True, slots=True)
class Style:
    you: Politeness = Politeness.AAP
    speaker: Gender = Gender.MASCULINE
    listener: Gender = Gender.MASCULINE
    drop_subject: bool = False
    register: Register = Register.NEUTRAL
    domain: str = ""
    nukta: bool = True
    endings: Endings = Endings.VOWEL
    digits: Digits = Digits.AS_WRITTEN
    lakh_crore: bool = False
