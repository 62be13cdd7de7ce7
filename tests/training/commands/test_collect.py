import json
import shutil

import pytest

from harf.drawing.animation import Animation
from harf.media.writing import write_video
from harf_training.commands import collect


@pytest.fixture(scope="module")
def video(tmp_path_factory, poses):
    """A hand rises, holds ش and falls."""
    path = tmp_path_factory.mktemp("videos") / "ش.mp4"
    write_video(path, Animation([["ش"]], poses=poses).frames(fps=15), 15, (640, 480))
    return path


def test_a_letter_keeps_only_the_hold_unless_more_is_asked_for(harf, video, tmp_path):
    counts = []
    for name, words in {"letter": [], "hand": ["--keep", "hand"], "all": ["--keep", "all"]}.items():
        assert harf("collect", video, "--per-second", 15, "--out", tmp_path / name, *words)[0] == 0
        counts.append(len(list(tmp_path.glob(f"{name}/ش/*.jpg"))))
    assert 0 < counts[0] < counts[1] < counts[2]


def test_collected_pictures_are_read_and_a_second_run_adds_to_the_first(harf, video, tmp_path):
    assert harf("collect", video, "--out", tmp_path)[0] == 0
    first = {path: path.read_bytes() for path in tmp_path.glob("ش/*.jpg")}
    assert harf("collect", video, "--out", tmp_path)[0] == 0
    result = json.loads(harf("evaluate", tmp_path, "--json")[1])
    assert result["count"] == 2 * len(first) >= 4 and result["accuracy"] == 1
    assert all(path.read_bytes() == content for path, content in first.items())


def test_a_damaged_video_is_reported_and_the_others_are_cut(harf, video, tmp_path, caplog):
    (tmp_path / "bad.mp4").write_bytes(b"junk")
    words = "--sign", "barua pepe", "--vocabulary", "tanzanian", "--count", 3, "--out", tmp_path / "out"
    assert harf("collect", tmp_path / "bad.mp4", video, *words)[0] == 1
    assert "bad.mp4" in caplog.text and len(list(tmp_path.glob("out/Barua Pepe/*.jpg"))) == 3


def test_a_camera_records_each_sign_in_turn(harf, video, tmp_path, monkeypatch):
    monkeypatch.setattr(collect, "READY_SECONDS", 0)
    words = "--source", video, "--sign", "ب", "no-sign", "--keep", "all", "--count", 2, "--out", tmp_path
    assert harf("collect", *words)[0] == 0
    assert json.loads(harf("evaluate", tmp_path, "--json")[1])["signs"].keys() == {"ب", ""}


def test_a_sign_cannot_write_outside_the_folder(harf, video, tmp_path):
    status, _, error = harf("collect", video, "--sign", "../up", "--out", tmp_path / "out")
    assert status == 1 and "cannot name a folder" in error and not list(tmp_path.iterdir())


def test_a_files_name_adds_no_stray_sign_to_a_collection(harf, video, tmp_path, write_pictures):
    out = write_pictures(tmp_path / "out", "ب/1.jpg", "ت/1.jpg")
    assert harf("collect", shutil.copy(video, tmp_path / "ش (2).mp4"), "--out", out)[0] == 0
    status, _, error = harf("collect", shutil.copy(video, tmp_path / "IMG_0042.MOV"), "--out", out)
    assert status == 1 and "IMG_0042" in error
    assert {path.name for path in out.iterdir()} == {"ب", "ت", "ش"}


def test_a_system_error_names_its_file_and_a_remedy(harf, video):
    status, _, error = harf("collect", video, "--out", video)
    assert status == 1 and error.endswith("cannot be used (Not a directory); check the path.\n")
