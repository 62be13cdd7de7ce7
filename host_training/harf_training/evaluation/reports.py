"""What a training run or an evaluation leaves to be read: JSON, a page of Markdown, and plots."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from harf.core.errors import InputError
from harf.core.validation import describe_fault
from harf_training.evaluation.scores import NO_SIGN_NAME, Scores

REPORT = "report.json"


def write_report(
    folder: Path,
    title: str,
    facts: Mapping[str, Any],
    scores: Scores | None,
    history: Mapping[str, Sequence[float]] | None = None,
) -> None:
    from harf_training.evaluation import plots

    folder.mkdir(parents=True, exist_ok=True)
    fields = {**facts, **(scores.to_json() if scores else {}), "history": history or {}}
    (folder / REPORT).write_text(json.dumps(fields, ensure_ascii=False), "utf-8")
    plain = [(name.replace("_", " "), _in_words(value)) for name, value in facts.items() if name != "search"]
    page = [f"# {_escape(title)}", str(scores or "Nothing was held out to test on."), table(("", ""), plain)]
    if history:
        plots.plot_curves(history, folder / "curves.png")
        page += ["## Training", "![Loss and accuracy by epoch](curves.png)"]
    if "search" in facts:
        plots.plot_search(facts["search"], folder / "search.png")
        page += ["## Search for the heads' weights", "![Convergence and box plots](search.png)"]
    if scores:
        plots.plot_confusion(scores, folder / "confusion.png")
        page += ["## By sign", table(*sign_rows(scores)), "![Confusion matrix](confusion.png)"]
    (folder / "report.md").write_text("\n\n".join(page) + "\n", "utf-8")


class _SignFigures(BaseModel):
    recall: float


class _Report(BaseModel):
    """What a comparison reads. The other fields vary with the run."""

    signs: dict[str, _SignFigures] = {}


def read_report(folder: Path) -> dict[str, Any]:
    try:
        fields = json.loads((folder / REPORT).read_bytes())
        _Report.model_validate(fields, strict=True)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else describe_fault(error)
        raise InputError(
            f"{folder} has no readable {REPORT} ({cause}); "
            "give a folder that `harf train` or `harf evaluate` wrote."
        ) from error
    return fields


def sign_rows(scores: Scores) -> tuple[Sequence[str], list[Sequence[str]]]:
    """The sign comes last, where right-to-left text cannot reorder the numbers."""
    rows: list[Sequence[str]] = [
        (
            str(of["count"]),
            *(f"{of[name]:.3f}" for name in ("precision", "recall", "f1")),
            sign or NO_SIGN_NAME,
        )
        for sign, of in scores.by_sign().items()
    ]
    return ("count", "precision", "recall", "F1", "sign"), rows


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *([_escape(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _escape(text: str) -> str:
    return re.sub(r"([\\|<\[*`])", r"\\\1", " ".join(text.split()))


def _in_words(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name.replace('_', ' ')} {_in_words(part)}" for name, part in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_in_words, value))
    return f"{value:.4g}" if isinstance(value, float) else str(value)
