"""Word lists as teachers paste and save them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from harf.alphabets.spelling import Word, normalise
from harf.alphabets.vocabulary import Vocabulary
from harf.classroom.list_reading import cues
from harf.classroom.list_reading.columns import Layout, find_columns, likeliest
from harf.classroom.list_reading.entries import MOST_WORDS_IN_ENTRY, find_entries
from harf.classroom.list_reading.files import read_sheets
from harf.classroom.setup import MAX_WORD_LENGTH, MAX_WORDS, Setup, WordList, too_many_words
from harf.classroom.spellable import spell_entries

MAX_LETTERS = 16
_MOST_ENTRIES = 5 * MAX_WORDS  # spelled before the words are counted, since many may be refused
_MOST_DOUBTFUL = 50


class Refused(NamedTuple):
    word: str
    reason: str
    """One of `harf.alphabets.spelling.Reason`, `too_long`, `not_a_word`, `name` or `other_column`."""
    character: str = ""


class ParsedList(NamedTuple):
    words: tuple[Word, ...]
    refused: tuple[Refused, ...]
    doubtful: tuple[Word, ...] = ()
    """Of the refused, those that only look like a title or a name. The teacher may know better."""
    keeps_phrases: bool | None = None
    """Whether words with only a space between them stayed together; None where there are none."""


def read_layout(content: bytes, vocabulary: Vocabulary) -> Layout:
    return find_columns(read_sheets(content), vocabulary)


def parse_list(
    layout: Layout,
    vocabulary: Vocabulary,
    *,
    chosen: Collection[int] | None = None,
    keep_phrases: bool | None = None,
) -> ParsedList:
    """`chosen` are places among the columns. It and `keep_phrases` are guessed unless they are given."""
    chosen = likeliest(layout.columns) if chosen is None else chosen
    columns = {place: column for place, column in enumerate(layout.columns) if column.kind != "names"}
    taken = [column for place, column in columns.items() if place in chosen]
    cells = [cell.text for cell in sorted(cell for column in taken for cell in column.cells)]
    found = find_entries(cells, vocabulary)
    if keep_phrases is None:
        keep_phrases = found.look_whole or any(cues.role_of(column.heading) == "word" for column in taken)
    entries, doubts = _sorted_out(found.texts, keep_phrases=keep_phrases or bool(vocabulary.separator))
    words, refused, *_ = check_entries(entries, vocabulary)
    doubts += [Refused(text, "not_a_word") for text in (*layout.titles, *found.asides)]
    others = [
        Refused(cell.text, "other_column")
        for place, column in columns.items()
        if place not in chosen and column.kind in ("words", "notes")
        for cell in column.cells
    ]
    return ParsedList(
        words,
        tuple(dict.fromkeys((*refused, *doubts, *others))),
        tuple(word for word in _could_be_words(doubts, vocabulary) if word not in words),
        keep_phrases if any(" " in text for text in found.texts) and not vocabulary.separator else None,
    )


def check_entries(entries: Sequence[str], vocabulary: Vocabulary) -> ParsedList:
    """Takes each as it is, with no guess at what it may be. Repeats are dropped."""
    entries = list(dict.fromkeys(entries))
    if len(entries) > _MOST_ENTRIES:
        raise too_many_words()
    spelling = spell_entries(entries, vocabulary)
    unique = {word.written: word for word in spelling.words}.values()
    refused = [Refused(refusal.word, refusal.reason, refusal.character) for refusal in spelling.refusals]
    refused += [Refused(word.written, "too_long") for word in unique if _is_too_long(word)]
    words = tuple(word for word in unique if not _is_too_long(word))
    if len(words) > MAX_WORDS:
        raise too_many_words()
    return ParsedList(words, tuple(dict.fromkeys(refused)))


def with_edited_list(setup: Setup, old_name: str, new: WordList) -> Setup:
    """The list keeps its place, and pupils keep the list that they have, under whatever name."""
    replaced = (old_name, new.name)
    place = old_name if any(each.name == old_name for each in setup.lists) else new.name
    kept = (each for each in setup.lists if each.name == place or each.name not in replaced)
    lists = {each.name: each for each in kept} | {place: new}
    in_use = setup.list_in_use.name if setup.list_in_use else new.name
    active = new.name if in_use in replaced else in_use
    plan = replace(setup.plan, word_list=new.name) if setup.plan.word_list == old_name != "" else setup.plan
    return replace(setup, lists=tuple(lists.values()), active_list=active, plan=plan).within_limits()


def _sorted_out(texts: Sequence[str], *, keep_phrases: bool) -> tuple[list[str], list[Refused]]:
    """The entries, and apart from them the names and sentences."""
    entries, doubts = [], []
    for text in dict.fromkeys(texts):
        is_whole = keep_phrases or cues.is_full_name(cues.words_in(text))
        for entry in [text] if is_whole else text.split():
            words = cues.words_in(entry)
            if cues.is_given_name(words) or cues.is_full_name(words):
                doubts.append(Refused(entry, "name"))
            elif len(words) > MOST_WORDS_IN_ENTRY:
                doubts.append(Refused(entry, "not_a_word"))
            else:
                entries.append(entry)
    return entries, doubts


def _could_be_words(doubts: Sequence[Refused], vocabulary: Vocabulary) -> tuple[Word, ...]:
    """Never a person's full name, or a filled-in “Name:”."""
    texts = (" ".join(normalise(doubt.word, vocabulary).split()) for doubt in doubts[:_MOST_DOUBTFUL])
    plain = [text for text in texts if text.replace(" ", "").isalpha()]
    return check_entries(
        [text for text in plain if not cues.is_full_name(cues.words_in(text))], vocabulary
    ).words


def _is_too_long(word: Word) -> bool:
    return len(word.pieces) > MAX_LETTERS or len(word.written) > MAX_WORD_LENGTH
