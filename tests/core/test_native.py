import logging
import os
import threading

from harf.core.native import PatientHandler, muted_stderr


def test_a_message_is_not_lost_while_another_thread_mutes_a_library(capfd):
    with os.fdopen(2, "w", closefd=False) as stderr:
        record = logging.makeLogRecord({"name": "harf.commands.run", "msg": "Harf is here"})
        other = threading.Thread(target=PatientHandler(stderr).handle, args=[record])
        with muted_stderr():
            os.write(2, b"chatter")
            other.start()
            other.join(0.1)
        other.join()
    assert capfd.readouterr().err == "Harf is here\n"
