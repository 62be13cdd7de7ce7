"""Real video through the kiosk's own feed, on its start screen."""

from functools import partial

import numpy as np

from benchmarks import footage
from benchmarks.accuracy import alterations
from benchmarks.accuracy.bench import Row, share
from benchmarks.accuracy.scoring import outcomes
from harf.alphabets.spelling import fold
from harf.core.events import Letter, Unsure
from harf.media.recordings import read_video
from harf.recognition.hands.crops import crop
from harf.recognition.reader.text import to_text
from harf_training.data.sources import open_source


def dictionary(bench):
    """One signer's 29 still signs, with each segmenter"""
    labels, clips = _labelled(bench, "dictionary")
    spelled = [bench.on_kiosk(clip) for clip in clips()]
    texts = [each.text for each in spelled]
    yield _exact(bench, "dictionary, exact text", texts, labels, clips, 27)
    yield Row("  misread", _misread(texts, labels))
    waits = [letter.end - letter.start for each in spelled for letter in each.letters]
    yield Row(
        "  median hold before its letter", f"{np.median(waits):.2f} s", "", "0.4 s", np.median(waits) <= 0.4
    )
    for name, segmenter in (("as files", "hold"), ("as files, with the correlation cut", "correlation")):
        files = [to_text(bench.as_file(clip, segmenter)) for clip in clips()]
        yield Row(f"  {name}", outcomes(files, labels).describe())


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
        texts = [bench.on_kiosk(clip).text for clip in clips(alter)]
        yield _exact(bench, f"dictionary, {name}", texts, labels, partial(clips, alter), 25)


def others(bench):
    """Moving signs, a second signer, and footage with no fingerspelling"""
    labels, clips = _labelled(bench, "dictionary-moving")
    texts = [bench.on_kiosk(clip).text for clip in clips()]
    moving = outcomes(texts, labels, or_else=[fold(label, bench.bundle.vocabulary) for label in labels])
    met = moving.right == len(labels)
    yield Row("dictionary-moving, the sign or its base letter", moving.describe(), "", "7", met)
    yield Row("  read", _misread(texts, labels))

    labels, clips = _labelled(bench, "closeup")
    texts = [bench.on_kiosk(clip).text for clip in clips()]
    close = outcomes(texts, labels)
    peer = "" if bench.alone else outcomes(bench.peer_texts(clips()), labels).describe()
    yield Row("closeup", close.describe(), peer, "20, at most 4", close.right >= 20 and close.wrong <= 4)
    yield Row("  as files", outcomes([to_text(bench.as_file(clip)) for clip in clips()], labels).describe())
    yield Row("  misread", _misread(texts, labels))

    narrow = partial(clips, partial(footage.resized, size=footage.CAMERA_SIZE))
    texts = [bench.on_kiosk(clip).text for clip in narrow()]
    yield Row("closeup, cut to a kiosk camera's 640x480", outcomes(texts, labels).describe())
    yield Row("  as files", outcomes([to_text(bench.as_file(clip)) for clip in narrow()], labels).describe())

    count, seconds = _letters(bench, "no-sign")
    yield Row(f"no-sign, letters in {seconds:.0f} s", str(count), "", "0", count == 0)
    count, seconds = _letters(bench, "word-signs")
    yield Row("word-signs, false letters a minute", f"{60 * count / seconds:.1f}")

    labels, clips = _labelled(bench, "asl-spelling")
    events = [event for clip in clips() for event in bench.on_kiosk(clip).events]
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


def _exact(bench, name, texts, labels, clips, target):
    right = np.equal(texts, labels)
    peer = "" if bench.alone else share(np.equal(bench.peer_texts(clips()), labels))
    return Row(
        name,
        f"{share(right)}; {outcomes(texts, labels).wrong} wrong",
        peer,
        str(target),
        right.sum() >= target,
    )


def _misread(texts, labels):
    return ", ".join(
        f"{label} as {text or '-'}" for text, label in zip(texts, labels, strict=True) if text != label
    )


def _letters(bench, name):
    count = seconds = 0
    for clip in footage.clips(bench.data, name):
        times = []
        count += len(bench.on_kiosk(times.append(frame.time) or frame for frame in clip).letters)
        seconds += times[-1] * len(times) / (len(times) - 1)
    return count, seconds
