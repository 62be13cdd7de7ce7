"""The ways in which Harf comes to be on a laptop, each with the command that its user types to flash."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, unpack_first_release

RUN = "edge/harf/commands/run.py"
RUINS_THE_DATA = """
import time
def run(arguments):
    (arguments.data_dir / "harf.sqlite3").write_text("a migration gone wrong")
    (arguments.data_dir / "litter").touch()
    time.sleep({seconds})
    return 1
"""


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def uv(*words):
    return run(pytest.importorskip("uv", reason="needs the deploy extra").find_uv_bin(), *words)


def build(kind, folder):
    """`kind` is wheel or sdist."""
    uv("build", f"--{kind}", "--out-dir", folder / kind, ROOT)
    return next((folder / kind).glob("harf_kiosk-*"))


class Checkout:
    """It borrows the libraries of the Python that runs the tests."""

    command = ("make", "--silent", "--assume-old=.venv/deploy")

    def __init__(self, folder, package, search_path):
        self.folder, self.package = folder, package
        # The options of a `make test` around us would count as typed.
        self.environment = {"PYTHONPATH": os.pathsep.join(map(str, search_path)), "MAKEFLAGS": ""}
        (folder / ".venv").symlink_to(sys.prefix)

    @classmethod
    def of_this_code(cls, folder, source=ROOT):
        for name in ("edge", "deploy", "systemd", "benchmarks"):
            shutil.copytree(source / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("Makefile", "pyproject.toml", "constraints.txt", "LICENSE", "NOTICE.md"):
            shutil.copy(source / name, folder)
        return cls(folder, "harf_deploy", [folder / "edge", folder / "deploy"])

    @classmethod
    def of_the_first_release(cls, folder):
        unpack_first_release(folder)
        return cls(folder, "deploy", [folder])

    def changed(self, folder, path, addition):
        checkout = Checkout.of_this_code(folder, self.folder)
        with (folder / path).open("a") as file:
            file.write(addition)
        return checkout


class Installed:
    """A package in a new environment, away from any checkout."""

    def __init__(self, folder, requirement):
        self.folder, self.venv = folder, folder / "venv"
        self.command, self.python = (self.venv / "bin/harf",), self.venv / "bin/python"
        self.environment = {"PYTHONPATH": ""}
        uv("venv", "--python", sys.executable, self.venv)
        uv("pip", "install", "--python", self.venv, requirement)
