"""Options that several commands share."""

import argparse
from pathlib import Path

from harf.models.bundle import DEFAULT_BUNDLE
from harf.models.runtime import BACKENDS


def add_model_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, default=DEFAULT_BUNDLE, help="a .harf bundle")


def add_model_and_backend(parser: argparse.ArgumentParser) -> None:
    add_model_option(parser)
    parser.add_argument("--backend", choices=("auto", *BACKENDS), default="auto", help="inference runtime")
