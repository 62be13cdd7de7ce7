"""`harf run` with a camera that plays a school day as fast as the kiosk can read it, dropping no frame."""

import itertools
import random
import sys
import threading

import cv2
import numpy as np

import harf.commands.run
from benchmarks import footage, real_data
from harf.cameras.camera import CameraFault
from harf.cameras.capture import Capture
from harf.commands.cli import main
from harf.core.frame import Frame
from harf.drawing.animation import Animation
from harf.drawing.picture import SKIN_TONES, Look, Placement

FPS = footage.FPS
LESSON_MINUTES = 15
_SIZES = ((640, 480), (1280, 720), (640, 480), (320, 240))


def lesson(poses, data, size, chance):
    """Drawn spelling, real signing, people passing and an empty room. Then the cable is pulled."""
    blotches = np.random.default_rng(chance.getrandbits(32)).integers(90, 230, (6, 8, 3), np.uint8)
    room = cv2.resize(blotches, size, interpolation=cv2.INTER_CUBIC)
    empty = [frame.pixels for frame in footage.noisy(footage.still(room, 0.2), 3)]
    scenes = [(3, _spelling(poses, room, chance)), (2, itertools.cycle(empty))]
    if data.is_dir():
        scenes += [(1, _replay(data, "dictionary", size)), (1, _replay(data, "no-sign", size))]
    scenes.append((LESSON_MINUTES - sum(minutes for minutes, _ in scenes), itertools.cycle(empty)))
    for minutes, pictures in scenes:
        yield from itertools.islice(pictures, minutes * 60 * FPS)
    raise CameraFault("missing", "The camera was unplugged.")


def _spelling(poses, room, chance):
    while True:
        words = [chance.choices(list(poses), k=chance.randint(2, 6)) for _ in range(5)]
        frames = Animation(words, poses).frames(
            FPS,
            room.shape[1::-1],
            look=Look(skin=chance.choice(SKIN_TONES), left=chance.random() < 0.2),
            background=room,
            placement=Placement(chance.uniform(0.45, 0.55), 0.5, chance.uniform(0.3, 0.5)),
        )
        yield from (frame.pixels for frame in frames)


def _replay(data, name, size):
    while True:
        for clip in footage.clips(data, name):
            yield from (frame.pixels for frame in footage.resized(clip, size))


class Day:
    """Opens a camera for each lesson. It gives a frame only when the one before has been taken."""

    kind, name = "video", "A school day"

    def __init__(self, bundle):
        self.wanted = threading.Semaphore(1)
        self._poses, self._chance = bundle.poses, random.Random(0)
        self._sizes, self._clock = itertools.cycle(_SIZES), itertools.count()

    def __call__(self):
        self._pictures = lesson(self._poses, real_data.FOLDER, next(self._sizes), self._chance)
        return self

    def read(self):
        pixels = next(self._pictures)
        self.wanted.acquire()
        return Frame(pixels, next(self._clock) / FPS)

    def close(self):
        self._pictures.close()


class EveryFrame(Capture):
    def __init__(self, day):
        super().__init__(day)
        self._day = day

    def take(self, timeout):
        if captured := super().take(timeout):
            self._day.wanted.release()
        return captured


if __name__ == "__main__":
    harf.commands.run.source_opener = lambda _source, bundle, **_: Day(bundle)
    harf.commands.run.Capture = EveryFrame
    sys.exit(main(["run", *sys.argv[1:]]))
