"""The data that the hand networks may be fitted to, by its place in HARF_DATA."""

from typing import NamedTuple


class PictureSet(NamedTuple):
    pattern: str
    share: float
    """Of the real hands in a batch."""
    credit: str
    has_letters: bool = False
    scene_step: int = 0
    """One picture in this many is also kept whole."""


PICTURES = {
    "aasl": PictureSet(
        "photos",
        0.11,
        "AASL: Al-Barham and others 2023, arXiv 2301.11932, CC BY-SA 4.0",
        has_letters=True,
        scene_step=1,
    ),
    "arsl2018": PictureSet(
        "arsl2018.zip",
        0.38,
        "ArSL2018: Latif and others 2019, doi 10.17632/y7pckrw6z2.1, CC BY 4.0",
        has_letters=True,
    ),
    "digits": PictureSet(
        "digits.zip", 0.11, "Sign language digits: Mavi and Dikle, arXiv 2011.08927, Apache-2.0"
    ),
    "gestures": PictureSet(
        "gestures.zip", 0.1, "Gestures: emrecandir9/custom-gesture-dataset, MIT", scene_step=6
    ),
    "numerals": PictureSet("numerals.zip", 0.03, "Saudi numerals: JSALT2024/sdaia-demo, MIT", scene_step=1),
    "asl-letters": PictureSet(
        "asl-letters-yolo.zip", 0.2, "ASL letters: David Lee on Roboflow, public domain", scene_step=10
    ),
    "asl-words": PictureSet(
        "clips/word-signs/asl-*.mp4", 0.07, "ASL words: Intel sample videos, CC BY 4.0", scene_step=7
    ),
}
TABLES = ("landmarks/aasl-confident.csv", "landmarks/arsl21l.csv")
"""Their hands are drawn."""

CREDITS = (
    *(picture_set.credit for picture_set in PICTURES.values()),
    "ArSL21L: Batnasan and others 2022, CC BY 4.0",
)
