"""harf read clip.mp4 photo.jpg --json"""

import argparse
import json
import sys

from tqdm import tqdm

from harf.commands.options import add_model_and_backend
from harf.core.errors import InputError
from harf.core.progress import progress_bar
from harf.library import Letter, Reader
from harf.recognition.reader.letters import SEGMENTERS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a photo or a video")
    add_model_and_backend(parser)
    parser.add_argument(
        "--segmenter", choices=SEGMENTERS, default="hold", help="how a video is cut into letters"
    )
    parser.add_argument("--numerals", action="store_true", help="read the numbers 1 to 9 in place of letters")
    parser.add_argument("--json", action="store_true", help="a line of JSON a file, with each letter's times")


def run(arguments: argparse.Namespace) -> int:
    status = 0
    with Reader(
        arguments.model, backend=arguments.backend, segmenter=arguments.segmenter, numerals=arguments.numerals
    ) as reader:
        for file in progress_bar(arguments.files, "reading", unit="file"):
            try:
                result = reader.read(file, progress=True)
            except InputError as error:
                status = 1
                tqdm.write(f"harf: {error}", sys.stderr)
                if arguments.json:
                    _write(json.dumps({"file": file, "error": str(error)}, ensure_ascii=False))
                continue
            if arguments.json:
                letters = [_as_json(letter) for letter in result.letters]
                _write(
                    json.dumps({"file": file, "text": result.text, "letters": letters}, ensure_ascii=False)
                )
            else:
                _write(f"{file}\t{result.text}" if len(arguments.files) > 1 else result.text)
    return status


def _as_json(letter: Letter) -> dict[str, str | float]:
    return {name: value if name == "letter" else round(value, 3) for name, value in vars(letter).items()}


def _write(line: str) -> None:
    tqdm.write(line)
    sys.stdout.flush()
