import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

import harf
from harf.drawing.animation import Animation
from harf.media.writing import write_video
from tests.kiosk.rig import FPS, SIZE, bundle, picture
from tests.support import until


@pytest.fixture(scope="module")
def reader():
    with harf.Reader() as opened:
        yield opened


def timed(*words, start=0.0):
    return [(start + time, pixels) for pixels, time in Animation(words, bundle().poses).frames(FPS, SIZE)]


def spelled(letters):
    return "".join(map(str, letters))


def test_a_video_gives_words_and_timed_letters_and_watching_it_ends(reader, tmp_path):
    path, animation = tmp_path / "كلمة.mp4", Animation(["يد", "شمس"], bundle().poses)
    write_video(path, animation.frames(FPS, SIZE), FPS, SIZE)
    result = reader.read(path)
    assert result.text == "يد شمس"
    for letter, hold in zip(result.letters, animation.holds, strict=True):
        assert hold.start - 0.2 < letter.start < letter.end <= hold.end and letter.confidence > 0.6
    assert tuple(reader.watch(path)) == tuple(reader.watch(str(path))) == result.letters


@pytest.mark.parametrize(
    "form",
    [
        lambda pixels: cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)[..., ::-1],
        lambda pixels: cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY),
        lambda pixels: np.frombuffer(pixels.tobytes(), np.uint8).reshape(pixels.shape),
        np.asfortranarray,
    ],
    ids=["a reversed view", "grey", "read-only", "column-major"],
)
def test_an_array_is_read_in_any_layout(reader, form):
    assert reader.read(form(picture("ل"))).text == "ل"


@pytest.mark.parametrize(
    "pixels", [picture(None), np.zeros((2, 2, 3), np.uint8), np.zeros((2, 900), np.uint8)]
)
def test_no_hand_gives_an_empty_result(reader, pixels):
    assert reader.read(pixels) == harf.Result("", ())


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "NoneType"),
        (b"\xff\xd8", "bytes"),
        (np.zeros((9, 9, 3), np.float32), "float32"),
        (np.zeros((9, 9, 4), np.uint8), r"\(9, 9, 4\)"),
        (np.zeros((0, 9, 3), np.uint8), r"\(0, 9, 3\)"),
        (np.zeros((5, 9, 9, 3), np.uint8), r"\(5, 9, 9, 3\)"),
        (np.broadcast_to(np.uint8(0), (9000, 9000, 3)), "megapixels"),
        ("absent.jpg", "absent.jpg"),
    ],
)
def test_what_is_no_picture_is_refused_with_its_cause(reader, source, cause):
    with pytest.raises(harf.InputError, match=cause):
        reader.read(source)


def test_letters_come_as_the_frames_do_on_the_callers_clock_and_from_a_reused_buffer(reader):
    pairs, buffer, taken = timed("شمس", start=1.8e9), picture(None), []

    def camera():
        for time, pixels in pairs:
            buffer[:] = pixels
            taken.append(time)
            yield time, buffer

    arrivals = [(letter.letter, letter.end == taken[-1]) for letter in reader.watch(camera())]
    assert arrivals == [("ش", True), ("م", True), ("س", True)]


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([picture("ل")], "no time"),
        ([(picture("ل"), 0.0)], "no time"),
        ([(1, picture("ل")), (0, picture("ل"))], "time is 0.0"),
        ([(float("nan"), picture("ل"))], "time is nan"),
        ([(0, None)], "NoneType"),
    ],
)
def test_pairs_of_the_wrong_form_are_refused(reader, pairs, cause):
    with pytest.raises(harf.InputError, match=cause):
        list(reader.watch(pairs))


def test_streams_do_not_disturb_each_other(reader):
    words = ["شمس", "قمر", "كتاب"]
    streams = [timed(word) for word in words]
    assert [spelled(step) for step in zip(*map(reader.watch, streams), strict=False)] == ["شقك", "ممت", "سرا"]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda stream: spelled(reader.watch(stream)), streams)) == words


def test_leaving_the_loop_releases_the_camera(reader):
    before = set(threading.enumerate())
    for letter in reader.watch("demo"):
        assert letter.letter == "ش" and letter.end < 60
        (capture,) = (thread for thread in set(threading.enumerate()) - before if thread.name == "capture")
        break
    until(lambda: not capture.is_alive())


def test_a_missing_camera_is_an_error_and_never_the_demo(reader, monkeypatch):
    monkeypatch.setattr("harf.cameras.sources.DRIVERS", {})
    monkeypatch.setattr("harf.cameras.sources.usb_cameras", list)
    for source in (987, "auto"):
        with pytest.raises(harf.CameraError):
            next(reader.watch(source))


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"model": "absent.harf"}, harf.BundleError),
        ({"backend": "cuda"}, harf.InputError),
        ({"segmenter": "none"}, harf.InputError),
    ],
)
def test_a_wrong_option_is_named(options, error):
    with pytest.raises(error, match=next(iter(options.values()))):
        harf.Reader(**options)


def test_a_closed_reader_says_so_and_gives_opencv_its_threads_back():
    cv2.setNumThreads(3)
    with harf.Reader() as reader:
        assert reader.read(picture("ل")).text == "ل"
    reader.close()
    assert cv2.getNumThreads() == 3
    with pytest.raises(harf.HarfError, match="closed"):
        reader.read(picture("ل"))


def test_importing_it_loads_no_large_library_and_reading_loads_no_web_server():
    code = (
        "import sys, harf; print('numpy' in sys.modules); "
        "harf.Reader(); print({'numpy', 'flask', 'tensorflow', 'harf_training'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n{'numpy'}\n"
