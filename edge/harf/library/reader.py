"""Photos, videos, arrays and cameras to letters."""

import os
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import cv2

from harf.alphabets.numerals import NUMERALS
from harf.cameras.sources import names_a_file
from harf.core.arrays import Image
from harf.core.errors import InputError
from harf.core.events import Event, Letter
from harf.core.frame import Frame
from harf.core.progress import progress_bar
from harf.kiosk.sources import source_opener
from harf.library.inputs import checked_frames, checked_picture, live_frames
from harf.media.photos import is_photo, read_photo
from harf.media.recordings import read_video
from harf.models.bundle import DEFAULT_BUNDLE, open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from harf.recognition.reader.letters import SEGMENTERS
from harf.recognition.reader.text import to_text
from harf.recognition.recogniser import Recogniser

AnyPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Result:
    text: str
    """Words are parted by a space. It is empty where nothing was signed."""
    letters: tuple[Letter, ...]


class Reader:
    """Reads fingerspelling. Use it in a `with` block. Threads may share one, and then take turns."""

    def __init__(
        self,
        model: AnyPath | None = None,
        *,
        backend: str = "auto",
        segmenter: str = "hold",
        numerals: bool = False,
    ) -> None:
        """`model` is a .harf bundle; the default reads the Arabic alphabet, or with `numerals` 1 to 9."""
        if segmenter not in SEGMENTERS:
            raise InputError(f"There is no segmenter named {segmenter}; choose {' or '.join(SEGMENTERS)}.")
        bundle = open_bundle(DEFAULT_BUNDLE if model is None else Path(model).expanduser())
        self._segmenter, self._numerals = segmenter, numerals
        self._separator = "" if numerals else bundle.vocabulary.separator
        self._lock = threading.Lock()
        self._is_closed = False
        with ExitStack() as opened:
            opened.callback(cv2.setNumThreads, cv2.getNumThreads())  # a recogniser sets it to 1
            runtime = open_runtime(backend)
            opened.callback(runtime.close)
            self._model = load_model(bundle, runtime)
            self._opened = opened.pop_all()

    def __enter__(self) -> "Reader":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """May be called twice."""
        with self._lock:
            self._is_closed = True
            self._opened.close()

    @property
    def signs(self) -> tuple[str, ...]:
        """Every sign that it can read."""
        return NUMERALS if self._numerals else self._model.bundle.vocabulary.signs

    def read(self, source: AnyPath | Image, *, progress: bool = False) -> Result:
        """A photo, a video, or one picture as a BGR array. `progress` shows a bar on a terminal."""
        if isinstance(source, str | os.PathLike):
            events = tuple(self._read_file(Path(source).expanduser(), progress))
        else:
            events = self._read_picture(checked_picture(source))
        letters = tuple(event for event in events if isinstance(event, Letter))
        return Result(to_text(events, self._separator), letters)

    def watch(
        self, source: int | AnyPath | Iterable[tuple[float, Image]] = "auto"
    ) -> Generator[Letter, None, None]:
        """Yields each letter as soon as it is read.

        `source` is a camera, as `--source` names it, a video file, or (seconds, BGR array) pairs.
        A video is played once, at full speed. Leaving the loop releases the camera.
        """
        return (event for event in self._follow(self._frames_of(source)) if isinstance(event, Letter))

    def _frames_of(self, source: int | AnyPath | Iterable[tuple[float, Image]]) -> Iterator[Frame]:
        if not isinstance(source, int | str | os.PathLike):
            return checked_frames(source)
        name = str(Path(source).expanduser().absolute() if isinstance(source, os.PathLike) else source)
        opener = source_opener(name, self._model.bundle, require_camera=True)
        return read_video(Path(name).expanduser()) if names_a_file(name) else live_frames(opener)

    def _read_file(self, path: Path, progress: bool) -> Iterable[Event]:
        if is_photo(path):
            return self._read_picture(read_photo(path))
        rest = read_video(path)
        first, second = next(rest), next(rest, None)
        if second is None:  # such as a GIF that does not move
            return self._read_picture(first.pixels)
        frames = chain((first, second), rest)
        return self._follow(progress_bar(frames, path.name, unit=" frames") if progress else frames)

    def _read_picture(self, pixels: Image) -> tuple[Event, ...]:
        with self._turn():
            return Recogniser(self._model, numerals=self._numerals).read_photo(pixels).events

    def _follow(self, frames: Iterable[Frame]) -> Iterator[Event]:
        """Each stream has a recogniser of its own, so that several may be read at once."""
        with self._turn():
            recogniser = Recogniser(self._model, segmenter=self._segmenter, numerals=self._numerals)
        for frame in frames:
            with self._turn():
                reading = recogniser.process(frame)
            yield from reading.events
        yield from recogniser.finish()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock:
            if self._is_closed:
                raise InputError("This Reader is closed; use it inside its `with` block.")
            yield
