import json
import shutil

from benchmarks.papers.__main__ import stale_runs
from benchmarks.papers.table import rewrite_table
from harf.models.bundle import open_bundle
from tests.support import ROOT


def test_one_new_run_changes_its_own_figure_and_keeps_the_others(tmp_path):
    page = tmp_path / "papers.md"
    shutil.copy(ROOT / "docs/papers.md", page)
    before = page.read_text().splitlines()
    (tmp_path / "elman-capture").mkdir()
    (tmp_path / "elman-capture/report.json").write_text(json.dumps({"accuracy": 0.1234, "epochs": 1}))
    rewrite_table(page, tmp_path)
    after = page.read_text().splitlines()
    ((old, new),) = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
    assert new.startswith("| elman |") and set(new.split(" | ")) - set(old.split(" | ")) == {"12.34%"}


def test_a_finished_run_with_another_hand_network_is_stale(tmp_path):
    stored = json.loads((ROOT / "tests/released/0.1.0/trained/model.json").read_bytes())
    for run, network in (("elman-random", open_bundle().hand_network.id), ("jordan-random", "other")):
        (tmp_path / run).mkdir()
        description = {**stored, "format_version": 2, "hand_network": {"id": network}}
        (tmp_path / run / "model.json").write_text(json.dumps(description))
    assert stale_runs(tmp_path) == [tmp_path / "jordan-random"]
