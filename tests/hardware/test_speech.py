import os
import shutil

import pytest

from harf.hardware.speech import Speaker
from tests.support import until


def test_espeak_speaks_even_a_label_that_looks_like_an_option(tmp_path, monkeypatch):
    real = shutil.which("espeak-ng") or pytest.skip("espeak-ng is not installed")
    to_file = tmp_path / "espeak-ng"
    to_file.write_text(f'#!/bin/sh\n{real} -w {tmp_path}/said.wav "$@" && touch {tmp_path}/done\n')
    to_file.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    speaker = Speaker()
    speaker.say("--شمس", "ar")
    until((tmp_path / "done").exists)
    speaker.close()
    assert (tmp_path / "said.wav").stat().st_size > 5000


def test_without_espeak_the_lesson_goes_on(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("PATH", str(tmp_path))
    Speaker().say("شمس", "ar")
    assert "install espeak-ng" in caplog.text
