"""The bundle in use: the one that the kiosk was given, or one that the teacher installed over it."""

import logging
import os
import secrets
import shutil
from dataclasses import replace
from pathlib import Path
from typing import IO

from harf.core.errors import HarfError
from harf.kiosk.self_test import self_test
from harf.models.bundle import Bundle, open_bundle
from harf.models.runtime import Runtime
from harf.recognition.model import Model, load_model

log = logging.getLogger(__name__)


class Models:
    """Loading is slow, and happens on the caller's thread. Only one may change the bundle at a time."""

    in_use: Model
    revision = ""
    """New with each change of bundle, so that a request can say which one it means to undo."""

    def __init__(self, base: Bundle, data_dir: Path, *, replaceable: bool) -> None:
        self.bundle = self._base = base
        self.replaceable = replaceable
        self.fault: str | None = None
        """Why the teacher's bundle is not the one in use."""
        self._folder = data_dir / "models"
        self._installed = self._folder / "installed.harf"
        self._previous = self._folder / "previous.harf"

    @property
    def can_go_back(self) -> bool:
        return self.replaceable and (self._installed.exists() or self._previous.exists())

    @property
    def is_installed(self) -> bool:
        return self.bundle is not self._base

    def start(self, runtime: Runtime) -> None:
        self._runtime = runtime
        for path in (self._installed, self._previous) if self.replaceable else ():
            try:
                if path.exists():
                    return self._use(self._load(open_bundle(path)))
            except HarfError as error:
                self.fault = str(error)
                log.warning("%s", error)
        return self._use(self._load(self._base))

    def receive(self, upload: IO[bytes]) -> Bundle:
        """Stores and checks a bundle, without loading it."""
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder / "upload.harf"
        try:
            with path.open("wb") as file:
                shutil.copyfileobj(upload, file)
                file.flush()
                os.fsync(file.fileno())
            bundle = open_bundle(path)
            bundle.verify()
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        return bundle

    def install(self, received: Bundle) -> None:
        """The present bundle stays in use unless the new one passes its self-test."""
        try:
            model = self._load(received)
            if self.bundle.path == self._installed and not self._is_in_use(received):
                self._installed.replace(self._previous)
            received.path.replace(self._installed)
        finally:
            received.path.unlink(missing_ok=True)
        self._use(model._replace(bundle=replace(received, path=self._installed)))
        self.fault = None

    def go_back(self) -> None:
        """To the bundle before this one, and from there to the one that the kiosk came with."""
        if self.bundle.path == self._installed and self._previous.exists():
            self._previous.replace(self._installed)
            self.fault = None
            self.start(self._runtime)
        else:
            self.remove_installed()

    def remove_installed(self) -> None:
        if self.is_installed:
            self._use(self._load(self._base))
        self._previous.unlink(missing_ok=True)
        self._installed.unlink(missing_ok=True)
        self.fault = None

    def _is_in_use(self, bundle: Bundle) -> bool:
        """The same file, sent twice, must not push out the bundle before it."""
        return (bundle.manifest, bundle.checksums) == (self.bundle.manifest, self.bundle.checksums)

    def _load(self, bundle: Bundle) -> Model:
        model = load_model(bundle, self._runtime)
        self_test(model)
        return model

    def _use(self, model: Model) -> None:
        self.bundle, self.in_use = model.bundle, model
        self.revision = secrets.token_hex(4)
