"""What the checks of stored JSON files share."""

from pydantic import BaseModel, PositiveInt, ValidationError

_PLAINER = {  # pydantic's words for these are Python's, and the user wrote JSON
    "unexpected_keyword_argument": "there is no such field",
    "tuple_type": "input should be a list",
    "dataclass_type": "input should be an object",
    "model_type": "input should be an object",
}


class Versioned(BaseModel):
    """Read before the rest of a stored file, whose fields a newer format may have changed."""

    format_version: PositiveInt


def describe_fault(error: Exception) -> str:
    """The cause, for the middle of a sentence. A failed validation gives its first bad field."""
    if not isinstance(error, ValidationError):
        return str(error)
    fault = error.errors()[0]
    message = fault["msg"].removeprefix("Value error, ")
    message = _PLAINER.get(fault["type"], message[0].lower() + message[1:])
    return ": ".join(filter(None, (".".join(map(str, fault["loc"])), message)))
