import json
import resource
import signal

import pytest

from harf.commands.cli import main
from harf.media.recordings import read_video
from harf.media.writing import CODECS


def test_harf_read_gives_back_what_was_spelled_when_it_was_spelled(tmp_path, capsys):
    video = tmp_path / "درس أول.MP4"
    assert main(["spell", "باب", "نور", "--out", str(video), "--fps", "15", "--json"]) == 0
    spelled = json.loads(capsys.readouterr().out)
    assert main(["read", str(video), "--json"]) == 0
    read = json.loads(capsys.readouterr().out)
    assert spelled["text"] == read["text"] == "باب نور"
    for held, seen in zip(spelled["letters"], read["letters"], strict=True):
        assert held["start"] - 0.2 < seen["start"] < held["end"]
    assert list(tmp_path.iterdir()) == [video]


@pytest.mark.parametrize("suffix", CODECS)
def test_each_kind_of_video_has_the_frame_rate_asked_for(tmp_path, capfd, suffix):
    video = tmp_path / f"out{suffix}"
    assert main(["spell", "ب", "--out", str(video), "--fps", "4"]) == 0
    assert [frame.time for frame in read_video(video)] == pytest.approx([n / 4 for n in range(11)])
    assert capfd.readouterr() == ("", "")


def test_folded_and_skipped_letters_are_reported(tmp_path, caplog):
    assert main(["spell", "ماء أم", "--out", str(tmp_path / "out.mp4"), "--fps", "2"]) == 0
    assert caplog.messages == [
        "In “ماء”, ء has no still sign and is left out.",
        "In “أم”, أ has no still sign and is signed as ا.",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["باب abc 12"], "“a” is a Latin letter, which this vocabulary has no sign for; “12”"),
        (["، "], "no letters"),
        (["باب " * 2000], "60 minutes"),
        (["باب", "--fps", "0"], "--fps"),
        (["باب", "--letters-per-second", "nan"], "--letters-per-second"),
        (["باب", "--fps", "2", "--letters-per-second", "5"], "between frames"),
        (["باب", "--out", "out.txt"], ".mp4"),
        (["باب", "--out", "nowhere/out.mp4"], "no folder"),
    ],
)
def test_bad_input_gets_one_sentence_and_leaves_the_old_video(
    tmp_path, monkeypatch, capsys, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out.mp4").write_text("old")
    assert main(["spell", "--out", "out.mp4", *arguments]) == 1
    (sentence,) = capsys.readouterr().err.splitlines()
    assert cause in sentence
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.mp4", "old")]


@pytest.mark.parametrize("suffix", [".mp4", ".avi"])
def test_a_video_that_does_not_fit_is_an_error(tmp_path, capsys, suffix):
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        status = main(["spell", "باب", "--out", str(tmp_path / f"out{suffix}"), "--fps", "10"])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert status == 1
    assert "free some space" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
