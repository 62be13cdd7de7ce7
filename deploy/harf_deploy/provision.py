"""Runs a task on boards, or on a mounted image, through pyinfra.

pyinfra needs gevent to patch the standard library, so it gets a process of its own: worker.py.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from harf_deploy.folders import kiosks_folder
from harf_deploy.host import SYSTEM_PATH, DeployError

ADMIN = "harf-admin"
_ADDRESS = re.compile(r"(?:(?P<user>[\w.-]+)@)?(?P<host>\w[\w.-]*)(?::(?P<port>\d{1,5}))?")


class Software(NamedTuple):
    model: str | None
    """The absolute path of a bundle that takes the default one's place."""
    choices: Mapping[str, str]
    """Those of release.DEFAULT_CHOICES that were given."""


class Target(NamedTuple):
    name: str
    connection: dict[str, Any]
    """pyinfra's host data."""


class Outcome(NamedTuple):
    changes: list[str]
    error: str | None
    output: str | None


def ssh_target(address: str, *, key: Path | None = None, card: str | None = None) -> Target:
    """A card that this laptop flashed is reached with its own keys, found by its name."""
    parts = _ADDRESS.fullmatch(address)
    if not parts:
        raise DeployError(f"{address!r} is not an address; write it as user@name, or user@name:port.")
    connection = {
        "ssh_hostname": parts["host"],
        "ssh_user": parts["user"],
        "ssh_port": int(parts["port"] or 0),
    }
    folder = kiosks_folder() / (card or parts["host"].split(".")[0])
    if (folder / "login_key").exists():
        connection["ssh_user"] = parts["user"] or ADMIN
        connection["ssh_key"] = str(folder / "login_key")
        connection["host_key"] = (folder / "host_key.pub").read_text()
    elif card:
        raise DeployError(f"{folder} holds no keys; give the name on the kiosk's slip.")
    if key:
        connection["ssh_key"] = str(key.resolve())
    return Target(address, {name: value for name, value in connection.items() if value})


def chroot_target(root: Path) -> Target:
    return Target(f"@chroot{root}", {})


def provision(task: str, targets: Sequence[Target], software: Software | None = None) -> dict[str, Outcome]:
    """`task` is `install`, `rollback` or `bench`. Targets run at once, and one's failure stops no other."""
    # A chroot inherits this environment.
    environment = {**os.environ, "PATH": SYSTEM_PATH, "LC_ALL": "C.UTF-8", "PYINFRA_PROGRESS": "off"}
    environment.pop("TMPDIR", None)
    with tempfile.TemporaryDirectory() as folder:
        job, results = Path(folder, "job.json"), Path(folder, "results.json")
        job.write_text(json.dumps({"task": task, "targets": targets, "software": software}))
        # -B: under sudo its bytecode would be root's. -P: no module comes from the current folder.
        subprocess.run([sys.executable, "-BP", "-m", "harf_deploy.worker", job, results], env=environment)
        if not results.exists():
            raise DeployError("The installation was cut short; run the same command again.")
        return {name: Outcome(*fields) for name, fields in json.loads(results.read_text()).items()}


def report(outcomes: Mapping[str, Outcome]) -> int:
    """Prints a line for each board, and returns the exit status."""
    for name, outcome in outcomes.items():
        if outcome.error:
            print(f"harf: {name}: {outcome.error}", file=sys.stderr)
        elif outcome.output:
            print(outcome.output)
        else:
            print(f"{name}: {'; '.join(outcome.changes) or 'nothing to change'}")
    return int(any(outcome.error for outcome in outcomes.values()))
