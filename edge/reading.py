"""Photos and videos to letters."""

from functools import cached_property
from pathlib import Path

from edge.arrays import Floats, Image
from edge.bundle import Bundle
from edge.cameras.files import PHOTO_SUFFIXES, read_photo, read_video
from edge.pipeline import Pipeline
from edge.runtimes import Runtime
from edge.segmenting.events import Event, Letter
from edge.segmenting.hold import LEAST_CONFIDENCE
from edge.tracking.stills import StillFinder


class FileReader:
    def __init__(self, bundle: Bundle, runtime: Runtime) -> None:
        self._bundle, self._runtime = bundle, runtime
        self.pipeline = Pipeline(bundle, runtime)

    def read(self, path: Path) -> list[Event]:
        if path.suffix.lower() not in PHOTO_SUFFIXES:
            return self.pipeline.read(read_video(path))
        probabilities = self.classify_photo(read_photo(path))
        if probabilities is None or probabilities.max() < LEAST_CONFIDENCE:
            return []
        best = int(probabilities.argmax())
        return [Letter(self.pipeline.classifier.signs[best], 0.0, 0.0, float(probabilities[best]))]

    def classify_photo(self, pixels: Image) -> Floats | None:
        classifier = self.pipeline.classifier
        return classifier.classify(pixels, self._stills.find(pixels) if classifier.needs_hand else None)

    @cached_property
    def _stills(self) -> StillFinder:
        return StillFinder(self._bundle, self._runtime)
