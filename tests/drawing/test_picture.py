import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from harf.core.hand import BONES
from harf.core.poses import between, palm_axes, to_unit_size
from harf.drawing.picture import SKIN_TONES, Look, Placement, draw_hand, from_behind

GLOVE = ((0, 0, 255), (0, 255, 0), (255, 0, 0), (0, 255, 255), (255, 0, 255), (255, 255, 0))
OPEN, POINTING = "ش", "ب"


def box(pose, size=(200, 200), **options):
    return cv2.boundingRect(draw_hand(pose, size, background=None, **options)[..., 3])


def where(picture, colour):
    """The pixels that are some shade of a pure colour."""
    lit = np.array(colour) > 0
    return np.argwhere((picture[..., lit] > 130).all(axis=2) & (picture[..., ~lit] < 30).all(axis=2))


def test_with_no_placement_every_view_of_every_sign_is_large_and_whole(poses):
    for pose in poses.values():
        for view in (pose, from_behind(pose), pose[:, :2]):
            left, top, width, height = box(view, (120, 100))
            assert min(left, top, 120 - left - width, 100 - top - height) > 0
            assert max(width, height) > 50


def test_the_hand_is_where_and_as_large_as_asked(poses):
    left, top, width, height = box(poses[OPEN], (400, 300), placement=Placement(0.25, 0.6, 0.3))
    assert (left + width / 2, top + height / 2) == pytest.approx((100, 180), abs=2)
    assert height == pytest.approx(0.3 * 300 * 1.25, rel=0.15)  # the cuff adds a quarter


@pytest.mark.parametrize(("x", "y", "shows"), [(0, 0, True), (1, 1, True), (-1, 0.5, False), (0.5, 3, False)])
def test_a_hand_may_be_partly_or_wholly_outside(poses, x, y, shows):
    assert (box(poses[OPEN], placement=Placement(x, y))[2] > 0) == shows


def test_origin_and_scale_of_the_pose_do_not_matter(poses):
    assert box(poses[OPEN] * 300 + 50) == pytest.approx(box(poses[OPEN]), abs=1)


def test_a_left_hand_is_the_mirror_image(poses):
    right, left = (
        draw_hand(poses[POINTING], background=None, look=Look(left=left)) for left in (False, True)
    )
    (x, y, width, height), (left_x, *_) = (cv2.boundingRect(picture[..., 3]) for picture in (right, left))
    rows = slice(y, y + height)
    assert np.array_equal(right[rows, x : x + width], left[rows, left_x : left_x + width][:, ::-1])


def test_transparency_gives_the_same_picture_as_drawing_on_the_background(poses):
    room = np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8)
    before = room.copy()
    cut_out = draw_hand(poses[OPEN], (200, 200), background=None)
    alpha = cut_out[..., 3:] / 255
    drawn = draw_hand(poses[OPEN], (200, 200), background=room)
    assert np.abs(cut_out[..., :3] * alpha + room * (1 - alpha) - drawn).max() <= 3
    assert np.array_equal(room, before)


def test_a_sharp_hand_is_the_same_hand_with_crisper_edges(poses):
    soft, sharp = (draw_hand(poses[OPEN], background=None, look=Look(sharp=s))[..., 3] for s in (False, True))
    assert cv2.boundingRect(soft) == pytest.approx(cv2.boundingRect(sharp), abs=10)
    assert np.count_nonzero(sharp % 255) < np.count_nonzero(soft % 255) / 2


def test_skin_tones_run_from_light_to_dark(poses):
    means = [draw_hand(poses[OPEN], (100, 100), look=Look(skin=skin)).mean() for skin in SKIN_TONES]
    assert means == sorted(set(means), reverse=True)


def test_a_highlight_changes_only_its_finger(poses):
    plain, marked = (draw_hand(poses[OPEN], look=Look(highlight=fingers)) for fingers in ((), ("little",)))
    rows, columns = np.nonzero((plain != marked).any(axis=2))
    assert len(rows) > 500
    assert columns.max() < 240  # a right palm faces the camera with its little finger on the left
    assert rows.max() < 280


def test_a_glove_has_six_regions_in_the_order_of_the_fingers(poses):
    picture = draw_hand(poses[OPEN], look=Look(glove=GLOVE))
    regions = [where(picture, colour) for colour in GLOVE]
    assert all(len(region) > 200 for region in regions)
    rows, columns = np.array([region.mean(axis=0) for region in regions]).T
    assert list(columns[1:5]) == sorted(columns[1:5], reverse=True)
    assert rows[5] > rows[0] > rows[1:5].max()  # the wrist is lowest, then the thumb


def test_nails_show_on_the_back_of_the_hand_only(poses):
    def nails(pose):
        picture = draw_hand(pose, look=Look(skin=(0, 90, 0)), background=(0, 0, 0))
        return (picture[:200, :, 2] > 90).sum()

    assert nails(from_behind(poses[OPEN])) > 500 > 5 * nails(poses[OPEN])


def test_the_palm_of_the_default_open_hand_faces_the_camera(poses):
    assert palm_axes(poses[OPEN])[2, 2] < -0.8


@given(st.sampled_from((2, 3)).flatmap(lambda n: arrays(np.float32, (21, n), elements=st.integers(-9, 9))))
def test_any_21_points_can_be_drawn_and_moved_to(poses, points):
    with np.errstate(all="raise", under="ignore"):
        halfway = between(to_unit_size(poses[OPEN]), to_unit_size(points), 0.5)
        for pose in (points, halfway):
            assert draw_hand(pose, (48, 48), background=None)[..., 3].any()


@given(st.data(), st.floats(0, 1))
def test_between_two_signs_no_bone_shrinks_and_the_ends_are_the_signs(poses, data, progress):
    first, second = (to_unit_size(poses[data.draw(st.sampled_from(sorted(poses)))]) for _ in range(2))

    def lengths(pose):
        return np.array([np.linalg.norm(pose[a] - pose[b]) for a, b in BONES])

    expected = lengths(first) * (1 - progress) + lengths(second) * progress
    assert lengths(between(first, second, progress)) == pytest.approx(expected, abs=1e-3)
    assert between(first, second, 0) == pytest.approx(first, abs=1e-3)
    assert between(first, second, 1) == pytest.approx(second, abs=1e-3)
