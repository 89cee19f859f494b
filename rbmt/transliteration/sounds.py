"""Devanagari as a string of sounds, in which every vowel is a letter of its own.

कमला is "कअमअलआ" and शर्मा is "शअरमआ". Any string of sounds can be written as a well-formed word.
"""

import re

VOWELS = "अआइईउऊऋएऐऑओऔ"
CONSONANTS = "कखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसह"
VIRAMA, NUKTA, ANUSVARA = "्", "़", "ं"

_SIGNS = dict(zip(VOWELS, ["", *"ािीुूृेैॉोौ"], strict=True))
_VOWEL_OF = {sign: vowel for vowel, sign in _SIGNS.items()}
# A dotted consonant is one sound, so it goes by its precomposed code point.
_DOTTED = {"ज": "\u095b", "ड": "\u095c", "ढ": "\u095d", "फ": "\u095e"}
_WRITTEN = {c: c for c in CONSONANTS} | {one: c + NUKTA for c, one in _DOTTED.items()}
_SYLLABLE = re.compile(
    f"(?:([{CONSONANTS}])({NUKTA}?)([{''.join(_VOWEL_OF)}{VIRAMA}]?)|([{VOWELS}]))([ँं]?)"
)
_HALF_NASAL = re.compile(f"(?<=[{VOWELS}])(?:[ङञणन](?=[कखगघचछजझटठडढतथदधस])|म(?=[पबभ]))")
_CROWDED = re.compile("(?<=[ऑॉ])ं(?=([पबभ])|[क-ह])")  # The sign of ऑ leaves no room for a dot.


def to_sounds(word: str) -> str:
    """The sounds of an NFC word, or "" if it is not plain Devanagari.

    As in newspapers, क़, ख़ and ग़ lose their dots, and an anusvara stands for a chandrabindu or
    a half nasal: हिन्दी is read as हिंदी.
    """
    if _SYLLABLE.sub("", word):
        return ""
    sounds = ""
    for consonant, nukta, sign, vowel, nasal in _SYLLABLE.findall(word):
        if consonant:
            sounds += _DOTTED.get(consonant, consonant) if nukta else consonant
            vowel = _VOWEL_OF.get(sign, "")
        sounds += vowel + (ANUSVARA if nasal else "")
    sounds = _HALF_NASAL.sub(ANUSVARA, sounds)
    return sounds[:-1] if word[-1:] in CONSONANTS + NUKTA else sounds


def dotted(letter: str, chunk: str) -> str:
    """The lexicon always writes f as फ़ and z as ज़. Other sources often leave the dot out."""
    plain = {"f": "फ", "z": "ज"}.get(letter)
    return chunk.replace(plain, _DOTTED[plain]) if plain else chunk


def to_devanagari(sounds: str) -> str:
    """Write sounds in NFC. A nasal sign with nothing to sit on is left out."""
    word = last = ""
    for sound in sounds:
        if sound in _WRITTEN:
            word += VIRAMA + _WRITTEN[sound] if last in _WRITTEN else _WRITTEN[sound]
        elif sound in _SIGNS:
            word += _SIGNS[sound] if last in _WRITTEN else sound
        elif last and last != ANUSVARA:
            word += ANUSVARA
        last = sound if word else ""
    return _CROWDED.sub(lambda m: ("म" if m[1] else "न") + VIRAMA, word)
