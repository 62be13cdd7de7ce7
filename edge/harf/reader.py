"""Photos and videos to letters."""

from functools import cached_property
from itertools import chain
from pathlib import Path

from harf.core.arrays import Image
from harf.core.events import Event, Letter
from harf.core.progress import progress_bar
from harf.media.photos import is_photo, read_photo
from harf.media.recordings import read_video
from harf.models.bundle import Bundle
from harf.models.runtime import Runtime
from harf.recognition.reader.hold import LEAST_CONFIDENCE
from harf.recognition.recogniser import Pipeline
from harf.recognition.signer.stills import StillFinder


class FileReader:
    def __init__(self, bundle: Bundle, runtime: Runtime) -> None:
        self._bundle, self._runtime = bundle, runtime
        self.pipeline = Pipeline(bundle, runtime)

    def read(self, path: Path) -> list[Event]:
        if is_photo(path):
            return self._read_photo(read_photo(path))
        frames = read_video(path)
        first, second = next(frames), next(frames, None)
        if second is None:  # such as a GIF that does not move
            return self._read_photo(first.pixels)
        return self.pipeline.read(progress_bar(chain((first, second), frames), path.name, unit=" frames"))

    def _read_photo(self, pixels: Image) -> list[Event]:
        classifier = self.pipeline.classifier
        probabilities = classifier.classify(
            pixels, self._stills.find(pixels) if classifier.needs_hand else None
        )
        if probabilities is None or probabilities.max() < LEAST_CONFIDENCE:
            return []
        best = int(probabilities.argmax())
        return [Letter(self.pipeline.classifier.signs[best], 0.0, 0.0, float(probabilities[best]))]

    @cached_property
    def _stills(self) -> StillFinder:
        return StillFinder(self._bundle, self._runtime)
