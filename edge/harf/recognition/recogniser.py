"""Frames in, letters out: the one path that the kiosk, the library, evaluation and benchmarks share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.company import NOBODY, Company
from harf.core.events import Event, Letter
from harf.core.frame import Frame
from harf.core.hand import Hand, Look
from harf.recognition.hands.close_looks import CloseLooks, Measured
from harf.recognition.model import Model
from harf.recognition.reader.hold import HOLD_SECONDS, LEAST_CONFIDENCE
from harf.recognition.reader.letters import LetterReader, is_answer
from harf.recognition.reader.observation import Observation
from harf.recognition.signer.signer import Sight, SignerFinder
from harf.recognition.signer.stills import StillFinder
from harf.recognition.signs.classifier import Classifier
from harf.recognition.signs.numerals import numeral_classifier
from harf.recognition.signs.taught import Recording, TaughtClassifier

_HELD = 0.6  # of a hold, past which the hand must have its close look

Stopwatch = Callable[[str, Callable[..., Any]], Callable[..., Any]]
"""Takes a stage's name and its function, and gives the function to call in its place."""


class Prompt(NamedTuple):
    """What the screen asks of the signer at this moment."""

    expected: tuple[str, ...] = ()
    """The signs that would be right. They are read more readily than any other."""
    is_choosing: Callable[[Hand, Sequence[int]], bool] = lambda hand, shape: False
    """Whether a hand, in a frame of that shape, points at a choice. Pointing looks like a letter."""


OPEN_READING = Prompt()


@dataclass(frozen=True, eq=False)
class Reading:
    """All that is known after one frame."""

    time: float
    hand: Hand | None = None
    probabilities: Floats | None = None
    """This frame's, in the order of the recogniser's signs."""
    guess: str | None = None
    """The sign being held, if any."""
    confidence: float = 0.0
    hold: float = 0.0
    """0..1: how much of the hold that writes `guess` has passed."""
    events: tuple[Event, ...] = ()
    company: Company = NOBODY
    other_hand: Hand | None = None
    """The same signer's, if the recogniser follows both."""
    look: Look = Look.CLOSE

    @property
    def is_checked(self) -> bool:
        """Until it is, the hand may be a passer-by's forearm."""
        return self.look is not Look.UNCHECKED


class Recogniser:
    """Follows one stream of frames. It is quick to build and cannot be changed: build another."""

    def __init__(
        self,
        model: Model,
        *,
        segmenter: str = "hold",
        hold_seconds: float = HOLD_SECONDS,
        taught: Sequence[Recording] = (),
        numerals: bool = False,
        both_hands: bool = False,
        skip_unchanged: bool = True,
        stopwatch: Stopwatch = lambda stage, work: work,
    ) -> None:
        """Benchmarks turn `skip_unchanged` off, to time the worst case."""
        cv2.setNumThreads(1)  # our pictures are small: waking OpenCV's pool costs more than it saves
        classifier: Classifier = model.classifier
        self._needs_hand, self._needs_hand_in = model.classifier.needs_hand, model.classifier.needs_hand_in
        if numerals:
            classifier = numeral_classifier(taught)
            self._needs_hand, self._needs_hand_in = True, lambda photo: True
        elif taught:
            classifier = TaughtClassifier(classifier, taught, model.bundle.poses)
        self.signs = classifier.signs
        self._stills = StillFinder(model.hands)
        # Only a hold can wait for a close look. Any other segmenter needs one on every frame.
        hands = model.hands if segmenter == "hold" else model.hands._replace(tracker=model.hands.landmarks)
        self._new_finder = partial(
            SignerFinder,
            hands,
            model.faces,
            is_sign=self._is_sign,
            skip_unchanged=skip_unchanged,
            both_hands=both_hands,
            may_point_down=numerals,
        )
        self._finder: SignerFinder | None = None
        self._close_looks = CloseLooks(hands)
        self._reader = LetterReader(model.bundle.vocabulary, segmenter=segmenter, hold_seconds=hold_seconds)
        self._follow = stopwatch("tracking", self._find_signer)
        self._classify = stopwatch("classifying", classifier.classify)
        self._step = stopwatch("segmenting", self._reader.step)
        self._prompt, self._is_held = OPEN_READING, False
        self._classified: WeakKeyDictionary[Hand, Floats | None] = WeakKeyDictionary()

    def process(self, frame: Frame, prompt: Prompt = OPEN_READING) -> Reading:
        self._prompt = prompt
        sight, measured = self._follow(frame) if self._needs_hand else (Sight(), None)
        _, sway, waited, company, other = sight
        hand, look, classified, points = measured or (None, Look.CLOSE, None, None)
        probabilities = self._classify_once(frame.pixels, classified)
        is_at_edge = hand is not None and prompt.is_choosing(hand, frame.pixels.shape)
        if is_choosing := is_at_edge and not is_answer(probabilities, self.signs, prompt.expected):
            probabilities = np.zeros(len(self.signs), np.float32)
        seen = Observation(frame.time, self.signs, probabilities, points, sway, waited, look)
        step = self._step(seen, expected=prompt.expected, is_choosing=is_choosing)
        self._is_held = _HELD <= step.hold < 1
        return Reading(
            frame.time,
            hand,
            probabilities,
            step.guess,
            step.confidence,
            step.hold,
            step.events,
            company,
            other,
            look,
        )

    def finish(self) -> tuple[Event, ...]:
        """Ends the present stream of frames; the next frame may come from another source or clock."""
        self._finder = None
        return self._reader.finish()

    def read(self, frames: Iterable[Frame]) -> list[Event]:
        """What a whole stream spells. Even one that fails leaves the recogniser ready for the next."""
        try:
            events = [event for frame in frames for event in self.process(frame).events]
        finally:
            last = self.finish()
        return [*events, *last]

    def read_photo(self, pixels: Image) -> Reading:
        """A single picture gets a harder look than a frame, and needs no hold."""
        hand = self._stills.find(pixels) if self._needs_hand_in(pixels) else None
        probabilities = self._classify(pixels, hand)
        if probabilities is None or probabilities.max() < LEAST_CONFIDENCE:
            return Reading(0.0, hand, probabilities)
        sign, confidence = self.signs[int(probabilities.argmax())], float(probabilities.max())
        return Reading(0.0, hand, probabilities, sign, confidence, 1.0, (Letter(sign, 0.0, 0.0, confidence),))

    def _find_signer(self, frame: Frame) -> tuple[Sight, Measured | None]:
        """What the tracker sees, and its hand as well as that is known."""
        if self._finder is None or self._finder.shape != frame.pixels.shape:
            self._finder = self._new_finder(frame.pixels.shape)
            self._close_looks.forget()
        sight = self._finder.follow(frame)
        if sight.hand is None:
            self._close_looks.forget()
        elif measured := self._close_looks.measure(frame, sight.hand, is_held=self._is_held):
            return sight, measured
        else:
            self._finder.disprove(frame)
        return sight._replace(hand=None, other_hand=None), None

    def _classify_once(self, pixels: Image, hand: Hand | None) -> Floats | None:
        """The signer's finder asks too, and hands an unchanged hand back."""
        if hand is None:
            return self._classify(pixels, None)
        if hand not in self._classified:
            self._classified[hand] = self._classify(pixels, hand)
        return self._classified[hand]

    def _is_sign(self, pixels: Image, hand: Hand) -> bool:
        if self._prompt.is_choosing(hand, pixels.shape):
            return False
        probabilities = self._classify_once(pixels, hand)
        return probabilities is not None and sum(probabilities.tolist()) > 0.5
