"""A project's anuvad.toml."""

import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from enum import StrEnum
from typing import Any

from rbmt.errors import InputError, Problem, unknown
from rbmt.files import Source
from rbmt.hindi.style import Style

_KINDS: dict[str, Any] = {field.name: field.type for field in fields(Style)}


def read_style(source: Source, domains: Collection[str]) -> Style:
    text = source.normalised()
    try:
        settings = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        message, _, place = str(error).partition(" (at line ")
        raise InputError(Problem(source.name, int(place.split(",")[0] or 0), message)) from None
    problems = []
    for name, value in settings.items():
        if message := _mistake(name, value, domains):
            found = re.search(rf"(?m)^\W*{re.escape(name)}", text)
            line = text.count("\n", 0, found.end()) + 1 if found else 0
            problems.append(Problem(source.name, line, message))
    if problems:
        raise InputError(*problems)
    return restyled(Style(), settings)


def restyled(style: Style, settings: Mapping[str, Any]) -> Style:
    """The style with the settings that are not None."""
    return replace(style, **{n: _KINDS[n](v) for n, v in settings.items() if v is not None})


def _mistake(name: str, value: object, domains: Collection[str]) -> str:
    kind = _KINDS.get(name)
    if kind is None:
        return unknown("setting", name, _KINDS)
    if kind is bool:
        return "" if isinstance(value, bool) else f'"{name}" is true or false, without quotes'
    allowed = list(kind) if issubclass(kind, StrEnum) else ["", *sorted(domains)]
    choices = ", ".join(f'"{choice}"' for choice in allowed)
    return "" if value in allowed else f'"{name}" is one of {choices}'
