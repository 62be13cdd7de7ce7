"""Starts guest.py under QEMU, and puts questions to it."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import harf
from benchmarks import ROOT
from benchmarks.arm.cpus import Cpu, write_system_files
from benchmarks.arm.root import FOLDER, Root
from harf.core.errors import HarfError
from harf_deploy.host import run

PROGRAMS = {"qemu-aarch64": "qemu-user", "cc": "gcc", "apt-get": "apt", "dpkg-deb": "dpkg"}
_LIBRARY_FOLDERS = (
    "lib/aarch64-linux-gnu",
    "usr/lib",
    "usr/lib/aarch64-linux-gnu",
    # An installed system reaches these two through update-alternatives.
    "usr/lib/aarch64-linux-gnu/blas",
    "usr/lib/aarch64-linux-gnu/lapack",
)


class Guest:
    def __init__(self, process: subprocess.Popen[str], log: IO[str], folder: Path) -> None:
        self._process, self._log = process, log
        self.folder = folder
        """For files that the guest is to read. It goes with the guest."""

    def ask(self, question: str, **arguments: object) -> Any:
        """`question` names a method of guest.Answers."""
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            print(json.dumps([question, arguments], default=str), file=self._process.stdin, flush=True)
        if reply := self._process.stdout.readline():
            return json.loads(reply)
        status = self._process.wait()
        self._log.seek(0)
        raise HarfError(f"The emulated Python ended with status {status}:\n{self._log.read()}")


@contextmanager
def started(command: list[str], folder: Path) -> Iterator[Guest]:
    with (folder / "log").open("w+") as log:
        pipe = subprocess.PIPE
        # An empty environment, so that nothing of the host's changes the counts.
        process = subprocess.Popen(command, env={}, cwd=ROOT, stdin=pipe, stdout=pipe, stderr=log, text=True)
        try:
            yield Guest(process, log, folder)
        finally:
            process.kill()
            process.communicate()


@contextmanager
def emulated(cpu: Cpu, root: Root) -> Iterator[Guest]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        plugin, counter, overlay = folder / "counter.so", folder / "count", folder / "overlay"
        run("cc", "-O2", "-shared", "-fPIC", "-o", plugin, Path(__file__).with_name("counter.c"))
        counter.write_bytes(bytes(8))
        write_system_files(cpu, overlay)
        (overlay / "lib").symlink_to(root.system / "lib")  # for the dynamic loader
        command = [
            *("qemu-aarch64", "-cpu", cpu.model, "-L", overlay, "-plugin", f"{plugin},count={counter}"),
            *(word for name, value in _environment(root).items() for word in ("-E", f"{name}={value}")),
            *(root.system / "usr/bin/python3", "-s", "-m", "benchmarks.arm.guest", counter),
        ]
        with started(list(map(str, command)), folder) as guest:
            yield guest


def _environment(root: Root) -> dict[str, object]:
    return {
        "LD_LIBRARY_PATH": ":".join(str(root.system / folder) for folder in _LIBRARY_FOLDERS),
        "PYTHONHOME": root.system / "usr",
        "PYTHONPATH": f"{Path(harf.__file__).parents[1]}:{root.wheels}",
        "PYTHONPYCACHEPREFIX": FOLDER / "bytecode",
        "PYTHONHASHSEED": 0,
    }
