"""Runs each recipe of docs/python.md, and compares what it prints with the page."""

import re
import subprocess
import sys

import pytest

from tests.support import ROOT, harf_command

PAGE = (ROOT / "docs/python.md").read_text()
RECIPES = re.findall(r"```python\n(.*?)```\s+```text\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    (words,) = re.findall(r"`harf (spell .*?)`", PAGE)
    subprocess.run(harf_command(*words.split()), cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("number", range(PAGE.count("```python")))
def test_a_recipe_prints_what_the_page_shows(folder, number):
    code, shown = RECIPES[number]
    ran = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, timeout=120
    )
    assert (ran.stdout, ran.stderr) == (shown, "")


def test_a_type_checker_knows_the_names_and_catches_a_mistake(folder):
    (folder / "program.py").write_text(f"{RECIPES[0][0]}\nresult.text + 1\nharf.Raeder()\n")
    command = [sys.executable, "-m", "mypy", "--cache-dir", ROOT / ".mypy_cache/library", "program.py"]
    report = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    assert re.findall(r"^program.py.*error.*\[(.*)\]$", report, re.MULTILINE) == ["operator", "attr-defined"]
