"""Single hands: each source left out of training in turn, and the test-only tables."""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.accuracy.bench import Row, share
from benchmarks.accuracy.peer import Peer
from harf.recognition.reader.hold import LEAST_CONFIDENCE
from harf_training.hands.finding import as_examples
from harf_training.signs.job import Job

LEFT_OUT = {
    "ArSL21L": {"ArSL21L": "landmarks/arsl21l.csv"},
    "AASL": {"AASL, all rows": "landmarks/aasl-all.csv", "AASL, photos": "photos"},
    "ArSL2018": {"ArSL2018, hands found": "arsl2018.zip"},
}
IDLE_TUNING_ROWS = 100


def left_out(bench):
    """Trains the default recipe without each source, and scores it there"""
    from harf_training.signs.landmarks import learn

    for source, sets in LEFT_OUT.items():
        training = bench.training(without=source)
        with tempfile.TemporaryDirectory() as folder:
            job = Job(
                training=(),
                validation=(),
                test=(),
                vocabulary=bench.bundle.vocabulary,
                folder=Path(folder),
                hands=bench.bundle,
            )
            model = learn(job, training, as_examples(training).sample(0)).model
        peer = None if bench.alone else Peer(training)
        for name, path in sets.items():
            hands = bench.hands(path)
            probabilities = model.predict_on_batch(hands.inputs)
            yield from _scores(
                f"{name}, left out", probabilities, hands, peer, 0.92 if name == "ArSL21L" else None
            )


def tables(bench):
    """The bundle on the test-only landmark tables"""
    peer = None if bench.alone else bench.peer
    hands = bench.hands("landmarks/arsl-416.csv")
    probabilities = _classify(bench, hands.inputs)
    yield from _scores("arsl-416", probabilities, hands, peer, 0.89)
    guesses = probabilities.argmax(axis=1)
    recalls = sorted(
        (np.mean(guesses[hands.targets == t] == t), bench.signs[t]) for t in np.unique(hands.targets)
    )
    yield Row("  weakest letters", ", ".join(f"{sign} {recall:.0%}" for recall, sign in recalls[:5]))
    idle = bench.hands("landmarks/idle-hands.csv")
    accepted = _classify(bench, idle.inputs[IDLE_TUNING_ROWS:]).max(axis=1) >= LEAST_CONFIDENCE
    theirs = (
        share(peer.probabilities(idle.poses[IDLE_TUNING_ROWS:]).max(axis=1) >= LEAST_CONFIDENCE)
        if peer
        else ""
    )
    yield Row("idle hands taken for a letter", share(accepted), theirs, "at most 10%", accepted.mean() <= 0.1)


def _classify(bench, inputs):
    return np.array([bench.model.classifier.probabilities(values) for values in inputs])


def _scores(name, probabilities, hands, peer, target):
    right = probabilities.argmax(axis=1) == hands.targets
    theirs = share(peer.probabilities(hands.poses).argmax(axis=1) == hands.targets) if peer else ""
    yield Row(name, share(right), theirs, *((f"{target:.0%}", right.mean() >= target) if target else ()))
    confidence = probabilities.max(axis=1)
    sure, bins = confidence >= LEAST_CONFIDENCE, np.minimum(confidence * 10, 9).astype(int)
    calibration = np.abs(np.bincount(bins, right - confidence)).sum() / len(right)
    yield Row(
        "  written right; wrong; calibration error",
        f"{np.mean(sure & right):.1%}; {np.mean(sure & ~right):.1%}; {calibration:.1%}",
    )
