"""What `harf bench` reports and refuses. No test depends on how fast this machine is."""

import json

import pytest

from harf.commands.bench.report import STAGES, table
from harf.commands.bench.timing import Timings, summarise
from harf.commands.bench.trial import Trial, run_apart
from harf.commands.cli import main
from harf.media.photos import read_photo
from harf.models.bundle import DEFAULT_BUNDLE
from tests.support import ROOT

SAVED = ROOT / "tests/released/0.1.0/bench.json"


@pytest.fixture(scope="module")
def run():
    return run_apart(Trial(None, str(DEFAULT_BUNDLE), "tflite", threads=2, seconds=1.5))


def save(path, *runs):
    path.write_text("\n".join(map(json.dumps, runs)))
    return str(path)


def test_a_stopwatch_times_a_call_and_passes_its_result_on():
    timings, ticks = Timings(), iter([1.0, 1.25])
    shout = timings.timed("shouting", "harf".upper, lambda: next(ticks))
    assert shout() == "HARF"
    assert timings.seconds == {"shouting": [0.25]}


def test_percentiles_are_in_milliseconds():
    seconds = [step / 1000 for step in range(101)]
    assert summarise(seconds) == {"calls": 101, "p50_ms": 50, "p95_ms": 95, "p99_ms": 99}


def test_a_run_times_every_frame_through_every_stage(run):
    stages = run["stages"]
    assert (run["runtime"], run["threads"], run["synthetic"], run["frame_size"]) == (
        "tflite",
        2,
        True,
        [640, 480],
    )
    assert set(stages) <= set(STAGES)
    for stage in ("frame to result", "pipeline", "tracking", "segmenting"):
        assert stages[stage]["calls"] == run["frames"]
    assert stages["classifying"]["calls"] >= run["frames"]  # a close look is classified too
    assert stages["tracker network"]["calls"] >= run["frames_with_hand"] > 0
    assert (
        stages["frame to result"]["p50_ms"]
        >= stages["pipeline"]["p50_ms"]
        >= stages["tracking"]["p50_ms"]
        > 0
    )
    assert min(run["cpu_ms_per_frame"], run["startup_seconds"], run["peak_memory_mb"]) > 0


def test_a_comparison_names_what_differs_and_the_best_run(run):
    lines = table([run, {**run, "threads": 1, "cpu_ms_per_frame": 0.001}]).splitlines()
    assert ["threads", "2", "1"] in [line.split() for line in lines]
    assert "Least CPU time: run 2, threads 1." in lines


def test_a_new_run_is_read_back_as_it_was_saved(run, tmp_path, capsys):
    assert main(["bench", "--compare", save(tmp_path / "run.json", run), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == run


def test_a_hot_board_is_pointed_out(run):
    hot = {"temperature_start_celsius": 70, "temperature_end_celsius": 84}
    shown = table([{**run, **hot, "throttling": {"now": ["throttled"], "since_boot": ["throttled"]}}])
    assert all(words in shown for words in ("70 to 84 °C", "now: throttled", "cooling"))


def test_saved_runs_are_compared_and_plotted(tmp_path, capsys):
    run = {**json.loads(SAVED.read_bytes()), "threads": 2}
    pytest.importorskip("matplotlib")
    plot = tmp_path / "runs.png"
    assert (
        main(["bench", "--compare", str(SAVED), save(tmp_path / "new.json", run), "--plot", str(plot)]) == 0
    )
    assert ["run", "1", "2"] in [line.split() for line in capsys.readouterr().out.splitlines()]
    for colour in ((180, 119, 31), (14, 127, 255)):  # matplotlib's first two, as blue, green and red
        assert (read_photo(plot)[:-60] == colour).all(axis=2).sum() > 100  # in bars, above the legend


def test_a_run_of_0_1_0_is_shown_and_passed_on_whole(capsys):
    assert main(["bench", "--compare", str(SAVED), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(SAVED.read_bytes())
    assert main(["bench", "--compare", str(SAVED)]) == 0
    assert "frame to result 2.28 7.45 11.17 91" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"fps": "30"}, "fps"),
        ({"frame_size": [640]}, "frame_size"),
        ({"stages": {}}, "stages"),
        ({"throttling": {"now": []}}, "throttling.since_boot"),
    ],
)
def test_a_saved_run_with_a_bad_field_names_it(tmp_path, capsys, change, field):
    path = save(tmp_path / "run.json", {**json.loads(SAVED.read_bytes()), **change})
    assert main(["bench", "--compare", path]) == 1
    assert f"is not a saved run ({field}: " in capsys.readouterr().err


def test_one_failed_run_spares_the_others(tmp_path, capsys):
    models = [str(tmp_path / "missing.harf"), str(DEFAULT_BUNDLE)]
    assert main(["bench", "--source", "demo", "--seconds", "0.1", "--json", "--model", *models]) == 1
    output, errors = capsys.readouterr()
    assert json.loads(output)["network_on_every_frame"] is False
    assert "There is no bundle" in errors


@pytest.mark.parametrize("content", ["", "[]", "{", '{"format_version": 1}', "3", "\udcff"])
def test_a_file_that_is_no_saved_run_is_refused(tmp_path, capsys, content):
    (tmp_path / "run.json").write_bytes(content.encode(errors="surrogateescape"))
    assert main(["bench", "--compare", str(tmp_path / "run.json")]) == 1
    assert "is not a saved run" in capsys.readouterr().err


def test_a_run_from_a_newer_release_is_refused(tmp_path, capsys):
    assert main(["bench", "--compare", save(tmp_path / "run.json", {"format_version": 99})]) == 1
    assert "newer Harf" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--seconds", "0"], "--seconds"),
        (["--threads", "0"], "--threads"),
        (["--plot", "runs.txt"], ".png"),
        (["--source", "missing.mp4"], "missing.mp4"),
    ],
)
def test_bad_options_get_one_sentence(capfd, arguments, cause):
    assert main(["bench", *arguments]) == 1
    output, errors = capfd.readouterr()
    assert not output
    assert errors.startswith("harf: ")
    assert cause in errors.splitlines()[0]
