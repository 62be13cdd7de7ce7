import json
from types import SimpleNamespace

import numpy as np
import pytest

from harf_training.data.examples import Examples
from harf_training.evaluation.significance import combined_f_test, wilcoxon_test
from harf_training.runs.architectures import Architecture
from harf_training.signs.trained import Trained


@pytest.fixture
def papers(data):
    if not (data.parent / "papers").is_dir():
        pytest.skip("the papers' tables are not beside the real data")
    return data.parent / "papers"


def test_reproduces_the_f_test_of_myagila_and_finds_the_svm_ahead(harf, papers):
    _, said, _ = harf("compare", papers / "myagila2021-5x2cv.csv")
    assert "F = 6.519, p = 0.0258" in said and "Ahead: svm; the difference is significant" in said


def test_reproduces_the_wilcoxon_tests_of_alani(harf, papers):
    _, lines, _ = harf("compare", papers / "alani2021-class-accuracy.csv", "--json")
    results = [(round(r["Z"], 3), round(r["p"], 3), r["ahead"]) for r in map(json.loads, lines.splitlines())]
    assert results == [(-2.029, 0.042, "rmu"), (-2.094, 0.036, "rmo"), (-2.412, 0.016, "smote")]


def test_the_f_statistic_of_a_case_worked_by_hand():
    # Differences of 0.03 and 0.01 in each round: 5 * 0.001 / (2 * 5 * 0.0002).
    result = combined_f_test(np.full((5, 2), 0.9), np.tile([0.93, 0.91], (5, 1)))
    assert (result.statistic, result.lead) == (pytest.approx(2.5), -1)


@pytest.mark.parametrize(("test", "shape"), [(combined_f_test, (5, 2)), (wilcoxon_test, (8,))])
def test_equal_models_do_not_differ(test, shape):
    result = test(np.ones(shape), np.ones(shape))
    assert (result.p, result.lead) == (1, 0)


def test_a_table_with_a_fold_missing_is_refused(harf, tmp_path):
    (tmp_path / "t.csv").write_text("round,fold,a,b\n1,1,0.9,0.8\n")
    status, _, error = harf("compare", tmp_path / "t.csv")
    assert status == 1 and "no 5x2 table" in error


def test_a_table_with_percentages_remarks_and_an_average_equals_the_clean_one(harf, tmp_path):
    (tmp_path / "clean.csv").write_text("class,a,b\nx,0.9,0.8\ny,0.7,0.75\nz,0.5,0.25\n")
    (tmp_path / "saved.csv").write_text(
        "Results;\nNo;Class;A;B;Remark\n1;x;90%;80%;seen\n2;y;70%;75,0%;\n3;z;50%;25%;\n;Average:;70%;60%;\n"
    )
    clean, saved = (harf("compare", tmp_path / name)[:2] for name in ("clean.csv", "saved.csv"))
    assert clean == saved and "a (mean 0.7) against b (mean 0.6)" in clean[1]


@pytest.mark.parametrize(("row", "cause"), [("87%,69,70", "same scale"), ("#REF!,69,70", "needs a number")])
def test_a_table_that_would_give_a_wrong_verdict_is_refused(harf, tmp_path, row, cause):
    (tmp_path / "t.csv").write_text(f"class,a,b,c\nx,{row}\ny,{row}\n")
    assert cause in harf("compare", tmp_path / "t.csv")[2]


def test_two_evaluations_are_compared_by_sign(harf, tmp_path, write_table):
    signs = "ابسشلمنكي"
    for name, labels in (("true", signs), ("shifted", signs[1:] + signs[0])):
        harf("evaluate", write_table(tmp_path / "t.csv", signs, labels=labels), "--report", tmp_path / name)
    result = json.loads(harf("compare", tmp_path / "shifted", tmp_path / "true", "--json")[1])
    assert result["significant"] and result["ahead"] == str(tmp_path / "true")


def test_architectures_are_trained_on_the_same_ten_halves(harf, tmp_path, write_table, monkeypatch):
    """Stand-ins keep it quick: one always answers with the first sign, and one is always right."""
    tested = {}

    def load(architecture):
        def train(job):
            (test,) = job.test
            tested.setdefault(architecture.function, []).append(test.names)
            targets = test.targets(job.vocabulary)
            answers = np.eye(2)[targets * ("elman" in architecture.function)]
            model = SimpleNamespace(predict_on_batch=lambda batch: batch)
            return Trained(model=model, input={}, calibration=answers, test=Examples(answers, targets))

        return train

    monkeypatch.setattr(Architecture, "load", load)
    table = write_table(tmp_path / "t.csv", "بم", 20)
    result = json.loads(harf("compare", table, "--arch", "jordan", "elman", "--json")[1])
    assert (result["means"], result["ahead"]) == ({"jordan": 0.5, "elman": 1}, "elman")
    first, second = tested.values()
    assert first == second and len(set(first)) == 10
