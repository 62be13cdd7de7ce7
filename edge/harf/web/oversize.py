"""Waitress refuses the largest bodies before Flask sees them. This words that refusal as all others are."""

import json

from waitress.channel import HTTPChannel
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from harf.web.bodies import too_large


class _WordedRefusal(RequestEntityTooLarge):
    def __init__(self, limit: int) -> None:
        refusal = too_large(limit)
        super().__init__(json.dumps({"error": str(refusal), "wording": refusal.wording}))

    def to_response(self, ident: str | None = None) -> tuple[str, list[tuple[str, str]], bytes]:
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], self.body.encode()


class _WordedErrorTask(ErrorTask):
    def execute(self) -> None:
        if isinstance(self.request.error, RequestEntityTooLarge):
            self.request.error = _WordedRefusal(self.channel.adj.max_request_body_size)
        super().execute()


class WordedChannel(HTTPChannel):
    error_task_class = _WordedErrorTask
