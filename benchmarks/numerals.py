"""Measures the reading of the numbers 1 to 9: make number-figures"""

import argparse
import itertools
from collections import Counter

import cv2
import numpy as np

from benchmarks import real_data
from benchmarks.accuracy.scoring import outcomes
from benchmarks.footage import noisy
from harf.alphabets.numerals import NUMERALS, numeral_of, numeral_poses
from harf.core.events import Letter
from harf.core.frame import Frame
from harf.drawing.animation import Animation
from harf.drawing.picture import SKIN_TONES, Look
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from harf.recognition.reader.hold import LEAST_CONFIDENCE
from harf.recognition.reader.text import to_text
from harf.recognition.recogniser import Recogniser
from harf.recognition.signs.numerals import NumeralClassifier
from harf_training.data.sources import open_source
from harf_training.numerals.examples import NO_NUMBER, letter_poses, numeral_photos, read_examples
from harf_training.numerals.fitting import fit_layers

FPS = 15
IDLE_TUNE_ROWS = 100


def people(data, model):
    """Each person's photos, read by a classifier that was fitted without them."""
    examples, photos = read_examples(data, model.hands), numeral_photos(data)
    recogniser, texts, labels = Recogniser(model, numerals=True), [], []
    for person in sorted({photo.person for photo in photos}):
        others = examples.numerals.where(examples.numerals.people != person)
        classifier = NumeralClassifier(fit_layers(examples._replace(numerals=others)))
        for pixels, target, _ in (photo for photo in photos if photo.person == person):
            shares = classifier.classify(pixels, recogniser.read_photo(pixels).hand)
            is_read = shares is not None and shares.max() >= LEAST_CONFIDENCE
            texts.append(NUMERALS[shares.argmax()] if is_read else "")
            labels.append(NUMERALS[target])
    report("photos and their mirror images, each person left out", texts, labels)


def drawn(data, model):
    """The drawn hand rises, holds one number and drops."""
    recogniser = Recogniser(model, numerals=True)
    takes = list(itertools.product(NUMERALS, SKIN_TONES, (False, True)))
    films = (
        Animation([[numeral]], numeral_poses()).frames(FPS, look=Look(skin=skin, left=left))
        for numeral, skin, left in takes
    )
    report(
        "drawn videos (synthetic)", [to_text(recogniser.read(film)) for film in films], [t[0] for t in takes]
    )


def moved(data, model):
    """Whether a real hand is followed, in a real room. The classifier was fitted to these photos."""
    recogniser, texts, labels = Recogniser(model, numerals=True), [], []
    for pixels, target, _ in numeral_photos(data):
        if hand := recogniser.read_photo(pixels).hand:
            texts.append(to_text(recogniser.read(noisy(settling(pixels, hand), sigma=2))))
            labels.append(NUMERALS[target])
    report("training photos warped into videos (synthetic movement)", texts, labels)


def settling(pixels, hand, seconds=1.5):
    """The photo with its hand rising into place and then trembling, against a room that stays still."""
    ys, xs = np.indices(pixels.shape[:2], np.float32)
    (x, y), size = hand.points.mean(axis=0).tolist(), hand.region.size
    near = np.clip(2.5 - 3 * np.hypot(xs - x, ys - y) / size, 0, 1)
    for time in np.arange(0, seconds, 1 / FPS).tolist():
        drop = size * (0.2 * max(1 - time / 0.4, 0) + 0.005 * float(np.sin(9 * time)))
        yield Frame(cv2.remap(pixels, xs, ys - drop * near, cv2.INTER_LINEAR), time)


def others(data, model):
    """Hands that make no number."""
    classifier, recogniser = NumeralClassifier(), Recogniser(model, numerals=True)
    letters = letter_poses(data / "landmarks/aasl-confident.csv")
    tables = {
        "AASL letters that are no number": letters.of(NO_NUMBER)[..., :2],
        "idle hands (test)": open_source(data / "landmarks/idle-hands.csv").points[IDLE_TUNE_ROWS:],
    }
    for name, hands in tables.items():
        taken = sum(classifier.shapes(points)[:-1].max() >= LEAST_CONFIDENCE for points in hands)
        print(f"{name}: {taken} of {len(hands)} taken for a number ({taken / len(hands):.1%})")
    for name in ("idle-hands", "no-sign"):
        source = open_source(data / "clips" / name)
        events = [event for row in range(len(source)) for event in recogniser.read(source.frames(row))]
        print(f"clips/{name}: {sum(isinstance(event, Letter) for event in events)} numbers written")


def karsl(data, model):
    """Test only: choose nothing by it."""
    source, recogniser = open_source(data / "clips/karsl-numbers"), Recogniser(model, numerals=True)
    read = [(label, to_text(recogniser.read(source.frames(row)))) for row, label in enumerate(source.labels)]
    known = [(text, numeral_of(label)) for label, text in read if numeral_of(label)]
    report("clips/karsl-numbers, 1 to 9 (test)", *zip(*known, strict=True))
    print("  to be silent:", describe((label, text) for label, text in read if not numeral_of(label)))


def report(name, texts, labels):
    print(f"{name}, of {len(texts)}: {outcomes(texts, labels).describe()}")
    if misses := [(label, text) for label, text in zip(labels, texts, strict=True) if text != label]:
        print("  missed:", describe(misses))


def describe(readings):
    """In Western digits, which a terminal leaves in order."""
    western = str.maketrans("".join(NUMERALS), "123456789")
    counts = sorted(Counter(readings).items())
    return ", ".join(f"{label} as {text or 'nothing'} (x{n})" for (label, text), n in counts).translate(
        western
    )


def main():
    parts = {part.__name__: part for part in (people, drawn, moved, others, karsl)}
    parser = argparse.ArgumentParser(prog="make number-figures ARGS=", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts), help="default: all")
    chosen = parser.parse_args().parts
    data, model = real_data.require(), load_model(open_bundle(), open_runtime("tflite"))
    for name in chosen:
        parts[name](data, model)


if __name__ == "__main__":
    main()
