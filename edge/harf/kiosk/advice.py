"""What is wrong with the picture, and when to say so."""

import math
from typing import Literal, get_args

from harf.classroom.framing import is_crowded, is_cut_off, is_too_far
from harf.core.arrays import Image
from harf.core.events import Letter, WordEnd
from harf.core.hand import Hand
from harf.kiosk.lighting import LightMeter
from harf.kiosk.orientation import TurnWatch
from harf.recognition.recogniser import Prompt, Reading
from harf.recognition.signer.faces import FaceFinder

Fault = Literal["camera_turned", "light", "backlit", "crowded", "cut_off", "closer"]
FAULTS: tuple[Fault, ...] = get_args(Fault)
"""The first that applies is the one to put right first."""

_LOOK_SECONDS = 0.5
_PATIENCE_SECONDS = 1.25
_QUIET_SECONDS, _FLUENT_SECONDS = 2.5, 10.0  # without advice, after one sign that is read and after a run
_EMPTY_SECONDS = 10.0  # with no movement, after which there is nobody to tell
_RECOUNT_SECONDS = 2.5
_PASSING = 0.08  # of the hand's crop, up or down between two looks
_GUESSED: tuple[Fault, ...] = ("light", "backlit", "closer")  # until there is a hand to judge them by


class Adviser:
    """A fault comes and goes only once it has mostly lasted, so that advice does not flicker."""

    def __init__(self, faces: FaceFinder) -> None:
        self.advice: Fault | None = None
        self.faults: tuple[Fault, ...] = ()
        """All that have lasted, even while signs are read in spite of them."""
        self.is_poor = False
        """True from the first sight of a fault, which is well before any advice."""
        self._faces, self._light, self._turn = faces, LightMeter(), TurnWatch(faces)
        self._face_count, self._counted_at = 0, -math.inf
        self._lasted = dict.fromkeys(FAULTS, 0.0)
        self._last_hand: Hand | None = None
        self._looked_at = self._read_at = self._quiet_until = -math.inf

    def watch(self, pixels: Image, reading: Reading, prompt: Prompt) -> None:
        now, has_arrived = reading.time, reading.hand is not None and self._last_hand is None
        if now - self._looked_at < _LOOK_SECONDS and not reading.events and not has_arrived:
            return
        seen = self._look(pixels, reading, prompt)
        if has_arrived:
            self._lasted |= {fault: 0.0 for fault in _GUESSED if fault not in seen}
        self._weigh(seen, min(now - self._looked_at, _LOOK_SECONDS))
        self._looked_at, self.is_poor = now, bool(seen or self.faults)
        # Half a hand, or one on its side, is read as surely as a whole one, but as the wrong letter.
        is_misleading = "cut_off" in seen or "camera_turned" in seen
        self._note_signs(reading, prompt, is_trusted=bool(prompt.expected) or not is_misleading)
        if "camera_turned" in self.faults:
            self.advice = "camera_turned"
        elif self.advice not in self.faults:
            self.advice = self.faults[0] if self.faults and now >= self._quiet_until else None

    def _look(self, pixels: Image, reading: Reading, prompt: Prompt) -> list[Fault]:
        now, hand, shape = reading.time, reading.hand, pixels.shape
        light = self._light.look(pixels, hand, now)
        if self._light.moved_at == now:
            self._turn.note_movement(pixels, now)
        last, self._last_hand = self._last_hand, hand
        is_cut = hand and is_cut_off(hand, shape) and not prompt.is_choosing(hand, shape)
        # Every hand crosses the edge on its way in and out.
        has_stayed = hand and last and abs(hand.region.y - last.region.y) < _PASSING * hand.region.size
        found: dict[Fault, object] = {
            "camera_turned": self._turn.is_turned and now - self._light.moved_at < _EMPTY_SECONDS,
            "light": light == "light",
            "backlit": light == "backlit",
            "crowded": is_crowded(hand, reading.company) and self._count_faces(pixels, now) > 1,
            "cut_off": is_cut and (has_stayed or reading.events),
            "closer": is_too_far(hand, reading.company, shape) and (hand or self._count_faces(pixels, now)),
        }
        return [fault for fault, is_found in found.items() if is_found]

    def _count_faces(self, pixels: Image, now: float) -> int:
        """A reading remembers a face for some seconds, so a pupil who steps aside is in it twice."""
        if now - self._counted_at >= _RECOUNT_SECONDS:
            self._face_count, self._counted_at = len(self._faces.find(pixels)), now
        return self._face_count

    def _weigh(self, seen: list[Fault], seconds: float) -> None:
        for fault, lasted in self._lasted.items():
            self._lasted[fault] = min(
                max(lasted + (seconds if fault in seen else -seconds), 0), _PATIENCE_SECONDS
            )
        self.faults = tuple(
            fault
            for fault, lasted in self._lasted.items()
            if lasted == _PATIENCE_SECONDS or (lasted and fault in self.faults)
        )

    def _note_signs(self, reading: Reading, prompt: Prompt, *, is_trusted: bool) -> None:
        """One sign that is read puts advice off for a moment, and a run of them takes it away."""
        now = reading.time
        for event in reading.events:
            if isinstance(event, WordEnd):
                continue
            is_wanted = isinstance(event, Letter) and (not prompt.expected or event.letter in prompt.expected)
            if not (is_wanted and is_trusted):
                self._read_at = self._quiet_until = -math.inf
            elif now - self._read_at < _FLUENT_SECONDS:
                self._read_at, self._quiet_until, self.advice = now, now + _FLUENT_SECONDS, None
            else:
                self._read_at, self._quiet_until = now, now + _QUIET_SECONDS
