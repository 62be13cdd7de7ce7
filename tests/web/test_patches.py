"""The live picture, put together from its patches as the page does it."""

import struct

import cv2
import numpy as np
import pytest

from harf.core.company import NOBODY
from harf.kiosk.preview import Preview
from harf.web.patches import Patches


def room(size=(640, 480), *, spot=None, light=120):
    pixels = np.full((size[1], size[0], 3), light, np.uint8)
    return cv2.circle(pixels, spot, 20, (40, 60, 220), -1) if spot else pixels


def previews(pictures, fps=15):
    return [
        Preview(pixels, None, NOBODY, finger=None, hand_only=False, captured=1 + number / fps)
        for number, pixels in enumerate(pictures)
    ]


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


class Viewer:
    def __init__(self, records=()):
        self.picture = np.zeros((0, 0, 3), np.uint8)
        self.shares = []
        for record in records:
            self.draw(record)

    def draw(self, record):
        length, left, top, width, height = struct.unpack_from(">I4H", record)
        assert len(record) == 12 + length
        if self.picture.shape[:2] != (height, width):
            self.picture = np.zeros((height, width, 3), np.uint8)
        part = decoded(record[12:])
        self.picture[top : top + part.shape[0], left : left + part.shape[1]] = part
        self.shares.append(part.size / self.picture.size)

    def error(self, preview):
        return cv2.absdiff(self.picture, decoded(preview.jpeg())).max()


@pytest.mark.parametrize("size", [(640, 480), (640, 360), (333, 251)])
def test_small_patches_follow_a_movement_into_the_corner_and_leave_no_trail(size):
    shown = previews(room(size, spot=(15 * step, size[1] - 10 * step)) for step in range(10, -1, -1))
    viewer = Viewer(Patches().follow(shown))
    assert len(viewer.shares) == len(shown)
    assert viewer.shares[0] == 1
    assert max(viewer.shares[1:]) < 0.15
    assert viewer.error(shown[-1]) <= 12  # a decoder blends colour across a block's edge


def test_a_thin_line_that_moves_by_a_pixel_is_sent():
    shown = previews(cv2.line(room(), (x, 100), (x, 110), (255, 255, 255)) for x in (99, 100))
    assert len(list(Patches().follow(shown))) == 2


def test_a_still_noisy_room_is_sent_whole_every_two_seconds_and_not_in_between():
    noise = np.random.default_rng(0)
    shown = previews((noise.normal(room(), 3).astype(np.uint8) for _ in range(10)), fps=2)
    assert Viewer(Patches().follow(shown)).shares == [1, 1, 1]


def test_a_slow_change_of_light_adds_up():
    shown = previews(room(light=120 + step) for step in range(20))
    assert Viewer(Patches().follow(shown)).error(shown[-1]) <= 3


def test_a_new_size_or_a_lost_camera_replaces_the_whole_picture():
    shown = [*previews([room(), room((480, 640)), room((1, 1))]), Preview.blank()]
    viewer = Viewer(Patches().follow(shown))
    assert viewer.shares == [1] * 4
    assert viewer.error(shown[-1]) == 0


def test_viewers_share_each_patch_and_one_who_misses_a_preview_gets_the_whole_picture():
    shown, patches = previews(room(spot=(100 * step, 100)) for step in range(1, 5)), Patches()
    display, phone = patches.follow(shown), patches.follow([shown[0], *shown[2:]])
    slow = Viewer([next(phone)])
    for _ in range(3):
        next(display)
    slow.draw(next(phone))
    slow.draw(last := next(phone))
    assert last is next(display)
    assert [share == 1 for share in slow.shares] == [True, True, False]
    assert slow.error(shown[-1]) <= 12


def test_a_repeated_preview_is_sent_again_so_that_a_viewer_who_left_is_noticed():
    assert Viewer(Patches().follow(previews([room()]) * 3)).shares == [1, 1, 1]
