"""There are no real glove pictures: all of these are drawn."""

import colorsys

import cv2
import numpy as np
import pytest
from skfuzzy import cmeans

from harf.core.errors import InputError
from harf.drawing.picture import Look, Placement, draw_hand
from harf.models.bundle import open_bundle
from harf.recognition.signs.glove import find_centres, fuzzy_c_means, glove_features, landmark_centres, to_hsi
from harf_training.papers.glove_colours import sample_colours

HUES = [120, 0, 240, 60, 300, 180]
GLOVE = tuple(tuple(round(255 * c) for c in colorsys.hsv_to_rgb(h / 360, 0.9, 0.9)[::-1]) for h in HUES)
POSES = open_bundle().poses


def gloved(sign, *, left=False, wall=(220, 220, 220)):
    return draw_hand(
        POSES[sign],
        (640, 480),
        look=Look(glove=GLOVE, left=left),
        background=wall,
        placement=Placement(height=0.6),
    )


def colours_of(pixels, folder):
    cv2.imwrite(str(folder / "sample.jpg"), pixels)
    return sample_colours(folder / "sample.jpg")


def test_hsi_of_known_colours():
    hue, saturation, intensity = to_hsi(
        np.array([[0, 0, 255], [255, 0, 0], [50, 150, 100], [0, 0, 0]], np.uint8)
    )
    np.testing.assert_allclose(hue, [0, 240, 90, 0], atol=1e-3)
    np.testing.assert_allclose(saturation, [1, 1, 0.5, 0], atol=1e-6)
    np.testing.assert_allclose(intensity, [1 / 3, 1 / 3, 100 / 255, 0], atol=1e-6)


def test_fuzzy_c_means_equals_scikit_fuzzy():
    generator = np.random.default_rng(0)
    points = np.concatenate([generator.normal(centre, 1.5, (60, 2)) for centre in ((0, 0), (5, 1), (9, 7))])
    wanted = cmeans(points.T, 3, 2, error=1e-9, maxiter=1000, seed=0)[0]
    found = fuzzy_c_means(points, points[::60], tolerance=1e-7)
    np.testing.assert_allclose(found, wanted[wanted[:, 0].argsort()], atol=1e-4)


@pytest.mark.parametrize(("left", "wall"), [(False, (220, 220, 220)), (True, (72, 48, 28))])
def test_a_sample_photo_gives_each_finger_its_colour_and_never_the_walls(tmp_path, left, wall):
    hues = colours_of(gloved("ش", left=left, wall=wall), tmp_path).hues
    assert (np.abs((hues - HUES + 180) % 360 - 180) < 5).all()


def test_a_photo_of_a_bare_hand_sets_no_colours(tmp_path):
    with pytest.raises(InputError, match="six patches"):
        colours_of(draw_hand(POSES["ش"]), tmp_path)


@pytest.mark.parametrize("light", [1, 0.4])
def test_each_centre_lies_on_its_colour_whatever_specks_there_are(tmp_path, light):
    colours = colours_of(gloved("ش"), tmp_path)
    for sign in "شسك":
        pixels = gloved(sign).copy()
        pixels[:6, :6] = GLOVE[0]
        x, y = find_centres((pixels * light).astype(np.uint8), colours).round().astype(int).T
        np.testing.assert_allclose(to_hsi(pixels[y, x])[0], HUES, atol=3)


def test_no_glove_gives_no_centres(tmp_path):
    assert find_centres(np.full((480, 640, 3), 200, np.uint8), colours_of(gloved("ش"), tmp_path)) is None


def test_the_thirty_features_ignore_place_and_size_but_not_rotation():
    centres = landmark_centres(POSES["ش"])
    features = glove_features(centres)
    assert features.shape == (30,) and features[:15].max() == 1
    np.testing.assert_allclose(glove_features(centres * 3 + 40), features, atol=1e-3)
    assert np.abs(glove_features(-centres) - features)[15:].min() > 0.9
