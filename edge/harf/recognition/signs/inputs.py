"""Each kind of classifier input, made the same way for training and on the device."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from harf.core.arrays import Floats, Image
from harf.core.errors import BundleError
from harf.core.hand import Hand
from harf.recognition.signs.glove import GloveColours, find_centres, glove_features, landmark_centres
from harf.recognition.signs.landmarks import hand_input, table_input
from harf.recognition.signs.pictures import PictureInput, is_cut_out


class InputReader(NamedTuple):
    read: Callable[[Image, Hand | None], Floats | None]
    """None where the picture shows nothing to classify."""
    needs_hand: bool
    read_points: Callable[[Floats], Floats] | None = None
    """From a table's 21x2 landmarks; None where the classifier needs a picture."""
    reads_cut_outs: bool = False

    def needs_hand_in(self, photo: Image) -> bool:
        return self.needs_hand and not (self.reads_cut_outs and is_cut_out(photo))


def input_reader(options: Mapping[str, Any]) -> InputReader:
    """`options` is the manifest's `input`."""
    try:
        if options["kind"] == "landmarks":
            return InputReader(
                lambda _, hand: hand_input(hand) if hand else None, needs_hand=True, read_points=table_input
            )
        if options["kind"] == "glove":
            return _glove_reader(options.get("colours"))
        picture = PictureInput(**options)
        return InputReader(picture.read, needs_hand=picture.kind == "crop", reads_cut_outs=True)
    except (TypeError, ValueError) as error:
        raise BundleError(
            f"The bundle describes an input that this Harf cannot make ({error}); "
            "update Harf or convert the model again."
        ) from error


def _glove_reader(colours: Any) -> InputReader:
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
