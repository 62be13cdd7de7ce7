"""What the teacher is shown of the pupils' progress."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal

from harf.classroom.lessons.course import Course
from harf.classroom.lessons.pupil import Pupil, Score
from harf.classroom.lessons.register import Records
from harf.classroom.results import SignResult, Tally, sign_results, taken_for_text
from harf.classroom.spreadsheet import Cell, to_csv
from harf.core.wording import locale

# None of these was tuned: no child has used the kiosk.
_TREND_SITTINGS = 5
_CLEAR_CHANGE = Fraction(1, 10)  # in the share of right answers; as floats, 0.9 - 0.8 falls short
_FEWEST_PUPILS, _FEWEST_TRIES, _MOST_OF_THE_CLASS = 3, 20, 0.75
_COLUMNS = ("pupil", "sign", "status", "tries", "right", "unsure", "wrong", "taken_for")


def trend(history: Sequence[Score]) -> Literal["rising", "steady", "falling"] | None:
    """The latest sittings against as many before them. "Not sure" is left out, as it may be the kiosk's."""
    span = min(_TREND_SITTINGS, len(history) // 2)
    before, lately = _right_share(history[-2 * span : -span]), _right_share(history[-span:])
    if before is None or lately is None:
        return None
    change = lately - before
    return "steady" if abs(change) < _CLEAR_CHANGE else "rising" if change > 0 else "falling"


def suspect_signs(records: Records, course: Course) -> list[str]:
    """Those that nearly everyone misses, which says more about the kiosk than about the class."""
    return [sign for sign in course.signs if sign not in course.plan.exempt and _is_suspect(sign, records)]


def pupil_results(pupil: Pupil, course: Course) -> list[SignResult]:
    return sign_results({sign: card.tally for sign, card in pupil.cards.items()}, course.signs)


def pupils_csv(pupils: Sequence[tuple[str, Pupil]], course: Course, language: str) -> bytes:
    """A row for each pupil and sign."""
    words, names = locale(language)["results"], locale(language)["pupils"]

    def rows() -> Iterator[Sequence[Cell]]:
        for picture, pupil in pupils:
            for sign, tally, retired in pupil_results(pupil, course):
                status = words["retired" if retired else f"status_{course.status(pupil, sign)}"]
                counts = (tally.tries, tally.tries - tally.misses, tally.unsure, tally.wrong)
                yield names[picture], sign, status, *counts, taken_for_text(tally)

    return to_csv([words[column] for column in _COLUMNS], rows())


def _right_share(scores: Sequence[Score]) -> Fraction | None:
    right, wrong = sum(score.right for score in scores), sum(score.wrong for score in scores)
    return Fraction(right, right + wrong) if right + wrong else None


def _is_suspect(sign: str, records: Records) -> bool:
    """By pupils' latest answers, so that teaching the sign clears it. With only guests, by the counts."""
    cards = (pupil.card(sign) for pupil in records.pupils.values())
    statuses = [card.status for card in cards if card.recent and not card.mark]
    if len(statuses) >= _FEWEST_PUPILS:
        return statuses.count("unsure") + statuses.count("wrong") >= _MOST_OF_THE_CLASS * len(statuses)
    tally = records.tallies.get(sign, Tally())
    return not statuses and tally.tries >= _FEWEST_TRIES and tally.misses >= _MOST_OF_THE_CLASS * tally.tries
