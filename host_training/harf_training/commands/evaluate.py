"""harf evaluate DATA"""

import argparse
import contextlib
import importlib
import json
from pathlib import Path

from harf.commands.options import add_model_and_backend
from harf.core.errors import InputError
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf_training.commands.options import DATA_HELP, add_class_names
from harf_training.data.sources import open_source
from harf_training.evaluation.bundles import evaluate
from harf_training.evaluation.reports import sign_rows, write_report
from harf_training.runs.folders import DESCRIPTION


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DATA", help=f"{DATA_HELP}; of photos or clips")
    add_model_and_backend(parser)
    add_class_names(parser)
    parser.add_argument("--json", action="store_true", help="one JSON object, which also lists the mistakes")
    parser.add_argument(
        "--report", type=Path, metavar="DIR", help="write the figures and a confusion plot here"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.report and (arguments.report / DESCRIPTION).exists():
        raise InputError(f"{arguments.report} holds a trained model and its report; choose another --report.")
    importlib.import_module("sklearn")  # fail now, not after the scoring
    if arguments.report:
        importlib.import_module("matplotlib")
        arguments.report.mkdir(parents=True, exist_ok=True)
    bundle, source = open_bundle(arguments.model), open_source(arguments.data)
    with contextlib.closing(open_runtime(arguments.backend)) as runtime:
        scores, mistakes, no_hand, unreadable = evaluate(
            source, bundle, runtime, class_names=arguments.class_names
        )
    facts = {"model": bundle.path.name, "data": source.name, "no_hand": no_hand, "unreadable": unreadable}
    if arguments.json:
        listed = [mistake._asdict() for mistake in mistakes]
        print(json.dumps({**scores.to_json(), **facts, "mistakes": listed}, ensure_ascii=False))
    else:
        heads, rows = sign_rows(scores)
        for *numbers, sign in (heads, *rows):
            print(*(f"{number:>9}" for number in numbers), f" {sign}")
        print(scores, *([f"with no hand found in {no_hand}"] if no_hand else []))
    if arguments.report:
        write_report(arguments.report, f"{bundle.path.name} on {source.name}", facts, scores)
    return 1 if unreadable else 0
