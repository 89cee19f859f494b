"""Read a request's fields from its query string, its form or its JSON."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import Depends, HTTPException, Request


async def _read(request: Request) -> dict[str, Any]:
    """A field that is null or empty counts as absent, unless it is the text."""
    kind = request.headers.get("content-type", "").lower()
    try:
        fields = _decoded(request.scope["query_string"])
        if kind.startswith("multipart/"):
            async with request.form(max_files=0) as form:
                fields |= _grouped(form.multi_items())
        elif body := await request.body():
            fields = {**fields, **(json.loads(body) if "json" in kind else _decoded(body))}
        json.dumps(fields, ensure_ascii=False).encode()  # JSON can hold half a character.
    except UnicodeError:
        raise HTTPException(400, "the request is not in UTF-8") from None
    except (ValueError, TypeError, RecursionError):
        raise HTTPException(400, "the body is not a JSON object") from None
    return {name: v for name, v in fields.items() if v not in (None, "") or (name, v) == ("q", "")}


Fields = Annotated[dict[str, Any], Depends(_read)]


def _decoded(form: bytes) -> dict[str, Any]:
    """Starlette would read the unescaped Hindi of `curl -d` as Latin-1."""
    return _grouped(parse_qsl(form.decode(), keep_blank_values=True, errors="strict"))


def _grouped(pairs: Iterable[tuple[str, object]]) -> dict[str, Any]:
    """A repeated field becomes a list."""
    lists: dict[str, list[object]] = {}
    for name, value in pairs:
        lists.setdefault(name, []).append(value)
    return {name: values if len(values) > 1 else values[0] for name, values in lists.items()}


def described(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's first complaint about each field."""
    first: dict[object, str] = {}
    for error in errors:
        name = next((part for part in error["loc"] if part not in ("body", "query", "path")), "")
        message = re.sub("^Value error, |^Input ", "", error["msg"])
        first.setdefault(name, "is missing" if error["type"] == "missing" else message)
    return "; ".join(f"{name or 'the body'}: {message}" for name, message in first.items())
