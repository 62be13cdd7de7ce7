"""Frames in, letters out: the one path that the kiosk, `harf read` and the benchmarks share."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2

from harf.core.arrays import Floats, Image
from harf.core.events import Event
from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.models.bundle import Bundle
from harf.models.runtime import Runtime
from harf.recognition.reader.hold import HoldSegmenter
from harf.recognition.reader.moving import MovingSignGuard
from harf.recognition.reader.observation import Observation, Segmenter
from harf.recognition.signer.tracker import Tracker
from harf.recognition.signs.classifier import BundleClassifier, Classifier


@dataclass(frozen=True, eq=False)
class Reading:
    """All that is known after one frame."""

    time: float
    hand: Hand | None
    probabilities: Floats | None
    """This frame's, in the order of the classifier's signs."""
    guess: str | None
    """The sign being held, if any."""
    confidence: float
    hold: float
    """0..1: how much of the hold that writes `guess` has passed."""
    events: tuple[Event, ...]


class Pipeline:
    """Belongs to the thread that opened `runtime`. Any stage may be replaced between frames."""

    def __init__(self, bundle: Bundle, runtime: Runtime) -> None:
        cv2.setNumThreads(1)  # our pictures are small: waking OpenCV's pool costs more than it saves
        self.classifier: Classifier = BundleClassifier(bundle, runtime)
        self.tracker = Tracker(bundle, runtime, is_sign=self._is_sign)
        self.segmenter: Segmenter = HoldSegmenter()
        self._guard = MovingSignGuard(bundle.vocabulary.moving_shapes)
        self._classified: tuple[object, Floats | None] = (None, None)

    def process(self, frame: Frame) -> Reading:
        hand = self.tracker.follow(frame) if self.classifier.needs_hand else None
        probabilities = self._classify(frame.pixels, hand)
        points = hand.points if hand else None
        seen = Observation(frame.time, self.classifier.signs, probabilities, points)
        step = self._guard.step(seen, self.segmenter.step(seen))
        return Reading(frame.time, hand, probabilities, *step)

    def finish(self) -> tuple[Event, ...]:
        """Ends the present stream of frames; the next frame may come from another source or clock."""
        self.tracker.reset()
        return self._guard.finish() + self.segmenter.finish()

    def read(self, frames: Iterable[Frame]) -> list[Event]:
        """All that a whole stream spells. Even one that fails leaves the pipeline ready for the next."""
        try:
            events = [event for frame in frames for event in self.process(frame).events]
        finally:
            last = self.finish()
        return [*events, *last]

    def _classify(self, pixels: Image, hand: Hand | None) -> Floats | None:
        """Once for each hand, though the tracker asks too and may hand an unchanged one back."""
        key = (hand, self.classifier, self.classifier.signs)
        if hand is None or key != self._classified[0]:
            self._classified = key, self.classifier.classify(pixels, hand)
        return self._classified[1]

    def _is_sign(self, pixels: Image, hand: Hand) -> bool:
        probabilities = self._classify(pixels, hand)
        return probabilities is not None and sum(probabilities.tolist()) > 0.5
