"""Reads Arabic fingerspelling. docs/python.md has recipes."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from harf.core.errors import BackendError, BundleError, CameraError, HarfError, InputError

if TYPE_CHECKING:
    from harf.library import Letter, Reader, Result

__all__ = [
    "BackendError",
    "BundleError",
    "CameraError",
    "HarfError",
    "InputError",
    "Letter",
    "Reader",
    "Result",
]

if not TYPE_CHECKING:  # a type checker would take any misspelt name for one of these

    def __getattr__(name: str) -> Any:
        """numpy and OpenCV load on first use, so that `harf --help` is instant."""
        if name not in __all__:
            raise AttributeError(f"module 'harf' has no attribute {name!r}")
        return getattr(import_module("harf.library"), name)


def __dir__() -> list[str]:
    return __all__
