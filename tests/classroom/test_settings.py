import pytest

from harf.classroom.settings import Pins, Settings
from harf.core.refusal import Refusal


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"hold_seconds": 0}, "hold_seconds must be a number from 0.1 to 2"),
        ({"hold_seconds": True}, "hold_seconds must be a number"),
        ({"hold_seconds": "1"}, "hold_seconds must be a number"),
        ({"idle_seconds": float("nan")}, "idle_seconds must be a number from 10 to 3600"),
        ({"rotation": 45}, "rotation must be one of 0, 90, 180, 270"),
        ({"language": ["ar"]}, "language must be one of ar, en"),
        ({"speak": 1}, "speak must be one of true, false"),
        ({"pins": [5, 5, 6, 7]}, "pins must be four different GPIO numbers from 2 to 27"),
        ({"pins": [5, 6, 7]}, "pins must be"),
        ({"pins": [5, 6, 7, 28]}, "pins must be"),
        ({"colour": "red"}, "no setting named colour"),
        ({"\ud800": 1}, "no setting named"),
    ],
)
def test_a_bad_setting_is_refused_with_what_it_may_be(changes, sentence):
    with pytest.raises(Refusal, match=sentence) as refused:
        Settings().changed(changes)
    assert refused.value.wording["ar"].encode()


def test_a_change_keeps_the_other_settings():
    changed = Settings(hand="left").changed({"pins": [2, 3, 4, 27], "hold_seconds": 2})
    assert (changed.hand, changed.pins, changed.hold_seconds) == ("left", Pins(2, 3, 4, 27), 2)
    assert changed.pins.light == 27
