"""A back end's networks against TFLite's, by their values. The two are converted separately."""

import numpy as np

from harf.core.regions import Region
from tests.kiosk.rig import SIZE, model, picture


def assert_same_as_tflite(ours, sign):
    """The margins are two to four times what TFLite's 8 bits cost on these drawn hands."""
    pixels, window = picture(sign), Region(SIZE[0] / 2, SIZE[1] / 2, SIZE[0])
    palm, their_palm = (each.hands.palms.find(pixels, window)[0] for each in (ours, model()))
    region = their_palm.region
    np.testing.assert_allclose(palm.region[:3], region[:3], atol=0.025 * region.size)

    region = model().hands.landmarks.find(pixels, region).region
    for name in ("tracker", "landmarks"):
        hand, their_hand = (getattr(each.hands, name).find(pixels, region) for each in (ours, model()))
        np.testing.assert_allclose(hand.points, their_hand.points, atol=0.02 * region.size)
        np.testing.assert_allclose(hand.world, their_hand.world, atol=0.015)
        np.testing.assert_allclose(
            [hand.presence, hand.rightness], [their_hand.presence, their_hand.rightness], atol=0.025
        )

    odds, their_odds = (each.classifier.classify(pixels, their_hand) for each in (ours, model()))
    np.testing.assert_allclose(odds, their_odds, atol=0.01)
    assert ours.classifier.signs[odds.argmax()] == sign
