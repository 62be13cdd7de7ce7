"""The reading drill's choices: so alike that only reading the whole word tells them apart."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from random import Random

from harf.alphabets.picture_words import PictureWord
from harf.alphabets.spelling import Word

_SHORTLIST = 12
# What each difference between two choices costs, in units of one sign more or fewer.
# They were chosen on the starter lists, with `make word-figures`.
_OTHER_FIRST_SIGN = 20
_OTHER_LAST_SIGN = 0.5
_OUTSIDE_THE_LIST = 3
"""A pupil who knows the list can rule such a word out."""
_LONE_ENDING = 16
"""Where neither other word ends as the answer does, seeing only the last sign is enough."""
_VARIETY = 1.5


def alike_choices(
    answer: Word,
    *,
    listed: Sequence[Word],
    spares: Sequence[Word],
    pictures: Mapping[str, PictureWord],
    random: Random,
) -> list[Word]:
    """The answer and two others, shuffled. `spares` stand in where too few `listed` words start alike."""
    own, first = {word.written for word in listed}, answer.signs[0]
    candidates = [*listed, *(word for word in spares if word.signs[0] == first)]
    costs = {
        word: _difference(word, answer)
        + _OUTSIDE_THE_LIST * (word.written not in own)
        + _VARIETY * random.random()
        for word in candidates
        if _are_distinct(word, answer, pictures)
    }
    ranked = sorted(costs, key=costs.__getitem__)
    ending_alike = [word for word in ranked if word.signs[-1] == answer.signs[-1]][:_SHORTLIST]
    shortlist = list(dict.fromkeys((*ranked[:_SHORTLIST], *ending_alike[:2])))
    # The two are like each other too, or the answer would be the one that resembles both.
    others = min(
        (pair for pair in combinations(shortlist, 2) if _are_distinct(*pair, pictures)),
        key=lambda pair: (
            costs[pair[0]]
            + costs[pair[1]]
            + _difference(*pair)
            + _LONE_ENDING * {*pair}.isdisjoint(ending_alike)
        ),
        default=shortlist[:1],
    )
    return random.sample([answer, *others], len(others) + 1)


def pictures_are_fair(choices: Sequence[PictureWord | None], topics: Collection[str]) -> bool:
    """They are not if one is missing, or off the list's `topics`: the only animal would be the answer."""
    return all(entry and entry.topic in topics for entry in choices)


def _are_distinct(one: Word, other: Word, pictures: Mapping[str, PictureWord]) -> bool:
    """With the same signs, or the same picture, both would be right."""
    first, second = pictures.get(one.written), pictures.get(other.written)
    return one.signs != other.signs and not (first and second and first.picture == second.picture)


def _difference(one: Word, other: Word) -> float:
    first, second = one.signs, other.signs
    unshared = 1 - len({*first} & {*second}) / len({*first, *second})
    return (
        _OTHER_FIRST_SIGN * (first[0] != second[0])
        + _OTHER_LAST_SIGN * (first[-1] != second[-1])
        + (len(first) - len(second)) ** 2
        + unshared
    )
