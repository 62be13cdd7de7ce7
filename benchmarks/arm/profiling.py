"""Shares instructions out among a package's Python functions.

cProfile would not do: it cannot charge a call into numpy to the function of ours that made it.
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

from benchmarks.arm.counter import Counter

Place = tuple[str, str]
"""One of the package's functions, and the library function that it has called, if any."""


class Share(NamedTuple):
    function: str
    callee: str
    """Empty for the function's own statements, which include numpy's operators and ufuncs."""
    instructions: float


def profile(
    work: Callable[[], object], counter: Counter, *, package: str, without: str, total: int
) -> list[Share]:
    """`without` names a callee to leave out, and `total` is the count of the rest with no profiler.

    The excess over `total` is the profiler's, and is taken evenly off every call and return.
    """
    spent: dict[Place, list[int]] = defaultdict(lambda: [0, 0])
    stack: list[Place] = [("", "")]
    resumed = counter()

    def on_event(frame: FrameType, event: str, argument: Any) -> None:
        nonlocal resumed
        now = counter()
        tally = spent[stack[-1]]
        tally[0] += now - resumed
        tally[1] += 1
        module = frame.f_globals.get("__name__", "")
        function, callee = stack[-1]
        if event == "call":
            name = frame.f_code.co_qualname.partition(".<locals>")[0]
            if module.startswith(f"{package}."):
                stack.append((f"{module.rpartition('.')[2]}.{name}", ""))
            else:
                stack.append((function, callee or name))
        elif event == "c_call":
            stack.append((function, callee or argument.__name__))
        elif len(stack) > 1:
            stack.pop()
        resumed = counter()

    sys.setprofile(on_event)
    try:
        work()
    finally:
        sys.setprofile(None)
    ours = {place: tally for place, tally in spent.items() if place[0] and place[1] != without}
    counted, events = map(sum, zip(*ours.values(), strict=True))
    overhead = (counted - total) / events
    return [Share(*place, tally[0] - overhead * tally[1]) for place, tally in ours.items()]
