"""Measures the drills' judging and taught signs on the real data: make classroom-figures"""

import re
import zipfile
from collections import Counter

import numpy as np
from tqdm import tqdm

from benchmarks import real_data
from benchmarks.kiosk_replay import spell_freely, verdicts
from harf.classroom.setup import Setup, TaughtSign
from harf.media.photos import decode_photo
from harf.media.recordings import read_video
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from harf.recognition.reader.hold import LEAST_CONFIDENCE
from harf.recognition.signer.stills import StillFinder
from harf.recognition.signs.taught import TaughtClassifier, sample_of, too_near
from harf_training.data.sources import open_source

TEACHING_STUDENTS = 5
DRAWS = 20


def labelled_clips(folder):
    clips = open_source(folder)
    return [(folder / name, label) for name, label in zip(clips.names, clips.labels, strict=True)]


def judging(model, clips):
    """Plays each whole clip as the answer to every sign. Gives (accepted, tried) for each kind of pair."""
    vocabulary, tried, accepted = model.bundle.vocabulary, Counter(), Counter()
    for path, label in clips:
        frames = list(read_video(path))
        similar = {sign for group in vocabulary.look_alikes if label in group for sign in group}
        for asked in vocabulary.signs:
            kind = "correct" if asked == label else "look-alike" if asked in similar else "other"
            said = verdicts(model, frames, asked)
            tried[kind] += 1
            accepted[kind] += "right" in said
            if kind == "correct":
                tried["correct, called wrong"] += 1
                accepted["correct, called wrong"] += "wrong" in said
    return {kind: (accepted[kind], tried[kind]) for kind in sorted(tried)}


def digit_hands(path, finder):
    """The two halves of the students, each as {digit: hands}. Neighbouring numbers are one student."""
    with zipfile.ZipFile(path) as archive:
        named = (re.search(r"/(\d)/IMG_(\d+)", name) for name in archive.namelist())
        photos = sorted(filter(None, named), key=lambda found: int(found[2]))
        hands = [
            (found[1], finder.find_at_one_look(decode_photo(archive.read(found.string), found.string)))
            for found in tqdm(photos, "digits", disable=None)
        ]
    middle, margin = len(hands) // 2, 20  # the margin keeps one student from standing in both halves
    halves = hands[:middle], hands[middle + margin :]
    return [{digit: [hand for d, hand in half if d == digit] for digit in "0123456789"} for half in halves]


def recording(digit, hands):
    return TaughtSign(digit, digit, np.array([sample_of(hand) for hand in hands if hand]))


def is_read_as(digit, hand, classifier):
    probabilities = hand and classifier.classify(None, hand)
    return hand is not None and probabilities[classifier.signs.index(digit)] >= LEAST_CONFIDENCE


def exact_clips(model, clips, setup):
    return sum(spell_freely(model, read_video(path), setup).text == label for path, label in clips)


def teaching(data, model):
    bundle = model.bundle
    teachers, pupils = digit_hands(data / "digits.zip", StillFinder(model.hands))
    near = {
        digit: too_near(recording(digit, hands[:40]), (), bundle.poses) for digit, hands in teachers.items()
    }
    print("The kiosk warns of:", ", ".join(f"{digit} near {sign}" for digit, sign in near.items() if sign))
    digits = [digit for digit, sign in near.items() if sign is None]
    chance, scores = np.random.default_rng(0), []
    for _ in range(DRAWS):
        taught = [recording(d, chance.choice(teachers[d], TEACHING_STUDENTS, replace=False)) for d in digits]
        classifier = TaughtClassifier(model.classifier, taught, bundle.poses)
        scores.append(np.mean([is_read_as(d, hand, classifier) for d in digits for hand in pupils[d]]))
    print(
        f"Digits {' '.join(digits)}, each taught by {TEACHING_STUDENTS} students, on "
        f"{sum(len(pupils[digit]) for digit in digits)} photos of other students: {np.mean(scores):.1%} "
        f"(from {min(scores):.1%} to {max(scores):.1%} over {DRAWS} choices of students)"
    )
    clips = labelled_clips(data / "clips" / "dictionary")
    before, after = (exact_clips(model, clips, setup) for setup in (Setup(), Setup(taught=tuple(taught))))
    print(f"dictionary, read exactly: {before} of {len(clips)} before, {after} after")


def main(data):
    model = load_model(open_bundle(), open_runtime("tflite"))
    for signer in ("dictionary", "closeup"):
        clips = tqdm(labelled_clips(data / "clips" / signer), signer, disable=None)
        for kind, (accepted, tried) in judging(model, clips).items():
            print(f"{signer:12}{kind:24}{accepted:3} of {tried:3}  {accepted / tried:.1%}")
    teaching(data, model)


if __name__ == "__main__":
    main(real_data.require())
