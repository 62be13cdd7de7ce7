"""The bundle's classifier, with the preparation that its kind of input needs."""

from typing import Protocol

from harf.core.arrays import Floats, Image
from harf.core.errors import BundleError
from harf.core.hand import Hand
from harf.models.bundle import Bundle
from harf.models.runtime import Runtime
from harf.recognition.signs.inputs import input_reader


class Classifier(Protocol):
    @property
    def signs(self) -> tuple[str, ...]: ...

    def classify(self, pixels: Image, hand: Hand | None) -> Floats | None:
        """A probability for each sign, or None with nothing to read. What they lack of 1 is "no sign"."""


class BundleClassifier:
    def __init__(self, bundle: Bundle, runtime: Runtime) -> None:
        self.signs = bundle.vocabulary.signs
        self._reader = input_reader(bundle.manifest.input)
        self.needs_hand, self.needs_hand_in = self._reader.needs_hand, self._reader.needs_hand_in
        self._network = runtime.load(bundle, "classifier")
        self._path = bundle.path

    def classify(self, pixels: Image, hand: Hand | None) -> Floats | None:
        values = self._reader.read(pixels, hand)
        return None if values is None else self.probabilities(values)

    def classify_points(self, points: Floats) -> Floats | None:
        """From a landmark table's 21x2 row. None where this classifier needs a picture."""
        return self.probabilities(self._reader.read_points(points)) if self._reader.read_points else None

    def probabilities(self, values: Floats) -> Floats:
        """From an input that is already prepared."""
        if values.shape == self._network.input_shape:
            scores = self._network.run(values).get("probabilities")
            if scores is not None and scores.shape == (len(self.signs),):
                return scores
        raise BundleError(f"The classifier in {self._path} does not fit its manifest; convert it again.")
