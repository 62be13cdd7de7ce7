"""harf read clip.mp4 photo.jpg --json"""

import argparse
import json
import sys
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from harf.commands.options import add_model_and_backend
from harf.core.errors import InputError
from harf.core.events import Letter
from harf.core.progress import progress_bar
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.reader import FileReader
from harf.recognition.reader import SEGMENTERS
from harf.recognition.reader.text import to_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a photo or a video")
    add_model_and_backend(parser)
    parser.add_argument(
        "--segmenter", choices=SEGMENTERS, default="hold", help="how a video is cut into letters"
    )
    parser.add_argument("--json", action="store_true", help="a line of JSON a file, with each letter's times")


def run(arguments: argparse.Namespace) -> int:
    bundle = open_bundle(arguments.model)
    status = 0
    with closing(open_runtime(arguments.backend)) as runtime:
        reader = FileReader(bundle, runtime)
        reader.pipeline.segmenter = SEGMENTERS[arguments.segmenter]()
        for file in progress_bar(arguments.files, "reading", unit="file"):
            try:
                events = reader.read(Path(file))
            except InputError as error:
                status = 1
                tqdm.write(f"harf: {error}", sys.stderr)
                if arguments.json:
                    _write(json.dumps({"file": file, "error": str(error)}, ensure_ascii=False))
                continue
            text = to_text(events, bundle.vocabulary.separator)
            if arguments.json:
                letters = [_as_json(event) for event in events if isinstance(event, Letter)]
                _write(json.dumps({"file": file, "text": text, "letters": letters}, ensure_ascii=False))
            else:
                _write(f"{file}\t{text}" if len(arguments.files) > 1 else text)
    return status


def _as_json(letter: Letter) -> dict[str, str | float]:
    return {name: value if name == "letter" else round(value, 3) for name, value in vars(letter).items()}


def _write(line: str) -> None:
    tqdm.write(line)
    sys.stdout.flush()
