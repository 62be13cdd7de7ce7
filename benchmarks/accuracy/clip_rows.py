"""Real video through the whole pipeline."""

from functools import partial

import numpy as np

from benchmarks import footage
from benchmarks.accuracy import alterations
from benchmarks.accuracy.bench import Row, share
from harf.alphabets.spelling import fold
from harf.core.events import Letter, Unsure
from harf.media.recordings import read_video
from harf.recognition.hands.crops import crop
from harf.recognition.reader import SEGMENTERS
from harf.recognition.reader.text import to_text
from harf_training.data.sources import open_source


def dictionary(bench):
    """One signer's 29 still signs, with each segmenter"""
    labels, clips = _labelled(bench, "dictionary")
    events = [bench.pipeline.read(clip) for clip in clips()]
    texts = [to_text(each) for each in events]
    yield _exact(bench, "dictionary, exact text", texts, labels, clips, 27)
    yield Row("  misread", _misread(texts, labels))
    waits = [event.end - event.start for each in events for event in each if isinstance(event, Letter)]
    yield Row(
        "  median hold before its letter", f"{np.median(waits):.2f} s", "", "0.4 s", np.median(waits) <= 0.4
    )
    bench.pipeline.segmenter = SEGMENTERS["correlation"]()
    cut = [bench.text(clip) == label for clip, label in zip(clips(), labels, strict=True)]
    bench.pipeline.segmenter = SEGMENTERS["hold"]()
    yield Row("  with the correlation cut", share(cut))


def altered(bench):
    """The same clips as other cameras, rooms and signers would give them"""
    labels, clips = _labelled(bench, "dictionary")
    for name, alter in {
        "mirrored": alterations.mirrored,
        "at 10 fps": alterations.slowed,
        "at 640x360": alterations.small,
        "dimmed (x0.35, noise 6)": alterations.dimmed,
        "signer at half size": alterations.half_size,
        "resting hand pasted in": partial(alterations.with_hand, hand=resting_hand(bench)),
    }.items():
        texts = [bench.text(clip) for clip in clips(alter)]
        yield _exact(bench, f"dictionary, {name}", texts, labels, partial(clips, alter), 25)


def others(bench):
    """Moving signs, a second signer, and footage with no fingerspelling"""
    labels, clips = _labelled(bench, "dictionary-moving")
    texts = [bench.text(clip) for clip in clips()]
    bases = [fold(label, bench.bundle.vocabulary) for label in labels]
    fine = [text in ("", base) for text, base in zip(texts, bases, strict=True)]
    yield Row("dictionary-moving, base letter or nothing", share(fine), "", "7", all(fine))
    yield Row("  read", _misread(texts, labels))

    labels, clips = _labelled(bench, "closeup")
    texts = [bench.text(clip) for clip in clips()]
    right, wrong = _right_and_wrong(texts, labels)
    peer = "" if bench.alone else "{} right, {} wrong".format(*_right_and_wrong(_peer(bench, clips), labels))
    yield Row("closeup", f"{right} right, {wrong} wrong", peer, "20, at most 4", right >= 20 and wrong <= 4)
    yield Row("  misread", _misread(texts, labels))

    count, seconds = _letters(bench, "no-sign")
    yield Row(f"no-sign, letters in {seconds:.0f} s", str(count), "", "0", count == 0)
    count, seconds = _letters(bench, "word-signs")
    yield Row("word-signs, false letters a minute", f"{60 * count / seconds:.1f}")

    labels, clips = _labelled(bench, "asl-spelling")
    events = [event for clip in clips() for event in bench.pipeline.read(clip)]
    holds = sum(isinstance(event, Letter | Unsure) for event in events)
    yield Row("asl-spelling, holds found", f"{holds} of {len(''.join(labels))} letters")


def resting_hand(bench):
    """An open hand from the training photos, turned to lie on its side."""
    photos = bench.source("photos")
    pixels = photos.picture(photos.labels.index("ش"))
    region = bench.stills.find_at_one_look(pixels).region
    return crop(pixels, region._replace(size=1.2 * region.size, angle=region.angle + 1.7), 256)


def _labelled(bench, name):
    source = open_source(bench.data / "clips" / name)

    def clips(alter=iter):
        return (alter(read_video(source.path / file)) for file in source.names)

    return source.labels, clips


def _peer(bench, clips):
    return ["" if place is None else bench.signs[place] for place in bench.peer.read_holds(clips())]


def _exact(bench, name, texts, labels, clips, target):
    right = np.equal(texts, labels)
    peer = "" if bench.alone else share(np.equal(_peer(bench, clips), labels))
    return Row(name, share(right), peer, str(target), right.sum() >= target)


def _right_and_wrong(texts, labels):
    right = int(np.equal(texts, labels).sum())
    return right, len(texts) - right - texts.count("")


def _misread(texts, labels):
    return ", ".join(
        f"{label} as {text or '-'}" for text, label in zip(texts, labels, strict=True) if text != label
    )


def _letters(bench, name):
    count = seconds = 0
    for clip in footage.clips(bench.data, name):
        times = []
        events = bench.pipeline.read(times.append(frame.time) or frame for frame in clip)
        count += sum(isinstance(event, Letter) for event in events)
        seconds += times[-1] * len(times) / (len(times) - 1)
    return count, seconds
