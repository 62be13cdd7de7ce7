"""Reading a request's body, within a stated size, and sending a file."""

import json
from typing import IO, Any, TypeVar

from flask import Response, abort, request

from harf.core.refusal import Refusal
from harf.core.wording import wording

_MAX_JSON_BYTES = 8 * 2**10

T = TypeVar("T")


class TooLarge(Refusal):
    status = 413


def too_large(limit: int) -> TooLarge:
    unit, count = ("megabytes", limit >> 20) if limit >> 20 else ("kilobytes", limit >> 10)
    return TooLarge("too_large", size=wording("teacher", unit, count=count))


def upload(limit: int) -> IO[bytes]:
    if (request.content_length or 0) > limit:
        raise too_large(limit)
    return request.stream


def fields() -> dict[str, Any]:
    upload(_MAX_JSON_BYTES)
    try:
        parsed = json.loads(request.get_data())
    except (ValueError, RecursionError):
        parsed = None
    return parsed if isinstance(parsed, dict) else abort(400, "The body must be a JSON object.")


def field(name: str, kind: type[T]) -> T:
    value = fields().get(name)
    return (
        value if isinstance(value, kind) else abort(400, f"The JSON body needs {name}, as {kind.__name__}.")
    )


def download(content: bytes, name: str, kind: str) -> Response:
    return Response(
        content, content_type=kind, headers={"Content-Disposition": f"attachment; filename={name}"}
    )
