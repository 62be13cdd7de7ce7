"""One run of `harf train`, from sources to a trained folder with its report."""

import hashlib
import logging
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from harf.alphabets.vocabulary import Vocabulary
from harf.core.errors import InputError
from harf.core.progress import busy
from harf.models.bundle import Bundle, open_bundle
from harf_training.data.copies import Survey, count_near_copies, survey
from harf_training.data.labels import choose_vocabulary, name_signs, narrow
from harf_training.data.sources import NO_SIGN, Source
from harf_training.data.splits import Split, split
from harf_training.evaluation.reports import write_report
from harf_training.evaluation.scores import Scores, score_outputs
from harf_training.hands.networks import read_hand_files
from harf_training.runs.architectures import ARCHITECTURES, DEFAULT_ARCHITECTURE
from harf_training.runs.folders import save_trained
from harf_training.runs.resuming import UNFINISHED, Stamp, check_folder, start_or_resume
from harf_training.signs.job import Job, Settings
from harf_training.signs.trained import Trained, predict

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Plan:
    architecture: str = DEFAULT_ARCHITECTURE
    split: str = "capture"
    settings: Settings = field(default_factory=Settings)
    vocabulary: Vocabulary | None = None
    """None chooses one by the labels."""
    class_names: str | None = None
    credits: tuple[str, ...] = ()


def train(
    sources: Sequence[Source],
    plan: Plan,
    folder: Path,
    *,
    overwrite: bool = False,
    hands: Bundle | None = None,
) -> Scores | None:
    """The scores are the test part's, if the split leaves one. `hands` replaces the default hand networks."""
    hands = hands or open_bundle()
    stamp = Stamp(_digest(sources, plan), hands.hand_network.id)
    check_folder(folder, stamp, overwrite=overwrite)
    if any(folder.resolve().is_relative_to(source.path.resolve()) for source in sources):
        raise InputError(
            f"{folder} is within the data, where it would pass for a sign; choose another --out."
        )
    surveys, vocabulary = read_examples(sources, plan)
    fit = ARCHITECTURES[plan.architecture].load()
    parts = split(
        surveys, plan.split, shares=ARCHITECTURES[plan.architecture].shares, seed=plan.settings.seed
    )
    job = make_job(parts, vocabulary, plan, folder / UNFINISHED, hands)
    start_or_resume(folder, stamp)
    log.info("The signs, of the vocabulary %s: %s", vocabulary.name, ", ".join(job.vocabulary.signs))
    counts = {part: sum(map(len, getattr(job, part))) for part in Split._fields}
    log.info(
        "%d signs; %d examples train, %d validate and %d test.", len(job.vocabulary.signs), *counts.values()
    )
    copies = count_near_copies(parts.training, parts.test)
    if copies.checked:
        log.info("%d of %d test examples have a near copy in training.", *copies)

    trained = fit(job)
    with busy("testing"):
        scores = score_test(trained, job)
    data = " + ".join(source.name for source in sources)
    measured = {f"{data}, test part of the {plan.split} split": scores.accuracy} if scores else {}
    trained = replace(
        trained, accuracy={**trained.accuracy, **measured}, credits=trained.credits + plan.credits
    )
    heeded = ("seed", *ARCHITECTURES[plan.architecture].settings)
    facts = {
        "architecture": plan.architecture,
        "hand_network": hands.hand_network.id,
        "data": data,
        "split": plan.split,
        "examples": counts,
        "near_copies": copies._asdict(),
        "settings": {
            name: str(value) for name in heeded if (value := getattr(plan.settings, name)) is not None
        },
        "epochs": len(trained.history.get("loss", ())),
        "parameters": trained.model.count_params(),
        **trained.details,
    }
    with busy("writing the report and the model"):
        write_report(folder, f"{plan.architecture} on {data}", facts, scores, trained.history)
        save_trained(folder, plan.architecture, job.vocabulary, trained, read_hand_files(hands))
    shutil.rmtree(job.folder)
    return scores


def read_examples(sources: Sequence[Source], plan: Plan) -> tuple[list[Survey], Vocabulary]:
    """Every readable example, with a sign for its label."""
    keep_folded = ARCHITECTURES[plan.architecture].keeps_folded
    vocabulary = plan.vocabulary or choose_vocabulary(sources)
    check_forms(sources, plan)
    named = [
        name_signs(s, vocabulary, class_names=plan.class_names, keep_folded=keep_folded) for s in sources
    ]
    return [survey(source) for source in named], vocabulary


def make_job(parts: Split, vocabulary: Vocabulary, plan: Plan, folder: Path, hands: Bundle) -> Job:
    """Its vocabulary is the signs that train; held-out examples of other signs are dropped."""
    seen = {label for part in parts.training for label in part.source.labels}
    if len(seen - {NO_SIGN}) < 2:
        raise InputError("The data has examples of fewer than two signs to train on; add another sign.")

    def of_signs(part: Sequence[Survey], labels: set[str]) -> tuple[Source, ...]:
        sources = [entry.source for entry in part]
        return tuple(
            s.select([row for row, label in enumerate(s.labels) if label in labels]) for s in sources
        )

    if unseen := {label for part in parts.test for label in part.source.labels} - seen - {NO_SIGN}:
        log.info("Left out of the test, as nothing trains them: %s", " ".join(sorted(unseen)))
    return Job(
        training=of_signs(parts.training, seen),
        validation=of_signs(parts.validation, seen),
        test=of_signs(parts.test, seen | {NO_SIGN}),
        vocabulary=narrow(vocabulary, seen),
        folder=folder,
        hands=hands,
        settings=plan.settings,
    )


def score_test(trained: Trained, job: Job) -> Scores | None:
    test = trained.test
    if test is None or not len(test) + len(test.missed):
        return None
    return score_outputs(predict(trained.model, test.inputs), test.targets, test.missed, job.vocabulary.signs)


def check_forms(sources: Sequence[Source], plan: Plan) -> None:
    for source in sources:
        if source.points is not None and not ARCHITECTURES[plan.architecture].reads_tables:
            raise InputError(
                f"{plan.architecture} learns from pictures, and {source.path} is a table of landmarks; "
                "give pictures, or use --arch landmarks."
            )
        if clips := [name for row, name in enumerate(source.names) if source.is_clip(row)]:
            raise InputError(
                f"{source.path} holds videos, such as {clips[0]}, and training takes pictures; "
                f"cut them out with `harf collect {source.path} --out FOLDER`."
            )


def _digest(sources: Sequence[Source], plan: Plan) -> str:
    """A new field in the plan, its settings or a vocabulary changes this, and strands interrupted runs."""
    digest = hashlib.sha256(repr(replace(plan, credits=())).encode())
    for source in sources:
        digest.update(repr((source.names, source.labels)).encode())
        if source.points is not None:
            digest.update(source.points.tobytes())
    return digest.hexdigest()
