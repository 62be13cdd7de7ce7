"""What an architecture is given to train on."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from harf.alphabets.vocabulary import Vocabulary
from harf.models.bundle import Bundle, open_bundle
from harf_training.data.sources import NO_SIGN, Source

RESAMPLERS = ("none", "rmu", "rmo", "smote")
OPTIMISERS = ("genetic", "swarm", "evolution", "sine-cosine", "firefly", "hawks")
OBJECTIVES = ("error", "mae")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of `harf train`. The table of architectures says which ones each takes."""

    seed: int = 0
    epochs: int | None = None
    """None leaves the number to the architecture."""
    resample: str = "none"
    input: Literal["crop", "frame"] = "crop"
    glove: Path | None = None
    objective: str = "error"
    optimisers: tuple[str, ...] = OPTIMISERS
    runs: int = 10
    evaluations: int = 5000


@dataclass(frozen=True, kw_only=True)
class Job:
    training: tuple[Source, ...]
    """Like the other parts, one entry for each DATA argument, which may hold no examples."""
    validation: tuple[Source, ...]
    test: tuple[Source, ...]
    vocabulary: Vocabulary
    folder: Path
    """For caches and checkpoints. It outlasts an interruption and is deleted once the model is saved."""
    hands: Bundle = field(default_factory=open_bundle)
    """Its hand networks measure every picture, and the model is kept with them."""
    settings: Settings = field(default_factory=Settings)

    @property
    def class_count(self) -> int:
        """The signs, and one more where there are examples of "no sign"."""
        return len(self.vocabulary.signs) + any(NO_SIGN in source.labels for source in self.training)
