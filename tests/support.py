"""What tests of several folders need."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
RELEASED = ROOT / "tests/released"
"""A folder for each release, of files that its own code wrote."""
FIRST_RELEASE = RELEASED / "0.1.0"


def harf_command(*words):
    return [sys.executable, "-m", "harf", *map(str, words)]


def until(condition, seconds=30, pause=0.002):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(pause)
    return value


def require_commit(commit):
    """Returns its full name."""
    command = ["git", "-C", ROOT, "rev-parse", "--verify", f"{commit}^{{commit}}"]
    found = shutil.which("git") and subprocess.run(command, capture_output=True, text=True).stdout.strip()
    return found or pytest.skip(f"needs git and a clone whose history holds {commit}")


def unpack_first_release(folder):
    """The code of 0.1.0, from the repository's history."""
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", require_commit("fe01676")])
    subprocess.run(["tar", "--extract", "--file", "-"], input=archive, cwd=folder, check=True)


def needs_root_and(*programs):
    """The marks of a test that mounts or boots a system."""
    lacking = sys.platform != "linux" or os.geteuid() != 0 or not all(map(shutil.which, programs))
    reason = f"needs Linux, root and {', '.join(programs)}"
    return [pytest.mark.system, pytest.mark.skipif(lacking, reason=reason)]
