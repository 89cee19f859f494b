"""The protocols of LibreTranslate and of Apertium's APy. Only APy's /translate has `langpair`."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse
from pydantic import AfterValidator, BaseModel, Field, ValidationError

from anuvad.exchange.markup import language
from anuvad.server.access import Access
from anuvad.server.desks import Desk
from anuvad.server.fields import Fields, described
from anuvad.server.texts import detected, translations
from anuvad.translator import Translator
from ebmt.example import Example, Status

MOST_CHARACTERS, MOST_TEXTS, MOST_ALTERNATIVES = 100_000, 1000, 10  # in one request


def _bounded(q: str | list[str]) -> str | list[str]:
    texts = [q] if isinstance(q, str) else q
    if len(texts) > MOST_TEXTS or sum(map(len, texts)) > MOST_CHARACTERS:
        raise ValueError(f"the limit is {MOST_CHARACTERS:,} characters in {MOST_TEXTS:,} texts")
    return q


def _language(*codes: str) -> AfterValidator:
    """Takes a code with any region, as in en_US or hi-IN."""

    def check(code: str) -> str:
        if (found := language(code.strip())) not in codes:
            raise ValueError(f'"{code[:20]}" is not supported: Anuvad translates en to hi')
        return found

    return AfterValidator(check)


Text = Annotated[str, AfterValidator(_bounded)]


class _Pair(BaseModel):
    source: Annotated[str, _language("en", "eng", "auto")] = "en"
    target: Annotated[str, _language("hi", "hin")] = "hi"
    api_key: str = ""


class _Translation(_Pair):
    q: Annotated[str | list[str], AfterValidator(_bounded)]
    format: Literal["text", "html"] = "text"
    alternatives: Annotated[int, Field(ge=0)] = 0

    def answer(self, translator: Translator) -> dict[str, Any]:
        texts = [self.q] if isinstance(self.q, str) else self.q
        others = min(self.alternatives, MOST_ALTERNATIVES)
        found = [translations(translator, text, self.format == "html", others) for text in texts]
        answer: dict[str, list[Any]] = {"translatedText": [best for best, *_ in found]}
        if self.source == "auto":
            answer["detectedLanguage"] = [detected(translator, text) for text in texts]
        if others:
            answer["alternatives"] = [rest for _, *rest in found]
        return {name: v[0] if isinstance(self.q, str) else v for name, v in answer.items()}


class _Sample(_Pair):
    q: Text


class _Suggestion(_Sample):
    s: str


def _envelope(data: object, status: int = 200, details: str | None = None) -> JSONResponse:
    body = {"responseData": data, "responseDetails": details, "responseStatus": status}
    return JSONResponse(body | {"error": details} if details else body, status)


def router(desk: Desk, editor: Desk, access: Access) -> APIRouter:
    routes = APIRouter()

    async def apertium(fields: dict[str, Any]) -> JSONResponse:
        source, bar, target = str(fields["langpair"]).partition("|")
        if not bar:
            return _envelope(None, 400, 'langpair: should be like "eng|hin"')
        try:
            sample = _Sample.model_validate(fields | {"source": source, "target": target})
        except ValidationError as error:
            return _envelope(None, 400, described(error.errors()))
        html = str(fields.get("format")).startswith("html")
        [hindi] = await desk.run(lambda translator: translations(translator, sample.q, html))
        return _envelope({"translatedText": hindi})

    @routes.api_route("/translate", methods=["GET", "POST"])
    async def translate(fields: Fields) -> JSONResponse:
        if "langpair" in fields:
            return await apertium(fields)
        wanted = _Translation.model_validate(fields)
        if wanted.api_key:
            access.check_key(wanted.api_key)
        return JSONResponse(await desk.run(wanted.answer))

    @routes.api_route("/listPairs", methods=["GET", "POST"])
    async def list_pairs() -> JSONResponse:
        return _envelope([{"sourceLanguage": "eng", "targetLanguage": "hin"}])

    @routes.api_route("/languages", methods=["GET", "POST"])
    async def languages() -> object:
        return [
            {"code": "en", "name": "English", "targets": ["hi"]},
            {"code": "hi", "name": "Hindi", "targets": []},
        ]

    @routes.post("/detect")
    async def detect(fields: Fields) -> object:
        text = _Sample.model_validate(fields).q
        return [await desk.run(lambda translator: detected(translator, text))]

    @routes.post("/suggest")
    async def suggest(request: Request, fields: Fields) -> object:
        access.check_owner(request, str(fields.get("api_key", "")))
        pair = _Suggestion.model_validate(fields)
        example = Example(pair.q, pair.s, source="suggestion", status=Status.REVIEW)
        outcome = await editor.run(lambda translator: translator.examples.add([example]))
        if outcome.faults:
            raise HTTPException(400, f"not saved: {outcome.faults[0]}")
        return {"success": True}

    @routes.get("/health")
    async def health() -> object:
        return {"status": "ok"}

    return routes
