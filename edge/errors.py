"""Failures that a user can act on. Each message is one sentence with the cause and the remedy."""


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
