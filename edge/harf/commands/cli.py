"""The `harf` command. Only the chosen command's module is imported, so help is instant."""

import argparse
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence
from typing import NamedTuple, cast

from harf.core.errors import HarfError, sentence
from harf.core.native import PatientHandler
from harf.core.version import installed_version


class Command(NamedTuple):
    module: str
    summary: str
    extra: str | None = None


COMMANDS = {
    "run": Command("harf.commands.run", "start the kiosk"),
    "read": Command("harf.commands.read", "read the fingerspelling in photos or videos"),
    "spell": Command("harf.commands.spell", "write a video of the drawn hand spelling a text"),
    "bench": Command("harf.commands.bench.command", "measure latency on this machine, by stage"),
    "doctor": Command("harf.commands.doctor", "check camera, model, runtime, buttons, display and storage"),
    "password": Command("harf.commands.password", "set or reset the teacher's password"),
    "engines": Command("harf.commands.engines", "build the TensorRT engines ahead of the kiosk"),
    "collect": Command("harf_training.commands.collect", "record labelled examples for training"),
    "compare": Command("harf_training.commands.compare", "test whether two models differ", "train"),
    "evaluate": Command("harf_training.commands.evaluate", "score a bundle on labelled data", "train"),
    "train": Command("harf_training.commands.train", "train a classifier", "train"),
    "convert": Command("harf_convert.command", "turn a trained model into a checked bundle", "train"),
    "flash": Command("harf_deploy.command", "write a card, or install or update a board", "deploy"),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    listing = "\n".join(f"  {name:<10}{command.summary}" for name, command in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="harf",
        description="Reads Arabic fingerspelling.",
        epilog=f"commands:\n{listing}\n\n`harf COMMAND --help` lists a command's options.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="print Harf's version")
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND")
    if words == ["--version"]:
        print(installed_version())
        return 0
    name = parser.parse_args(words[:1] or ["--help"]).command
    configure_libraries(COMMANDS[name])
    for stream in (sys.stdout, sys.stderr):  # an ASCII locale cannot write the signs
        cast(io.TextIOWrapper, stream).reconfigure(encoding="utf-8", errors=stream.errors)
    try:
        return _run(name, words[1:])
    except BrokenPipeError:
        return 1
    except (HarfError, OSError) as error:
        print(f"harf: {sentence(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def configure_libraries(command: Command) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(message)s", handlers=[PatientHandler()])
    for package in ("harf", "harf_training", "harf_convert", "harf_deploy"):
        logging.getLogger(package).setLevel(logging.INFO)
    # Native libraries read these as they load. Their chatter would bury our one sentence.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    if command.extra is None:
        # The device multiplies only tiny matrices, and OpenBLAS starts a spinning thread a core.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _run(name: str, words: Sequence[str]) -> int:
    command = COMMANDS[name]
    try:
        module = importlib.import_module(command.module)
        parser = argparse.ArgumentParser(prog=f"harf {name}", description=command.summary)
        module.add_arguments(parser)
        return module.run(parser.parse_args(words)) or 0
    except ModuleNotFoundError as error:
        if command.extra is None:
            raise
        raise HarfError(
            f"`harf {name}` needs {error.name}; run `make setup`, or install Harf's [{command.extra}] extra."
        ) from error
