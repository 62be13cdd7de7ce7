"""`harf spell`: text to a video of the drawn hand."""

import argparse
import json
import logging
from pathlib import Path

from harf.alphabets.spelling import Word, spell
from harf.alphabets.vocabulary import Vocabulary
from harf.commands.options import add_model_option
from harf.core.errors import InputError
from harf.core.progress import progress_bar
from harf.drawing.animation import Animation
from harf.drawing.picture import SKIN_TONES, Look
from harf.media.writing import CODECS, write_video
from harf.models.bundle import open_bundle

log = logging.getLogger(__name__)

SIZE = (640, 480)
MAX_SECONDS = 3600
FPS_RANGE = (1, 120)
SPEED_RANGE = (0.1, 10)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT", help="the words to spell")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help=", ".join(CODECS))
    parser.add_argument("--letters-per-second", type=float, default=1.0, metavar="N", help="default 1")
    parser.add_argument("--fps", type=float, default=30.0, metavar="N", help="frames a second; default 30")
    parser.add_argument("--left", action="store_true", help="draw a left hand")
    parser.add_argument(
        "--skin", type=int, choices=range(1, len(SKIN_TONES) + 1), default=2, help="light to dark; default 2"
    )
    add_model_option(parser)
    parser.add_argument("--json", action="store_true", help="print when each sign is held, in seconds")


def run(arguments: argparse.Namespace) -> None:
    _check_range("--fps", arguments.fps, *FPS_RANGE)
    _check_range("--letters-per-second", arguments.letters_per_second, *SPEED_RANGE)
    bundle = open_bundle(arguments.model)
    words = _words(" ".join(arguments.text), bundle.vocabulary)
    animation = Animation(
        [word.signs for word in words], bundle.poses, letters_per_second=arguments.letters_per_second
    )
    if animation.duration > MAX_SECONDS:
        raise InputError(f"The video would last over {MAX_SECONDS // 60} minutes; spell the text in parts.")
    if any(hold.end - hold.start < 1 / arguments.fps for hold in animation.holds):
        raise InputError("Some letters would fall between frames; raise --fps or lower --letters-per-second.")
    frames = animation.frames(
        arguments.fps, SIZE, look=Look(skin=SKIN_TONES[arguments.skin - 1], left=arguments.left)
    )
    progress = progress_bar(frames, "drawing", total=animation.frame_count(arguments.fps), unit="frame")
    write_video(arguments.out, progress, arguments.fps, SIZE)
    for word in dict.fromkeys(words):
        for piece in dict.fromkeys(word.folded):
            outcome = f"is signed as {piece.sign}" if piece.sign else "is left out"
            log.warning("In “%s”, %s has no still sign and %s.", word.written, piece.written, outcome)
    if arguments.json:
        letters = [
            {"letter": hold.sign, "start": round(hold.start, 3), "end": round(hold.end, 3)}
            for hold in animation.holds
        ]
        text = " ".join("".join(word.signs) for word in words)
        print(json.dumps({"file": str(arguments.out), "text": text, "letters": letters}, ensure_ascii=False))


def _words(text: str, vocabulary: Vocabulary) -> tuple[Word, ...]:
    words, refusals = spell(text, vocabulary)
    if refusals:
        reasons = list(dict.fromkeys(map(str, refusals)))
        more = [f"nor can {len(reasons) - 5} more words"] if len(reasons) > 5 else []
        raise InputError(f"{'; '.join(reasons[:5] + more)}; change the text.")
    if not words:
        raise InputError("The text has no letters; give a word to spell.")
    return words


def _check_range(option: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{option} cannot be {value:g}; give a number from {low:g} to {high:g}.")
