"""Keeps a moving sign from being written as the still sign whose shape it borrows."""

import cmath
from collections import deque
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from harf.core.events import Event, Letter
from harf.recognition.reader.motion import posture_of
from harf.recognition.reader.observation import Observation, Step

_WAIT_SECONDS = 0.3  # of further stillness, since a signer pauses before drawing
_WAIT_AFTER_DRAWING_SECONDS = 0.8
_MEMORY_SECONDS = 1.5
_STRIDE, _DETOUR, _REACH = 0.15, 0.8, 1.1  # palm lengths


class MovingSignGuard:
    """Holds a letter of such a shape back until the hand stays still or moves on without drawing."""

    def __init__(self, shapes: Collection[str]) -> None:
        self._shapes = shapes
        self._path: deque[tuple[float, complex]] = deque()
        self._waiting: Letter | None = None
        self._has_drawn = False
        self._finger = 0

    def step(self, seen: Observation, step: Step) -> Step:
        was_drawing = self._trace(seen)
        self._has_drawn |= was_drawing
        events: list[Event] = []
        for event in step.events:
            events += self._release()
            if isinstance(event, Letter) and event.letter in self._shapes:
                self._waiting, self._has_drawn = event, was_drawing
                while len(self._path) > 1 and not was_drawing:  # or the way up and down would be a drawing
                    self._path.popleft()
            else:
                events.append(event)
                self._path.clear()
        if self._waiting and step.guess == self._waiting.letter and step.hold == 1:
            still_since = max(self._waiting.end, self._path[-1][0]) if self._path else self._waiting.end
            if seen.time - still_since >= (_WAIT_AFTER_DRAWING_SECONDS if self._has_drawn else _WAIT_SECONDS):
                events.append(replace(self._waiting, end=seen.time))
                self._waiting = None
        # The ring closes only when the letter is written.
        return step._replace(hold=min(step.hold, 0.9) if self._waiting else step.hold, events=tuple(events))

    def finish(self) -> tuple[Event, ...]:
        self._path.clear()
        return self._release()

    def _release(self) -> tuple[Event, ...]:
        """The waiting letter, unless the hand has drawn something."""
        waiting, self._waiting = self._waiting, None
        return (waiting,) if waiting and not self._has_drawn else ()

    def _trace(self, seen: Observation) -> bool:
        """Follows the farthest fingertip while the shape lasts, and tells whether it has gone round about."""
        path = self._path
        while path and seen.time - path[0][0] > _MEMORY_SECONDS:
            path.popleft()
        if seen.probabilities is None or seen.points is None:
            return False
        if seen.signs[seen.probabilities.argmax()] not in self._shapes:
            return False
        posture = posture_of(seen.points)
        reaches = [abs(tip) for tip in posture.joints[4::4]]
        finger = reaches.index(max(reaches))
        if finger != self._finger:
            self._finger = finger
            path.clear()
        # At a fixed reach, so that stretching the finger out and curling it again is no drawing.
        tip = posture.centre + cmath.rect(
            _REACH * posture.palm_length, cmath.phase(posture.joints[4 + 4 * finger])
        )
        if not path or abs(tip - path[-1][1]) > _STRIDE * posture.palm_length:
            path.append((seen.time, tip))
        length = sum(abs(after - before) for (_, before), (_, after) in pairwise(path))
        return length - abs(path[-1][1] - path[0][1]) > _DETOUR * posture.palm_length
