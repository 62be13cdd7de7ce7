"""What every activity is given, and what the classroom asks of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from harf.classroom.alphabet import Alphabet
from harf.classroom.targets import Target
from harf.classroom.transcript import Transcript
from harf.recognition.recogniser import Reading

HOME = Target("start", 0)
CHEER_SECONDS = 1.4


@dataclass(kw_only=True)
class Context:
    """What activities share."""

    alphabet: Alphabet
    transcript: Transcript
    random: Random
    count: Callable[[str, bool], None]
    """Takes a sign that was practised, and whether it was missed."""
    say: Callable[[str], None]
    now: float = 0.0
    picture_shape: Sequence[int] = (1, 1)
    picture_is_poor: bool = False
    """While it is, a sign that was not read is the picture's fault, and not the pupil's."""

    @property
    def material(self) -> object:
        alphabet = self.alphabet
        return alphabet.vocabulary, alphabet.revision, alphabet.word_list


class Activity:
    screen: ClassVar[str]
    main_action: ClassVar[str | None] = None
    """Where the frame goes when it is not being moved: what a pupil would choose next."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.finger: str | None = None
        """The finger to mark on the pupil's own hand."""
        self.expected: tuple[str, ...] = ()
        """The signs that would be right now."""

    def carry_on(self, context: Context) -> "Activity":
        """After a teacher's change. It starts afresh only if what it asks for may have changed."""
        if context.material != self.context.material:
            return self.afresh(context)
        self.context = context
        return self

    def afresh(self, context: Context) -> "Activity":
        """A drill keeps the pupil's place, as far as the new material allows."""
        return type(self)(context)

    def targets(self) -> tuple[Target, ...]:
        return (HOME,)

    def act(self, action: str) -> "Activity | None":
        """Carries out one of its own targets. It may return another activity to go to."""
        return None

    def observe(self, reading: Reading) -> None:
        """Called for every frame."""

    def advance(self) -> "Activity | None":
        """Called as time passes, with or without a camera."""
        return None

    def view(self) -> dict[str, Any]:
        """What the page shows, as JSON values."""
        return {}
