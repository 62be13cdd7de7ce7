"""`harf engines`: builds a bundle's TensorRT engines ahead of their first use."""

import argparse
import logging
from pathlib import Path

from edge.bundle import DEFAULT_BUNDLE, open_bundle
from edge.runtimes.tensorrt_engines import build_missing
from edge.runtimes.tensorrt_gpu import Gpu

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, default=DEFAULT_BUNDLE, help="a .harf bundle")


def run(arguments: argparse.Namespace) -> None:
    bundle = open_bundle(arguments.model)
    for path in build_missing(Gpu(), bundle, logger.info):
        print(path)
