"""The table of architectures. Each has a function from a `Job` to a `Trained`, imported on demand."""

import pkgutil
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from edge.native import muted_stderr
from edge.progress import busy
from host_training.data.splits import Shares
from host_training.job import Job

if TYPE_CHECKING:
    from host_training.trained import Trained


class Architecture(NamedTuple):
    function: str
    settings: tuple[str, ...]
    """The fields of `Settings` that it heeds, beside the seed."""
    shares: Shares
    """Of the random split; its paper's, where it has one."""
    reads_tables: bool = False
    keeps_folded: bool = True
    """Whether the still shape of a moving letter, such as ئ, is a class of its own."""

    def load(self) -> Callable[[Job], "Trained"]:
        with busy("loading TensorFlow"), muted_stderr():
            return pkgutil.resolve_name(f"host_training.{self.function}")


_PICTURE = ("epochs", "resample", "input")
_GLOVE = ("epochs", "resample", "glove")
_SEARCH = ("objective", "optimisers", "runs", "evaluations")

DEFAULT_ARCHITECTURE = "landmarks"
ARCHITECTURES = {
    "landmarks": Architecture(
        "landmarks.architecture:train", ("epochs",), Shares(0.15, 0.15), reads_tables=True, keeps_folded=False
    ),
    "compact": Architecture("architectures.compact:train", _PICTURE, Shares(0.15, 0.15)),
    "arsl-cnn": Architecture("architectures.arsl_cnn:train", _PICTURE, Shares(0.16, 0.2)),
    "hybrid": Architecture("architectures.hybrid:train", _PICTURE + _SEARCH, Shares(0.15, 0.15)),
    "hog-svm": Architecture("architectures.hog_svm:train", ("resample", "input"), Shares(0.07, 0.3)),
    "small-cnn": Architecture("architectures.small_cnn:train", _PICTURE, Shares(0.07, 0.3)),
    **{
        name: Architecture(f"architectures.glove:train_{name}", _GLOVE, Shares(0.05, 0.5), reads_tables=True)
        for name in ("feedforward", "elman", "jordan", "recurrent")
    },
}
