import itertools
from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

import cv2
import numpy as np
import pytest

from harf.commands.cli import main
from harf.drawing.picture import SKIN_TONES, WALL, Look, Placement, draw_hand
from harf.models.bundle import HandNetwork, open_bundle, write_bundle

OTHER_NETWORK = HandNetwork(id="other-1", credits=("Another hand network",))
COLUMNS = ",".join(["label", *(f"{axis}{point}" for point in range(21) for axis in "xy")])


@pytest.fixture
def harf(capsys):
    """Runs a command; gives its status, output and errors."""

    def run(*words):
        capsys.readouterr()
        return main([str(word) for word in words]), *capsys.readouterr()

    return run


@contextmanager
def default_bundle(path):
    with mock.patch.object(open_bundle, "__defaults__", (path,)):
        yield open_bundle()


@pytest.fixture
def other_default(tmp_path):
    """Within `with other_default():`, the default bundle has another hand network, which cannot be run."""

    def swap(network=OTHER_NETWORK):
        shipped = open_bundle()
        files = {name: f"another {name}".encode() for name in shipped.checksums}
        write_bundle(
            tmp_path / "other.harf", replace(shipped.manifest, hand_network=network), files, shipped.poses
        )
        return default_bundle(tmp_path / "other.harf")

    return swap


@pytest.fixture(scope="session")
def write_pictures():
    """Writes a different small picture under each name."""
    seeds = itertools.count()

    def write(folder, *names):
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            noise = np.random.default_rng(next(seeds)).integers(0, 256, (8, 8, 3), np.uint8)
            (folder / name).write_bytes(cv2.imencode(".png", noise)[1].tobytes())
        return folder

    return write


@pytest.fixture(scope="session")
def write_table(poses):
    """Writes `count` shaken copies of each sign's pose."""

    def write(path, signs, count=1, *, labels=None, seed=0):
        generator = np.random.default_rng(seed)
        lines = [COLUMNS]
        for sign, label in zip(signs, labels or signs, strict=True):
            flat = poses[sign][:, :2] / np.ptp(poses[sign][:, :2], axis=0).max()
            for points in generator.normal(flat, 0.012, (count, 21, 2)):
                lines.append(",".join([label, *(f"{value:.4f}" for value in points.ravel())]))
        path.write_text("\n".join(lines) + "\n", "utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def drawn_crops(tmp_path_factory, poses):
    return write_drawn_crops(tmp_path_factory.mktemp("crops"), poses, 30)


def write_drawn_crops(folder, poses, count):
    """Class folders of three drawn signs, in varied skins, walls, sizes and places."""
    generator = np.random.default_rng(0)
    for sign, number in itertools.product("شمب", range(count)):
        look = Look(skin=SKIN_TONES[number % len(SKIN_TONES)])
        placement = Placement(*generator.normal((0.5, 0.5, 0.65), 0.025))
        wall = tuple((WALL + generator.integers(-12, 13, 3)).tolist())  # near the one of `harf spell`
        pixels = draw_hand(poses[sign], (96, 96), look=look, background=wall, placement=placement)
        (folder / sign).mkdir(parents=True, exist_ok=True)
        (folder / sign / f"{number}.jpg").write_bytes(cv2.imencode(".jpg", pixels)[1].tobytes())
    return folder
