"""Records a sign for the teacher: a countdown, a few seconds of landmarks, then the save."""

import math
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import numpy as np

from harf.classroom.activities.activity import Activity, Context
from harf.classroom.activities.free import Start
from harf.classroom.framing import is_cut_off
from harf.classroom.numbers import is_only_a_number
from harf.classroom.setup import TaughtSign
from harf.classroom.targets import Target
from harf.core.arrays import Floats
from harf.core.refusal import Refusal
from harf.recognition.recogniser import Reading
from harf.recognition.signs.taught import sample_of

COUNTDOWN_SECONDS = 3
RECORDING_SECONDS = 4.0
_SAMPLE_SECONDS = 0.125
_FEWEST_SAMPLES = 12
_GIVE_UP_SECONDS = 25
_RESULT_SECONDS = 3


class Teach(Activity):
    screen = "teach"

    def __init__(
        self, context: Context, label: str, *, drawn: bool, save: Callable[[TaughtSign], Future[None]]
    ) -> None:
        super().__init__(context)
        self._label, self._drawn, self._save = label, drawn, save
        self._id = secrets.token_hex(6)
        self._began = context.now
        self._sampled = -math.inf
        self._has_hand = self._is_cut_off = self._was_cut_off = False
        self._samples: list[Floats] = []
        self._result: dict[str, Any] | None = None
        self._saving: Future[None] | None = None
        self._ended = math.inf

    def afresh(self, context: Context) -> "Teach":
        self.context = context
        return self

    def targets(self) -> tuple[Target, ...]:
        return (Target("start"),)  # off the edges, where the teacher's hand may well wander

    def observe(self, reading: Reading) -> None:
        now, hand = self.context.now, reading.hand
        self._has_hand = hand is not None
        self._is_cut_off = hand is not None and is_cut_off(hand, self.context.picture_shape)
        due = now >= self._began + COUNTDOWN_SECONDS and now >= self._sampled + _SAMPLE_SECONDS
        if not due or self._result is not None or hand is None or not reading.is_checked:
            return
        if self._is_cut_off:
            self._was_cut_off = True
        else:
            self._sampled = now
            self._samples.append(sample_of(hand))

    def advance(self) -> Activity | None:
        late = self.context.now > self._began + _GIVE_UP_SECONDS
        if self._result is None and (self._progress >= 1 or late):
            self._result = self._finish()
        if self._outcome():
            self._ended = min(self._ended, self.context.now)
        return Start(self.context) if self.context.now > self._ended + _RESULT_SECONDS else None

    def view(self) -> dict[str, Any]:
        countdown = math.ceil(self._began + COUNTDOWN_SECONDS - self.context.now)
        running = {"phase": "ready", "countdown": countdown} if countdown > 0 else {"phase": "recording"}
        return {
            "id": self._id,
            "label": self._label,
            "hold": round(self._progress, 1),
            "hand": self._has_hand,
            "cut_off": self._is_cut_off,
            **(self._outcome() or running),
        }

    @property
    def is_recorded(self) -> bool:
        return self._result is not None

    @property
    def _progress(self) -> float:
        return len(self._samples) * _SAMPLE_SECONDS / RECORDING_SECONDS

    def _finish(self) -> dict[str, Any]:
        if len(self._samples) < _FEWEST_SAMPLES:
            return _failed(Refusal("cut_off_taught") if self._was_cut_off else Refusal("no_hand_taught"))
        sign = TaughtSign(self._id, self._label, np.array(self._samples), self._drawn)
        alphabet = self.context.alphabet
        if is_only_a_number(sign, alphabet.untaught):
            near, is_new = None, False
        else:
            near, is_new = alphabet.too_near(sign), self._label not in alphabet.vocabulary.signs
        self._saving = self._save(sign)
        return {"phase": "saved", "near": near, "is_new": is_new}

    def _outcome(self) -> dict[str, Any] | None:
        """None until the sign is on the disk, or has failed to get there."""
        if self._saving:
            if not self._saving.done():
                return None
            try:
                self._saving.result()
            except Refusal as refusal:
                return _failed(refusal)
        return self._result


def _failed(refusal: Refusal) -> dict[str, Any]:
    return {"phase": "failed", "error": refusal.wording}
