"""What the parts of the table share."""

import hashlib
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import ROOT
from benchmarks.accuracy.peer import Peer
from benchmarks.kiosk_replay import spell_freely
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from harf.recognition.recogniser import Recogniser
from harf.recognition.signer.stills import StillFinder
from harf_training.data.labels import name_signs
from harf_training.data.sources import open_source
from harf_training.evaluation.scores import wilson_interval
from harf_training.hands.finding import Hands, find_hands, thin_out

CACHE = ROOT / "build/accuracy"
TRAINING = {
    "AASL": ("photos", "landmarks/aasl-confident.csv", "landmarks/aasl-all.csv"),
    "ArSL2018": ("arsl2018.zip",),
    "ArSL21L": ("landmarks/arsl21l.csv",),
}


class Row(NamedTuple):
    measure: str
    harf: str
    peer: str = ""
    target: str = ""
    met: bool | None = None


def share(hits):
    """A share with its 95% interval."""
    low, high = wilson_interval(int(np.sum(hits)), len(hits))
    if len(hits) < 50:
        return f"{np.sum(hits)} of {len(hits)} ({low:.0%} to {high:.0%})"
    return f"{np.mean(hits):.1%} ({100 * low:.1f} to {100 * high:.1f})"


class Bench:
    def __init__(self, data, model, *, alone=False):
        self.data, self.alone = data, alone
        self.bundle = open_bundle(model)
        self.signs = self.bundle.vocabulary.signs
        self.model = load_model(self.bundle, open_runtime("tflite"))
        self.stills = StillFinder(self.model.hands)

    def source(self, path):
        return name_signs(open_source(self.data / path), self.bundle.vocabulary)

    def hands(self, path, *, to_train=False):
        """Kept for as long as the networks stay the same."""
        find = self.stills.find_at_one_look if to_train else self.stills.find
        network = hashlib.sha256(repr(sorted(self.bundle.checksums.values())).encode()).hexdigest()[:12]
        cached = CACHE / f"{Path(path).stem}-{network}{'' if to_train else '-to-score'}.npz"
        if not cached.exists():
            hands = find_hands(thin_out(self.source(path)), self.bundle.vocabulary, find)
            CACHE.mkdir(parents=True, exist_ok=True)
            np.savez(cached, **vars(hands))
        return Hands(**np.load(cached))

    def training(self, *, without=None):
        return [
            self.hands(path, to_train=True)
            for name, paths in TRAINING.items()
            if name != without
            for path in paths
        ]

    @cached_property
    def peer(self):
        return Peer(self.training())

    def peer_texts(self, clips):
        return ["" if place is None else self.signs[place] for place in self.peer.read_holds(clips)]

    def on_kiosk(self, frames):
        return spell_freely(self.model, frames)

    def as_file(self, frames, segmenter="hold"):
        """The events that `harf read` would find: it has no screen, and so no zones at the edges."""
        return Recogniser(self.model, segmenter=segmenter).read(frames)
