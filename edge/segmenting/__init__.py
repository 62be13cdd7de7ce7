"""From each frame's probabilities to letters and words. Plain logic over timed values."""

from collections.abc import Callable

from edge.segmenting.correlation import CorrelationSegmenter
from edge.segmenting.hold import HoldSegmenter
from edge.segmenting.observation import Segmenter

SEGMENTERS: dict[str, Callable[[], Segmenter]] = {"hold": HoldSegmenter, "correlation": CorrelationSegmenter}
