"""Each frame's way through the recogniser to the classroom. It touches no disk, socket or pin."""

import threading
from functools import partial

from harf.classroom.numbers import for_letters
from harf.classroom.session import Classroom
from harf.classroom.setup import Setup
from harf.core.arrays import Image
from harf.core.frame import Frame
from harf.kiosk.advice import Adviser, Fault
from harf.kiosk.orientation import rotated
from harf.recognition.model import Model
from harf.recognition.recogniser import Reading, Recogniser

_LONGEST_STEP_SECONDS = 1.0
_STEP_OVER_A_BREAK = 0.1


class Feed:
    """`configure` may be called from any thread, and takes effect between two frames."""

    def __init__(self, classroom: Classroom, model: Model, setup: Setup) -> None:
        self.now = 0.0
        """The classroom's own clock, which no jump in the source's clock can move far."""
        self._classroom = classroom
        self._frame_time = 0.0
        self._between_frames = threading.Lock()
        self._recognisers, self._reads_numerals = _recognisers(model, setup), False
        self._adviser = Adviser(model.faces)
        self._model, self._setup = model, setup
        classroom.configure(model.bundle, setup)

    @property
    def advice(self) -> Fault | None:
        """What the screen should say of the picture."""
        return self._adviser.advice

    @property
    def picture_faults(self) -> tuple[Fault, ...]:
        return self._adviser.faults

    @property
    def picture_is_poor(self) -> bool:
        return self._adviser.is_poor

    def configure(self, model: Model, setup: Setup) -> None:
        """A change that does not concern reading leaves the sign that is being held undisturbed."""
        old = self._setup
        if model is self._model and setup is old:
            return
        is_same = model is self._model and setup.taught == old.taught
        is_same = is_same and setup.settings.hold_seconds == old.settings.hold_seconds
        is_turned = setup.settings.rotation != old.settings.rotation
        recognisers = self._recognisers if is_same else _recognisers(model, setup)
        with self._between_frames:
            if is_turned or not is_same:
                self._end_stream()
            if is_turned or model is not self._model:
                self._adviser = Adviser(model.faces)
            self._recognisers, self._model, self._setup = recognisers, model, setup
            self._classroom.configure(model.bundle, setup)

    def step(self, frame: Frame, *, after_break: bool = False) -> tuple[Image, Reading]:
        """Gives the picture as it was read, upright, and what was read in it."""
        with self._between_frames:
            elapsed, self._frame_time = frame.time - self._frame_time, frame.time
            if after_break or not 0 <= elapsed <= _LONGEST_STEP_SECONDS:
                self._end_stream()
                elapsed = _STEP_OVER_A_BREAK
            self.now += elapsed
            if self._classroom.reads_numerals != self._reads_numerals:
                self._end_stream()
                self._reads_numerals = not self._reads_numerals
            is_demo, prompt = self._classroom.is_demo, self._classroom.prompt()
            pixels = rotated(frame.pixels, 0 if is_demo else self._setup.settings.rotation)
            reading = self._recogniser.process(Frame(pixels, self.now), prompt)
            if not is_demo:
                self._adviser.watch(pixels, reading, prompt)
            self._classroom.note_picture(is_poor=self.picture_is_poor)
            self._classroom.observe(reading, pixels.shape, of_numerals=self._reads_numerals)
        return pixels, reading

    def wait(self, seconds: float) -> Reading:
        """Lets time pass with no camera, so that lessons and buttons go on."""
        with self._between_frames:
            self.now += seconds
            self._adviser = Adviser(self._model.faces)  # the next camera may be another
            return self._end_stream()

    @property
    def _recogniser(self) -> Recogniser:
        letters, numerals = self._recognisers
        return numerals if self._reads_numerals else letters

    def _end_stream(self) -> Reading:
        reading = Reading(self.now, events=self._recogniser.finish())
        self._classroom.observe(reading, (1, 1), of_numerals=self._reads_numerals)
        return reading


def _recognisers(model: Model, setup: Setup) -> tuple[Recogniser, Recogniser]:
    """Of letters and of numbers. Both are built now, so that no frame waits for a file."""
    build = partial(Recogniser, model, hold_seconds=setup.settings.hold_seconds)
    return build(taught=for_letters(setup, model.bundle).taught), build(taught=setup.taught, numerals=True)
