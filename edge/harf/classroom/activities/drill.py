"""What the two signing drills share: ask for a sign, judge the hand, and say what differs."""

from collections.abc import Sequence
from typing import Any

from harf.classroom.activities.activity import Activity, Lesson
from harf.classroom.fingers import differing_finger
from harf.classroom.judging import Judge, Verdict
from harf.recognition.recogniser import Reading

_FEEDBACK_SECONDS = 3.0
_DOUBTS_IN_A_MISS = 2


class Drill(Activity):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson)
        self.judge = Judge(lesson.alphabet.vocabulary, lesson.hold_seconds)
        self.ask(())

    def ask(self, signs: Sequence[str]) -> None:
        """The first of `signs` is the one that is shown and counted."""
        self.sign = signs[0] if signs else None
        self.judge.expect(signs, now=self.lesson.now)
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

    def observe(self, reading: Reading, *, paused: bool) -> None:
        if paused or self.sign is None:
            self.judge.forget()
            return
        verdict = self.judge.step(reading)
        if self.lesson.now > self._feedback_until and reading.hand is None:
            self._feedback = self.finger = None
        if verdict is None:
            return
        if verdict.kind == "right" and verdict.sign:
            if not self.struggling:
                self.lesson.count(self.sign, False)
            self.on_right(verdict.sign)
            return
        was_struggling = self.struggling
        self._doubts += _DOUBTS_IN_A_MISS if verdict.kind == "wrong" else 1
        if self.struggling and not was_struggling:  # at once, since a pupil who is stuck often walks away
            self.lesson.count(self.sign, True)
        self._feedback, self._feedback_until = verdict, self.lesson.now + _FEEDBACK_SECONDS
        pose = self.lesson.alphabet.poses.get(self.sign)
        self.finger = differing_finger(reading.hand.pose, pose) if reading.hand and pose is not None else None

    def view(self) -> dict[str, Any]:
        return {
            "sign": self.sign,
            "drawn": self.sign in self.lesson.alphabet.poses,
            "hold": round(self.judge.hold, 1),
            "verdict": self._feedback.kind if self._feedback else None,
            "seen": self._feedback.sign if self._feedback else None,
            "finger": self.finger,
        }
