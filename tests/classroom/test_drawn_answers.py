"""The drawn hand as a pupil's answer, through the real recogniser. These results are synthetic."""

import pytest

from benchmarks.kiosk_replay import drill_views, verdicts
from harf.drawing.animation import Animation
from tests.kiosk.rig import bundle, model


def signing(sign, **options):
    return list(Animation([[sign]], bundle().poses).frames(15, **options))


@pytest.mark.parametrize(("made", "asked"), [("ذ", "ز"), ("ط", "ظ"), ("ح", "ج")])
def test_a_look_alike_begun_with_the_question_gets_a_finger_and_no_praise(made, asked):
    frames = signing(made)
    last = list(drill_views(model(), frames, asked, after=0))[-1]
    assert (last["verdict"], last["advice"]) == ("unsure", "finger")
    assert verdicts(model(), frames, made) == {"right"}
