"""Reads a JSON object so that a bad value costs only the field or entry that holds it."""

from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")


def salvage(form: TypeAdapter[T], stored: dict[str, Any]) -> tuple[T, bool]:
    """The value, and whether it is whole. Each of its fields needs a default, and `stored` is used up."""
    is_whole = True
    while True:
        try:
            return form.validate_python(stored), is_whole
        except ValidationError as error:
            is_whole = False
            places = [_innermost(stored, each["loc"]) for each in error.errors(include_input=False)]
        for holder, key in places:
            if key in holder:
                del holder[key]
            elif key is None:
                holder.clear()


def _innermost(holder: dict[str, Any], path: tuple[int | str, ...]) -> tuple[dict[str, Any], Any]:
    """The last object on the way to a fault, and its key that leads there."""
    key = path[0] if path and path[0] in holder else None
    inner = holder.get(key) if isinstance(key, str) else None
    if isinstance(inner, dict) and len(path) > 1 and path[1] in inner:
        return _innermost(inner, path[1:])
    return holder, key
