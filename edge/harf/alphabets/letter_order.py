"""The order in which the course teaches a vocabulary's signs."""

from harf.alphabets.vocabulary import Vocabulary

_GROUP_SIZE = 5
# Chosen by a model, so that picture words come soon: `make word-figures` counts them.
_GROUPS = {"arabic": ("ابملح", "رعقة", "جدسن", "تكوي", "شصطف", "خزضه", "ثذظغ")}


def letter_groups(vocabulary: Vocabulary) -> list[tuple[str, ...]]:
    """Every sign once. Those with no chosen place follow in the vocabulary's own order."""
    groups = _GROUPS.get(vocabulary.name, ())
    chosen = [tuple(sign for sign in group if sign in vocabulary.signs) for group in groups]
    rest = tuple(sign for sign in vocabulary.signs if not any(sign in group for group in chosen))
    others = [rest[start : start + _GROUP_SIZE] for start in range(0, len(rest), _GROUP_SIZE)]
    return [group for group in (*chosen, *others) if group]
