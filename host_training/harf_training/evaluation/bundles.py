"""A bundle's score on labelled photos, landmark tables and clips, by the code that the device runs."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harf.alphabets.spelling import fold, spell
from harf.alphabets.vocabulary import Vocabulary
from harf.core.errors import InputError
from harf.core.frame import Frame
from harf.core.progress import progress_bar
from harf.models.bundle import Bundle
from harf.models.runtime import Runtime
from harf.recognition.model import load_model
from harf.recognition.reader.text import to_text
from harf.recognition.recogniser import Recogniser
from harf.recognition.signs.inputs import input_reader
from harf_training.data.labels import name_labels, name_signs, unknown_label
from harf_training.data.sources import NO_SIGN, Source
from harf_training.evaluation.scores import MISREAD, Scores, best_guesses, score

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    example: str
    label: str
    read: str


class Evaluation(NamedTuple):
    scores: Scores
    mistakes: list[Answer]
    no_hand: int
    """Photos in which none was found. They are wrong unless they are labelled "no sign"."""
    unreadable: int
    """Damaged files, which are not scored."""


def evaluate(
    source: Source, bundle: Bundle, runtime: Runtime, *, class_names: str | None = None
) -> Evaluation:
    """A photo or row is right if its best guess is; a clip is right if exactly its text is written."""
    vocabulary = bundle.vocabulary
    if source.points is not None and input_reader(bundle.manifest.input).read_points is None:
        raise InputError(f"{bundle.path} reads pictures, and {source.path} is a table; give photos or clips.")
    is_clip = np.array([source.is_clip(row) for row in range(len(source))])
    stills = name_signs(source.select(np.flatnonzero(~is_clip)), vocabulary, class_names=class_names)
    clips = _name_texts(source.select(np.flatnonzero(is_clip)), vocabulary, class_names)
    reader = _Reader(bundle, runtime)
    answers = []
    work = [(part, row) for part in (stills, clips) for row in range(len(part))]
    for part, row in progress_bar(work, "evaluating"):
        try:
            read = reader.clip(part.frames(row)) if part is clips else reader.still(part, row)
        except InputError as error:
            log.warning("Left out: %s", error)
        else:
            answers.append(Answer(part.names[row], part.labels[row], read))
    if not answers:
        raise InputError(
            f"{source.path} has no example that {bundle.path.name} can be scored on; give other data."
        )
    texts = tuple(dict.fromkeys(text for text in (*vocabulary.signs, *clips.labels) if text != NO_SIGN))
    places = {text: place for place, text in enumerate((*texts, NO_SIGN))}
    targets, guesses = np.array([(places[a.label], places.get(a.read, MISREAD)) for a in answers]).T
    mistakes = [answer for answer in answers if answer.label != answer.read]
    return Evaluation(score(targets, guesses, texts), mistakes, reader.no_hand, len(work) - len(answers))


class _Reader:
    def __init__(self, bundle: Bundle, runtime: Runtime) -> None:
        self.no_hand = 0
        self._vocabulary = bundle.vocabulary
        self._model = load_model(bundle, runtime)
        self._recogniser = Recogniser(self._model)

    def still(self, source: Source, row: int) -> str:
        if source.points is None:
            probabilities = self._recogniser.read_photo(source.picture(row)).probabilities
        else:
            probabilities = self._model.classifier.classify_points(source.points[row])
        if probabilities is None:
            self.no_hand += 1
            return NO_SIGN
        answers = (*self._vocabulary.signs, NO_SIGN)
        target = np.array([answers.index(source.labels[row])])
        return answers[best_guesses(probabilities[None], target)[0]]

    def clip(self, frames: Iterable[Frame]) -> str:
        return _comparable(
            to_text(self._recogniser.read(frames), self._vocabulary.separator), self._vocabulary
        )


def _name_texts(clips: Source, vocabulary: Vocabulary, class_names: str | None) -> Source:
    """A clip's label may be a whole text. Folded letters stand for their signs."""
    clips = name_labels(clips, vocabulary, class_names=class_names)
    for label in dict.fromkeys(clips.labels):
        if any(refusal.reason != "no_still_sign" for refusal in spell(label, vocabulary).refusals):
            raise unknown_label(clips, label, vocabulary)
    return replace(clips, labels=tuple(_comparable(label, vocabulary) for label in clips.labels))


def _comparable(text: str, vocabulary: Vocabulary) -> str:
    folded = " ".join(fold(text, vocabulary).split())
    return next((sign for sign in vocabulary.signs if fold(sign, vocabulary) == folded), folded)
