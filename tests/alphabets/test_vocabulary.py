import json

import pytest

from harf.alphabets.vocabulary import Vocabulary, load_vocabulary
from harf.core.errors import InputError


def load(tmp_path, fields):
    (tmp_path / "mine.json").write_text(json.dumps(fields))
    return load_vocabulary(tmp_path / "mine.json")


def test_groups_of_letters_may_be_lists_or_strings(tmp_path):
    fields = {"name": "x", "signs": ["a", "b", "c"], "look_alikes": ["ab", ["b", "c"]], "moving_shapes": "c"}
    assert load(tmp_path, fields) == Vocabulary(
        name="x", signs=("a", "b", "c"), look_alikes=(("a", "b"), ("b", "c")), moving_shapes=("c",)
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"signs": []}, "signs: there must be at least one"),
        ({"signs": ["a", "a"]}, "signs: there must be at least one, and none repeated"),
        ({"signs": "ab"}, "signs: input should be a list"),
        ({"signs": ["a", 2]}, "signs.1: "),
        ({"signs": ["a", ""]}, "signs.1: "),
        ({"folds": 3}, "folds: "),
        ({"separator": None}, "separator: "),
        ({"seperator": " "}, "seperator: there is no such field"),
    ],
)
def test_a_bad_field_is_named_in_one_sentence(tmp_path, change, cause):
    with pytest.raises(InputError) as refusal:
        load(tmp_path, {"name": "x", "signs": ["a"], **change})
    assert f"({cause}" in str(refusal.value) and "\n" not in str(refusal.value)


@pytest.mark.parametrize("content", [[], 3, None])
def test_json_that_is_no_object_is_refused(tmp_path, content):
    with pytest.raises(InputError, match="should be an object"):
        load(tmp_path, content)
