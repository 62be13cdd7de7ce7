"""Every command, on a small and on a large input. Each figure is the time that a user waits."""

import random
import tempfile
from pathlib import Path

import cv2

from benchmarks import footage
from benchmarks.figures import Figure, at_most
from benchmarks.processes import HARF, finish, median_run, running_kiosk
from benchmarks.speed.process_rows import many_photos
from harf.alphabets.vocabulary import load_vocabulary
from harf.commands.cli import COMMANDS
from harf.media.photos import read_photo

LETTERS = [sign for sign in load_vocabulary("arabic").signs if len(sign) == 1]


def random_words(count, seed=0):
    chance = random.Random(seed)
    return ["".join(chance.choices(LETTERS, k=chance.randint(3, 9))) for _ in range(count)]


def helps(_settings):
    """Each command's help; the median of three"""
    yield Figure("harf --help", median_run(3, *HARF, "--help").seconds, "s", at_most(0.3))
    for name in COMMANDS:
        yield Figure(f"harf {name} --help", median_run(3, *HARF, name, "--help").seconds, "s")


def device(settings):
    """The commands of a base install (`engines` needs a GPU, and is left out)"""
    data, model = settings.data, ("--model", settings.model)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large_photo = folder / "large.jpg"
        cv2.imwrite(str(large_photo), cv2.resize(read_photo(data / "photos/100.jpg"), (6000, 8000)))
        cv2.imwrite(str(folder / "room.jpg"), footage.empty_room(data, (4000, 3000)))
        yield _timed("read: a photo of 800 px", "read", data / "photos/100.jpg", *model)
        yield _timed("read: a photo of 48 megapixels", "read", large_photo, *model)
        yield _timed("read: 12 megapixels, no hand", "read", folder / "room.jpg", *model)
        yield _timed("read: 200 photos", "read", *many_photos(data, 200), *model)
        yield _timed("read: a clip of 2 s", "read", data / "clips/asl-spelling/bear.mp4", *model)
        yield _timed("read: 76 clips", "read", *sorted(data.glob("clips/word-signs/*.mp4")), *model)
        yield _timed("spell: a word", "spell", *random_words(1), "--out", folder / "a.mp4", *model)
        yield _timed("spell: a word, as WebM", "spell", *random_words(1), "--out", folder / "a.webm", *model)
        yield _timed("spell: 30 words", "spell", *random_words(30), "--out", folder / "a.mp4", *model)
        saved = finish(*HARF, "bench", "--seconds", "1", "--json", *model)
        yield _figure("bench: 1 s", saved)
        (folder / "runs.json").write_text(saved.output * 8)
        yield _timed(
            "bench: plot 8 runs", "bench", "--compare", folder / "runs.json", "--plot", folder / "a.png"
        )
        yield _timed(
            "password", "password", "--stdin", "--data-dir", folder, stdin="a long enough password\n"
        )
        with running_kiosk("--source", "demo", *model, data_dir=folder) as kiosk:
            kiosk.wait_for_first_result()
            checks = ("--source", "demo", "--port", kiosk.port, "--data-dir", folder, *model)
            yield _timed("doctor", "doctor", *checks, statuses=(0, 1))


def host(settings):
    """The commands of the `train` extra, with the default architecture"""
    data, model = settings.data, ("--model", settings.model)
    small, large = data / "photos", data / "landmarks/aasl-all.csv"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield _timed("evaluate: 225 photos", "evaluate", small, *model)
        for report in "ab":
            evaluated = _timed(
                "evaluate: 6,828 rows, report", "evaluate", large, "--report", folder / report, *model
            )
        yield evaluated
        yield _timed("compare: two reports", "compare", folder / "a", folder / "b")
        clip = data / "clips/asl-spelling/bear.mp4"
        yield _timed(
            "collect: a clip of 2 s", "collect", clip, "--sign", "ب", "--keep", "hand", "--out", folder / "c"
        )
        video = footage.signing_video(data, 60)
        yield _timed("collect: a minute of video", "collect", video, "--sign", "ب", "--out", folder / "d")
        for size, source in (("225 photos", small), ("6,828 rows", large))[: 1 if settings.quick else None]:
            yield _timed(
                f"train: {size}", "train", source, "--split", "random", "--out", folder / source.stem
            )
            yield _timed(
                f"convert: {size}", "convert", folder / source.stem, "--out", folder / f"{source.stem}.harf"
            )


def _timed(name, *arguments, **options):
    return _figure(name, finish(*HARF, *arguments, **options))


def _figure(name, finished):
    return Figure(name, finished.seconds, "s", note=f"{finished.usage}, silent for {finished.silence:.1f} s")
