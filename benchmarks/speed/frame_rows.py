"""CPU time a frame, against the peer."""

import itertools
import math

import numpy as np

from benchmarks import footage
from benchmarks.contenders import race
from benchmarks.figures import Figure, at_least, at_most
from harf.drawing.animation import Animation
from harf.drawing.picture import SKIN_TONES, Look, Placement
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from harf.recognition.recogniser import Recogniser
from harf.recognition.signer.people import People
from harf.recognition.signer.scout import Scout
from harf.recognition.signer.search import SearchPlan

SIZES = ((320, 240), (640, 480), (1280, 720), (1920, 1080))
_ENTERING_SECONDS = 0.2


def moving(settings):
    """A moving hand, with the tracker run on every frame (clips/asl-spelling)"""
    runs = _race(settings, footage.clips(settings.data, "asl-spelling"), skip_unchanged=False)
    yield from _ratios(runs, default=8, lite=4.5)
    if "default" in runs:
        both = runs["harf"].found & runs["default"].found
        yield _ratio("only frames with a hand: default", runs, "default", 2, both)


def dictionary(settings):
    """Rest, sign, rest (clips/dictionary)"""
    yield from _ratios(_race(settings, footage.clips(settings.data, "dictionary")), default=10)


def people(settings):
    """People moving, no hand raised, at the clips' own rate (clips/no-sign)"""
    yield from _ratios(_race(settings, footage.clips(settings.data, "no-sign")), default=3)


def people_30(settings):
    """The same frames at 30 fps"""
    yield from _ratios(
        _race(settings, map(footage.retimed, footage.clips(settings.data, "no-sign"))), default=5
    )


def room(settings):
    """A still, empty room at 640x480, with sensor noise of 3, then 6, grey levels"""
    pixels = footage.empty_room(settings.data)
    clips = [footage.noisy(footage.still(pixels, 10), sigma) for sigma in (3, 6)]
    yield from _ratios(_race(settings, clips), default=50)


def sizes(settings):
    """The first 10 s of clips/dictionary at each frame size"""
    for size in SIZES:
        runs = _race(settings, [footage.signing(settings.data, 10, size)])
        name = "{}x{}".format(*size)
        yield _time(f"{name}: Harf", runs["harf"])
        if "default" in runs:
            yield _ratio(f"{name}: default peer / Harf", runs, "default")


def entering(settings):
    """How much later an entering hand is tracked than by a search of every frame, at 30 fps"""
    model = load_model(open_bundle(settings.model), open_runtime("tflite"))
    tracker = Recogniser(model)
    for name, clips in (
        ("dictionary", _real_entries(settings.data)),
        ("drawn, synthetic", _drawn_entries(settings.data, model.bundle.poses)),
    ):
        delays = [
            _delay(clip, tracker, model) for clip in itertools.islice(clips, 6 if settings.quick else None)
        ]
        seen = [delay for delay in delays if delay is not None] or [math.inf]
        note = f"{len(delays) - delays.count(None)} of {len(delays)} entries are found by the search"
        yield Figure(f"{name}: median", float(np.median(seen)), "s", note=note)
        late = [
            number for number, delay in enumerate(delays) if delay and round(delay, 3) > _ENTERING_SECONDS
        ]
        note = f"late entries: {late}" if late else ""
        yield Figure(f"{name}: worst", round(max(seen), 3), "s", at_most(_ENTERING_SECONDS), note)


def _real_entries(data):
    """Each clip after its first frame has stood for a while, so that the tracker has gone idle."""
    for number, clip in enumerate(footage.clips(data, "dictionary")):
        first = next(clip)
        waiting = footage.still(first.pixels, 1 + number / 30)
        yield footage.noisy(footage.retimed(itertools.chain(waiting, clip)), 3)


def _drawn_entries(data, poses):
    pixels = footage.empty_room(data)
    for number, sign in enumerate(poses):
        rising = Animation([[sign]], poses).frames(
            look=Look(skin=SKIN_TONES[number % len(SKIN_TONES)], left=bool(number % 2)),
            background=pixels,
            placement=Placement(0.2 + 0.15 * (number % 5), 0.45, 0.25 + 0.1 * (number % 3)),
        )
        yield footage.noisy(
            footage.retimed(itertools.chain(footage.still(pixels, 1 + number / 30), rising)), 3
        )


def _delay(clip, tracker, model):
    """None if no search finds the hand, infinite if only the tracker misses it."""
    tracker.finish()
    findable = tracked = None
    for frame in clip:
        if tracked is None and tracker.process(frame).hand:
            tracked = frame.time
        if findable is None and frame.time >= 1:
            findable = frame.time if _search(frame, model) else None
        if None not in (findable, tracked):
            return max(tracked - findable, 0)
    return None if findable is None else math.inf


def _search(frame, model):
    """The raised hands in the whole picture, with no memory of earlier ones and no doubt that they live."""
    height, width = frame.pixels.shape[:2]
    plan, people = SearchPlan(width, height), People(model.faces, width, list)
    scout = Scout(model.hands, plan, people, is_sighted=lambda region: False)
    return list(scout.search(scout.next_window(frame, None), frame, followed=None))


def _race(settings, clips, **options):
    entries = {"harf": ("harf", {"model": str(settings.model), **options})}
    if not settings.alone:
        entries |= {"default": ("peer", {}), "lite": ("peer", {"lite": True})}
    if settings.quick:
        clips = list(clips)
        clips = [itertools.islice(clip, 90) for clip in clips[:: math.ceil(len(clips) / 4)]]
    return race(clips, entries)[0]


def _ratios(runs, *, default, lite=None):
    yield _time("Harf", runs["harf"])
    if "default" in runs:
        yield _time("default peer", runs["default"])
        yield _time("lite peer", runs["lite"])
        yield _ratio("default peer / Harf", runs, "default", default)
        yield _ratio("lite peer / Harf", runs, "lite", lite)


def _time(name, run):
    note = (
        f"p99 {np.percentile(run.seconds, 99) * 1000:.1f} ms; a hand in {run.found.sum()} of {len(run.found)}"
    )
    return Figure(name, float(run.seconds.mean() * 1000), "ms", note=note)


def _ratio(name, runs, peer, target=None, frames=slice(None)):
    ratio = runs[peer].seconds[frames].sum() / runs["harf"].seconds[frames].sum()
    return Figure(name, float(ratio), "x", at_least(target))
