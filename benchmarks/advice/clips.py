"""Which real clips are used, and for how long."""

from pathlib import Path

from benchmarks.accuracy.alterations import slowed
from benchmarks.footage import FPS
from harf.core.frame import Frame
from harf.media.recordings import read_video

SECONDS, SLOWER = 6, 3  # scenes are played at a third of FPS
# Clips by folder and pattern, with the step at which they are sampled. The staged have plain backdrops.
STAGED = {
    "tune": {"karsl/*.mp4": 10, "closeup/*.mp4": 5, "word-signs/arabic-*": 7},
    "test": {"dictionary/*.mp4": 2},
}
UNEDITED = {
    "tune": {
        "karsl/*.mp4": 6,
        "closeup/*.mp4": 2,
        "morocco/*.mp4": 2,
        "word-signs/*.mp4": 3,
        "asl-words/*.mp4": 3,
        "idle-hands/*.webm": 1,
    },
    "test": {"dictionary/*.mp4": 1, "no-sign/*.mp4": 1},
}


def sampled(data: Path, patterns: dict[str, int]) -> dict[str, list[Path]]:
    return {pattern: sorted(data.glob(f"clips/{pattern}"))[::step] for pattern, step in patterns.items()}


def repeated(path: Path) -> list[Frame]:
    """At least SECONDS of it, to and fro."""
    frames = list(slowed(read_video(path), FPS / SLOWER))
    cycle = frames + frames[-2:0:-1]
    count = max(len(frames), SECONDS * FPS // SLOWER)
    return [Frame(cycle[index % len(cycle)].pixels, index * SLOWER / FPS) for index in range(count)]
