"""The paired accuracies that `harf compare` tests: from a table, from reports, or from fresh training."""

import logging
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from harf.core.arrays import Floats
from harf.core.errors import InputError
from harf.models.bundle import open_bundle
from harf_training.data.sources import Source
from harf_training.data.splits import five_by_two
from harf_training.data.spreadsheets import Sheet, read_sheet
from harf_training.evaluation.reports import read_report
from harf_training.evaluation.significance import Comparison, combined_f_test, wilcoxon_test
from harf_training.runs.architectures import ARCHITECTURES
from harf_training.runs.training import Plan, check_forms, make_job, read_examples, score_test

_COUNTS = ("#", "no", "no.", "n", "id", "index", "count", "support")
_FOLDS = [(round_, fold) for round_ in range(1, 6) for fold in (1, 2)]

log = logging.getLogger(__name__)


class Paired(NamedTuple):
    accuracies: Mapping[str, Floats]
    """By model."""
    test: Callable[[Floats, Floats], Comparison]


def from_table(path: Path) -> Paired:
    """`round,fold,A,B,...` with ten rows, or `class,A,B,...` with a row for each class."""
    described = "round,fold,A,B or class,A,B, where A and B name the models"
    sheet = read_sheet(path.read_bytes(), str(path), [["round", "fold"], ["class"]], described)
    keys = ["round", "fold"] if {"round", "fold"} <= set(sheet.columns) else ["class"]
    models = [column for column in sheet.columns if column not in ("", *keys) and _is_model(sheet, column)]
    if len(models) < 2:
        raise InputError(f"{path} has accuracies of fewer than two models; give each model a column.")
    if len({max(sheet.number(line, model) for line in sheet.rows) > 1 for model in models}) > 1:
        raise InputError(f"{path} has some columns out of 1 and some out of 100; give all the same scale.")
    if keys == ["class"]:
        return Paired(
            {m: np.array([sheet.number(line, m) for line in sheet.rows]) for m in models}, wilcoxon_test
        )
    lines = sorted(sheet.rows, key=lambda line: [sheet.number(line, key) for key in keys])
    if [tuple(sheet.number(line, key) for key in keys) for line in lines] != _FOLDS:
        raise InputError(f"{path} is no 5x2 table; give one row for each of rounds 1 to 5 and folds 1 and 2.")
    folds = {m: np.array([sheet.number(line, m) for line in lines]).reshape(5, 2) for m in models}
    return Paired(folds, combined_f_test)


def _is_model(sheet: Sheet, column: str) -> bool:
    """A spreadsheet's errors start with #, and stand where accuracies should."""
    if column not in _COUNTS and any(re.match(r"[\d.#]", row[column]) for row in sheet.rows.values()):
        return True
    log.warning('%s: left out the column "%s", which holds no accuracies.', sheet.name, column)
    return False


def from_reports(folders: Sequence[Path]) -> Paired:
    """Each report's accuracy on each sign."""
    signs = {str(folder): read_report(folder).get("signs", {}) for folder in folders}
    if len(signs) < 2:
        raise InputError("One report has nothing to be compared with; give a second folder, or --arch A B.")
    (first, wanted), *_ = signs.items()
    for name, figures in signs.items():
        if not figures:
            raise InputError(f"{name} was tested on nothing; train it with a split that holds examples out.")
        if figures.keys() != wanted.keys():
            raise InputError(
                f"{name} and {first} were tested on different signs; test both on the same data."
            )
    recalls = {
        name: np.array([figures[sign]["recall"] for sign in wanted]) for name, figures in signs.items()
    }
    return Paired(recalls, wilcoxon_test)


def from_training(sources: Sequence[Source], plans: Sequence[Plan]) -> Paired:
    """Trains each plan ten times, on the same halves."""
    # Where one architecture leaves a letter out, all do.
    strictest = min(plans, key=lambda plan: ARCHITECTURES[plan.architecture].keeps_folded)
    for plan in plans:
        check_forms(sources, plan)
    surveys, vocabulary = read_examples(sources, strictest)
    hands = open_bundle()
    accuracies: dict[str, list[float]] = {plan.architecture: [] for plan in plans}
    for (round_, fold), parts in zip(_FOLDS, five_by_two(surveys, seed=strictest.settings.seed), strict=True):
        for plan in plans:
            with tempfile.TemporaryDirectory() as folder:
                job = make_job(parts, vocabulary, plan, Path(folder), hands)
                scores = score_test(ARCHITECTURES[plan.architecture].load()(job), job)
            if scores is None:
                raise InputError("The data is too small to halve; give several examples of each sign.")
            log.info("Round %d, fold %d, %s: %s", round_, fold, plan.architecture, scores)
            accuracies[plan.architecture].append(scores.accuracy)
    return Paired({name: np.reshape(values, (5, 2)) for name, values in accuracies.items()}, combined_f_test)
