from pathlib import Path

import cv2
import pytest

from harf.core.frame import Frame
from harf.media.writing import CODECS, write_video
from tests.media.making import UPRIGHT, corners, quarters


@pytest.mark.parametrize("fps", [1, 29.97, 119.99])
@pytest.mark.parametrize("suffix", CODECS)
def test_another_player_finds_the_frames_and_the_rate(tmp_path, monkeypatch, suffix, fps):
    monkeypatch.chdir(tmp_path)
    Path("take:1").mkdir()
    write_video(Path(f"take:1/درس%d{suffix}"), [Frame(quarters(), 0)] * 12, fps, (96, 64))
    (path,) = (tmp_path / "take:1").iterdir()
    video = cv2.VideoCapture(str(path.rename(tmp_path / f"a{suffix}")), cv2.CAP_FFMPEG)
    assert video.get(cv2.CAP_PROP_FPS) == pytest.approx(fps, rel=0.01)
    assert [corners(video.read()[1]) for _ in range(12)] == [UPRIGHT] * 12
    assert not video.grab()
