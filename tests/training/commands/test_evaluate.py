import json

import cv2
import numpy as np

from harf.drawing.picture import Placement, draw_hand


def test_a_table_is_scored_by_sign_and_plotted(harf, tmp_path, write_table):
    table = write_table(tmp_path / "t.csv", "شبمل", labels="شبشئ")
    status, output, _ = harf("evaluate", table, "--json", "--report", tmp_path / "report")
    result = json.loads(output)
    assert (status, result["count"], result["accuracy"]) == (0, 3, 2 / 3)
    assert result["signs"]["ش"] == {"count": 2, "precision": 1, "recall": 0.5, "f1": 2 / 3}
    assert result["mistakes"] == [{"example": "line 4", "label": "ش", "read": "م"}]
    blue, _, red = cv2.split(cv2.imread(str(tmp_path / "report/confusion.png")).astype(int))
    assert (blue > red + 50).mean() > 0.1  # three of the nine cells are shaded


def test_no_hand_is_wrong_and_a_damaged_photo_is_reported(harf, tmp_path, poses, caplog):
    cv2.imwrite(str(tmp_path / "hand.png"), draw_hand(poses["ش"], (640, 480), placement=Placement()))
    for name in ("wall.png", "empty.png"):
        cv2.imwrite(str(tmp_path / name), np.full((480, 640, 3), 200, np.uint8))
    (tmp_path / "bad.png").write_bytes(b"junk")
    (tmp_path / "labels.csv").write_text(
        "file,label\nhand.png,sheen\nwall.png,ش\nempty.png,\nbad.png,ش", "utf-8"
    )
    status, output, _ = harf("evaluate", tmp_path, "--json")
    result = json.loads(output)
    assert [result[name] for name in ("count", "right", "no_hand", "unreadable")] == [3, 2, 2, 1]
    assert status == 1 and "bad.png" in caplog.text


def test_a_clip_is_right_only_with_exactly_its_text(harf, tmp_path):
    harf("spell", "يم", "--out", tmp_path / "a.mp4", "--fps", 10)
    (tmp_path / "b.mp4").write_bytes((tmp_path / "a.mp4").read_bytes())
    (tmp_path / "labels.csv").write_text("file,label\na.mp4,ئم\nb.mp4,ي", "utf-8")
    result = json.loads(harf("evaluate", tmp_path, "--json")[1])
    assert (result["count"], result["mistakes"]) == (2, [{"example": "b.mp4", "label": "ي", "read": "يم"}])


def test_an_unknown_label_is_one_sentence(harf, tmp_path, write_table, write_pictures):
    for data in (
        write_table(tmp_path / "t.csv", "ش", labels=["Q"]),
        write_pictures(tmp_path / "v", "Q/1.mp4"),
    ):
        status, output, error = harf("evaluate", data)
        assert (status, output, error.count("\n")) == (1, "", 1) and 'The label "Q"' in error
