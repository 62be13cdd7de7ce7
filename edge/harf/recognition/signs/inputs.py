"""Each kind of classifier input, made the same way for training and on the device."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, FiniteFloat, TypeAdapter, ValidationError

from harf.core.arrays import Floats, Image
from harf.core.errors import BundleError
from harf.core.hand import Hand
from harf.core.validation import describe_fault
from harf.recognition.signs.glove import REGIONS, GloveColours, find_centres, glove_features, landmark_centres
from harf.recognition.signs.landmarks import hand_input, table_input
from harf.recognition.signs.pictures import PictureInput, is_cut_out


class InputReader(NamedTuple):
    read: Callable[[Image, Hand | None], Floats | None]
    """None where the picture shows nothing to classify."""
    needs_hand: bool
    """False where the whole frame is read and no hand is tracked."""
    read_points: Callable[[Floats], Floats] | None = None
    """From a table's 21x2 landmarks; None where the classifier needs a picture."""
    reads_cut_outs: bool = False

    def needs_hand_in(self, photo: Image) -> bool:
        return self.needs_hand and not (self.reads_cut_outs and is_cut_out(photo))


@dataclass(frozen=True)
class _LandmarksInput:
    kind: Literal["landmarks"]


@dataclass(frozen=True)
class _GloveInput:
    kind: Literal["glove"]
    colours: (
        Annotated[list[tuple[FiniteFloat, FiniteFloat]], Field(min_length=REGIONS, max_length=REGIONS)] | None
    ) = None
    """Each region's hue and least saturation. None reads a bare hand."""


_Options = _LandmarksInput | _GloveInput | PictureInput
INPUT_OPTIONS: TypeAdapter[_Options] = TypeAdapter(Annotated[_Options, Field(discriminator="kind")])


def input_reader(options: Mapping[str, Any]) -> InputReader:
    """`options` is the manifest's `input`."""
    try:
        chosen = INPUT_OPTIONS.validate_python(options)
    except ValidationError as error:
        raise BundleError(
            f"The bundle describes an input that this Harf cannot make ({describe_fault(error)}); "
            "update Harf or convert the model again."
        ) from error
    if isinstance(chosen, PictureInput):
        return InputReader(chosen.read, needs_hand=chosen.kind == "crop", reads_cut_outs=True)
    if isinstance(chosen, _GloveInput):
        return _glove_reader(chosen.colours)
    return InputReader(
        lambda _, hand: hand_input(hand) if hand else None, needs_hand=True, read_points=table_input
    )


def _glove_reader(colours: list[tuple[float, float]] | None) -> InputReader:
    def read_points(points: Floats) -> Floats:
        return glove_features(landmark_centres(points))

    if colours is None:
        return InputReader(
            lambda _, hand: read_points(hand.points) if hand else None,
            needs_hand=True,
            read_points=read_points,
        )
    glove = GloveColours.from_json(colours)

    def read_glove(pixels: Image, _: Hand | None) -> Floats | None:
        centres = find_centres(pixels, glove)
        return None if centres is None else glove_features(centres)

    return InputReader(read_glove, needs_hand=False, read_points=read_points)
