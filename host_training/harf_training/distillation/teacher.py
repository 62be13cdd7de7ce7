"""Google's full networks as a labeller that takes its time."""

import cmath

import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.models.runtime import load_face_network
from harf.models.tflite import TFLiteNetwork
from harf.recognition.hands.landmarks import LandmarkFinder, region_of
from harf.recognition.hands.networks import HandNetworks
from harf.recognition.hands.palms import PalmFinder
from harf.recognition.signer.faces import FaceFinder
from harf.recognition.signer.stills import StillFinder
from harf_training.distillation.originals import ORIGINALS, TEACHERS, Original, fetch
from harf_training.distillation.pack import NO_LETTER, Scene, Specimen

# Each look's zoom, turn in radians, and whether it is in a mirror.
_LOOKS = (
    (1, 0, False),
    (1, 0, True),
    (1.15, 0.2, False),
    (1.15, -0.2, True),
    (0.92, -0.15, False),
    (0.92, 0.15, True),
)
_PRESENT = 0.7
_HALF_TRUST = 0.025  # crop widths between the looks
_OUTPUTS = {"palm": ("boxes", "logits"), "landmarks": ("points", "presence", "rightness", "world")}


class _Unconverted:
    """One of Google's files behind the device's network interface."""

    def __init__(self, original: Original, names: tuple[str, ...]) -> None:
        self._network, self._names = TFLiteNetwork(fetch(original)), names
        self.input_shape = self._network.input_shape

    def run(self, values: Floats) -> dict[str, Floats]:
        outputs = self._network.run(values[..., ::-1] / np.float32(255))
        return dict(zip(self._names, (outputs[key] for key in sorted(outputs)), strict=True))


def original_networks() -> HandNetworks:
    """Google's lite pair, in float."""
    palm, landmarks = (_Unconverted(ORIGINALS[name], _OUTPUTS[name]) for name in ("palm", "landmarks"))
    finder = LandmarkFinder(landmarks)
    return HandNetworks(PalmFinder(palm), finder, finder)


class Teacher:
    def __init__(self) -> None:
        self._palms = PalmFinder(_Unconverted(TEACHERS["palm"], _OUTPUTS["palm"]))
        self._landmarks = LandmarkFinder(_Unconverted(TEACHERS["landmarks"], _OUTPUTS["landmarks"]))
        # Placing a hand takes as many looks as labelling it, and the lite network does that as well.
        self._quick = original_networks().landmarks
        self._stills = StillFinder(HandNetworks(self._palms, self._quick, self._quick))
        self._faces = FaceFinder(load_face_network())

    def label(self, pixels: Image) -> Specimen | None:
        """The most prominent hand, by the median of several looks. The pixels have no outline yet."""
        if (found := self._stills.find_at_one_look(pixels)) is None:
            return None
        x, y, size, angle = found.region
        looks = []
        for zoom, turn, in_mirror in _LOOKS:
            hand = self._landmarks.find(pixels, Region(x, y, size * zoom, angle + turn), in_mirror=in_mirror)
            if hand.presence >= _PRESENT:
                looks.append((hand.points, _upright_world(hand, angle + turn), hand.rightness))
        if len(looks) <= len(_LOOKS) / 2:
            return None
        points, worlds, rightness = (np.array(values) for values in zip(*looks, strict=True))
        middle = np.median(points, axis=0)
        spread = np.linalg.norm(points - middle, axis=2).mean() / region_of(middle).size
        trust = float(1 / (1 + (spread / _HALF_TRUST) ** 2))
        return Specimen(pixels, middle, np.median(worlds, axis=0), float(rightness.mean()), trust, NO_LETTER)

    def raised_hands(self, pixels: Image) -> list[Region]:
        """Up to two, at one look over the whole picture."""
        height, width = pixels.shape[:2]
        regions: list[Region] = []
        for palm in self._palms.find(pixels, Region(width / 2, height / 2, max(width, height))):
            hand = self._landmarks.find(pixels, palm.region)
            if (
                hand.presence >= _PRESENT
                and not hand.is_hanging
                and not any(map(hand.region.overlaps, regions))
            ):
                regions.append(hand.region)
        return regions[:2]

    def survey(self, pixels: Image) -> Scene:
        height, width = pixels.shape[:2]
        longer = max(width, height)
        parts = [Region(x * width, y * height, 0.6 * longer) for x in (0.3, 0.7) for y in (0.3, 0.7)]
        hands: list[Region] = []
        decoys = [face.region._replace(size=1.5 * face.region.size) for face in self._faces.find(pixels)]
        for window in (Region(width / 2, height / 2, longer), *parts):
            for palm in self._palms.find(pixels, window):
                hand = self._quick.find(pixels, palm.region)
                (hands if hand.presence > 0.5 else decoys).append(palm.region)
        if prominent := self._stills.find_at_one_look(pixels):
            hands.append(prominent.region)
        return Scene(pixels, hands, decoys)


def _upright_world(hand: Hand, angle: float) -> Floats:
    turned = (hand.world[:, 0] + 1j * hand.world[:, 1]) * cmath.rect(1, angle)
    return np.column_stack([turned.real, turned.imag, hand.world[:, 2]])
