import itertools

import cv2
import numpy as np
import pytest

from harf.commands.cli import main
from harf.drawing.picture import SKIN_TONES, WALL, Look, Placement, draw_hand

COLUMNS = ",".join(["label", *(f"{axis}{point}" for point in range(21) for axis in "xy")])


@pytest.fixture
def harf(capsys):
    """Runs a command; gives its status, output and errors."""

    def run(*words):
        capsys.readouterr()
        return main([str(word) for word in words]), *capsys.readouterr()

    return run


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
    """Class folders of three drawn signs, in varied skins, walls, sizes and places."""
    folder, generator = tmp_path_factory.mktemp("crops"), np.random.default_rng(0)
    for sign, number in itertools.product("شمب", range(30)):
        look = Look(skin=SKIN_TONES[number % len(SKIN_TONES)])
        placement = Placement(*generator.normal((0.5, 0.5, 0.65), 0.025))
        wall = tuple((WALL + generator.integers(-12, 13, 3)).tolist())  # near the one of `harf spell`
        pixels = draw_hand(poses[sign], (96, 96), look=look, background=wall, placement=placement)
        (folder / sign).mkdir(exist_ok=True)
        (folder / sign / f"{number}.jpg").write_bytes(cv2.imencode(".jpg", pixels)[1].tobytes())
    return folder
