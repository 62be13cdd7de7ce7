"""The wording that pupils and teachers read: in locales/, a folder a language and a file a section."""

import json
from functools import cache
from pathlib import Path

LANGUAGES = ("ar", "en")
_FOLDER = Path(__file__).parents[1] / "locales"


@cache
def locale(language: str) -> dict[str, dict[str, str]]:
    """Sentences by section and key. `{name}` stands for a value."""
    return {path.stem: json.loads(path.read_bytes()) for path in sorted((_FOLDER / language).glob("*.json"))}


def wording(section: str, key: str, /, **values: object) -> dict[str, str]:
    """One sentence in each language. A value may itself be such a wording."""
    return {
        language: locale(language)[section][key].format_map(
            {name: _in_language(value, language) for name, value in values.items()}
        )
        for language in LANGUAGES
    }


def _in_language(value: object, language: str) -> object:
    if isinstance(value, dict):
        return value[language]
    if isinstance(value, str) and language == "ar":  # a Latin name or path must not reorder the sentence
        return f"\N{FIRST STRONG ISOLATE}{value}\N{POP DIRECTIONAL ISOLATE}"
    return value
