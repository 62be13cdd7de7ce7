"""Every page and request, on a new kiosk and on one filled to its limits."""

import tempfile
import time
from contextlib import closing, contextmanager
from urllib.parse import urlencode

import numpy as np

from benchmarks.figures import Figure, at_least
from benchmarks.processes import HARF, Viewer, cpu_percent, finish, running_kiosk
from benchmarks.speed.browser import chromium
from benchmarks.speed.command_rows import random_words
from harf.classroom import setup
from harf.models.bundle import open_bundle
from harf.storage.backups import to_backup

PASSWORD = "a long enough password"
SCREENS = ("start", "lessons", "spell", "learn", "word", "read", "chart")
TABS = ("lessons", "words", "signs", "results", "settings", "device")
_SHOWN = """selector => document.querySelector(selector) && [...document.images].every(
    image => image.complete || image.loading === "lazy")"""


def new_kiosk(settings):
    """A kiosk as it is installed; each request is its first of that kind"""
    with _signed_in(settings) as kiosk:
        yield from _requests(kiosk, words=10)
        yield from _pages(kiosk)


def full_kiosk(settings):
    """A kiosk with as many lists, words and taught signs as it allows"""
    with tempfile.TemporaryDirectory() as folder:
        with _signed_in(settings, folder) as kiosk:
            backup = _largest_backup(open_bundle(settings.model).poses)
            yield _request(kiosk, f"restore {len(backup) / 1e6:.1f} MB", "/api/teacher/backup", backup)
            yield from _requests(kiosk, words=setup.MAX_WORDS)
            yield from _pages(kiosk)
            kiosk.ask("/api/action", {"action": "spell"})
            yield Figure("CPU, reading the demo", cpu_percent(lambda: [kiosk.process], 6), "%")
            yield Figure("memory", kiosk.process.memory_info().rss / 1e6, "MB")
        with running_kiosk("--source", "demo", data_dir=folder) as kiosk:
            yield Figure("start to first result", kiosk.wait_for_first_result(), "s")


def crowd(settings):
    """A kiosk with 30 viewers, of whom 10 are stalled"""
    with running_kiosk("--source", "demo", "--model", settings.model) as kiosk:
        kiosk.wait_for_first_result()
        viewers = [Viewer(kiosk, stalled=number < 10) for number in range(30)]
        with closing(Viewer(kiosk)) as display:
            frames, start = kiosk.health()["frames"], time.monotonic()
            yield Figure("CPU", cpu_percent(lambda: [kiosk.process], 6), "%")
            fps = (kiosk.health()["frames"] - frames) / (time.monotonic() - start)
        yield Figure("frames read", fps, "fps", at_least(29))
        yield Figure(
            "the display's preview delay, p95", float(np.percentile(display.delays, 95) * 1000), "ms"
        )
        for viewer in viewers:
            viewer.close()


@contextmanager
def _signed_in(settings, folder=None):
    with tempfile.TemporaryDirectory() as scratch:
        folder = folder or scratch
        finish(*HARF, "password", "--stdin", "--data-dir", folder, stdin=PASSWORD)
        with running_kiosk("--source", "demo", "--model", settings.model, data_dir=folder) as kiosk:
            kiosk.wait_for_first_result()
            yield kiosk


def _requests(kiosk, *, words):
    for path in ("/healthz", "/api/state"):
        yield _request(kiosk, path, path)
    for part in ("overview", "device", "results.csv", "backup"):
        yield _request(kiosk, f"/api/teacher/{part}", f"/api/teacher/{part}")
    listed = "\n".join(random_words(words, seed=words)).encode()
    yield _request(kiosk, f"save a list of {words} words", "/api/teacher/lists?name=0", listed)
    yield _request(kiosk, "change a setting", "/api/teacher/settings", {"language": "en"})
    yield _request(kiosk, "/api/drawing", "/api/drawing?" + urlencode({"sign": "ش", "hand": "left"}))
    yield _request(kiosk, "open the reading drill", "/api/action", {"action": "read"})
    yield _request(kiosk, "/api/spelling", "/api/spelling")


def _request(kiosk, name, path, body=None):
    if not kiosk.cookie:
        kiosk.ask("/api/teacher/session", {"password": PASSWORD})
    start = time.perf_counter()
    answer = kiosk.ask(path, body)
    return Figure(name, (time.perf_counter() - start) * 1000, "ms", note=f"{len(answer) / 1000:.0f} kB")


def _pages(kiosk):
    """From navigating until the page has its content and pictures."""
    with chromium() as context:
        name, _, value = kiosk.cookie.partition("=")
        context.add_cookies([{"name": name, "value": value, "url": kiosk.url}])
        for screen in SCREENS:
            kiosk.ask("/api/action", {"action": screen})
            yield _page(context, f"page: {screen}", kiosk.url, f"body[data-screen={screen}]")
        for tab in TABS:
            yield _page(
                context, f"teacher's page: {tab}", f"{kiosk.url}/teacher#{tab}", "#tabs [aria-current]"
            )


def _page(context, name, url, selector):
    with closing(context.new_page()) as page:
        start = time.perf_counter()
        page.goto(url, wait_until="commit")
        while not page.evaluate(_SHOWN, selector):
            if time.perf_counter() - start > 60:
                raise SystemExit(f"{url} never showed {selector}.")
            time.sleep(0.01)
        return Figure(name, (time.perf_counter() - start) * 1000, "ms")


def _largest_backup(poses):
    noise, shapes = np.random.default_rng(0), list(poses.values())
    lists = [setup.WordList(str(n), tuple(random_words(setup.MAX_WORDS, n))) for n in range(setup.MAX_LISTS)]
    taught = [
        setup.TaughtSign(
            str(n), label, shapes[n % len(shapes)] + noise.normal(0, 0.03, (setup.MAX_SAMPLES, 21, 3))
        )
        for n, label in enumerate(random_words(setup.MAX_TAUGHT))
    ]
    return to_backup(setup.Setup(lists=tuple(lists), taught=tuple(taught)))
