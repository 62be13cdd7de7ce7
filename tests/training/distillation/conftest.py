import numpy as np
import pytest

from harf.drawing.picture import draw_hand
from harf_training.distillation.labelling import cut_tile
from harf_training.distillation.pack import PackWriter
from harf_training.distillation.teacher import Teacher


@pytest.fixture(scope="session")
def teacher():
    return Teacher()


@pytest.fixture(scope="session")
def pack_file(tmp_path_factory, teacher, poses):
    """Of drawn hands, labelled as photos would be."""
    writer, path = PackWriter(), tmp_path_factory.mktemp("pack") / "pack.npz"
    for sign in "شبل":
        pixels = draw_hand(poses[sign], (400, 400))
        writer.add_specimen(cut_tile(teacher.label(pixels)), "digits")
    writer.add_scene(teacher.survey(np.pad(pixels, ((0, 0), (0, 400), (0, 0)), "edge")))
    writer.save(path, np.array(list(poses.values())), np.arange(len(poses)))
    return path
