from harf.core.errors import InputError
from harf.core.wording import wording


class Refusal(InputError):
    """A failure that a teacher reads. `key` names its sentence among the locales' refusals."""

    status = 400
    """For the HTTP response."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.wording = wording("refusals", key, **values)
        super().__init__(self.wording["en"])
