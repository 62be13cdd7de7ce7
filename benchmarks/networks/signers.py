"""Every real signer's clean letters, read as `harf read` reads them."""

from pathlib import Path

from benchmarks.accuracy.scoring import Outcomes, outcomes
from harf.recognition.model import Model
from harf.recognition.reader.text import to_text
from harf.recognition.recogniser import Recogniser
from harf_training.data.sources import open_source

TUNE = ("clips/karsl", "clips/closeup", "clips/morocco", "stills/handtalks")
TEST = ("clips/dictionary", "stills/esl", "stills/hijaiyah")


def read_signer(folder: Path, model: Model) -> Outcomes:
    source, recogniser = open_source(folder), Recogniser(model)
    rows = [row for row, label in enumerate(source.labels) if label in recogniser.signs]
    read = (
        recogniser.read(source.frames(row))
        if source.is_clip(row)
        else recogniser.read_photo(source.picture(row)).events
        for row in rows
    )
    return outcomes([to_text(events) for events in read], [source.labels[row] for row in rows])
