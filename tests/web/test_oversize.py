import http.client
import json
from contextlib import closing

from harf.web.bodies import too_large
from harf.web.server import MAX_UPLOAD_BYTES


def test_the_server_itself_words_its_refusal_of_a_body_over_every_limit(served):
    with closing(http.client.HTTPConnection("127.0.0.1", served.port, timeout=30)) as connection:
        connection.request(
            "POST", "/api/teacher/bundle", headers={"Content-Length": str(MAX_UPLOAD_BYTES + 1)}
        )
        response = connection.getresponse()
        assert (response.status, json.load(response)["wording"]) == (413, too_large(MAX_UPLOAD_BYTES).wording)
