"""From the labels that people write to the signs of a vocabulary."""

import json
import logging
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from harf.alphabets.spelling import normalise
from harf.alphabets.vocabulary import Vocabulary, load_vocabulary, shipped_vocabularies
from harf.core.errors import InputError
from harf_training.data.sources import NO_SIGN, Source

CLASS_NAMES: dict[str, dict[str, str]] = json.loads(Path(__file__).with_name("class_names.json").read_bytes())
"""Each public data set's Latin class names. Two of them use the same names for different letters."""

log = logging.getLogger(__name__)


def name_signs(
    source: Source, vocabulary: Vocabulary, *, class_names: str | None = None, keep_folded: bool = False
) -> Source:
    """The source with signs for labels. Letters that the vocabulary only folds are left out unless kept."""
    named = name_labels(source, vocabulary, class_names=class_names)
    known = {*vocabulary.signs, *(vocabulary.folds if keep_folded else ()), NO_SIGN}
    folded = sorted(set(named.labels) - known)
    if unknown := [label for label in folded if label not in vocabulary.folds]:
        raise unknown_label(named, unknown[0], vocabulary)
    kept = named.select([row for row, label in enumerate(named.labels) if label in known])
    if folded:
        count, letters = len(named) - len(kept), " ".join(folded)
        log.info("%s: left out %d examples of %s, for which there is no sign.", source.path, count, letters)
    return kept


def name_labels(source: Source, vocabulary: Vocabulary, *, class_names: str | None = None) -> Source:
    """The source with class names and other spellings replaced; labels that are not known stay."""
    letters = {sign.casefold(): sign for sign in (*vocabulary.signs, *vocabulary.folds, NO_SIGN)}
    meanings = {label: label for label in source.labels}
    for label in meanings.keys() - set(vocabulary.signs):
        typed = normalise(label, vocabulary) or label
        meanings[label] = letters.get(typed.casefold(), typed)
    names = {label: _key(typed) for label, typed in meanings.items() if typed not in letters.values()}
    scheme = _choose_scheme(source, set(names.values()), vocabulary, class_names)
    meanings.update({label: scheme[name] for label, name in names.items() if name in scheme})
    return replace(source, labels=tuple(meanings[label] for label in source.labels))


def unknown_label(source: Source, label: str, vocabulary: Vocabulary) -> InputError:
    example = source.names[source.labels.index(label)]
    return InputError(
        f'The label "{label}" ({source.path}, {example}) is not a sign of the {vocabulary.name} vocabulary '
        f"({len(vocabulary.signs)} signs); correct it, or use a vocabulary or model that has it."
    )


def choose_vocabulary(sources: Sequence[Source]) -> Vocabulary:
    """The shipped vocabulary that most labels belong to, or else a new one made of the labels."""
    labels = sorted({label for source in sources for label in source.labels} - {NO_SIGN})
    for name in shipped_vocabularies():
        vocabulary = load_vocabulary(name)
        known = {_key(sign) for sign in (*vocabulary.signs, *vocabulary.folds)}
        known.update(*_schemes(vocabulary).values())
        if 2 * sum(_key(normalise(label, vocabulary)) in known for label in labels) > len(labels):
            return vocabulary
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in "".join(labels))
    return Vocabulary(
        name=Path(sources[0].name).stem,
        signs=tuple(labels),
        direction="rtl" if right_to_left else "ltr",
        separator=" " if any(len(label) > 1 for label in labels) else "",
    )


def narrow(vocabulary: Vocabulary, labels: Iterable[str]) -> Vocabulary:
    """The vocabulary of a model that is trained on these labels: it has no sign that it never saw."""
    seen = set(labels)
    signs = tuple(sign for sign in (*vocabulary.signs, *vocabulary.folds) if sign in seen)
    groups = (tuple(sign for sign in group if sign in signs) for group in vocabulary.look_alikes)
    demo = vocabulary.demo_word
    demo_is_signable = demo in signs or (demo and set(demo) <= set(signs))
    return replace(
        vocabulary,
        signs=signs,
        names={sign: name for sign, name in vocabulary.names.items() if sign in signs},
        folds={old: new for old, new in vocabulary.folds.items() if old not in signs and new in (*signs, "")},
        look_alikes=tuple(group for group in groups if len(group) > 1),
        demo_word=demo if demo_is_signable else vocabulary.separator.join(signs[:3]),
    )


def _schemes(vocabulary: Vocabulary) -> dict[str, Mapping[str, str]]:
    letters = {*vocabulary.signs, *vocabulary.folds}
    schemes = {name: scheme for name, scheme in CLASS_NAMES.items() if letters & set(scheme.values())}
    return {**schemes, "vocabulary": {_key(name): sign for sign, name in vocabulary.names.items()}}


def _choose_scheme(
    source: Source, names: set[str], vocabulary: Vocabulary, chosen: str | None
) -> Mapping[str, str]:
    schemes = _schemes(vocabulary)
    if chosen:
        return schemes.get(chosen, {})
    most = max(len(names & scheme.keys()) for scheme in schemes.values())
    fitting = {title: scheme for title, scheme in schemes.items() if len(names & scheme.keys()) == most}
    if "arsl2018" in fitting and _has_arsl2018_files(source):
        return fitting["arsl2018"]
    for name in sorted(names):
        readings = {title: scheme[name] for title, scheme in fitting.items() if name in scheme}
        if len(set(readings.values())) > 1:
            choices = " or ".join(f"--class-names {title} ({sign})" for title, sign in readings.items())
            raise InputError(
                f'Data sets use the label "{name}" of {source.path} for different letters; '
                f"label with the letters themselves, or add {choices}."
            )
    return next(iter(fitting.values()))


def _has_arsl2018_files(source: Source) -> bool:
    """ArSL2018 alone names a file after its class folder, as in `ta/TA (12).jpg`."""
    return all(re.search(r"(?:^|/)(\w+)/\1 \(\d+\)\.jpg$", name, re.IGNORECASE) for name in source.names)


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).casefold()
