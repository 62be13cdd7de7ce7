"""What a new kiosk starts with: its vocabulary's picture words, as a list for each level and each topic."""

from collections import defaultdict

from harf.alphabets.picture_words import picture_words
from harf.alphabets.vocabulary import Vocabulary
from harf.classroom.setup import Setup, WordList
from harf.core.wording import locale


def starter_setup(vocabulary: Vocabulary) -> Setup:
    levels, topics = defaultdict(list), defaultdict(list)
    for entry in picture_words(vocabulary):
        levels[entry.level].append(entry.word)
        topics[entry.topic].append(entry.word)
    named = {_level_name(level, vocabulary): levels[level] for level in sorted(levels)}
    return Setup(lists=tuple(WordList(name, tuple(words)) for name, words in (named | topics).items()))


def _level_name(level: int, vocabulary: Vocabulary) -> str:
    return locale(vocabulary.language)["kiosk"]["level"].format(level=level)
