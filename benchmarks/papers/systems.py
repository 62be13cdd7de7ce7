"""The rows of the table, and the runs behind each."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from harf_training.data.sources import Source, open_source
from harf_training.runs.training import Plan
from harf_training.signs.job import Settings


class DataSet(NamedTuple):
    title: str
    open: Callable[[Path], Source]
    credit: str


def _three_thousand(data: Path) -> Source:
    """Shaped like Myagila's set: 30 signs, each as 20 successive frames from five places in its class."""
    source = open_source(data / "arsl2018.zip")
    labels = np.array(source.labels)
    classes = [np.flatnonzero(labels == label) for label in np.setdiff1d(labels, ["yaa", "dha"])]
    return source.select(
        np.concatenate([fifth[:20] for rows in classes for fifth in np.array_split(rows, 5)])
    )


_LATIF = "ArSL2018: Latif et al. 2019, doi 10.17632/y7pckrw6z2.1, CC BY 4.0"
ARSL2018 = DataSet("ArSL2018", lambda data: open_source(data / "arsl2018.zip"), _LATIF)
THREE_THOUSAND = DataSet("3,000 of ArSL2018", _three_thousand, _LATIF)
ARSL21L = DataSet(
    "ArSL21L landmarks",
    lambda data: open_source(data / "landmarks" / "arsl21l.csv"),
    "ArSL21L: Batnasan et al. 2022, CC BY 4.0",
)


class System(NamedTuple):
    architecture: str
    data: DataSet
    published: str
    resample: str = "none"
    splits: Mapping[str, int | None] = {"random": None, "capture": None}
    """The epochs on each; None for the architecture's default."""

    @property
    def name(self) -> str:
        return self.architecture if self.resample == "none" else f"{self.architecture}-{self.resample}"

    def plan(self, split: str) -> Plan:
        settings = Settings(resample=self.resample, epochs=self.splits[split])
        return Plan(
            architecture=self.architecture, split=split, settings=settings, credits=(self.data.credit,)
        )


_OTHER_DATA = "{} on its own data"
SYSTEMS = (
    System("compact", ARSL2018, "", splits={"random": None, "capture": 8}),
    System("arsl-cnn", ARSL2018, "96.59%", splits={"random": None, "capture": 3}),
    System("arsl-cnn", ARSL2018, "97.29%", "smote", splits={"random": 4, "capture": 3}),
    System("hybrid", ARSL2018, "98.90%", splits={"random": None, "capture": 8}),
    System("hog-svm", THREE_THOUSAND, _OTHER_DATA.format("95.1%")),
    System("small-cnn", THREE_THOUSAND, _OTHER_DATA.format("96%")),
    System("feedforward", ARSL21L, ""),
    System("elman", ARSL21L, _OTHER_DATA.format("89.66%")),
    System("jordan", ARSL21L, ""),
    System("recurrent", ARSL21L, _OTHER_DATA.format("95.11%")),
)
