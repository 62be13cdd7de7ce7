"""harf collect --sign SIGN... --out DIR  |  harf collect VIDEOS... --out DIR"""

import argparse
import contextlib
import itertools
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from harf.alphabets.vocabulary import Vocabulary, load_vocabulary, shipped_vocabularies
from harf.cameras.camera import Camera
from harf.cameras.sources import SOURCE_HELP
from harf.core.errors import InputError
from harf.core.frame import Frame
from harf.core.progress import progress_bar
from harf.kiosk.sources import source_opener
from harf.media.recordings import VIDEO_SUFFIXES
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from harf_training.commands.options import add_class_names, whole_number
from harf_training.data.collection import KEEP, add_pictures, choose_frames, class_folder
from harf_training.data.labels import choose_vocabulary, name_signs
from harf_training.data.sources import NO_SIGN, NO_SIGN_FOLDER, Source, open_source
from harf_training.data.stores import FolderStore

_COPY_NUMBER = re.compile(r" \(\d+\)$")  # as in "ب (2).mp4"
READY_SECONDS = 3
PATIENCE_SECONDS = 20
"""How much longer than its pictures need a sign is waited for."""

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "videos",
        type=Path,
        nargs="*",
        metavar="VIDEOS",
        help="videos named after their sign, or a labelled folder or zip of them (default: the camera)",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="gets one folder a sign")
    parser.add_argument(
        "--sign", nargs="+", help=f"the signs to record, or the videos' one; or {NO_SIGN_FOLDER}"
    )
    parser.add_argument(
        "--vocabulary",
        help=f"{', '.join(shipped_vocabularies())} or a JSON file; without --sign, all are recorded",
    )
    parser.add_argument("--source", default="auto", help=SOURCE_HELP)
    parser.add_argument(
        "--count", type=whole_number(1), default=50, help="pictures a sign or video (default: 50)"
    )
    parser.add_argument(
        "--per-second", type=whole_number(1), default=5, help="most pictures a second (default: 5)"
    )
    parser.add_argument(
        "--keep",
        choices=KEEP,
        help="frames with a still hand (default for letters), any raised hand (for words), or all",
    )
    add_class_names(parser)


def run(arguments: argparse.Namespace) -> int:
    chosen = load_vocabulary(arguments.vocabulary) if arguments.vocabulary else None
    signs = tuple(NO_SIGN if s == NO_SIGN_FOLDER else s.strip() for s in arguments.sign or ())
    if videos := [sign for sign in signs if Path(sign).suffix.lower() in VIDEO_SUFFIXES]:
        raise InputError(f"{videos[0]} was taken for a sign; name the videos before --sign.")
    if arguments.videos:
        sources = [_open_videos(path, signs) for path in arguments.videos]
    elif signs := signs or (chosen.signs if chosen else ()):
        sources = [Source(arguments.out, ("--sign",) * len(signs), signs)]
    else:
        raise InputError("There is nothing to collect; give videos, --sign or --vocabulary.")
    # The signs that are there already count too, so that a stray name among Arabic letters is refused.
    there = tuple({path.parent.name for path in arguments.out.glob("*/*.jpg")} - {NO_SIGN_FOLDER})
    vocabulary = chosen or choose_vocabulary([*sources, Source(arguments.out, there, there)])
    sources = [
        name_signs(s, vocabulary, class_names=arguments.class_names, keep_folded=True) for s in sources
    ]
    folders = {sign: class_folder(arguments.out, sign) for source in sources for sign in source.labels}

    bundle, failures = open_bundle(), 0
    with contextlib.ExitStack() as opened:
        runtime = opened.enter_context(contextlib.closing(open_runtime()))
        model = load_model(bundle, runtime)
        camera = None
        if not arguments.videos:
            camera = source_opener(arguments.source, bundle, require_camera=True)()
            opened.callback(camera.close)
        for source, row in [(each, row) for each in sources for row in range(len(each))]:
            sign, seconds = source.labels[row], arguments.count / arguments.per_second + PATIENCE_SECONDS
            frames = _record(camera, sign, vocabulary, seconds) if camera else source.frames(row)
            keep = arguments.keep or ("hand" if vocabulary.separator or sign == NO_SIGN else "still")
            kept = choose_frames(frames, model, keep=keep, per_second=arguments.per_second)
            try:
                _save(kept, folders[sign], arguments.count, camera.name if camera else source.names[row])
            except InputError as error:
                log.error("harf: %s", error)
                failures += 1
    return 1 if failures else 0


def _open_videos(path: Path, signs: tuple[str, ...]) -> Source:
    if len(signs) > 1:
        raise InputError("Videos take one --sign; collect each sign's videos by themselves.")
    if path.is_file() and path.suffix.lower() not in (".zip", ".csv"):
        store = FolderStore(path.parent, [path.name])
        return Source(path, tuple(store.names), signs or (_COPY_NUMBER.sub("", path.stem),), store=store)
    if path.is_dir() and not (path / "labels.csv").exists() and not any(path.glob("*/*")):
        raise InputError(f"{path} has no class folders; name the videos in it, as in {path / '*'}.")
    source = open_source(path)
    clips = source.select([row for row in range(len(source)) if source.is_clip(row)])
    if not len(clips):
        raise InputError(f"{path} holds no videos; `harf train` takes photos and tables as they are.")
    return replace(clips, labels=signs * len(clips)) if signs else clips


def _record(camera: Camera, sign: str, vocabulary: Vocabulary, seconds: float) -> Iterator[Frame]:
    name = f" ({vocabulary.names[sign]})" if sign in vocabulary.names else ""
    log.info("In %d seconds, show: %s%s", READY_SECONDS, sign or "a hand that makes no sign", name)
    # The camera is read all through the wait, so that no frame of the last sign stays in its buffer.
    start = camera.read().time + READY_SECONDS
    while (frame := camera.read()).time < start + seconds:
        if frame.time >= start:
            yield frame


def _save(frames: Iterable[Frame], folder: Path, count: int, origin: str) -> None:
    pictures = (frame.pixels for frame in itertools.islice(frames, count))
    added = add_pictures(folder, progress_bar(pictures, folder.name, total=count))
    if not added:
        raise InputError(
            f"{origin} showed no steady, raised hand for {folder.name}; record again, or use --keep all."
        )
    print(f"{added} pictures added to {folder}")
