from harf.core.errors import InputError


class Refusal(InputError):
    """A failure that a teacher reads, so it is worded in both of the page's languages."""

    status = 400
    """For the HTTP response."""

    def __init__(self, english: str, arabic: str) -> None:
        super().__init__(english)
        self.wording = {"en": english, "ar": arabic}
