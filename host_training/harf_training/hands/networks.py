"""The files of a hand network, as they pass from one bundle to another."""

from collections.abc import Mapping
from typing import NamedTuple

from harf.models.bundle import Bundle, HandNetwork

_NETWORKS = ("palm.", "tracker.", "landmarks.")


class HandFiles(NamedTuple):
    network: HandNetwork
    files: Mapping[str, bytes]
    parity: Mapping[str, Mapping[str, float]]


def read_hand_files(bundle: Bundle) -> HandFiles:
    files = {name: bundle.read(name) for name in bundle.checksums if is_hand_file(name)}
    parity = {name: figures for name, figures in bundle.manifest.parity.items() if name in files}
    return HandFiles(bundle.hand_network, files, parity)


def is_hand_file(name: str) -> bool:
    return name.startswith(_NETWORKS)
