"""The wording that pupils and teachers read: one file a language, in locales/."""

import json
from functools import cache
from pathlib import Path

LANGUAGES = ("ar", "en")
_FOLDER = Path(__file__).parents[1] / "locales"


@cache
def locale(language: str) -> dict[str, dict[str, str]]:
    """Sentences by section and key. `{name}` stands for a value."""
    return json.loads((_FOLDER / f"{language}.json").read_bytes())


def wording(section: str, key: str, /, **values: object) -> dict[str, str]:
    """One sentence in each language."""
    # Isolated, so that a Latin name or path cannot reorder the Arabic around it.
    isolated = {
        name: f"\N{FIRST STRONG ISOLATE}{value}\N{POP DIRECTIONAL ISOLATE}"
        if isinstance(value, str)
        else value
        for name, value in values.items()
    }
    return {
        language: locale(language)[section][key].format_map(values if language == "en" else isolated)
        for language in LANGUAGES
    }
