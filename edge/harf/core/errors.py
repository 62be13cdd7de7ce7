"""Failures that a user can act on. Each message is one sentence with the cause and the remedy."""

import errno


class HarfError(Exception):
    """Base of every failure that is shown to the user without a traceback."""


class InputError(HarfError, ValueError):
    """A file, text or setting that cannot be used."""


class BundleError(HarfError, ValueError):
    """A model bundle that is missing, damaged or too new."""


class BackendError(HarfError, RuntimeError):
    """An inference runtime that is missing or has failed."""


class CameraError(HarfError, OSError):
    """A camera that is missing, unplugged or hung."""


_REMEDIES: dict[int | None, str] = {
    errno.EACCES: "change its permissions, or choose another place",
    errno.EPERM: "change its permissions, or choose another place",
    errno.EROFS: "choose another place",
    errno.ENOSPC: "free some space",
    errno.EDQUOT: "free some space",
    errno.EEXIST: "choose another name",
}


def sentence(error: HarfError | OSError) -> str:
    """Words the system's own errors as ours are worded."""
    if isinstance(error, HarfError) or not (error.filename or error.errno in _REMEDIES):
        return str(error)
    remedy = _REMEDIES.get(error.errno, "check the path")
    return f"{error.filename or 'A file'} cannot be used ({error.strerror}); {remedy}."
