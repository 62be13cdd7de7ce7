"""The table of architectures. Each has a function from a `Job` to a `Trained`, imported on demand."""

import pkgutil
from collections.abc import Callable
from typing import NamedTuple

from harf.core.native import muted_stderr
from harf.core.progress import busy
from harf_training.data.splits import Shares
from harf_training.signs.job import Job
from harf_training.signs.trained import Trained


class Architecture(NamedTuple):
    function: str
    settings: tuple[str, ...]
    """The fields of `Settings` that it heeds, beside the seed."""
    shares: Shares
    """Of the random split; its paper's, where it has one."""
    reads_tables: bool = False
    keeps_folded: bool = True
    """Whether the still shape of a moving letter, such as ئ, is a class of its own."""

    def load(self) -> Callable[[Job], Trained]:
        with busy("loading TensorFlow"), muted_stderr():
            return pkgutil.resolve_name(f"harf_training.{self.function}")


_PICTURE = ("epochs", "resample", "input")
_GLOVE = ("epochs", "resample", "glove")
_SEARCH = ("objective", "optimisers", "runs", "evaluations")

DEFAULT_ARCHITECTURE = "landmarks"
ARCHITECTURES = {
    "landmarks": Architecture(
        "signs.landmarks:train", ("epochs",), Shares(0.15, 0.15), reads_tables=True, keeps_folded=False
    ),
    "compact": Architecture("signs.compact:train", _PICTURE, Shares(0.15, 0.15)),
    "arsl-cnn": Architecture("papers.arsl_cnn:train", _PICTURE, Shares(0.16, 0.2)),
    "hybrid": Architecture("papers.hybrid:train", _PICTURE + _SEARCH, Shares(0.15, 0.15)),
    "hog-svm": Architecture("papers.hog_svm:train", ("resample", "input"), Shares(0.07, 0.3)),
    "small-cnn": Architecture("papers.small_cnn:train", _PICTURE, Shares(0.07, 0.3)),
    **{
        name: Architecture(f"papers.glove:train_{name}", _GLOVE, Shares(0.05, 0.5), reads_tables=True)
        for name in ("feedforward", "elman", "jordan", "recurrent")
    },
}
