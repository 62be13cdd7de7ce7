import numpy as np
import pytest

from harf_training.data.examples import Examples, StoredRows, store_rows
from harf_training.data.resampling import resample


@pytest.fixture
def uneven(tmp_path):
    """Three dark pictures of one class and nine light ones of another."""
    levels = [10, 30, 20, *range(200, 209)]
    inputs = store_rows(tmp_path / "rows.npy", (np.full((2, 2, 1), level, np.uint8) for level in levels))
    return Examples(inputs, np.array([0] * 3 + [1] * 9))


@pytest.mark.parametrize(("method", "counts"), [("none", [3, 9]), ("rmu", [3, 3]), ("rmo", [9, 9])])
def test_random_resampling_leaves_the_pictures_on_disk(uneven, method, counts):
    even = resample(uneven, method, seed=0)
    assert np.bincount(even.targets).tolist() == counts and isinstance(even.inputs, StoredRows)
    assert ((even.inputs[:][:, 0, 0, 0] > 100) == even.targets).all()


def test_smote_makes_new_pictures_between_those_of_a_class(uneven):
    even = resample(uneven, "smote", seed=0)
    dark = even.inputs[even.targets == 0]
    assert dark.shape == (9, 2, 2, 1) and dark.dtype == np.uint8
    assert (dark.min(), dark.max()) == (10, 30) and len(np.unique(dark)) > 3
