"""`harf engines`: builds a bundle's TensorRT engines ahead of their first use."""

import argparse
import logging

from harf.commands.options import add_model_option
from harf.models.bundle import open_bundle
from harf.models.tensorrt_engines import build_missing
from harf.models.tensorrt_gpu import Gpu

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_option(parser)


def run(arguments: argparse.Namespace) -> None:
    bundle = open_bundle(arguments.model)
    for path in build_missing(Gpu(), bundle, log.info):
        print(path)
