"""What the pages show: the newest state and the newest picture."""

import threading
from collections.abc import Callable
from typing import Any

from harf.classroom.session import Classroom
from harf.core.arrays import Image
from harf.kiosk.advice import Fault
from harf.kiosk.broadcast import Broadcast
from harf.kiosk.preview import Pacer, Preview
from harf.recognition.recogniser import Reading


class Screen:
    """`show` and `blank` belong to the frame thread; any thread may publish."""

    def __init__(self, classroom: Classroom, notices: Callable[[], dict[str, Any]]) -> None:
        """`notices` gives the state's fields about the device itself."""
        self._classroom, self._notices = classroom, notices
        self._pacer = Pacer()
        self._advice: Fault | None = None
        self._has_hand = False
        self._ratio = 4 / 3
        self._publishing = threading.Lock()
        self.states = Broadcast(self._state())
        self.previews = Broadcast(Preview.blank())

    def show(
        self, pixels: Image, reading: Reading, advice: Fault | None, *, hand_only: bool, taken_at: float
    ) -> None:
        hand, self._advice = reading.hand, advice
        self._has_hand, self._ratio = hand is not None, pixels.shape[1] / pixels.shape[0]
        if self._pacer.is_due(pixels, reading.time, has_hand=self._has_hand):
            points, finger = hand.points if hand else None, self._classroom.finger
            self.previews.publish(
                Preview(
                    pixels, points, reading.company, finger=finger, hand_only=hand_only, captured=taken_at
                )
            )

    def blank(self) -> None:
        """The last pupil's picture must not linger when the camera has gone."""
        self._has_hand, self._advice = False, None
        if self.previews.newest.captured:
            self.previews.publish(Preview.blank())

    def publish(self) -> None:
        with self._publishing:
            state = self._state()
            if state != self.states.newest:
                self.states.publish(state)

    def close(self) -> None:
        self.states.close()
        self.previews.close()

    def _state(self) -> dict[str, Any]:
        return {
            **self._classroom.state(),
            "hand_in_view": self._has_hand,
            "picture_ratio": self._ratio,
            "demo": self._classroom.is_demo,
            "advice": self._advice,
            **self._notices(),
        }
