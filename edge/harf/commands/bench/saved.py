"""Runs read back from the files that `harf bench --json` wrote."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, field_validator

from harf.commands.bench.report import END_TO_END
from harf.commands.bench.trial import FORMAT_VERSION, Result
from harf.core.errors import InputError
from harf.core.validation import Versioned, describe_fault

_MAX_BYTES = 2**20


class _Stage(BaseModel):
    calls: int
    p50_ms: float
    p95_ms: float
    p99_ms: float


class _Throttling(BaseModel):
    now: list[str]
    since_boot: list[str]


class _Run(BaseModel):
    """The fields that the table and the plot show."""

    board: str
    cores: int | None
    governor: str | None
    power_mode: str | None
    temperature_start_celsius: float | None
    temperature_end_celsius: float | None
    throttling: _Throttling | None
    model: str
    runtime: str
    notice: str | None
    threads: int
    source: str | None
    synthetic: bool
    network_on_every_frame: bool
    frame_size: Annotated[list[int], Field(min_length=2, max_length=2)]
    frames: int
    frames_with_hand: int
    dropped_frames: int
    fps: float
    most_fps: float
    cpu_ms_per_frame: float
    cpu_percent: float
    peak_memory_mb: float
    startup_seconds: float
    stages: dict[str, _Stage]

    @field_validator("stages")
    @classmethod
    def _has_end_to_end(cls, stages: dict[str, _Stage]) -> dict[str, _Stage]:
        if END_TO_END not in stages:
            raise ValueError(f'"{END_TO_END}" is missing')
        return stages


def read_saved(path: Path) -> list[Result]:
    """The runs in a file that has a line for each, or that was reformatted since."""
    if not path.is_file():
        raise InputError(f"There is no file at {path}; check the path.")
    try:
        if not 0 < path.stat().st_size <= _MAX_BYTES:
            raise ValueError(f"it is empty or over {_MAX_BYTES >> 20} MB")
        runs = list(_json_values(path.read_text(encoding="utf-8-sig")))
        if all(Versioned.model_validate(run).format_version <= FORMAT_VERSION for run in runs):
            for run in runs:
                _Run.model_validate(run, strict=True)  # strict, since the run is passed on as it was written
            return runs
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not a saved run ({describe_fault(error)}); save one with `harf bench --json > FILE`."
        ) from error
    raise InputError(f"{path} was saved by a newer Harf; update this one.")


def _json_values(text: str) -> Iterator[Any]:
    """At least one."""
    rest = text.strip()
    while True:
        value, end = json.JSONDecoder().raw_decode(rest)
        yield value
        if not (rest := rest[end:].lstrip()):
            return
