"""Replays a school day through the kiosk while viewers come and go, and checks that nothing grows.

make soak
make soak ARGS="--hours 3"
"""

import argparse
import json
import random
import sys
import time
from urllib.parse import urlencode

from benchmarks.processes import Viewer, running_kiosk
from benchmarks.soak.day import FPS, LESSON_MINUTES
from benchmarks.soak.verdict import LESSONS_A_ROUND, Lesson, judge
from harf.models.bundle import open_bundle

_LESSON_FRAMES = LESSON_MINUTES * 60 * FPS
_MOST_VIEWERS = 4
_STUCK_SECONDS = 120


def watch_lesson(kiosk, last_frame, chance, signs):
    """Each count is the least seen: viewers and requests add to it for a while, but a leak never leaves."""
    viewers, samples, texts, frames, moved = [], [], [], 0, time.monotonic()
    _visit_the_activities(kiosk, chance, signs)
    while frames < last_frame:
        if len(viewers) < _MOST_VIEWERS and chance.random() < 0.2:
            viewers.append(Viewer(kiosk, stalled=chance.random() < 0.25))
        elif viewers and chance.random() < 0.4:
            viewers.pop(chance.randrange(len(viewers))).close()
        time.sleep(0.25)
        process, state = kiosk.process, json.loads(kiosk.ask("/api/state"))
        samples.append((process.memory_info().rss / 1e6, process.num_threads(), process.num_fds()))
        texts.append(state["text"])
        if state["screen"] not in ("start", "spell"):  # a drawn hand has dwelt on a menu
            kiosk.ask("/api/action", {"action": "spell"})
        if (health := kiosk.health())["frames"] > frames:
            frames, moved = health["frames"], time.monotonic()
        elif health["status"] or time.monotonic() - moved > _STUCK_SECONDS:
            sys.exit(f"The kiosk has stopped reading: {health}")
    for viewer in viewers:
        viewer.close()
    return Lesson(*map(min, zip(*samples, strict=True)), max(map(len, texts)))


def _visit_the_activities(kiosk, chance, signs):
    for screen in ("learn", "word", "chart", "read"):
        kiosk.ask("/api/action", {"action": screen})
    kiosk.ask("/api/spelling", statuses=(200, 409))
    for sign in chance.sample(signs, 8):
        kiosk.ask("/api/drawing?" + urlencode({"sign": sign, "hand": chance.choice(("left", "right"))}))
    kiosk.ask("/api/action", {"action": "spell"})


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--hours", type=int, default=8, choices=range(3, 241), metavar="N", help="3 or more")
    hours = parser.parse_args().hours
    chance, signs, lessons = random.Random(0), list(open_bundle().poses), []
    print(" day    real s   memory MB  threads  open files  longest text")
    with running_kiosk(command=(sys.executable, "-m", "benchmarks.soak.day")) as kiosk:
        kiosk.wait_for_first_result()
        for number in range(1, hours * LESSONS_A_ROUND + 1):
            lessons.append(watch_lesson(kiosk, number * _LESSON_FRAMES, chance, signs))
            clock = "{:2}:{:02}".format(*divmod(number * LESSON_MINUTES, 60))
            row = "{:12.1f}{:9}{:12}{:14}".format(*lessons[-1])
            print(f"{clock}{time.monotonic() - kiosk.started:9.0f}{row}", flush=True)
        health = kiosk.health()
    print(f"\n{health['frames']:,} frames read, {health['dropped']} dropped.")
    figures = list(judge(lessons))
    print(*figures, sep="\n")
    return 0 if health["ok"] and all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
