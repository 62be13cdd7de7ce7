"""Harf installed as its users would, outside the checkout. test_board.py installs a board from a wheel."""

import json
import os
import re
import subprocess
import sys
import urllib.request
from functools import partial

import pytest

from harf.models.bundle import open_bundle
from tests.install.laptops import Installed, build, run, uv
from tests.support import ROOT, require_commit, until

WORD = open_bundle().vocabulary.demo_word
READ_A_CLIP = """import harf

with harf.Reader() as reader:
    text = reader.read("word.mp4").text
print(text)
"""
READ_A_NUMBER = """import harf
from harf.alphabets.numerals import numeral_poses
from harf.drawing.picture import draw_hand

with harf.Reader(numerals=True) as reader:
    print(reader.read(draw_hand(numeral_poses()["٤"])).text)
"""
TOP_LEVEL_NAMES = """from importlib.metadata import files
print(*{file.parts[0] for file in files("harf-kiosk") if not file.parts[0].endswith((".dist-info", ".."))})
"""


def git_url(_):
    return f"harf-kiosk @ git+{ROOT.as_uri()}@{require_commit('HEAD')}"


SOURCES = {"wheel": partial(build, "wheel"), "sdist": partial(build, "sdist"), "git": git_url}


@pytest.fixture(scope="module", params=SOURCES)
def installed(request, tmp_path_factory):
    """With no extras."""
    folder = tmp_path_factory.mktemp(request.param)
    return Installed(folder, SOURCES[request.param](folder))


def outside(installed):
    environment = {**os.environ, **installed.environment, "PYTHONUTF8": "1"}
    return {"cwd": installed.folder, "env": environment}


def test_it_takes_only_its_own_names_and_nothing_for_training(installed):
    names = run(installed.python, "-c", TOP_LEVEL_NAMES, **outside(installed)).split()
    assert sorted(names) == ["harf", "harf_convert", "harf_deploy", "harf_training"]
    packages = uv("pip", "freeze", "--python", installed.venv)
    assert "ai-edge-litert" in packages and not re.search("tensorflow|mediapipe|keras|pyinfra", packages)


def test_the_library_reads_a_clip(installed):
    run(*installed.command, "spell", WORD, "--fps", "15", "--out", "word.mp4", **outside(installed))
    assert run(installed.python, "-c", READ_A_CLIP, **outside(installed)).strip() == WORD


def test_the_numbers_weights_and_poses_are_installed(installed):
    assert run(installed.python, "-c", READ_A_NUMBER, **outside(installed)).strip() == "٤"


@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
def test_a_type_checker_sees_the_librarys_types(installed):
    mypy = [sys.executable, "-m", "mypy", "--python-executable", installed.python]
    report = run(*mypy, "-c", READ_A_CLIP + "reveal_type(text)", **outside(installed))
    assert re.search(r'Revealed type is "(builtins\.)?str"', report)


def test_the_kiosk_shows_the_demo_word(installed):
    command = [*installed.command, "run", "--source", "demo", "--port", "0", "--data-dir", "data"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **outside(installed)) as kiosk:
        try:
            address = next(found[0] for line in kiosk.stderr if (found := re.search(r"http://\S+/", line)))
            page = urllib.request.urlopen(address).read().decode()
            assets = re.findall(r'(?:href|src)="/([^"]+\.(?:css|js))"', page)
            assert assets and all(urllib.request.urlopen(address + asset).read() for asset in assets)
            until(lambda: WORD in json.load(urllib.request.urlopen(address + "api/state"))["text"], 90, 0.2)
        finally:
            kiosk.kill()


def test_flashing_names_the_extra_that_it_needs(installed):
    result = subprocess.run(
        [*installed.command, "flash"], capture_output=True, text=True, **outside(installed)
    )
    (sentence,) = result.stderr.splitlines()
    assert result.returncode == 1 and "[deploy] extra" in sentence
