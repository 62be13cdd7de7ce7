"""From each frame's probabilities to letters and words. Plain logic over timed values."""

from collections.abc import Callable

from harf.recognition.reader.correlation import CorrelationSegmenter
from harf.recognition.reader.hold import HoldSegmenter
from harf.recognition.reader.observation import Segmenter

SEGMENTERS: dict[str, Callable[[], Segmenter]] = {"hold": HoldSegmenter, "correlation": CorrelationSegmenter}
