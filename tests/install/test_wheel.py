"""Harf installed as its users would, outside the checkout and with no extras."""

import json
import re
import shutil
import subprocess
import sys
import time
import urllib.request

import pytest

from harf.models.bundle import open_bundle
from tests.support import ROOT

uv = pytest.importorskip("uv", reason="needs the deploy extra")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def from_wheel(folder):
    run(uv.find_uv_bin(), "build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def from_git(_):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs git and a clone")
    return f"harf-kiosk @ git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD', cwd=ROOT).strip()}"


@pytest.mark.parametrize("package", [from_wheel, from_git])
def test_a_plain_install_reads_the_demo(package, tmp_path):
    venv = tmp_path / "venv"
    run(uv.find_uv_bin(), "venv", "--python", sys.executable, venv)
    run(uv.find_uv_bin(), "pip", "install", "--python", venv, package(tmp_path))
    installed = run(uv.find_uv_bin(), "pip", "freeze", "--python", venv)
    assert "ai-edge-litert" in installed and not re.search("tensorflow|mediapipe|keras", installed)

    command = [venv / "bin/harf", "run", "--source", "demo", "--port", "0", "--data-dir", tmp_path / "data"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as kiosk:
        try:
            address = next(found[0] for line in kiosk.stderr if (found := re.search(r"http://\S+/", line)))
            page = urllib.request.urlopen(address).read().decode()
            assets = re.findall(r'(?:href|src)="/([^"]+\.(?:css|js))"', page)
            assert assets and all(urllib.request.urlopen(address + asset).read() for asset in assets)
            word, deadline = open_bundle().vocabulary.demo_word, time.monotonic() + 90
            while word not in json.load(urllib.request.urlopen(address + "api/state"))["text"]:
                assert time.monotonic() < deadline, "the demo's word never appeared"
                time.sleep(0.2)
        finally:
            kiosk.kill()
