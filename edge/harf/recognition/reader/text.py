from collections.abc import Iterable

from harf.core.events import Event, Letter, WordEnd


def to_text(events: Iterable[Event], separator: str = "") -> str:
    """`separator` goes between the signs of a word, and a space between words."""
    words: list[list[str]] = [[]]
    for event in events:
        if isinstance(event, Letter):
            words[-1].append(event.letter)
        elif isinstance(event, WordEnd):
            words.append([])
    return " ".join(separator.join(word) for word in words if word)
