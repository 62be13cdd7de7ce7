"""A folder or a zip, behind one way to list and read its files."""

import contextlib
import os
import re
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from harf.core.errors import InputError

MAX_ZIPPED_FILE_BYTES = 512 * 2**20
_UTF8_NAME_FLAG = 0x800


class FolderStore:
    def __init__(self, path: Path, files: Iterable[str] | None = None) -> None:
        self.path = path
        self._files = {_composed(file): file for file in (_walk(path) if files is None else files)}
        self.names = sorted(self._files, key=_natural_order)

    def read(self, name: str) -> bytes:
        return (self.path / self._files[name]).read_bytes()

    @contextlib.contextmanager
    def on_disk(self, name: str) -> Iterator[Path]:
        yield self.path / self._files[name]


class ZipStore:
    """Nothing is unpacked under a name that the archive chose."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._archive = zipfile.ZipFile(path)
            entries = {_entry_name(entry): entry for entry in self._archive.infolist() if not entry.is_dir()}
        except UnicodeDecodeError as error:
            raise InputError(f"The names in {path} are not UTF-8; unpack it and give the folder.") from error
        except zipfile.BadZipFile as error:
            raise InputError(f"{path} is damaged or is not a zip; copy it again.") from error
        self._entries = {n: entry for n, entry in entries.items() if all(map(_is_content, n.split("/")))}
        self.names = sorted(self._entries, key=_natural_order)

    def read(self, name: str) -> bytes:
        entry = self._entries[name]
        if entry.file_size > MAX_ZIPPED_FILE_BYTES:
            raise InputError(
                f"{self.path}/{name} is over {MAX_ZIPPED_FILE_BYTES >> 20} MB; unpack the zip first."
            )
        try:
            return self._archive.read(entry)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InputError(
                f"{self.path}/{name} is damaged or has a password; unpack the zip and give the folder."
            ) from error

    @contextlib.contextmanager
    def on_disk(self, name: str) -> Iterator[Path]:
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, PurePosixPath(name).name)
            copy.write_bytes(self.read(name))
            yield copy


Store = FolderStore | ZipStore


def _walk(path: Path) -> Iterator[str]:
    for folder, children, files in os.walk(path, followlinks=True):
        children[:] = filter(_is_content, children)
        within = Path(folder).relative_to(path).parts
        yield from ("/".join((*within, file)) for file in files if _is_content(file))


def _entry_name(entry: zipfile.ZipInfo) -> str:
    # macOS writes UTF-8 names without saying so, and zipfile then reads them as code page 437.
    name = entry.filename if entry.flag_bits & _UTF8_NAME_FLAG else entry.filename.encode("cp437").decode()
    return _composed(name.replace("\\", "/")).removeprefix("./")


def _composed(name: str) -> str:
    """macOS stores ئ as two code points."""
    return unicodedata.normalize("NFC", name)


def _is_content(part: str) -> bool:
    return not part.startswith(".") and part != "__MACOSX"


def _natural_order(name: str) -> str:
    """Puts 2.jpg before 10.jpg, so that the listing is in capture order."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold())
