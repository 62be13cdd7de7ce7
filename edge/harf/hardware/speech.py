"""Says a finished word aloud for hearing classmates, through espeak-ng."""

import logging
import shutil
import subprocess

log = logging.getLogger(__name__)


def can_speak() -> bool:
    return shutil.which("espeak-ng") is not None


class Speaker:
    def __init__(self) -> None:
        self._speaking: subprocess.Popen[bytes] | None = None

    def say(self, word: str, language: str) -> None:
        """Returns at once, cutting off the word before."""
        self.close()
        voice = "en" if language == "und" else language
        try:
            self._speaking = subprocess.Popen(
                ["espeak-ng", "-v", voice, "-s", "130", "--", word],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        except (OSError, ValueError) as error:
            log.warning("A word could not be spoken (%s); install espeak-ng.", error)

    def close(self) -> None:
        if self._speaking:
            self._speaking.kill()
            self._speaking.wait()
            self._speaking = None
