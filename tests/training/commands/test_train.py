import json

import pytest

from harf_training.runs import training

QUICK = "--arch", "feedforward", "--epochs", 20


def test_each_refusal_is_one_sentence_and_leaves_nothing(harf, tmp_path, write_table, write_pictures):
    table = write_table(tmp_path / "t.csv", "بتش", 3)
    typo = write_table(tmp_path / "typo.csv", "بتش", labels=["ب", "ت", "x"])
    videos = write_pictures(tmp_path / "videos", "ب/1.mp4", "ت/1.mp4")
    for words, cause in [
        ([typo], 'The label "x"'),
        ([write_table(tmp_path / "one.csv", "ب", 3)], "fewer than two signs"),
        ([table, "--arch", "arsl-cnn"], "is a table of landmarks"),
        ([table, "--resample", "smote"], "--resample does not apply to landmarks"),
        ([table, "--vocabulary", "tanzanian"], "not a sign of the tanzanian"),
        ([videos], "harf collect"),
    ]:
        status, _, error = harf("train", *words, "--out", tmp_path / "out")
        assert status == 1 and cause in error and error.count("\n") == 1
    assert not (tmp_path / "out").exists()


def test_out_may_not_cost_the_user_files_or_join_the_data(harf, tmp_path, write_pictures):
    data = write_pictures(tmp_path / "data", "ب/1.png", "ت/1.png")
    assert "within the data" in harf("train", data, "--out", data / "model")[2]
    own = write_pictures(tmp_path / "own", "unfinished/notes.png")
    assert "is not Harf's" in harf("train", data, "--out", own)[2]
    assert (own / "unfinished/notes.png").exists()


def test_no_sign_rows_teach_silence_and_a_finished_model_is_not_replaced_unasked(harf, tmp_path, write_table):
    table = write_table(tmp_path / "t.csv", "بمش", 100, labels=["ب", "م", ""])
    command = "train", table, *QUICK, "--split", "random", "--resample", "rmo", "--out", tmp_path / "out"
    assert harf(*command)[0] == 0
    report = json.loads((tmp_path / "out/report.json").read_bytes())
    assert report["confusion"]["signs"] == ["ب", "م"] and report["signs"][""]["recall"] > 0.9
    assert report["count"] == 150
    status, _, error = harf(*command)
    assert status == 1 and "already holds a trained model" in error


def test_an_interrupted_run_resumes_only_with_the_same_options(
    harf, tmp_path, write_table, monkeypatch, caplog
):
    command = "train", write_table(tmp_path / "t.csv", "بم", 20), *QUICK, "--out", tmp_path / "out"

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(training, "score_test", interrupt)
        assert harf(*command)[0] == 130
    assert "an interrupted run with other data or options" in harf(*command, "--seed", 1)[2]
    assert harf(*command)[0] == 0 and "Resuming after epoch 20" in caplog.text
    assert not (tmp_path / "out" / "unfinished").exists()


@pytest.mark.parametrize("split", ["none", "source"])
def test_the_test_part_follows_the_split(harf, tmp_path, write_table, split):
    tables = write_table(tmp_path / "a.csv", "بم", 20), write_table(tmp_path / "b.csv", "بمش", 7, seed=1)
    assert harf("train", *tables, *QUICK, "--split", split, "--out", tmp_path / "out")[0] == 0
    report = json.loads((tmp_path / "out/report.json").read_bytes())
    assert report.get("count") == {"none": None, "source": 14}[split]
