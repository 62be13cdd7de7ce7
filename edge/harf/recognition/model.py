"""A bundle with its networks loaded: the slow, stateless part that recognisers share."""

from typing import NamedTuple

from harf.models.bundle import Bundle
from harf.models.runtime import Runtime, load_face_network
from harf.recognition.hands.networks import HandNetworks, load_hand_networks
from harf.recognition.signer.faces import FaceFinder
from harf.recognition.signs.classifier import BundleClassifier


class Model(NamedTuple):
    """One thread at a time may run its networks."""

    bundle: Bundle
    hands: HandNetworks
    classifier: BundleClassifier
    faces: FaceFinder


def load_model(bundle: Bundle, runtime: Runtime) -> Model:
    """Reads the disk, and may build TensorRT's engines, which takes minutes."""
    hands, classifier = load_hand_networks(bundle, runtime), BundleClassifier(bundle, runtime)
    return Model(bundle, hands, classifier, FaceFinder(load_face_network()))
