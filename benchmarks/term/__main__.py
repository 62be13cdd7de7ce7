"""Times the teacher's screens after long practice, and checks backup and restore: make term-figures"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.figures import Figure, at_most
from benchmarks.processes import HARF, finish, running_kiosk
from benchmarks.speed.browser import chromium
from benchmarks.term.simulation import practised
from harf.classroom.lessons.course import Course
from harf.classroom.lessons.register import PICTURES
from harf.classroom.starter_lists import starter_setup
from harf.models.bundle import open_bundle
from harf.storage.backups import to_backup
from harf.storage.store import DATABASE_NAME, Store

PASSWORD = "a long enough password"
TARGET_SECONDS = 0.3
REPEATS = 5
_IDLE_SECONDS = 0.5  # for which Playwright waits before it calls the network idle
# A kiosk keeps 120 pupils at most, so ten times the practice is twice the pupils for five times as long.
CLASSES = {"year": (60, 365), "tenfold": (len(PICTURES), 5 * 365)}
SCREENS = ("lessons", "results", f"results/{PICTURES[0]}", "words", "signs", "settings", "device")
_OPEN = """async (screen) => {
    const began = performance.now();
    await new Promise((resolve) => {
        new MutationObserver(resolve).observe(document.getElementById("panel"), { childList: true });
        location.hash = screen;
    });
    const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    await painted();
    const isInView = (image) =>
        image.checkVisibility({ contentVisibilityAuto: true })
        && image.getBoundingClientRect().top < innerHeight;
    const awaited = [...document.images].filter((image) => !image.complete && isInView(image));
    if (awaited.length > 0) await Promise.all(awaited.map((image) => image.decode())).then(painted);
    return (performance.now() - began) / 1000;
}"""


def measure(pupils, days):
    bundle = open_bundle()
    setup = starter_setup(bundle.vocabulary)
    records = practised(Course(bundle, setup), pupils=pupils, days=days)
    yield Figure("answers", sum(tally.tries for tally in records.tallies.values()), "")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        Store(folder, setup).change(records=lambda _: records)
        yield Figure("database", (folder / DATABASE_NAME).stat().st_size / 1000, "kB")
        finish(*HARF, "password", "--stdin", "--data-dir", folder, stdin=PASSWORD)
        with running_kiosk("--source", "demo", data_dir=folder) as kiosk:
            kiosk.wait_for_first_result()
            kiosk.ask("/api/teacher/session", {"password": PASSWORD})
            yield from _screens(kiosk)
            yield from _backup_and_restore(kiosk)
        restored = Store(folder, setup)
        is_whole = restored.records == records and to_backup(restored.setup) == to_backup(setup)
        yield Figure("lost by backup, erase and restore", int(not is_whole), "", at_most(0))


def _screens(kiosk):
    """From choosing a screen until it is painted, with the pictures that are in view."""
    with chromium() as context:
        name, _, value = kiosk.cookie.partition("=")
        context.add_cookies([{"name": name, "value": value, "url": kiosk.url}])
        page = context.new_page()
        began = time.perf_counter()
        page.goto(f"{kiosk.url}/teacher#{SCREENS[-1]}")
        page.wait_for_selector("#tabs [aria-current]")
        yield Figure("the page loads", time.perf_counter() - began, "s", note="with nothing cached")
        page.wait_for_load_state("networkidle")
        yield Figure("all tabs' pictures have come", time.perf_counter() - began - _IDLE_SECONDS, "s")
        rounds = [[page.evaluate(_OPEN, screen) for screen in SCREENS] for _ in range(1 + REPEATS)]
    for screen, (first, *later) in zip(SCREENS, zip(*rounds, strict=True), strict=True):
        note = f"the first time; then {statistics.median(later):.2f} s"
        yield Figure(screen, first, "s", at_most(TARGET_SECONDS), note)


def _backup_and_restore(kiosk):
    began = time.perf_counter()
    backup = kiosk.ask("/api/teacher/backup")
    yield Figure("backup", time.perf_counter() - began, "s", note=f"{len(backup) / 1000:.0f} kB")
    kiosk.ask("/api/teacher/erase", {})
    began = time.perf_counter()
    kiosk.ask("/api/teacher/backup", backup)
    yield Figure("restore", time.perf_counter() - began, "s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=CLASSES)
    only, has_missed = parser.parse_args().only, False
    for name, (pupils, days) in CLASSES.items():
        if only in (None, name):
            print(f"{pupils} pupils, {days} sittings each", flush=True)
            for figure in measure(pupils, days):
                print(figure, flush=True)
                has_missed |= figure.met is False
    return int(has_missed)


if __name__ == "__main__":
    sys.exit(main())
