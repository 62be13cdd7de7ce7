"""A library's or the system's own words. They exist only in English, and mean nothing to a teacher."""

from harf.core.wording import LANGUAGES


def only_in_english(text: str) -> dict[str, str]:
    """A value for a wording, which the other languages leave out."""
    return {language: text if language == "en" else "" for language in LANGUAGES}
