"""Judges a hand against the sign that was asked for. Only a clear mistake is called one.

The reader says when a sign was held. Which sign it was is decided here, with no regard to the question,
so that one hold is never right for two letters.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from harf.classroom.alphabet import Alphabet
from harf.classroom.evidence import Evidence, RecentLooks
from harf.classroom.hints import Hint, hint_for
from harf.core.events import WordEnd
from harf.recognition.reader.observation import WORD_GAP_SECONDS
from harf.recognition.recogniser import Reading

# A mistake is another sign at this share, with the asked one ruled out. A right sign that is shown
# front-on, as in `closeup`, may pass the first test and seldom passes the second.
_CERTAIN, _RULED_OUT = 0.97, 0.004
_GLANCE_SECONDS = 0.3
_CORRECTION_SECONDS = 1.0
_PATIENCE_SECONDS = 2.5  # for a pupil to read the question and change their hand


class Verdict(NamedTuple):
    kind: Literal["right", "unsure", "wrong"] | None
    """None where there is only a hint to give."""
    sign: str | None = None
    """What was read, unless unsure."""
    hint: Hint | None = None
    is_attempt: bool = True
    """False for a leftover hand, which is helped and never counted."""


@dataclass
class _Leftover:
    """A hand that has stayed up since before the question, a choice at the edge, or a poor picture."""

    hand: Evidence
    help_at: float
    was_held: bool = False
    is_helped: bool = False


class Judge:
    """Follows one drill's frames from question to question."""

    def __init__(self, signs: tuple[str, ...]) -> None:
        self._looks = RecentLooks(signs)
        self._expected: tuple[str, ...] = ()
        self._praised: str | None = None
        self._leftover: _Leftover | None = None
        self._unjudged_since = self._seen_at = -math.inf
        self._has_watched = False

    def ask(self, signs: tuple[str, ...], now: float) -> None:
        """Any one of `signs` is right, and hints lead to the first."""
        self._expected, self._unjudged_since = signs, now
        self._excuse_hand(now, _PATIENCE_SECONDS)

    def verdicts(self, reading: Reading, alphabet: Alphabet, *, picture_is_poor: bool) -> Iterator[Verdict]:
        """For every frame. The next question may be asked between two verdicts."""
        self._watch(reading, picture_is_poor)
        for event in reading.events:
            if not isinstance(event, WordEnd) and (hold := self._looks.between(event.start, event.end)):
                self._praised, self._unjudged_since = None, reading.time
                if verdict := self._judge_hold(hold, reading.time, alphabet, picture_is_poor):
                    yield verdict
        if reading.events or not self._expected:
            return
        if verdict := self._correction(reading) or self._help_if_stuck(reading, alphabet):
            yield verdict

    def _watch(self, reading: Reading, picture_is_poor: bool) -> None:
        # A hand that is choosing at the picture's edge is given no probability at all.
        is_choosing = reading.probabilities is not None and not reading.probabilities.any()
        self._looks.add(reading, is_excused=picture_is_poor or is_choosing)
        if picture_is_poor or is_choosing:
            self._excuse_hand(reading.time, _PATIENCE_SECONDS)
        elif not self._has_watched:  # the hand may be older than the drill, or only just raised
            self._excuse_hand(reading.time, 0)
        self._has_watched = True
        if reading.probabilities is not None:
            self._seen_at = reading.time
        elif reading.time - self._seen_at >= WORD_GAP_SECONDS:
            self._leftover = None

    def _excuse_hand(self, now: float, patience: float) -> None:
        hand = self._glance(now)
        self._leftover = _Leftover(hand, now + patience) if hand else None

    def _glance(self, now: float) -> Evidence | None:
        return self._looks.between(now - _GLANCE_SECONDS, now)

    def _judge_hold(self, hold: Evidence, now: float, alphabet: Alphabet, is_poor: bool) -> Verdict | None:
        read, leftover = hold.best(alphabet.poses), self._leftover
        if read in self._expected:
            return self._praise(read)
        if not self._expected or is_poor or hold.is_excused:
            return None
        if leftover and hold.is_like(leftover.hand):
            leftover.was_held = True
            return self._help(leftover, hold, alphabet) if now >= leftover.help_at else None
        self._leftover = None
        is_mistake = (
            read is not None
            and hold.shares[read] >= _CERTAIN
            and all(hold.shares[sign] < _RULED_OUT for sign in self._expected)
            and not any(alphabet.look_alike(read, sign) for sign in self._expected)
        )
        hint = self._hint(hold, alphabet)
        return Verdict("wrong", read, hint) if is_mistake else Verdict("unsure", hint=hint)

    def _correction(self, reading: Reading) -> Verdict | None:
        """A pupil who follows a hint may move too little for the reader to report a new hold."""
        since = reading.time - _CORRECTION_SECONDS
        if reading.hold < 1 or since < self._unjudged_since:
            return None
        lately = self._looks.between(since, reading.time)
        if lately is None or len(lately.contenders) != 1:
            return None
        (sign,) = lately.contenders
        return self._praise(sign) if sign in self._expected and sign != self._praised else None

    def _help_if_stuck(self, reading: Reading, alphabet: Alphabet) -> Verdict | None:
        """The reader reports a hold only once, and that may have been too soon to say anything."""
        leftover = self._leftover
        if leftover is None or leftover.is_helped or reading.time < leftover.help_at:
            return None
        hand = self._glance(reading.time)
        if hand and (reading.hold == 1 or (leftover.was_held and hand.is_like(leftover.hand))):
            return self._help(leftover, hand, alphabet)
        return None

    def _help(self, leftover: _Leftover, hand: Evidence, alphabet: Alphabet) -> Verdict | None:
        read = hand.best(alphabet.poses)
        if read in self._expected and read != self._praised:
            return None
        leftover.is_helped = True
        if read in self._expected:
            return Verdict(None, hint=Hint("again"), is_attempt=False)
        return Verdict("unsure", hint=self._hint(hand, alphabet), is_attempt=False)

    def _hint(self, hand: Evidence, alphabet: Alphabet) -> Hint | None:
        if (pose := hand.pose) is None:
            return None
        return hint_for(pose, hand.best(alphabet.poses), self._expected[0], alphabet)

    def _praise(self, sign: str | None) -> Verdict:
        self._praised = sign
        return Verdict("right", sign)
