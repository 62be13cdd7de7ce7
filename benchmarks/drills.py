"""Measures the drills' judging and taught signs on the real data: make classroom-figures"""

import argparse
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from benchmarks import real_data
from benchmarks.hints import CASES, PLAIN_SHARE, fair_hints, marked_shares
from benchmarks.kiosk_replay import drill_views, spell_freely
from benchmarks.remembering import RememberingRuntime
from harf.classroom.alphabet import Alphabet
from harf.classroom.setup import Setup, TaughtSign
from harf.core.arrays import Floats
from harf.core.frame import Frame
from harf.core.hand import FINGERS
from harf.drawing.animation import Animation
from harf.media.photos import decode_photo
from harf.media.recordings import read_video
from harf.models.bundle import Bundle, open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from harf.recognition.reader.hold import LEAST_CONFIDENCE
from harf.recognition.signer.stills import StillFinder
from harf.recognition.signs.taught import TaughtClassifier, sample_of, too_near
from harf_training.data.sources import open_source

TEACHING_STUDENTS = 5
DRAWS = 20
DRAWN = "drawn"
SIGNERS = {"dictionary": "test", "karsl": "tune", "closeup": "tune", "morocco": "tune", DRAWN: "synthetic"}
SUMMED = ("dictionary", "karsl")

Clip = tuple[str, list[Frame]]
"""The sign that is made, and its frames."""


class Answer(NamedTuple):
    made: str
    asked: str
    verdicts: frozenset[str]
    hint: str | None
    """The first: a finger's name, or the kind of correction."""


def labelled_clips(folder):
    clips = open_source(folder)
    return [(folder / name, label) for name, label in zip(clips.names, clips.labels, strict=True)]


def answers(bundle: Bundle, clips: Iterable[Clip], asked_signs: Sequence[str]) -> Iterator[Answer]:
    """Plays each whole clip of a still sign as the answer to each asked sign, begun with the question."""
    runtime = RememberingRuntime(open_runtime("tflite"))
    model = load_model(bundle, runtime)
    for made, frames in clips:
        for asked in asked_signs:
            views = list(drill_views(model, frames, asked, after=0))
            hints = (view["finger"] or view["correction"] for view in views)
            verdicts = frozenset(view["verdict"] for view in views) - {None}
            yield Answer(made, asked, verdicts, next(filter(None, hints), None))
        runtime.forget()


def real_clips(folder: Path, signs: Sequence[str]) -> Iterator[Clip]:
    return ((label, list(read_video(path))) for path, label in labelled_clips(folder) if label in signs)


def drawn_clips(poses: Mapping[str, Floats]) -> Iterator[Clip]:
    return ((sign, list(Animation([[sign]], poses).frames(15))) for sign in poses)


def judging(given: Sequence[Answer], alphabet: Alphabet) -> dict[str, list[bool]]:
    """For each row, whether each answer that it concerns counts in it."""
    right = [answer for answer in given if answer.made == answer.asked]
    alike = [answer for answer in given if alphabet.look_alike(answer.made, answer.asked)]
    other = [answer for answer in given if answer not in right and answer not in alike]
    hinted = [answer for answer in alike + other if answer.hint]
    rows = {
        "right signs accepted": ["right" in answer.verdicts for answer in right],
        "look-alikes accepted": ["right" in answer.verdicts for answer in alike],
        "others accepted": ["right" in answer.verdicts for answer in other],
        "right signs called wrong": ["wrong" in answer.verdicts for answer in right],
        "wrong signs given a hint": [bool(answer.hint) for answer in alike + other],
        "look-alikes given a finger": [answer.hint in FINGERS for answer in alike],
    }
    for case in CASES:
        rows[f"fair hints: {case}"] = [
            answer.hint in fair.hints
            for answer in hinted
            if (fair := fair_hints(answer.made, answer.asked)) and fair.case == case
        ]
    return rows


def print_rows(name: str, rows: Mapping[str, list[bool]]) -> None:
    for row, found in rows.items():
        print(f"{name:20}{row:34}{sum(found):5} of {len(found):4}  {sum(found) / max(len(found), 1):.2%}")


def print_judging(data: Path, bundle: Bundle, signers: Sequence[str]) -> None:
    alphabet, signs, given = Alphabet(bundle, Setup()), bundle.vocabulary.signs, {}
    for signer in signers:
        clips = drawn_clips(bundle.poses) if signer == DRAWN else real_clips(data / "clips" / signer, signs)
        given[signer] = list(answers(bundle, tqdm(clips, signer, disable=None), signs))
        print_rows(f"{signer} ({SIGNERS[signer]})", judging(given[signer], alphabet))
    if set(SUMMED) <= set(given):
        both = [answer for signer in SUMMED for answer in given[signer]]
        print_rows(" + ".join(SUMMED), judging(both, alphabet))


def print_visibility(bundle: Bundle) -> None:
    shares = marked_shares(Alphabet(bundle, Setup()))
    hidden = sum(share < PLAIN_SHARE for share in shares.values())
    print(
        f"A marked finger is hidden in {hidden} of {len(shares)} drawings "
        f"(each sign, finger, hand and view); the least covers {min(shares.values()):.2%} of its picture"
    )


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


def main() -> None:
    parts = (*SIGNERS, "visibility", "teaching")
    parser = argparse.ArgumentParser(prog="make classroom-figures ARGS=", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"default: all of {', '.join(parts)}")
    chosen = parser.parse_args().parts or parts
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(parts)}")
    data, bundle = real_data.require(), open_bundle()
    print_judging(data, bundle, [signer for signer in SIGNERS if signer in chosen])
    if "visibility" in chosen:
        print_visibility(bundle)
    if "teaching" in chosen:
        teaching(data, load_model(bundle, open_runtime("tflite")))


if __name__ == "__main__":
    main()
