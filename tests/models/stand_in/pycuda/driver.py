"""A strict stand-in for pycuda.driver.

Work queued on a stream happens only when the stream is synchronised, every call needs a context that is
current on the calling thread, and asynchronous copies take only pinned memory.
"""

import atexit
import itertools
import os
import threading

import numpy as np


class Error(Exception):
    pass


class LogicError(Error):
    pass


memory = {}
streams = {}
pushed = []
_pinned = set()
_numbers = itertools.count(0x1000, 0x1000)
_initialised = False


def require_context():
    if threading.get_ident() not in pushed:
        raise LogicError("invalid device context")


def init(flags=0):
    global _initialised
    if os.environ.get("STAND_IN_GPU") == "none":
        raise Error("cuInit failed: no CUDA-capable device is detected")
    _initialised = True


class Device:
    def __init__(self, ordinal):
        if not _initialised or ordinal != 0:
            raise LogicError("cuDeviceGet failed")

    def name(self):
        return os.environ.get("STAND_IN_GPU", "Orin")

    def compute_capability(self):
        return (8, 7)

    def retain_primary_context(self):
        return Context()


class Context:
    def push(self):
        pushed.append(threading.get_ident())

    @staticmethod
    def pop():
        require_context()
        pushed.remove(threading.get_ident())


class Stream:
    def __init__(self, flags=0):
        require_context()
        self.handle = next(_numbers)
        streams[self.handle] = []

    def synchronize(self):
        require_context()
        while streams[self.handle]:
            streams[self.handle].pop(0)()


class DeviceAllocation:
    def __init__(self, size):
        self._address = next(_numbers)
        memory[self._address] = np.full(size, 0xFF, np.uint8)  # NaN, as floats

    def __int__(self):
        return self._address

    def free(self):
        require_context()
        del memory[self._address]


def mem_alloc(size):
    require_context()
    return DeviceAllocation(size)


def pagelocked_empty(shape, dtype, order="C", mem_flags=0):
    require_context()
    if not isinstance(shape, int | tuple):
        raise TypeError("shape must be an int or a tuple")
    array = np.full(shape, np.nan, dtype)
    _pinned.add(array.ctypes.data)
    return array


def memcpy_htod_async(dest, src, stream=None):
    _queue_copy(memory[int(dest)], _pinned_bytes(src), stream)


def memcpy_dtoh_async(dest, src, stream=None):
    _queue_copy(_pinned_bytes(dest), memory[int(src)], stream)


def _pinned_bytes(array):
    if array.ctypes.data not in _pinned:
        raise LogicError("an asynchronous copy was given pageable memory")
    return array.reshape(-1).view(np.uint8)


def _queue_copy(target, source, stream):
    require_context()
    if target.size != source.size:
        raise LogicError("invalid argument")
    streams[stream.handle].append(lambda: np.copyto(target, source))


@atexit.register
def _abort_if_a_context_is_left():
    if pushed:
        os.abort()
