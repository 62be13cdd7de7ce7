"""The guest's side of counter.c."""

import ctypes
import mmap
import struct
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harf.core.errors import HarfError

Counter = Callable[[], int]
"""Gives the number of instructions run so far."""

_LOOP = struct.pack("<3I", 0xF1000400, 0x54FFFFE1, 0xD65F03C0)  # subs x0, x0, #1; b.ne to the subs; ret
_TURNS, _TURN_LENGTH = 1_000_000, 2
_TOLERANCE = 0.001  # Python's share differs a little from call to call


def open_counter(path: Path) -> Counter:
    with path.open("rb") as file:
        shared = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
    return partial(memoryview(shared).cast("Q").__getitem__, 0)


def count(counter: Counter, work: Callable[..., object], *arguments: object) -> int:
    start = counter()
    work(*arguments)
    return counter() - start


def arm_loop() -> Callable[[int], None]:
    """Machine code that runs two instructions for each turn that it is asked for."""
    page = mmap.mmap(-1, len(_LOOP), prot=mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC)
    page.write(_LOOP)
    code = ctypes.c_char.from_buffer(page)
    function = ctypes.CFUNCTYPE(None, ctypes.c_uint64)
    return lambda turns: function(ctypes.addressof(code))(turns)


def check_counter(counter: Counter, loop: Callable[[int], None]) -> tuple[int, int]:
    """The counted and the true length of the loop. Two runs are subtracted, to leave out the call."""
    loop(1)
    counted = count(counter, loop, 2 * _TURNS) - count(counter, loop, _TURNS)
    length = _TURNS * _TURN_LENGTH
    if abs(counted - length) > _TOLERANCE * length:
        raise HarfError(
            f"A loop of {length:,} instructions was counted as {counted:,}; use Debian 12's QEMU."
        )
    return counted, length
