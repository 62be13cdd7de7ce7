"""What the signing drills share: ask for a sign, judge the hand, and say what differs."""

from typing import Any

from harf.classroom.activities.activity import Activity, Context
from harf.classroom.judging import Judge, Verdict
from harf.classroom.results import Miss
from harf.recognition.recogniser import Reading

_FEEDBACK_SECONDS = 3.0
_DOUBTS_IN_A_MISS = 2


class Drill(Activity):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._judge = Judge(self.alphabet.vocabulary.signs)
        self.ask(())

    def ask(self, signs: tuple[str, ...]) -> None:
        """The first of `signs` is the one that is shown and counted."""
        self.sign = signs[0] if signs else None
        self.expected, self.asked_at = signs, self.context.now
        self._judge.ask(signs, self.context.now)
        self._hold = 0.0
        self._doubts = self.attempts = 0
        self.attempted_at = self.context.now
        self._show(None)

    @property
    def struggling(self) -> bool:
        return self._doubts >= _DOUBTS_IN_A_MISS

    @property
    def needs_drawing(self) -> bool:
        """Every hint about the hand's shape points at the drawing."""
        hint = self._feedback and self._feedback.hint
        return self.struggling or bool(hint and hint.kind != "again")

    def give_up(self) -> None:
        """Skipping a sign that was never tried says nothing of how hard it is."""
        if self.sign and self._doubts and not self.struggling and not self.context.picture_is_poor:
            self.count(self.sign, Miss())

    def count(self, sign: str, miss: Miss | None) -> None:
        self.context.count(sign, miss)

    def on_right(self, sign: str) -> None:
        raise NotImplementedError

    def observe(self, reading: Reading) -> None:
        context = self.context
        # A hold that is complete and still not right has been judged, and must not hide its hint.
        self._hold = reading.hold if reading.guess in self.expected and reading.hold < 1 else 0.0
        if context.now > self._feedback_until and (reading.hand is None or context.picture_is_poor):
            self._show(None)
        for verdict in self._judge.verdicts(reading, self.alphabet, picture_is_poor=context.picture_is_poor):
            if self.sign:
                self._answer(self.sign, verdict)

    def _answer(self, asked: str, verdict: Verdict) -> None:
        if verdict.kind == "right" and verdict.sign:
            if not self.struggling:
                self.count(asked, None)
            self.on_right(verdict.sign)
            return
        self._show(verdict)
        if not verdict.is_attempt:
            return
        self.attempts, self.attempted_at = self.attempts + 1, self.context.now
        if not self.struggling:
            self._doubts += _DOUBTS_IN_A_MISS if verdict.kind == "wrong" else 1
            if self.struggling:  # at once, since a pupil who is stuck often walks away
                self.count(asked, Miss(verdict.sign))

    def _show(self, verdict: Verdict | None) -> None:
        self._feedback, self._feedback_until = verdict, self.context.now + _FEEDBACK_SECONDS
        self.finger = verdict.hint.finger if verdict and verdict.hint else None

    def view(self) -> dict[str, Any]:
        feedback = self._feedback or Verdict(None)
        return {
            "sign": self.sign,
            "drawn": self.sign in self.alphabet.poses,
            "hold": round(self._hold, 1),
            "verdict": feedback.kind,
            "seen": feedback.sign,
            "finger": self.finger,
            "correction": feedback.hint.kind if feedback.hint else None,
        }
