"""The hands that the numbers are learned from."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from harf.alphabets.numerals import NUMERALS
from harf.core.arrays import Floats, Image
from harf.core.progress import progress_bar
from harf.recognition.hands.networks import HandNetworks
from harf.recognition.signer.stills import StillFinder
from harf.recognition.signs.landmarks import normalise
from harf_training.data.sources import open_source
from harf_training.hands.finding import thin_out

NO_NUMBER = len(NUMERALS)

# Model-labelled from the pictures: this sitting has no 5, and its later numbers are each filed one too low.
_MISFILED = {"5/v2.jpg": 6, "6/v2.jpg": 7, "7/v2.jpg": 8, "8/v2.jpg": 9}
# Model-labelled: the ASL digits and the letters that raise the same fingers as a number does.
_NUMBER_OF_ASL_DIGIT = {"1": 1, "6": 3, "4": 4, "5": 5, "2": 7}
_NUMBER_OF_LETTER = {"ب": 1, "ث": 3, "ك": 4, "ش": 5}
_DOUBTFUL_LETTERS = ("ت", "س")  # a 7 and a 5, but with the fingers together
_PICTURES_A_DIGIT = 100


class Photo(NamedTuple):
    pixels: Image
    target: int
    """Its place in `NUMERALS`, or `NO_NUMBER`."""
    person: str = ""


class Poses(NamedTuple):
    poses: Floats
    """N x 21 x 3 hands, normalised: right ones, unless they are from a table."""
    targets: Floats
    people: Floats

    def of(self, target: int) -> Floats:
        return self.poses[self.targets == target]

    def where(self, kept: Floats) -> "Poses":
        return Poses(*(part[kept] for part in self))


class Examples(NamedTuple):
    numerals: Poses
    digits: Poses
    letters: Poses


def read_examples(data: Path, networks: HandNetworks) -> Examples:
    numerals, digits = (_find_poses(read(data), networks) for read in (numeral_photos, _digit_photos))
    return Examples(numerals, digits, letter_poses(data / "landmarks/arsl21l.csv"))


def numeral_photos(data: Path) -> list[Photo]:
    """Each also in a mirror, as a left-hander would sign it."""
    source = open_source(data / "numerals.zip")
    photos = [
        # v1, v2 and v3 count as one person: they are sittings of one series.
        Photo(source.picture(row), _target(_MISFILED.get(name, int(label))), Path(name).stem.rstrip("123"))
        for row, (name, label) in enumerate(zip(source.names, source.labels, strict=True))
    ]
    return photos + [photo._replace(pixels=cv2.flip(photo.pixels, 1)) for photo in photos]


def _digit_photos(data: Path) -> list[Photo]:
    source = thin_out(open_source(data / "digits.zip"), _PICTURES_A_DIGIT)
    return [
        Photo(source.picture(row), _target(_NUMBER_OF_ASL_DIGIT.get(label)))
        for row, label in enumerate(source.labels)
    ]


def letter_poses(path: Path) -> Poses:
    """The hands of a letter table, which are flat."""
    table = open_source(path)
    assert table.points is not None
    poses = np.pad(normalise(table.points), ((0, 0), (0, 0), (0, 1)))
    targets = np.array([_target(_NUMBER_OF_LETTER.get(label)) for label in table.labels])
    return Poses(poses, targets, np.full(len(table), "")).where(~np.isin(table.labels, _DOUBTFUL_LETTERS))


def _target(number: int | None) -> int:
    return NO_NUMBER if number is None else number - 1


def _find_poses(photos: list[Photo], networks: HandNetworks) -> Poses:
    find = StillFinder(networks).find_at_one_look
    found = [
        (normalise(hand.right_pose), photo.target, photo.person)
        for photo in progress_bar(photos, "finding hands")
        if (hand := find(photo.pixels))
    ]
    return Poses(*map(np.array, zip(*found, strict=True)))
