"""What a new kiosk starts with: its vocabulary's picture words, as a list for each level and each topic."""

from collections import defaultdict
from dataclasses import replace

from harf.alphabets.picture_words import picture_words
from harf.alphabets.vocabulary import Vocabulary
from harf.classroom.setup import MAX_LISTS, Setup, WordList
from harf.core.wording import locale

_EDITION = 1
_FIRST_RELEASES_NAMES = ("الحيوانات", "المدرسة", "الطعام")
"""Its lists whose names are topics too. Where one is missing, the teacher has deleted or renamed it."""


def starter_setup(vocabulary: Vocabulary) -> Setup:
    levels, topics = defaultdict(list), defaultdict(list)
    for entry in picture_words(vocabulary):
        levels[entry.level].append(entry.word)
        topics[entry.topic].append(entry.word)
    named = {_level_name(level, vocabulary): levels[level] for level in sorted(levels)}
    lists = tuple(WordList(name, tuple(words)) for name, words in (named | topics).items())
    return Setup(lists=lists, starters=_EDITION if lists else 0)


def with_new_starters(setup: Setup, starters: Setup) -> Setup:
    """Once, after the teacher's own lists and as far as there is room. One that she deletes stays deleted."""
    if setup.starters >= starters.starters:
        return setup
    if any(each in setup.lists for each in starters.lists):  # it has had them, and lost only the note of that
        return replace(setup, starters=starters.starters)
    taken = {each.name for each in setup.lists}
    new = [
        replace(each, name=_free_name(each.name, taken))
        for each in starters.lists
        if each.name in taken or each.name not in _FIRST_RELEASES_NAMES
    ]
    room = max(MAX_LISTS - len(setup.lists), 0)
    return replace(setup, lists=(*setup.lists, *new[:room]), starters=starters.starters)


def _free_name(name: str, taken: set[str]) -> str:
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each not in taken)


def _level_name(level: int, vocabulary: Vocabulary) -> str:
    return locale(vocabulary.language)["kiosk"]["level"].format(level=level)
