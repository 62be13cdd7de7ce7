from collections import Counter

import numpy as np

from harf.alphabets.numerals import NUMERALS, numeral_poses
from harf.recognition.signs.landmarks import normalise
from harf.recognition.signs.numerals import SHAPE_OF_NUMERAL, NumeralClassifier
from harf_training.numerals.examples import NO_NUMBER, Examples, Poses, numeral_photos
from harf_training.numerals.fitting import fit_layers


def test_fitted_layers_tell_the_shapes_on_the_device(poses):
    numbers = normalise(np.array(list(numeral_poses().values())))
    fist, letter = normalise(np.array([poses["ص"], poses["ي"]]))
    examples = Examples(
        Poses(numbers, np.arange(len(NUMERALS)), np.full(len(NUMERALS), "drawn")),
        Poses(fist[None], np.array([NO_NUMBER]), np.array(["drawn"])),
        Poses(letter[None], np.array([NO_NUMBER]), np.array(["drawn"])),
    )
    classifier = NumeralClassifier(fit_layers(examples, rounds=1))
    read = [classifier.shapes(pose[:, :2]).argmax() for pose in (*numbers, fist, letter)]
    assert read == [*SHAPE_OF_NUMERAL, *[SHAPE_OF_NUMERAL.max() + 1] * 2]


def test_one_persons_sittings_stay_together_and_the_misfiled_one_is_put_right(data):
    photos = numeral_photos(data)
    assert len({photo.person for photo in photos}) == 10
    counts = Counter(NUMERALS[photo.target] for photo in photos if photo.person == "v")
    assert counts.pop("٥") == 4 and set(counts.values()) == {6}
