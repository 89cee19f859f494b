"""Cut a line of English into tokens."""

import re
from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from rbmt.english.respelling import Wordings
from rbmt.files import Source
from rbmt.lexicon.store import CACHED_WORDS


class Kind(IntEnum):
    WORD = auto()
    NUMBER = auto()
    LITERAL = auto()  # a URL, placeholder or foreign text: a noun that comes out unchanged
    EMOJI = auto()
    MARK = auto()


class Token(NamedTuple):
    text: str
    kind: Kind
    glued: bool  # no space before it
    seen_as: str  # the word that the parser is given


OPENS, CLOSES = "“", "”"  # how the parser sees the marks around highlighted words
_LETTER = r"A-Za-z\u00b5\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0300-\u036f\u1e00-\u1eff"
_FOREIGN = r"\u0370-\u1dff\u1f00-\u1fff\u3040-\ud7af"
_PICTURE = r"\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u231a-\u23ff"
_BRACED = r"\{\{[^{}]{1,80}\}\}|\$?\{[^{}]{0,80}\}|`[^`]{1,200}`|</?[A-Za-z][^<>]{0,200}>"
_ADDRESS_LIKE = r"(?<!\S)\S{0,200}?(?:://|\w[@_\\]\w|\w\.[A-Za-z]{2})\S*"
_FOREIGN_RUN = rf"[{_FOREIGN}](?:[{_FOREIGN}\u200c\u200d]|[ ,-]{{1,2}}(?=[{_FOREIGN}]))*"
_PHONE = (
    r"(?<![\w.,])(?:(?:\+\d{1,3}|\(0?\d{2,4}\))(?:[ -]\d{2,5}){2,4}|\+\d{1,3}[ ]\d{10}"
    r"|(?!19\d\d\b|20\d\d\b)\d{4,5}(?:[ ]\d{3,6}){1,3})(?![.,]?\d)"
)
_FIGURE = r"(?>\d{1,20}(?:\.\d{1,20})?|\.\d{1,20})"
# A number, a variable, or both: 2, x, 2x², mc2, πr². Two letters alone would be a word.
_TERM = (
    rf"(?>(?:(?:{_FIGURE})?(?:[A-Za-zα-ω]{{1,3}}[²³2]|[α-ω]?[A-Za-zα-ω])|{_FIGURE}[²³%]?)"
    r"(?!(?!x\d)[\w'’]|[.,]\d|-[a-z]{2}))"
)
_SIDE = rf"-?{_TERM}(?:[ ]?[-+−×x*/÷^][ ]?{_TERM}){{0,9}}"
_SUM = rf"(?<![\w.,'’/-]){_SIDE}(?:[ ]?(?:[=≠≈≤≥]|[<>]=?)[ ]?{_SIDE}){{1,4}}"
_PRODUCT = rf"(?<![\w.,]){_FIGURE}(?:[ ]?[+×÷^][ ]?{_FIGURE}){{1,9}}(?![.,]?\d)"
_CHUNK = re.compile(rf"(?:{_BRACED}|{_FOREIGN_RUN}|{_SUM}|{_PHONE}|{_PRODUCT}|[^\s\u200b\ufeff])+")
_SPANS_SPACES = re.compile(rf"[{{`<{_FOREIGN}\u200b\ufeff=>≠≈≤≥+×÷^]|\d\)?[ ]\d")
# What typesetting leaves in words: soft and hard hyphens, ligatures, and accents for apostrophes.
_TYPESET = re.compile(r"[\xad\u2010\u2011\u2060\ufb00-\ufb06]|[´ʼ](?<=[A-Za-z].)|`(?<=n`)(?=t\b)")
_PLAINLY = {"\xad": "", "\u2060": "", "\u2010": "-", "\u2011": "-", "´": "'", "ʼ": "'", "`": "'"}
_EITHER_NUMBER = re.compile(r"([A-Za-z]{3,40})\((e?s)\)(\W*)")  # student(s)
_RANGE = re.compile(r"(\d[\d.]{0,9})(?![ap]m)([a-z]{1,4})([-–]\d[\d.]{0,9}\2\W*)")  # 5km-10km
# A word that only the lexicon can tell from several, between any brackets and stops: TCP/IP, C++.
_WITH_SYMBOLS = re.compile(
    r"""([("“‘\[]{0,3})(\w{1,40}[/+#&][\w/+#&]{0,40})([)"”’\].,;:!?]{0,4})"""
)
_CLITIC = re.compile(r"(?i)(?<=\w)(?:n['’]t|['’](?:s|re|ve|ll|d|m))$")
_PATTERNS = rf"""
(?P<address>(?i:https?://|ftp://|file://|mailto:|www\.)
      (?:\([^\s()]*\)|[^\s<>"“”()])*(?:\([^\s()]*\)|[^\s<>"“”().,;:!?\]'’])
    | [\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+
    | (?:[\w-]{{1,63}}\.){{1,6}}(?:EXTENSIONS)\b(?:/[^\s<>"“”()]*[\w/])?
    | (?<![\w.])\.(?:EXTENSIONS)\b | (?<![\w/])(?:~?/[\w.-]+){{2,}}(?<!\.)/? | [A-Z]:\\[\w\\.-]*\w)
| (?P<sum>{_SUM})
| (?P<phone>{_PHONE}) | (?P<date>\b\d\d?-[A-Z][A-Za-z]{{2}}-\d\d\b)
| (?P<product>{_PRODUCT})
| (?P<count>(?<!\d)%(?:\d+\$|\(\w+\))?[0-9.]*l{{0,2}}[diuf](?![a-z]))
| (?P<literal>{_BRACED} | {_FOREIGN_RUN} | &\#?\w{{1,8}}; | (?<![\w-])--[a-z][\w-]* | ^-[A-Za-z]\b
    | (?<!\d)%(?:(?:\d+\$|\(\w+\))?[0-9.-]*[sSx@]|\d+|[A-Z_]{{2,}}%|-?[A-Za-z]\b)
    | \b(?=[A-Za-z\d]{{5,64}}\b)(?!Rs|INR|USD)  # an identifier, which someone may have to type
      (?:[A-Za-z]*\d+[A-Za-z]+\d\w{{2,}} | [a-z]+\d+[A-Z]\w* | [A-Za-z]+\d{{5,}}\b | XX+\d+)
    | \d[\d.]{{0,9}}°(?:\d[\d.]{{0,9}}['′’](?:\d[\d.]{{0,9}}["″”])?[NSEW]?|[NSEW])(?!\w)
    | \b\w[\w.]{{0,80}}\(\) | \b[a-z]\w{{1,40}}(?:\.[a-z]\w{{1,40}}){{2,20}}\b  # names in programs
    | \b[a-z]{{3,20}}(?:[A-Z][a-z]{{1,20}}){{1,9}}\b
    | §+\d(?:[.\d]*\d)?(?:\(\w{{1,4}}\))* | (?<=\()[a-z](?=\)) | \b[A-Za-z]\([a-z]\)
    | \b[A-Z][a-z]{{1,8}}(?:\+[A-Z\d]\w*)+
    | \b[A-Z](?:\+\+|\#(?!\w)) | (?<!\w)[@\#$][A-Za-z_]\w+ | [A-Za-z0-9]{{1,64}}(?:_[A-Za-z0-9]+)+)
| (?P<emoji>[0-9\#*]\ufe0f?\u20e3 | (?<!\w)[:;]-?[()DP](?!\w)
    | [{_PICTURE}][{_PICTURE}\ufe0f\u200d\U000e0020-\U000e007f]*)
| (?P<numeral>\d+(?:st|nd|rd|th|ST|ND|RD|TH)\b | \d*0['’]?s\b
    | (?<![$£€₹])\d+(?!UNITS)[A-Z]\b)
| (?P<number>(?:(?<![\w).%])[-+−±~≈<>≤≥\#]|(?<![\w.)])\.)?\d+(?:(?:[.,:/–-]|%[–-])\d+)*
      (?:[½¼¾] | (?!UNITS)[a-z]\b | (?:/-|\+)(?![\w+])
        | ['′’]\d\d?["″”] | (?:\(\w{{1,3}}\))+)? | [½¼¾])
| (?P<short>(?:[A-Za-z]\.){{2,}}(?:[A-Z]\b)? | [A-Z]\.[A-Z]\b | (?:ABBREVIATIONS)\.
    | (?<!\d)[A-HJ-Z]\.(?!\.) | [A-Z]{{1,3}}&[A-Z]{{1,3}}\b | °[CF]\b | US\$)
| (?P<word>(?<=[\w}}>`])['’]s\b | (?:Rs|INR|USD)(?=\d) | (?<=\d)[a-z]{{1,4}}(?=-\d)
    | [{_LETTER}][{_LETTER}\d]*(?:(?:['’-]|(?<=\d)[.,:](?=\d))[{_LETTER}\d]+)*[²³]?)
| (?P<mark>[!?]+ | \[(?:…|\.\.\.)\] | (?P<repeated>.)(?P=repeated)*)
"""
# The parser knows these words, and not the things that they stand for.
_SEEN_AS = {
    "address": "http://www.com",
    "sum": "Smith",
    "phone": "555-555-5555",
    "date": "01/01/2001",
    "product": "5",
    "count": "5",
    "literal": "Smith",
    "emoji": ":)",
}
_KINDS = {
    "address": Kind.LITERAL,
    "sum": Kind.LITERAL,
    "phone": Kind.NUMBER,
    "date": Kind.NUMBER,
    "product": Kind.NUMBER,
    "count": Kind.NUMBER,
    "literal": Kind.LITERAL,
    "emoji": Kind.EMOJI,
    "numeral": Kind.WORD,
    "number": Kind.NUMBER,
    "short": Kind.WORD,
    "word": Kind.WORD,
    "mark": Kind.MARK,
}


class Tokeniser:
    """`meant` gives the word that a misspelling stands for, and any other word as it is."""

    def __init__(
        self,
        tables: Mapping[str, Source],
        is_known: Callable[[str], bool],
        meant: Callable[[str], str],
    ) -> None:
        rows = [row for _, row in tables["tokens"].rows(("text", "kind", "parts"))]
        self.wordings = Wordings(tables["wordings"], f"{_BRACED}|{_ADDRESS_LIKE}")
        self.abbreviations = {
            text.lower(): kind for text, kind, _ in rows if kind in ("title", "abbreviation")
        }
        self.number_signs = {text.lower() for text, kind, _ in rows if kind == "before_number"}
        self._prefixes = {text for text, kind, _ in rows if kind == "prefix"}
        self._contractions = {
            text: parts.split() for text, kind, parts in rows if kind == "contraction"
        }
        self._likes = {text: parts for text, kind, parts in rows if kind == "like"}
        self._units = {text: parts or text for text, kind, parts in rows if kind == "unit"}
        self._is_known, self._meant = is_known, meant
        short = {
            re.escape(spelling[:-1])
            for text, kind, _ in rows
            if text.lower() in self.abbreviations
            for spelling in (
                text,
                text.capitalize(),
                text.upper(),
                text.lower() * (kind == "title"),
            )
            if spelling
        }
        extensions = [re.escape(text) for text, kind, _ in rows if kind == "extension"]
        extensions += [extension.upper() for extension in extensions]
        patterns = _PATTERNS.replace("ABBREVIATIONS", "|".join(sorted(short)))
        patterns = patterns.replace("UNITS", "|".join(map(re.escape, self._units)) or "_")
        self._pattern = re.compile(
            patterns.replace("EXTENSIONS", "|".join(extensions)), re.X | re.S
        )
        self._cached = lru_cache(maxsize=CACHED_WORDS)(self._chunk)

    def tokenise(self, line: str) -> list[Token]:
        if not line.isascii() or "`" in line:
            line = _TYPESET.sub(lambda m: _PLAINLY.get(m[0], normalize("NFKC", m[0])), line)
        chunks = _CHUNK.findall(line) if _SPANS_SPACES.search(line) else line.split()
        return [token for tokens in map(self._cached, chunks) for token in tokens]

    def seen_as(self, word: str) -> str:
        return self._likes.get(word) or self._meant(word)

    def whole(self, word: str) -> Token:
        """A word that someone else has tokenised."""
        tokens = self._cached(word)
        return tokens[0] if len(tokens) == 1 else Token(word, Kind.WORD, False, word)

    def _chunk(self, chunk: str) -> tuple[Token, ...]:
        """The tokens of a stretch between spaces."""
        plain = chunk.isalpha() and chunk.isascii() and (chunk.islower() or chunk[0].isupper())
        if plain and chunk.lower() not in self._contractions:
            return (Token(chunk, Kind.WORD, False, self.seen_as(chunk)),)
        if parts := _RANGE.fullmatch(chunk):
            return self._chunk(parts[1] + parts[3])
        if (parts := _EITHER_NUMBER.fullmatch(chunk)) and self._is_known(parts[1] + parts[2]):
            return self._chunk("".join(parts.groups()))
        if (parts := _WITH_SYMBOLS.fullmatch(chunk)) and self._is_known(parts[2].lower()):
            before, word, after = parts.groups()
            following = [token._replace(glued=True) for token in self._chunk(after)]
            whole = Token(word, Kind.WORD, bool(before), self.seen_as(word))
            return (*self._chunk(before), whole, *following)
        tokens: list[Token] = []
        glued = False
        for match in self._pattern.finditer(chunk):
            if match[0].isspace():  # Within what looked like a placeholder: <<two words>>.
                glued = False
                continue
            group = match.lastgroup or "mark"
            for text in self._parts(normalize("NFC", match[0])) if group == "word" else [match[0]]:
                kind = _KINDS[group]
                if glued and tokens[-1].kind is Kind.NUMBER:
                    text = self._units.get(text, text)
                if group == "word" and not text.isalpha():
                    kind = Kind.MARK if text == "-" else Kind.NUMBER if text.isdecimal() else kind
                seen_as = _SEEN_AS.get(group) or self.seen_as(text)
                if group == "number":
                    seen_as = seen_as.strip("+±~≈<>≤≥#").partition("(")[0]
                tokens.append(Token(text, kind, glued, seen_as))
                glued = True
        return tuple(tokens)

    def _parts(self, word: str) -> Iterator[str]:
        """Split off a clitic, and split at hyphens unless the lexicon has the whole."""
        if parts := self._contractions.get(word.lower()):
            yield from parts
            return
        clitic = _CLITIC.search(word, max(len(word) - 3, 0))
        stem = word[: clitic.start()] if clitic else word
        first, *rest = stem.split("-")
        code = first.isupper() and len(rest) == 1 and rest[0].isdecimal()
        if not rest or code or self._is_known(stem.lower()):
            yield stem
        else:
            if first.lower() in self._prefixes:
                first += "-" + rest.pop(0)
            yield first
            for part in rest:
                yield from ("-", part)
        if clitic:
            yield clitic[0]


def spell(tokens: list[Token]) -> str:
    """The text of some tokens, spaced as it was."""
    return "".join(token.text if token.glued else " " + token.text for token in tokens).lstrip()
