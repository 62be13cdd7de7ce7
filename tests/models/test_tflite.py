"""Which form of a network a CPU runs. The clock is the test's."""

from types import SimpleNamespace

import pytest

from harf.models import tflite


@pytest.fixture
def choose(monkeypatch):
    def chosen(milliseconds, threads=None):
        monkeypatch.setattr(
            tflite, "TFLiteNetwork", lambda model, threads: SimpleNamespace(form=(model, threads))
        )
        monkeypatch.setattr(tflite, "_seconds", lambda network, clock: milliseconds[network.form] / 1000)
        return tflite.fastest(list(dict.fromkeys(model for model, _ in milliseconds)), threads).form

    return chosen


@pytest.mark.parametrize(("float_time", "form"), [(0.6, "float"), (0.95, "int8"), (1.8, "int8")])
def test_float_is_run_where_it_is_clearly_faster(choose, float_time, form):
    assert choose({("int8", 1): 1, ("float", 1): float_time}) == (form, 1)


@pytest.mark.parametrize(("one", "two", "threads"), [(30, 18, 2), (30, 29, 1), (2, 1, 1)])
def test_a_second_thread_goes_to_a_slow_network_that_it_speeds_up(choose, one, two, threads):
    assert choose({("int8", 1): one, ("int8", 2): two}) == ("int8", threads)


def test_threads_that_were_asked_for_are_kept(choose):
    assert choose({("int8", 1): 30, ("int8", 2): 10, ("float", 1): 20}, threads=1) == ("float", 1)
