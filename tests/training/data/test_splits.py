import shutil
from collections import Counter

import pytest

from harf.core.errors import InputError
from harf_training.data.copies import count_near_copies, survey
from harf_training.data.sources import open_source
from harf_training.data.splits import Shares, five_by_two, split

SHARES = Shares(0.15, 0.15)


@pytest.fixture(scope="module")
def bursts(tmp_path_factory, write_pictures):
    """Two classes of ten bursts, each of four equal pictures."""
    folder = tmp_path_factory.mktemp("bursts")
    for label in "ab":
        for first in range(0, 40, 4):
            write_pictures(folder, f"{label}/{first}.png")
            for number in range(first + 1, first + 4):
                shutil.copy(folder / f"{label}/{first}.png", folder / f"{label}/{number}.png")
    return survey(open_source(folder))


def names(part):
    return [name for entry in part for name in entry.source.names]


def test_capture_order_holds_out_the_last_bursts_whole(bursts):
    parts = split([bursts], "capture", shares=SHARES, seed=0)
    assert names(parts.test) == [f"{label}/{number}.png" for label in "ab" for number in range(36, 40)]
    assert count_near_copies(parts.training, parts.test) == (0, 8)


def test_a_random_split_is_stratified_seeded_and_shown_to_leak(bursts):
    parts, again, other = (split([bursts], "random", shares=SHARES, seed=seed) for seed in (0, 0, 1))
    assert Counter(parts.test[0].source.labels) == {"a": 6, "b": 6}
    assert sorted(name for part in parts for name in names(part)) == sorted(bursts.source.names)
    assert names(parts.test) == names(again.test) != names(other.test)
    assert count_near_copies(parts.training, parts.test) == (12, 12)


def test_the_last_source_is_the_test(bursts, tmp_path, write_table):
    table = survey(open_source(write_table(tmp_path / "t.csv", "بت", 3)))
    parts = split([bursts, table], "source", shares=SHARES, seed=0)
    assert [[len(entry.source) for entry in part] for part in parts] == [[72, 0], [8, 0], [0, 6]]
    with pytest.raises(InputError, match="two or more"):
        split([bursts], "source", shares=SHARES, seed=0)


@pytest.mark.parametrize("method", ["capture", "random"])
def test_a_class_of_one_example_trains(bursts, method):
    parts = split([bursts.select([0, 40])], method, shares=Shares(0.05, 0.5), seed=0)
    assert len(names(parts.training)) == 2


def test_five_by_two_tests_each_example_once_a_round(bursts):
    folds = list(five_by_two([bursts], seed=0))
    assert len({tuple(names(fold.test)) for fold in folds}) == 10
    for first, second in zip(folds[::2], folds[1::2], strict=True):
        assert sorted(names(first.test) + names(second.test)) == sorted(bursts.source.names)
    assert {tuple(len(names(part)) for part in fold) for fold in folds} == {(36, 4, 40)}


def test_a_damaged_picture_is_reported_and_the_rest_are_read(tmp_path, write_pictures, caplog):
    write_pictures(tmp_path, "a/1.png", "a/2.png")
    (tmp_path / "a/1.png").write_bytes(b"junk")
    assert survey(open_source(tmp_path)).source.names == ("a/2.png",)
    assert "a/1.png" in caplog.text
