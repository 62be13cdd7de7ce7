"""What the two signing drills share: ask for a sign, judge the hand, and say what differs."""

from typing import Any

from harf.classroom.activities.activity import Activity, Lesson
from harf.classroom.fingers import differing_finger
from harf.classroom.judging import Verdict, judge
from harf.core.hand import Hand
from harf.recognition.recogniser import Reading

_FEEDBACK_SECONDS = 3.0
_DOUBTS_IN_A_MISS = 2


class Drill(Activity):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson)
        self.ask(())

    def ask(self, signs: tuple[str, ...]) -> None:
        """The first of `signs` is the one that is shown and counted."""
        self.sign = signs[0] if signs else None
        self.expected, self.asked_at = signs, self.lesson.now
        self._hold = 0.0
        self._doubts = 0
        self._feedback: Verdict | None = None
        self._feedback_until = 0.0
        self.finger = None

    @property
    def struggling(self) -> bool:
        return self._doubts >= _DOUBTS_IN_A_MISS

    def give_up(self) -> None:
        """Skipping a sign that was never tried says nothing of how hard it is."""
        if self.sign and self._doubts and not self.struggling:
            self.lesson.count(self.sign, True)

    def on_right(self, sign: str) -> None:
        raise NotImplementedError

    def observe(self, reading: Reading) -> None:
        self._hold = reading.hold if reading.guess in self.expected else 0.0
        if self.lesson.now > self._feedback_until and reading.hand is None:
            self._feedback = self.finger = None
        vocabulary = self.lesson.alphabet.vocabulary
        for event in reading.events:
            verdict = judge(event, self.expected, asked_at=self.asked_at, vocabulary=vocabulary)
            if self.sign and verdict:
                self._answer(self.sign, verdict, reading.hand)

    def _answer(self, asked: str, verdict: Verdict, hand: Hand | None) -> None:
        if verdict.kind == "right" and verdict.sign:
            if not self.struggling:
                self.lesson.count(asked, False)
            self.on_right(verdict.sign)
            return
        was_struggling = self.struggling
        self._doubts += _DOUBTS_IN_A_MISS if verdict.kind == "wrong" else 1
        if self.struggling and not was_struggling:  # at once, since a pupil who is stuck often walks away
            self.lesson.count(asked, True)
        self._feedback, self._feedback_until = verdict, self.lesson.now + _FEEDBACK_SECONDS
        pose = self.lesson.alphabet.poses.get(asked)
        self.finger = differing_finger(hand.pose, pose) if hand and pose is not None else None

    def view(self) -> dict[str, Any]:
        return {
            "sign": self.sign,
            "drawn": self.sign in self.lesson.alphabet.poses,
            "hold": round(self._hold, 1),
            "verdict": self._feedback.kind if self._feedback else None,
            "seen": self._feedback.sign if self._feedback else None,
            "finger": self.finger,
        }
