"""A bundle with its networks loaded: the slow, stateless part that recognisers share."""

from typing import NamedTuple

from harf.models.bundle import Bundle
from harf.models.runtime import Runtime
from harf.recognition.hands.networks import HandNetworks, load_hand_networks
from harf.recognition.signs.classifier import BundleClassifier


class Model(NamedTuple):
    """One thread at a time may run its networks."""

    bundle: Bundle
    hands: HandNetworks
    classifier: BundleClassifier


def load_model(bundle: Bundle, runtime: Runtime) -> Model:
    """Reads the disk, and may build TensorRT's engines, which takes minutes."""
    return Model(bundle, load_hand_networks(bundle, runtime), BundleClassifier(bundle, runtime))
