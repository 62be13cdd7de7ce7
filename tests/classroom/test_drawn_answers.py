"""The drawn hand as a pupil's answer, through the real recogniser. These results are synthetic."""

import pytest

from benchmarks.kiosk_replay import drill_views, verdicts
from harf.drawing.animation import Animation
from harf.drawing.picture import Placement
from tests.kiosk.rig import bundle, model


def signing(sign, **options):
    return list(Animation([[sign]], bundle().poses).frames(15, **options))


@pytest.mark.parametrize(("made", "asked"), [("ذ", "ز"), ("ط", "ظ"), ("ح", "ج")])
def test_a_look_alike_begun_with_the_question_gets_a_finger_and_no_praise(made, asked):
    frames = signing(made)
    last = list(drill_views(model(), frames, asked, after=0))[-1]
    assert (last["verdict"], last["correction"]) == ("unsure", "finger")
    assert verdicts(model(), frames, made) == {"right"}


@pytest.mark.parametrize(("asked", "said"), [("ل", {"right"}), ("م", set())])
def test_at_the_edge_the_asked_sign_is_an_answer_and_any_other_is_a_choice(asked, said):
    frames = signing("ل", placement=Placement(x=0.88, y=0.25, height=0.3))
    assert verdicts(model(), frames, asked) == said
