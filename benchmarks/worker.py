"""One contender in a process of its own, so that the peer can have its own environment.

Each line on standard input names a file of decoded frames; each line of output gives their CPU times.
"""

import json
import os
import sys
import time

import numpy as np


class Peer:
    """MediaPipe Hands alone. Its colour conversion is not timed, and it classifies nothing."""

    def __init__(self, *, lite=False):
        import mediapipe

        self._hands = mediapipe.solutions.hands.Hands(max_num_hands=1, model_complexity=0 if lite else 1)

    def reset(self):
        self._hands.reset()
        self._hands.process(np.zeros((64, 64, 3), np.uint8))  # the graph reloads on its first frame

    def prepare(self, pixels):
        return pixels[..., ::-1].copy()

    def process(self, pixels, _time):
        return self._hands.process(pixels).multi_hand_landmarks

    def points(self, hands, width, height):
        return [[point.x * width, point.y * height] for point in hands[0].landmark] if hands else None


class Harf:
    """The whole recogniser: tracking, classifying and segmenting."""

    def __init__(self, *, model, skip_unchanged=True):
        from pathlib import Path

        from harf.core.frame import Frame
        from harf.models.bundle import open_bundle
        from harf.models.runtime import open_runtime
        from harf.recognition.model import load_model
        from harf.recognition.recogniser import Recogniser

        loaded = load_model(open_bundle(Path(model)), open_runtime("tflite"))
        self._frame, self._recogniser = Frame, Recogniser(loaded, skip_unchanged=skip_unchanged)

    def reset(self):
        self._recogniser.finish()

    def prepare(self, pixels):
        return pixels.copy()

    def process(self, pixels, at):
        return self._recogniser.process(self._frame(pixels, at)).hand

    def points(self, hand, _width, _height):
        return hand.points.tolist() if hand else None


def serve(contender, replies):
    for line in sys.stdin:
        request = json.loads(line)
        if request["reset"]:
            contender.reset()
        seconds, points = [], []
        for stored, at in zip(np.load(request["path"], mmap_mode="r"), request["times"], strict=True):
            pixels = contender.prepare(np.asarray(stored))
            start = time.process_time()
            result = contender.process(pixels, at)
            seconds.append(time.process_time() - start)
            points.append(contender.points(result, pixels.shape[1], pixels.shape[0]))
        print(json.dumps({"seconds": seconds, "points": points}), file=replies, flush=True)


if __name__ == "__main__":
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints must not be taken for a reply
    serve({"harf": Harf, "peer": Peer}[sys.argv[1]](**json.loads(sys.argv[2])), replies)
