"""Whole processes: the kiosk, its browser, and `harf read`."""

import itertools
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np

from benchmarks import footage
from benchmarks.contenders import PEER_PYTHON
from benchmarks.figures import Figure, at_least, at_most
from benchmarks.processes import HARF, Viewer, cpu_percent, finish, median_run, running_kiosk
from benchmarks.speed.browser import chromium, chromium_processes

_PEER_READS_A_PHOTO = """
import sys, cv2, mediapipe
hands = mediapipe.solutions.hands.Hands(static_image_mode=True, max_num_hands=1)
hands.process(cv2.cvtColor(cv2.imread(sys.argv[1]), cv2.COLOR_BGR2RGB))
"""


def kiosk(settings):
    """The kiosk's process with one viewer, 640x480 at 30 fps, uncompressed as from a USB camera"""
    for name, video in _scenes(settings).items():
        with running_kiosk("--source", video, "--model", settings.model) as running:
            running.wait_for_first_result()
            with closing(Viewer(running)) as viewer:
                time.sleep(1)
                viewer.delays.clear()  # the first picture was taken before this viewer came
                frames, start = running.health()["frames"], time.monotonic()
                cpu = cpu_percent(lambda: [running.process], 4 if settings.quick else 10)
                fps = (running.health()["frames"] - frames) / (time.monotonic() - start)
            delay = float(np.percentile(viewer.delays, 95) * 1000)
            yield Figure(f"{name}: CPU", cpu, "%", at_most(25))
            yield Figure(f"{name}: frames read", fps, "fps", at_least(29))
            yield Figure(f"{name}: memory", running.process.memory_info().rss / 1e6, "MB", at_most(150))
            yield Figure(
                f"{name}: preview delay, p95", delay, "ms", at_most(100), f"{len(viewer.delays)} previews"
            )


def browser(settings):
    """The kiosk and all of headless Chromium's processes, on its page at 1920x1080, painting with no GPU"""
    scenes = _scenes(settings)
    for name in ("signing", "empty room"):
        with (
            running_kiosk("--source", scenes[name], "--model", settings.model) as running,
            chromium() as context,
        ):
            running.wait_for_first_result()
            context.new_page().goto(running.url, wait_until="domcontentloaded")
            time.sleep(4)
            own, chromiums = _cpu_percents(running, 4 if settings.quick else 10)
        yield Figure(f"{name}: kiosk's CPU", own, "%")
        yield Figure(f"{name}: Chromium's CPU", chromiums, "%")
        yield Figure(f"{name}: together", own + chromiums, "%")


def startup(settings):
    """From launching the process to its first result; the median of five"""
    seconds = []
    for _ in range(5):
        with running_kiosk("--source", "demo", "--model", settings.model) as running:
            seconds.append(running.wait_for_first_result())
    yield Figure(
        "harf run", statistics.median(seconds), "s", at_most(1), "with its self-test, seen over HTTP"
    )
    photo = settings.data / "photos/000.jpg"
    read = median_run(5, *HARF, "read", photo, "--model", settings.model)
    yield Figure("harf read, one photo", read.seconds, "s", at_most(1), f"{read.peak_mb:.0f} MB")
    if not settings.alone:
        peer = median_run(5, PEER_PYTHON, "-c", _PEER_READS_A_PHOTO, photo)
        yield Figure("default peer, the same photo", peer.seconds, "s", note=f"{peer.peak_mb:.0f} MB")


def read(settings):
    """`harf read` on many photos and on a long video, decoding included"""
    count, minutes = (100, 2) if settings.quick else (1000, 10)
    command = (*HARF, "read", "--model", settings.model)
    photos = finish(*command, *many_photos(settings.data, count))
    yield Figure(f"{count:,} photos of 800 px", photos.seconds, "s", note=photos.usage)
    short, long = (finish(*command, footage.signing_video(settings.data, 60 * m)) for m in (1, minutes))
    yield Figure("1 minute of 640x480", short.seconds, "s", note=short.usage)
    yield Figure(f"{minutes} minutes of 640x480", long.seconds, "s", note=long.usage)
    yield Figure("memory, long video / short", long.peak_mb / short.peak_mb, "x", at_most(1.05))


def many_photos(data, count):
    """The data's photos, copied round under new names until there are enough."""
    folder = footage.CACHE / "photos"
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{number:04}.jpg" for number in range(count)]
    for path, original in zip(paths, itertools.cycle(sorted((data / "photos").glob("*.jpg")))):
        if not path.exists():
            shutil.copyfile(original, path)
    return paths


def _cpu_percents(running, seconds):
    """The kiosk's and Chromium's, over the same seconds."""
    with ThreadPoolExecutor(1) as beside:
        own = beside.submit(cpu_percent, lambda: [running.process], seconds)
        chromiums = cpu_percent(chromium_processes, seconds)
    return own.result(), chromiums


def _scenes(settings):
    data = settings.data
    spelling = (frame for clip in footage.clips(data, "asl-spelling")[:3] for frame in clip)
    scenes = {
        "signing": footage.signing(data, 10),
        "fast spelling": footage.retimed(footage.resized(spelling, footage.CAMERA_SIZE)),
        "empty room": footage.noisy(footage.still(footage.empty_room(data), 2), 3),
    }
    return {name: footage.cached_video(f"{name}.avi", frames, "I420") for name, frames in scenes.items()}
