"""A list's entries as signs. One that the present signs cannot spell stays in its list, unpractised."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from harf.alphabets.spelling import Piece, Spelling, Unspellable, Word, spell
from harf.alphabets.vocabulary import Vocabulary

_SPACE = Piece(" ", "")


def spell_entries(entries: Sequence[str], vocabulary: Vocabulary) -> Spelling:
    """As `spell`, but an entry of several words is one Word, with a piece that has no sign between them."""
    spelling = spell("\n".join(entries), vocabulary)
    if vocabulary.separator or not any(" " in entry for entry in entries):
        return spelling
    results = list(_joined(entries, spelling, vocabulary))
    return Spelling(
        tuple(result for result in results if isinstance(result, Word)),
        tuple(result for result in results if isinstance(result, Unspellable)),
    )


def unspellable(entries: Iterable[str], vocabulary: Vocabulary) -> list[str]:
    letters = set() if vocabulary.separator else {*vocabulary.signs, *vocabulary.folds, " "}
    doubtful = [entry for entry in dict.fromkeys(entries) if not letters.issuperset(entry)]  # it is slow
    return [refusal.word for refusal in spell_entries(doubtful, vocabulary).refusals]


def words_needing(sign: str, entries: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    without = replace(vocabulary, signs=tuple(other for other in vocabulary.signs if other != sign))
    already = set(unspellable(entries, vocabulary))
    return [entry for entry in unspellable(entries, without) if entry not in already]


def _joined(
    entries: Sequence[str], spelling: Spelling, vocabulary: Vocabulary
) -> Iterator[Word | Unspellable]:
    words = {word.written: word for word in spelling.words}
    refusals = {refusal.word: refusal for refusal in spelling.refusals}
    for entry in entries:
        parts = entry.split()
        if refusal := next((refusals[part] for part in parts if part in refusals), None):
            yield refusal._replace(word=entry)
        elif parts and all(part in words for part in parts):
            pieces = [piece for part in parts for piece in (_SPACE, *words[part].pieces)]
            yield Word(" ".join(parts), tuple(pieces[1:]))
        else:  # it has vowel marks or punctuation, as one in an edited backup may
            for results in spell(entry, vocabulary):
                yield from results
