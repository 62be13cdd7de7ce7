"""Prints each way in which the stand-in differs from NVIDIA's bindings, and then how much was compared."""

import enum
import inspect
import re

import tensorrt as stand_in
import tensorrt_bindings as real


def overloads(method):
    """pybind11 gives signatures only in docstrings. Each becomes a list of (name, has a default)."""
    for listing in re.findall(rf"^(?:\d+\. )?{method.__name__}\((.*)\) ->", method.__doc__, re.MULTILINE):
        parameters = re.split(r", (?=\w+: )", listing)
        yield [(parameter.split(":")[0], " = " in parameter) for parameter in parameters]


def agrees(ours, theirs):
    if isinstance(ours, enum.Enum):
        return ours.value == int(theirs)
    if not inspect.isfunction(ours):
        return True
    wanted = [(p.name, p.default is not p.empty) for p in inspect.signature(ours).parameters.values()]
    return any(
        found[: len(wanted)] == wanted and all(optional for _, optional in found[len(wanted) :])
        for found in overloads(theirs)
    )


compared = 0
for class_name, ours in inspect.getmembers(stand_in, inspect.isclass):
    theirs = getattr(real, class_name)
    for name, member in getattr(ours, "__members__", vars(ours)).items():
        if name == "__init__" or not name.startswith("_"):
            compared += 1
            if not (hasattr(theirs, name) and agrees(member, getattr(theirs, name))):
                print(f"{class_name}.{name} differs")
print(compared)
