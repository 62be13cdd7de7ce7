import math
from itertools import islice
from random import Random

import cv2
import numpy as np
import pytest

from harf.core.errors import InputError
from harf.core.poses import palm_axes, to_unit_size
from harf.core.regions import Region, angle_of
from harf.drawing.picture import WALL, Look, draw_hand
from harf.recognition.hands.landmarks import region_of
from harf.recognition.hands.palms import PALMS_A_CROP
from harf_training.distillation import crops, windows
from harf_training.distillation.batches import batches, echoed
from harf_training.distillation.casting import bent, placed
from harf_training.distillation.drawn import draw_specimen
from harf_training.distillation.outlines import outline
from harf_training.distillation.pack import Pack
from harf_training.distillation.skin import hennaed, retoned
from harf_training.distillation.teacher import original_networks


@pytest.fixture(scope="module")
def pack(pack_file):
    return Pack(pack_file)


def is_on(mask, points):
    columns, rows = points.astype(int).T
    return mask[rows, columns] > 127


def test_the_teacher_labels_either_hand_and_no_wall(teacher, poses):
    right, left = (teacher.label(draw_hand(poses["ش"], look=Look(left=left))) for left in (False, True))
    assert right.rightness > 0.7 and left.rightness < 0.3 and right.trust > 0.7
    assert np.abs(right.points - (left.points * (-1, 1) + (480, 0))).mean() < 3
    assert teacher.label(np.full((200, 200, 3), WALL, np.uint8)) is None


def test_an_outline_follows_the_hand(teacher, poses):
    pixels, truth = draw_hand(poses["ش"]), draw_hand(poses["ش"], background=None)[..., 3] > 127
    points = teacher.label(pixels).points
    found = outline(pixels, points, region_of(points).size) > 0
    assert (found & truth).sum() / (found | truth).sum() > 0.75


def test_a_packed_or_drawn_hand_lies_under_its_landmarks(pack):
    drawn = [draw_specimen(pack, Random(seed)) for seed in range(12)]
    for specimen in (*map(pack.specimen, range(3)), *drawn):
        assert is_on(specimen.pixels[..., 3], specimen.points).all()
    assert len(pack.scenes[0].hands) > 0


@pytest.mark.parametrize("seed", range(4))
def test_a_crop_moves_landmarks_as_it_moves_pixels(pack, seed):
    dot = cv2.circle(np.zeros((100, 100, 4), np.uint8), (60, 35), 3, (255,) * 4, -1)
    _, mask, matrix = placed(pack.specimen(0)._replace(pixels=dot), Region(50, 45, 60, 1), 128, Random(seed))
    moments = cv2.moments(mask)
    centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"] + 0.5
    np.testing.assert_allclose(centre, matrix @ (60.5, 35.5, 1), atol=0.1)


def test_answers_stay_true_to_one_hand_in_a_mirror(pack):
    batch = crops.make_crops(pack, 60, Random(0))
    (pictures, answers), (mirrored, other) = echoed(iter([batch]), crops.mirror_answers, delay=0)
    hands = answers["presence"] == 1
    assert 40 < hands.sum() < 60 and not answers["weight"][~hands].any()
    np.testing.assert_array_equal(mirrored, pictures[:, :, ::-1])
    np.testing.assert_allclose(other["points"][..., 0], 1 - answers["points"][..., 0], atol=1e-6)
    for each in (answers, other):
        flat, world = (
            each[key][hands] - each[key][hands].mean(axis=1, keepdims=True) for key in ("points", "world")
        )
        assert np.corrcoef(flat[..., :2].ravel(), world[..., :2].ravel())[0, 1] > 0.9
        # Fingers curl toward the palm, whose side of the hand depends on which hand it is.
        curls = [palm_axes(pose)[2] @ (pose[4::4] - pose[0]).mean(axis=0) for pose in world]
        assert np.mean((np.array(curls) > 0) == (each["rightness"][hands] > 0.5)) > 0.8


def test_skin_and_henna_change_the_hand_alone(pack):
    pixels, mask, matrix = placed(specimen := pack.specimen(0), region_of(specimen.points), 128, Random(0))
    points = specimen.points @ matrix[:, :2].T + matrix[:, 2]
    toned = [retoned(pixels, mask, Random(seed)) for seed in range(30)]
    stained = [hennaed(pixels, mask, points, 128, Random(seed)) for seed in range(30)]
    levels = [picture[mask == 255].mean() for picture in toned]
    assert min(levels) < 55 and max(levels) > 180
    assert all(picture.sum() < pixels.sum() for picture in stained)
    assert all(cv2.absdiff(picture, pixels)[mask == 0].max() <= 1 for picture in toned + stained)


@pytest.mark.parametrize("in_mirror", [False, True])
def test_a_windows_palms_are_where_googles_networks_find_them(pack, in_mirror):
    pictures, answers = windows.make_windows(pack, 60, Random(0))
    if in_mirror:
        pictures, answers = pictures[:, :, ::-1].copy(), windows.mirror_answers(answers)
    finder, landmarks, _ = original_networks()
    whole, errors = Region(48, 48, 96), []
    for picture, palms, weights in zip(pictures, answers["palms"], answers["weight"], strict=True):
        if weights.any() and (found := finder.find(picture, whole)) and found[0].score > 0.7:
            x, y, size, angle = landmarks.find(picture, found[0].region).region
            _, (side, _), wrist, knuckle = min(palms, key=lambda palm: math.dist(palm[3], (x, y)))
            turn = math.remainder(angle - angle_of(*(knuckle - wrist)), math.tau)
            errors.append([math.dist(knuckle, (x, y)) / size, math.log(PALMS_A_CROP * side / size), turn])
    assert len(errors) >= 8 and (np.median(np.abs(errors), axis=0) < (0.08, 0.2, 0.2)).all()


@pytest.mark.parametrize("seed", range(5))
def test_a_bent_hands_points_move_with_its_picture(poses, seed):
    points = to_unit_size(poses["ش"])[:, :2] * 70 + (64, 105)
    ramps = np.dstack([*np.meshgrid(*[np.arange(128, dtype=np.float32) + 0.5] * 2)] * 2)[..., :3].copy()
    picture, _, moved = bent(ramps, np.zeros((128, 128), np.uint8), points, Random(seed))
    origins = [cv2.getRectSubPix(picture, (1, 1), tuple(point - 0.5))[0, 0, :2] for point in moved]
    assert np.abs(origins - points).max() < 1 < 1.5 < np.abs(moved - points).max()


def test_a_file_that_is_no_pack_is_refused(pack_file, tmp_path):
    (path := tmp_path / "pack.npz").write_bytes(pack_file.read_bytes()[:999])
    with (
        pytest.raises(InputError, match="no pack"),
        batches(crops.make_crops, path, (1,), seed="", workers=1),
    ):
        pass


def test_batches_depend_on_the_seed_and_not_on_the_workers(pack_file):
    def first(seed, workers):
        with batches(crops.make_crops, pack_file, (2, 128, 128, 3), seed=seed, workers=workers) as stream:
            return np.array([pictures for pictures, _ in islice(stream, 5)])

    one = first("a", 1)
    assert np.array_equal(one, first("a", 2)) and not np.array_equal(one, first("b", 1))
    assert len(np.unique(one, axis=0)) == 5
