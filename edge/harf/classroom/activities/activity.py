"""What every activity is given, and what the classroom asks of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from harf.classroom.alphabet import Alphabet
from harf.classroom.lessons.course import Course
from harf.classroom.lessons.register import Register
from harf.classroom.results import Miss
from harf.classroom.targets import Target
from harf.classroom.transcript import Transcript
from harf.recognition.recogniser import Reading

HOME = Target("start", 0)
CHEER_SECONDS = 1.4


@dataclass(kw_only=True)
class Context:
    """What activities share."""

    course: Course
    register: Register
    transcript: Transcript
    random: Random
    count: Callable[[str, Miss | None], None]
    """Takes a sign that was practised, and how it was missed, if it was."""
    say: Callable[[str], None]
    is_demo: Callable[[], bool]
    now: float = 0.0
    picture_shape: Sequence[int] = (1, 1)
    picture_is_poor: bool = False
    """While it is, a sign that was not read is the picture's fault, and not the pupil's."""

    @property
    def alphabet(self) -> Alphabet:
        return self.course.letters

    @property
    def material(self) -> object:
        alphabet = self.alphabet
        return alphabet.vocabulary, alphabet.revision, alphabet.word_list, self.course.material


class Activity:
    screen: ClassVar[str]
    main_action: ClassVar[str | None] = None
    """Where the frame goes when it is not being moved: what a pupil would choose next."""
    item_actions: ClassVar[tuple[str, ...]] = ()
    """Those that `touch` takes."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.finger: str | None = None
        """The finger to mark on the pupil's own hand."""
        self.expected: tuple[str, ...] = ()
        """The signs that would be right now."""

    @property
    def alphabet(self) -> Alphabet:
        """The signs that are read and drawn on this screen."""
        return self.context.alphabet

    @property
    def shown_sign(self) -> str | None:
        return self.expected[0] if self.expected else None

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

    def touch(self, action: str, item: str) -> "Activity | None":
        """For one of the many things on a screen that have no target: a letter, a picture or a lesson."""
        return None

    def step_toward(self, side: str) -> int:
        """1 or -1, among things that are laid out in the alphabet's direction."""
        return 1 if (side == "left") == (self.context.alphabet.vocabulary.direction == "rtl") else -1

    def observe(self, reading: Reading) -> None:
        """Called for every frame."""

    def advance(self) -> "Activity | None":
        """Called as time passes, with or without a camera."""
        return None

    def view(self) -> dict[str, Any]:
        """What the page shows, as JSON values."""
        return {}
