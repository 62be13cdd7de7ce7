"""Two-handed words: how often both hands are followed, by the teacher's count of the hands in each frame."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from harf.core.frame import Frame
from harf.core.regions import Region
from harf.media.recordings import read_video
from harf.recognition.model import Model
from harf.recognition.recogniser import Recogniser
from harf_training.distillation.teacher import Teacher

Clip = list[tuple[Frame, list[Region]]]


def clips(data: Path, teacher: Teacher) -> Iterator[Clip]:
    """The first take of each word by each signer."""
    for folder in sorted(data.glob("clips/karsl-words/*/*/")):
        yield [(frame, teacher.raised_hands(frame.pixels)) for frame in read_video(min(folder.iterdir()))]


def follow(model: Model, clip: Clip) -> Counter[tuple[int, int]]:
    """Frames, by the teacher's hands and how many of those are followed. -1 counts a hand too many."""
    recogniser, counts = Recogniser(model, both_hands=True), Counter[tuple[int, int]]()
    for frame, hands in clip:
        reading = recogniser.process(frame)
        followed = [hand.region for hand in (reading.hand, reading.other_hand) if hand]
        counts[len(hands), sum(any(map(hand.overlaps, followed)) for hand in hands)] += 1
        counts[len(hands), -1] += len(followed) > len(hands)
    return counts
