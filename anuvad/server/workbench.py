"""What the workbench's page asks for."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import unquote

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from pydantic import BaseModel, Field

from anuvad.engines import EngineName
from anuvad.server import explanations, listings
from anuvad.server.access import Access
from anuvad.server.desks import Desk
from anuvad.tools import terms
from anuvad.translator import Translator
from ebmt.example import LONGEST, Status
from rbmt.hindi.style import Gender, Politeness

MOST_CHARACTERS = 5000


class _Style(BaseModel):
    you: Politeness | None = None
    speaker: Gender | None = None
    listener: Gender | None = None


class _Text(BaseModel):
    text: Annotated[str, Field(max_length=MOST_CHARACTERS)]
    engine: EngineName = EngineName.AUTO
    style: _Style = _Style()


class _Correction(BaseModel):
    english: str
    hindi: str


class _Changes(BaseModel):
    english: str | None = None
    hindi: str | None = None
    domain: str | None = None
    status: Status | None = None
    links: str | None = None


def router(settings: dict[str, Any], editor: Desk, access: Access) -> APIRouter:
    async def admit(request: Request) -> None:
        key = request.headers.get("authorization", "").removeprefix("Bearer").strip()
        access.check_owner(request, unquote(key))

    routes = APIRouter(prefix="/workbench", dependencies=[Depends(admit)])
    desks = {engine: Desk(**settings | {"engine": engine}) for engine in EngineName}
    project: Path | None = settings.get("project")

    @routes.get("/revision")
    async def revision() -> object:
        return await editor.revision()

    @routes.get("/project")
    async def summary() -> object:
        def describe(translator: Translator) -> object:
            awaiting = "SELECT status, count(*) FROM examples WHERE status = ?"
            counts = [s.query(awaiting, [Status.REVIEW])[0][1] for s in translator.examples.own]
            return {
                "name": project and project.resolve().name,
                "engines": list(EngineName),
                "engine": settings.get("engine", EngineName.AUTO),
                "style": asdict(translator.resources.style)
                | {name: settings[name] for name in _Style.model_fields if settings.get(name)},
                "awaiting": sum(counts),
                "suites": list(listings.suites(translator)),
            }

        return await editor.run(describe)

    @routes.post("/explain")
    async def explain(wanted: _Text) -> object:
        job = partial(explanations.explained, text=wanted.text)
        return await desks[wanted.engine].run(job, **wanted.style.model_dump(exclude_none=True))

    @routes.post("/translate")
    async def translate(wanted: _Text) -> object:
        def job(translator: Translator) -> object:
            paragraphs = translator.paragraphs(wanted.text, lines=True)
            return [sentence.hindi for each in paragraphs for sentence in each.sentences]

        return await desks[wanted.engine].run(job, **wanted.style.model_dump(exclude_none=True))

    @routes.get("/examples")
    async def examples(
        text: Annotated[str, Query(max_length=LONGEST)] = "",
        status: Status | None = None,
        shipped: bool = False,
        page: Annotated[int, Query(ge=0, le=1_000_000)] = 0,
    ) -> object:
        return await editor.run(lambda t: listings.examples(t, text, status, shipped, page))

    @routes.post("/examples")
    async def correct(pair: _Correction) -> object:
        return listings.example(await editor.run(lambda t: t.examples.prefer(**dict(pair))))

    @routes.patch("/examples/{number}")
    async def edit(number: int, changes: _Changes) -> object:
        edited = await editor.run(lambda t: t.examples.edit(number, **dict(changes)))
        return listings.example(edited)

    @routes.delete("/examples/{number}")
    async def remove(number: int) -> None:
        await editor.run(lambda translator: translator.examples.remove([number]))

    @routes.get("/terms")
    async def glossary(text: str = "") -> object:
        return await editor.run(lambda translator: listings.glossary(translator, text))

    @routes.post("/terms")
    async def add_term(term: terms.Term) -> None:
        await editor.run(lambda translator: terms.add(translator.resources, term))

    @routes.delete("/terms")
    async def remove_term(english: str, pos: str) -> None:
        await editor.run(lambda translator: terms.remove(translator.resources, english, pos))

    @routes.get("/suite")
    async def suite(name: str, engine: EngineName = EngineName.AUTO) -> object:
        def run(translator: Translator) -> object:
            if not (results := listings.suites(translator).get(name)):
                raise HTTPException(400, f'there is no suite "{name}"')
            return listings.by_class(translator, results())

        return await desks[engine].run(run)

    return routes
